// The list for a person at a terminal.
import type { ListedSession } from '../../core/model/briefing.ts';
import { baseName } from '../../core/paths.ts';
import type { Row, Screen } from '../../core/screen/types.ts';
import { bullet, paragraph, serialise } from '../../core/text/markdown.ts';
import { endingStyle, openWorkLabel, shortEnding } from '../../core/words/labels.ts';
import { age, type View } from '../../core/words/view.ts';
import { evidenceLine } from '../search/index.ts';
import { type List, listedTitle, listFooter, listHeading } from './list-text.ts';

export function renderListTable(list: List, view: View, screen: Screen): string {
  return [
    screen.markdown(serialise(listHeading(list, view))),
    screen.table(list.sessions.map((session) => rowOf(session, list, view))).join(''),
    screen.markdown(serialise(paragraph(listFooter(view)))),
  ].join('\n');
}

function rowOf(session: ListedSession, { project }: List, view: View): Row {
  const { shortId, lastActive, client, cwd, branch, ending, running, evidence } = session;
  const remarks = [
    ending.cause === 'waiting_on_user' && view.say.details.waiting_on_user,
    running && ending.cause !== 'running' && view.say.running,
    openWorkLabel(session, view),
  ];
  return {
    cells: [
      { text: shortId, style: 'ref' },
      { text: listedTitle(session) },
      { text: shortEnding(ending, view), style: endingStyle(ending) },
      { text: age(lastActive, view), style: 'faint' },
      { text: client, style: 'faint' },
      { text: cwd === project ? '' : baseName(cwd) || cwd, style: 'faint' },
      { text: branch ?? '', style: 'faint' },
      { text: remarks.filter(Boolean).join(' · '), style: session.dismissed ? 'faint' : 'warning' },
    ],
    below: evidence ? [serialise(bullet(evidenceLine(evidence, view)))] : [],
  };
}
