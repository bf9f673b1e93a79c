import type { Briefing } from '../../../core/model/briefing.ts';
import type { Handoff } from '../../../core/model/memory.ts';
import { entry, type Section } from '../../../core/text/budget.ts';
import { clipText } from '../../../core/text/clip.ts';
import { bullet, code, fence, heading } from '../../../core/text/markdown.ts';
import { clipEnd, oneLine } from '../../../core/text/text.ts';
import { age, type View } from '../../../core/words/view.ts';
import { type Scene, type Size, sizes } from './parts.ts';
import { inHistory, rank } from './ranks.ts';

const SIZES: Size[] = [
  [inHistory('step'), 600],
  [rank('memory'), 1500],
  [rank('memory', 1), 3000],
  [rank('memory', 2), 6000],
  [rank('memory', 3), 25_000],
];

export function handoffLabel({ written, delivered, branch, worktree, isForOther }: Handoff, view: View): string {
  const { memory } = view.say;
  const place = [branch, isForOther && worktree].flatMap((name) => (name ? clipEnd(oneLine(name), 120) : []));
  const label = isForOther ? memory.otherHandoff : memory.handoff;
  return label(age(written, view), delivered, place.join(', '));
}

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
