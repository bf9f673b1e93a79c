import type { Briefing } from '../../../core/model/briefing.ts';
import type { Entry, Section, Size } from '../../../core/text/budget.ts';
import { bullet, code, fence, heading, type Inline } from '../../../core/text/markdown.ts';
import { fromStart, passage } from '../../../core/text/passage.ts';
import { handoffLabel } from '../../memory/index.ts';
import type { Scene } from './parts.ts';
import { inHistory, rank } from './ranks.ts';

const SIZES: Size[] = [
  [inHistory('gist'), 0],
  [inHistory('step'), 600],
  [rank('memory'), 3000],
  [rank('memory', 1), Infinity],
];

export function memorySection({ memory, handoffs }: Briefing, { view, pageBytes }: Scene): Section {
  const note = (label: Inline, text: string, sizes: Size[]): Entry =>
    passage(sizes, {
      text: () => text,
      order: fromStart,
      pageBytes,
      block: (shown) => bullet(label, shown && fence(shown)),
    });
  // A note that was left on purpose is worth far more than MEMORY.md.
  const notes = handoffs.map((handoff, index) =>
    note(handoffLabel(handoff, view), handoff.text, [
      [index === 0 ? rank('goal', 9) : inHistory('gist', index), 700],
      [index === 0 ? rank('basis') : inHistory('reply', index), 2500],
      [inHistory('longReply', index), Infinity],
    ]),
  );
  const entries = memory.map(({ path, text }) => note(code(path), text, SIZES));
  return { heading: heading(2, view.say.headings.memory), entries: [...notes, ...entries] };
}
