import type { Briefing } from '../../model/briefing.ts';
import type { Handoff } from '../../model/memory.ts';
import { clipEnd } from '../../model/text.ts';
import { entry, type Section } from '../budget.ts';
import { bullet, code, fence, heading } from '../markdown.ts';
import { RANK } from '../ranks.ts';
import { age, type View } from '../view.ts';
import { sizes } from './parts.ts';

const STEPS: [number, number][] = [
  [RANK.detail, 600],
  [RANK.memory, 1500],
  [RANK.memory + 0.1, 3000],
  [RANK.memory + 0.2, 6000],
  [RANK.memory + 0.3, 25_000],
];

export function handoffLabel({ written, delivered }: Handoff, view: View): string {
  return view.say.memory.handoff(age(written, view), delivered);
}

export function memorySection({ memory, handoffs }: Briefing, view: View): Section {
  const { say } = view;
  // A note that was left on purpose is worth far more than MEMORY.md.
  const notes = handoffs.map((handoff, index) => {
    const steps: [number, number][] = [
      [RANK.state + index, 700],
      [RANK.history + index, 2500],
    ];
    return sizes(handoff.text, steps, (bytes) =>
      bullet(handoffLabel(handoff, view), fence(clipEnd(handoff.text, bytes))),
    );
  });
  const entries = memory.map(({ path, text }) => [
    ...entry(RANK.history, () => bullet(code(path))),
    ...sizes(text, STEPS, (bytes) => bullet(code(path), fence(clipEnd(text, bytes)))),
  ]);
  return { heading: heading(2, say.headings.memory), entries: [...notes, ...entries] };
}
