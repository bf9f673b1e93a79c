import type { ListedSession } from '../../core/model/briefing.ts';
import type { Remembered } from '../../core/model/memory.ts';
import { code, fence, joined, paragraph, quoted, serialise, words } from '../../core/text/markdown.ts';
import { byteLength, clipEnd, oneLine } from '../../core/text/text.ts';
import { byteSize } from '../../core/words/counted.ts';
import { endingLabel, openWorkLabel } from '../../core/words/labels.ts';
import { age, type View } from '../../core/words/view.ts';
import { handoffLabel, storeWords } from '../memory/index.ts';
import { choiceWords } from './choice-words.ts';
import { noticeWords } from './hook-words.ts';
import { renderDecisions } from './startup-decisions.ts';

/** Room for the line that names what did not fit. */
const NAMES_BYTES = 220;
/** About what a part's lead-in and fence take. */
const FRAME_BYTES = 120;
const UNANSWERED_SHOWN = 3;
const REQUEST_BYTES = 72;

/** The project's last session, if it left work unfinished, and those that did so before a side question. */
interface Unfinished {
  last: ListedSession | undefined;
  earlier: ListedSession[];
  /** The sessions after `last` in which the model never answered, newest first. */
  unanswered: ListedSession[];
}

export function renderStartup(unfinished: Unfinished, memory: Remembered, view: View): string {
  const { say } = view;
  const { identity, handoffs, context, decisions, journal } = memory;
  const notice = renderAllUnfinished(unfinished, view);
  // Each part is shown whole, or else cut to the first length that fits, or else only named.
  const parts = [
    { name: 'identity.md', lead: storeWords[view.lang].identity, text: identity, lengths: [Infinity, 2000, 600] },
    ...handoffs.map((handoff) => ({
      name: 'handoff',
      lead: handoffLabel(handoff, view),
      text: handoff.text,
      lengths: [3000, 1000],
    })),
    { name: 'context', lead: storeWords[view.lang].contextGist, text: context, lengths: [1500, 500] },
    ...journal.map(({ layer, lines }) => ({
      name: `journal (${layer})`,
      lead: storeWords[view.lang].layers[layer],
      text: lines.join('\n'),
      lengths: [1500, 500],
    })),
  ].filter(({ text }) => text);
  const lead = serialise(paragraph(storeWords[view.lang].startupLead));
  // The decisions leave the other parts what they need, up to half of the room.
  const free = view.budget - byteLength(notice + lead) - NAMES_BYTES;
  const needed = parts.reduce(
    (sum, { text, lengths: [most = 0] }) => sum + Math.min(byteLength(text), most) + FRAME_BYTES,
    0,
  );
  const decided = renderDecisions(decisions, free - Math.min(needed, free / 2), view);
  const others = memory.others.filter(({ name }) => !(decided && name === 'decisions'));
  const opening = [notice, decided].filter(Boolean).join('\n');
  if (parts.length + others.length === 0) return opening;

  let output = `${opening}${opening && '\n'}${lead}`;
  const named = [];
  for (const { name, lead, text, lengths } of parts) {
    const block = (bytes: number): string => `\n${serialise(paragraph(lead))}${serialise(fence(clipEnd(text, bytes)))}`;
    const fitting = lengths.find((bytes) => byteLength(output + block(bytes)) <= view.budget - NAMES_BYTES);
    if (fitting !== undefined) output += block(fitting);
    if ((fitting ?? 0) < byteLength(text)) named.push({ name, bytes: byteLength(text) });
  }
  const sizes = [...named, ...others].map(({ name, bytes }) => `${name} ${byteSize(bytes)}`).join(say.comma);
  const room = view.budget - byteLength(output + storeWords[view.lang].notShown) - 12;
  if (sizes && room > 0) output += `\n${serialise(paragraph(storeWords[view.lang].notShown, words(sizes, room)))}`;
  return byteLength(output) <= view.budget ? output : opening;
}

/** The one line that the person sees. It is plain text, as no client takes it for Markdown. */
export function renderNotice({ last, earlier }: Unfinished, view: View): string | undefined {
  const session = last ?? earlier[0];
  if (!session) return undefined;
  const { shortId, lastActive, lastRequest } = session;
  const { forPerson, sayContinue } = noticeWords[view.lang];
  const work = clipEnd(oneLine(lastRequest || session.title || shortId), REQUEST_BYTES);
  return `tsuzuki: ${forPerson(work, age(lastActive, view))}${sayContinue(last ? undefined : oneLine(shortId))}`;
}

/** The first is always told of, and the rest while they take no more than half of the budget. */
function renderAllUnfinished({ last, earlier, unanswered }: Unfinished, view: View): string {
  const notices = [last ?? [], earlier].flat().map((session) => renderUnfinished(session, session === last, view));
  const messages = unanswered
    .filter(({ lastRequest }, index) => unanswered.findIndex((one) => one.lastRequest === lastRequest) === index)
    .slice(0, UNANSWERED_SHOWN)
    .map(({ lastRequest }) => serialise(paragraph(choiceWords[view.lang].unanswered, quoted(lastRequest, 200))));
  notices.splice(1, 0, ...messages);
  while (notices.length > 1 && byteLength(notices.join('\n')) > view.budget / 2) notices.pop();
  return notices.join('\n');
}

/** Two or three lines on a session that left work unfinished. */
function renderUnfinished(session: ListedSession, isLast: boolean, view: View): string {
  const { say } = view;
  const { shortId, lastActive, ending, lastRequest } = session;
  const state = joined(
    [ending.reason !== 'completed' && endingLabel(ending, view), openWorkLabel(session, view)],
    '; ',
  );
  const { unfinished, unfinishedEarlier } = noticeWords[view.lang];
  const lead = isLast ? unfinished : unfinishedEarlier;
  const how = isLast
    ? noticeWords[view.lang].continueHow
    : [noticeWords[view.lang].continueEarlier, code(`--session ${shortId}`)];
  const what = [lead, words(shortId, 40), ` (${age(lastActive, view)}): `, state, say.stop, '\n'];
  const full = serialise(
    paragraph(what, lastRequest && [noticeWords[view.lang].lastRequest, quoted(lastRequest, 200), '\n'], how),
  );
  return byteLength(full) <= view.budget ? full : serialise(paragraph(lead, words(shortId, 40), '\n', how));
}
