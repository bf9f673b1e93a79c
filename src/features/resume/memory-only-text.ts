import type { Remembered } from '../../core/model/memory.ts';
import { heading, paragraph, serialise } from '../../core/text/markdown.ts';
import { byteLength } from '../../core/text/text.ts';
import type { View } from '../../core/words/view.ts';
import { memoryOnlyWords } from './brief-words.ts';
import { renderStartup } from './startup-text.ts';

export function renderMemoryOnly(memory: Remembered, view: View): string {
  const { title, lead } = memoryOnlyWords[view.lang];
  const opening = `${serialise(heading(1, title))}${serialise(paragraph(lead))}\n`;
  const budget = view.budget - byteLength(opening);
  return opening + renderStartup({ last: undefined, earlier: [], unanswered: [] }, memory, { ...view, budget });
}
