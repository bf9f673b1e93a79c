import type { Briefing } from '../../../core/model/briefing.ts';
import type { Size } from '../../../core/text/budget.ts';
import { entry, type Section, sizes } from '../../../core/text/budget.ts';
import { clipText } from '../../../core/text/clip.ts';
import { bullet, code, fence, heading } from '../../../core/text/markdown.ts';
import { handoffLabel } from '../../memory/index.ts';
import type { Scene } from './parts.ts';
import { inHistory, rank } from './ranks.ts';

const SIZES: Size[] = [
  [inHistory('step'), 600],
  [rank('memory'), 1500],
  [rank('memory', 1), 3000],
  [rank('memory', 2), 6000],
  [rank('memory', 3), 25_000],
];

export function memorySection({ memory, handoffs }: Briefing, { view }: Scene): Section {
  // A note that was left on purpose is worth far more than MEMORY.md.
  const notes = handoffs.map((handoff, index) =>
    sizes(
      [
        [index === 0 ? rank('goal', 9) : inHistory('gist', index), 700],
        [index === 0 ? rank('basis') : inHistory('reply', index), 2500],
      ],
      (bytes) => bullet(handoffLabel(handoff, view), fence(clipText(handoff.text, bytes, 1))),
    ),
  );
  const entries = memory.map(({ path, text }) => [
    ...entry(inHistory('gist'), () => bullet(code(path))),
    ...sizes(SIZES, (bytes) => bullet(code(path), fence(clipText(text, bytes, 1)))),
  ]);
  return { heading: heading(2, view.say.headings.memory), entries: [...notes, ...entries] };
}
