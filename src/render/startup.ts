import type { ListedSession } from '../model/briefing.ts';
import type { Remembered } from '../model/memory.ts';
import { byteLength, clipEnd } from '../model/text.ts';
import { fence, joined, paragraph, quoted, serialise, words } from './markdown.ts';
import { handoffLabel } from './sections/memory.ts';
import { endingLabel } from './sections/stopped.ts';
import { age, type View } from './view.ts';

/** Room for the line that names what did not fit. */
const NAMES_BYTES = 220;

export function renderStartup(unfinished: ListedSession | undefined, memory: Remembered, view: View): string {
  const { say } = view;
  const { identity, handoffs, context, journal, others } = memory;
  const notice = unfinished ? renderUnfinished(unfinished, view) : '';
  // Each part is shown whole, or else cut to the first length that fits, or else only named.
  const parts = [
    { name: 'identity.md', lead: say.memory.identity, text: identity, lengths: [Infinity, 2000, 600] },
    ...handoffs.map((handoff) => ({
      name: 'handoff',
      lead: handoffLabel(handoff, view),
      text: handoff.text,
      lengths: [3000, 1000],
    })),
    { name: 'context', lead: say.memory.contextGist, text: context, lengths: [1500, 500] },
    ...journal.map(({ layer, lines }) => ({
      name: `journal (${layer})`,
      lead: say.memory.layers[layer],
      text: lines.join('\n'),
      lengths: [1500, 500],
    })),
  ].filter(({ text }) => text);
  if (parts.length + others.length === 0) return notice;

  let output = `${notice}${notice && '\n'}${serialise(paragraph(say.memory.startupLead))}`;
  const named = [];
  for (const { name, lead, text, lengths } of parts) {
    const block = (bytes: number): string => `\n${serialise(paragraph(lead))}${serialise(fence(clipEnd(text, bytes)))}`;
    const fitting = lengths.find((bytes) => byteLength(output + block(bytes)) <= view.budget - NAMES_BYTES);
    if (fitting !== undefined) output += block(fitting);
    if ((fitting ?? 0) < byteLength(text)) named.push({ name, bytes: byteLength(text) });
  }
  const sizes = [...named, ...others].map(({ name, bytes }) => `${name} ${say.memory.size(bytes)}`).join(say.comma);
  const room = view.budget - byteLength(output + say.memory.notShown) - 12;
  if (sizes && room > 0) output += `\n${serialise(paragraph(say.memory.notShown, words(sizes, room)))}`;
  return byteLength(output) <= view.budget ? output : notice;
}

/** Two or three lines on a session that left work unfinished. */
function renderUnfinished(session: ListedSession, view: View): string {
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
