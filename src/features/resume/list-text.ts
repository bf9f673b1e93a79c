import type { Heading } from 'mdast';
import type { ListedSession } from '../../core/model/briefing.ts';
import { entry, withinBudget } from '../../core/text/budget.ts';
import { titleText } from '../../core/text/excerpt.ts';
import { bullet, code, heading, type Inline, joined, paragraph, words } from '../../core/text/markdown.ts';
import { openWorkLabel, shortEnding } from '../../core/words/labels.ts';
import { age, type View } from '../../core/words/view.ts';
import { evidenceLine } from '../search/index.ts';
import { listWords } from './list-words.ts';
import { resumeView } from './words.ts';

export interface List {
  sessions: ListedSession[];
  /** Absent for a list across projects. */
  project: string | undefined;
  /** In words, if one was asked for. */
  period: string | undefined;
  unfinished: boolean | undefined;
}

const TITLE_BYTES = 90;

export function renderList(list: List, view: View): string {
  const { say } = view;
  const entries = list.sessions.map((session, index) =>
    entry(index, () =>
      bullet(line(session, list, view), session.evidence && bullet(evidenceLine(session.evidence, view))),
    ),
  );
  return withinBudget([{ heading: listHeading(list, view), entries }], view.budget, {
    more: say.more,
    footer: (cut) => paragraph(cut && [say.cut, say.cutHow, code('--budget BYTES'), '\n'], listFooter(view)),
  });
}

export function listHeading({ sessions, project, period, unfinished }: List, view: View): Heading {
  const { unfinishedHeading, matchesHeading } = listWords[view.lang];
  const unranked = unfinished ? unfinishedHeading : resumeView(view).say.listHeading;
  const name = sessions.some(({ evidence }) => evidence) ? matchesHeading : unranked;
  return heading(1, joined([name, project && words(project, 300), period], ' · '));
}

export function listFooter(view: View): Inline {
  return [resumeView(view).say.briefHow, code(view.command('--session ID'))];
}

export function listedTitle({ title, firstRequest }: ListedSession): string {
  return titleText(title ?? firstRequest, TITLE_BYTES);
}

function line(session: ListedSession, { project }: List, view: View): Inline {
  const { shortId, lastActive, client, cwd, branch, ending, running } = session;
  return joined(
    [
      words(shortId),
      age(lastActive, view),
      words(listedTitle(session)),
      client,
      cwd !== project && words(cwd, 200),
      branch && words(branch, 60),
      shortEnding(ending, view),
      running && ending.cause !== 'running' && view.say.running,
      openWorkLabel(session, view),
    ],
    ' · ',
  );
}
