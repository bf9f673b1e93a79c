import type { Briefing } from '../../model/briefing.ts';
import { byteLength, clipMiddle } from '../../model/text.ts';
import { type Entry, entry, type Section } from '../budget.ts';
import { bullet, heading, quotingBullet, ref, words } from '../markdown.ts';
import { byRecency, RANK } from '../ranks.ts';
import type { View } from '../view.ts';
import { sizes } from './parts.ts';

/** A last reply this long stands on its own; a shorter one needs those before it. */
const SELF_CONTAINED_BYTES = 300;
/** Between calls, a shorter remark only announces the next one. A longer one holds a finding or a decision. */
const WEIGHTY_BYTES = 160;
const WEIGHTY_SHOWN = 3;

type Reply = Briefing['replies'][number];

export function repliesSection({ replies, earlierReplies, recap, ending }: Briefing, view: View): Section {
  const { say } = view;
  const last = replies.at(-1);
  const standsAlone = !last?.inLastTurn || byteLength(last.text) >= SELF_CONTAINED_BYTES;
  const shown = standsAlone
    ? replies.slice(-1)
    : replies.filter(({ text }, index) => text !== replies[index + 1]?.text);
  const others = [...earlierReplies, ...replies.filter((reply) => !shown.includes(reply))];
  // A report says what was done in its first lines.
  const reports = earlierReplies.filter(({ inLastTurn, text }) => !inLastTurn && text);
  const weighty = weightiest(others.filter(({ inLastTurn }) => inLastTurn));
  const entries = [
    ...reports.map((reply, index) =>
      replyEntry(reply, [[byRecency(RANK.detail + 0.6, index, reports.length, 0.3), 450]], view, 0.8),
    ),
    ...weighty.map((reply, index) =>
      replyEntry(reply, [[byRecency(RANK.detail + 0.5, index, weighty.length, 0.2), 450]], view),
    ),
  ];
  for (const [index, reply] of shown.slice(0, -1).entries())
    entries.push(replyEntry(reply, [[byRecency(RANK.detail, index, shown.length, 0.5), 450]], view));
  if (last) {
    const steps: [number, number][] = [
      [RANK.state, 500],
      [RANK.history, 1200],
    ];
    entries.push(replyEntry(last, ending.reason === 'completed' ? [...steps, [RANK.detail + 0.5, 2800]] : steps, view));
  }
  if (recap)
    entries.push(entry(RANK.history, () => bullet([ref(recap.ref), ' ', say.recap, ': ', words(recap.text, 500)])));
  return { heading: heading(2, say.headings.replies), entries };
}

/** In their order. */
function weightiest(replies: Reply[]): Reply[] {
  const long = replies.filter(({ text }) => byteLength(text) >= WEIGHTY_BYTES);
  const longest = long.toSorted((a, b) => byteLength(b.text) - byteLength(a.text)).slice(0, WEIGHTY_SHOWN);
  return long.filter((reply) => longest.includes(reply));
}

function replyEntry(
  { text, ref: at, inLastTurn }: Reply,
  steps: [number, number][],
  { say }: View,
  headShare = 0.4,
): Entry {
  const lead = [ref(at), !inLastTurn && [' ', say.earlierTurn]];
  return sizes(text, steps, (bytes) => quotingBullet(lead, clipMiddle(text, bytes, headShare)));
}
