import type { ListedSession } from '../model/briefing.ts';
import { byteLength } from '../model/text.ts';
import { joined, paragraph, quoted, serialise, words } from './markdown.ts';
import { endingLabel } from './sections/stopped.ts';
import { age, type View } from './view.ts';

/** Two or three lines on a session that left work unfinished. */
export function renderUnfinished(session: ListedSession, view: View): string {
  const { say } = view;
  const { shortId, lastActive, ending, open, lastRequest } = session;
  const state = joined(
    [ending.reason !== 'completed' && endingLabel(ending, view), say.openCounts(open.calls, open.tasks, open.agents)],
    '; ',
  );
  const what = [say.hook.unfinished, words(shortId, 40), ` (${age(lastActive, view)}): `, state, say.stop, '\n'];
  const full = serialise(
    paragraph(what, lastRequest && [say.hook.lastRequest, quoted(lastRequest, 200), '\n'], say.hook.continueHow),
  );
  return byteLength(full) <= view.budget
    ? full
    : serialise(paragraph(say.hook.unfinished, words(shortId, 40), '\n', say.hook.continueHow));
}
