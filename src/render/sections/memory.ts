import type { Briefing } from '../../model/briefing.ts';
import { clipEnd } from '../../model/text.ts';
import { entry, type Section } from '../budget.ts';
import { bullet, code, fence, heading } from '../markdown.ts';
import { RANK } from '../ranks.ts';
import type { View } from '../view.ts';
import { sizes } from './parts.ts';

const STEPS: [number, number][] = [
  [RANK.detail, 600],
  [RANK.memory, 1500],
  [RANK.memory + 0.1, 3000],
  [RANK.memory + 0.2, 6000],
  [RANK.memory + 0.3, 25_000],
];

export function memorySection({ memory }: Briefing, { say }: View): Section {
  const entries = memory.map(({ path, text }) => [
    ...entry(RANK.history, () => bullet(code(path))),
    ...sizes(text, STEPS, (bytes) => bullet(code(path), fence(clipEnd(text, bytes)))),
  ]);
  return { heading: heading(2, say.headings.memory), entries };
}
