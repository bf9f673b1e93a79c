import type { Briefing } from '../../model/briefing.ts';
import { byteLength, clipMiddle } from '../../model/text.ts';
import { entry, type Section } from '../budget.ts';
import { bullet, heading, quotingBullet, ref, words } from '../markdown.ts';
import { byRecency, RANK } from '../ranks.ts';
import type { View } from '../view.ts';
import { sizes } from './parts.ts';

/** A last reply this long stands on its own; a shorter one needs those before it. */
const SELF_CONTAINED_BYTES = 300;

export function repliesSection({ replies, recap, ending }: Briefing, { say }: View): Section {
  const last = replies.at(-1);
  const standsAlone = !last?.inLastTurn || byteLength(last.text) >= SELF_CONTAINED_BYTES;
  const shown = standsAlone
    ? replies.slice(-1)
    : replies.filter(({ text }, index) => text !== replies[index + 1]?.text);
  const entries = shown.map(({ text, ref: at, inLastTurn }, index) => {
    const steps: [number, number][] =
      index === shown.length - 1
        ? [
            [RANK.state, 500],
            [RANK.history, 1200],
          ]
        : [[byRecency(RANK.detail, index, shown.length, 0.5), 450]];
    if (index === shown.length - 1 && ending.reason === 'completed') steps.push([RANK.detail + 0.5, 2800]);
    const lead = [ref(at), !inLastTurn && [' ', say.earlierTurn]];
    return sizes(text, steps, (bytes) => quotingBullet(lead, clipMiddle(text, bytes, 0.4)));
  });
  if (recap)
    entries.push(entry(RANK.history, () => bullet([ref(recap.ref), ' ', say.recap, ': ', words(recap.text, 500)])));
  return { heading: heading(2, say.headings.replies), entries };
}
