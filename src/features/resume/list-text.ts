import type { ListedSession } from '../../core/model/briefing.ts';
import { entry, withinBudget } from '../../core/text/budget.ts';
import { bullet, code, heading, type Inline, joined, paragraph, words } from '../../core/text/markdown.ts';
import { openWorkLabel, shortEnding } from '../../core/words/labels.ts';
import { age, type View } from '../../core/words/view.ts';
import { evidenceLine } from '../search/index.ts';
import { listWords } from './list-words.ts';
import type { ResumeView } from './words.ts';
import { resumeView } from './words.ts';

export interface List {
  sessions: ListedSession[];
  /** Absent for a list across projects. */
  project: string | undefined;
  /** In words, if one was asked for. */
  period: string | undefined;
  unfinished: boolean | undefined;
}

export function renderList({ sessions, project, period, unfinished }: List, general: View): string {
  const view = resumeView(general);
  const { say } = view;
  const entries = sessions.map((session, index) =>
    entry(index, () =>
      bullet(line(session, project, view), session.evidence && bullet(evidenceLine(session.evidence, view))),
    ),
  );
  const { unfinishedHeading, matchesHeading } = listWords[view.lang];
  const unranked = unfinished ? unfinishedHeading : say.listHeading;
  const name = sessions.some(({ evidence }) => evidence) ? matchesHeading : unranked;
  const title = heading(1, joined([name, project && words(project, 300), period], ' · '));
  return withinBudget([{ heading: title, entries }], view.budget, {
    more: say.more,
    footer: (cut) =>
      paragraph(
        cut && [say.cut, say.cutHow, code('--budget BYTES'), '\n'],
        say.briefHow,
        code(view.command('--session ID')),
      ),
  });
}

function line(session: ListedSession, project: string | undefined, view: ResumeView): Inline {
  const { shortId, lastActive, title, firstRequest, cwd, branch, ending, running } = session;
  return joined(
    [
      words(shortId),
      age(lastActive, view),
      words(title ?? firstRequest, 90),
      cwd !== project && words(cwd, 200),
      branch && words(branch, 60),
      shortEnding(ending, view),
      running && ending.cause !== 'running' && view.say.running,
      openWorkLabel(session, view),
    ],
    ' · ',
  );
}
