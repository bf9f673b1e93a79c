import type { Briefing } from '../../model/briefing.ts';
import { clipMiddle } from '../../model/text.ts';
import { entry, type Section } from '../budget.ts';
import { bullet, heading, quotingBullet, ref, words } from '../markdown.ts';
import { byRecency, RANK } from '../ranks.ts';
import type { View } from '../view.ts';
import { sizes } from './parts.ts';

export function repliesSection({ replies, recap }: Briefing, { say }: View): Section {
  const distinct = replies.filter(({ text }, index) => text !== replies[index + 1]?.text);
  const entries = distinct.map(({ text, ref: at }, index) => {
    const steps: [number, number][] =
      index === distinct.length - 1
        ? [
            [RANK.state, 500],
            [RANK.history, 1500],
            [RANK.detail + 0.5, 2800],
          ]
        : [[byRecency(RANK.background - 0.2, index, distinct.length, 0.3), 450]];
    return sizes(text, steps, (bytes) => quotingBullet(ref(at), clipMiddle(text, bytes, 0.4)));
  });
  if (recap)
    entries.push(entry(RANK.history, () => bullet([ref(recap.ref), ' ', say.recap, ': ', words(recap.text, 500)])));
  return { heading: heading(2, say.headings.replies), entries };
}
