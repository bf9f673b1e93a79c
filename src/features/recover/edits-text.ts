import { entry, withinBudget } from '../../core/text/budget.ts';
import { describeChange } from '../../core/text/diff.ts';
import { bullet, code, fence, heading, paragraph, ref } from '../../core/text/markdown.ts';
import { clipEnd } from '../../core/text/text.ts';
import type { View } from '../../core/words/view.ts';
import type { FileRecord } from '../../work/files/records.ts';
import { oneFileWords } from './one-file-words.ts';

const DIFF_BYTES = 2000;

/** What there is of a file that cannot be rebuilt: its edits, and the parts of it that were read. */
export function renderEdits(records: FileRecord[], { say, lang, budget, command }: View): string {
  const entries = records.map((item, index) => {
    const line = [oneFileWords[lang].records[item.type], ' ', ref(item.ref)];
    const change = 'change' in item ? item.change : undefined;
    const diff = change && describeChange(change.type === 'append' ? { ...change, type: 'write' } : change);
    const rank = 1 - (index + 1) / records.length;
    return [
      ...entry(rank, () => bullet(line)),
      ...(diff ? entry(rank + 1, () => bullet(line, fence(clipEnd(diff, DIFF_BYTES), 'diff'))) : []),
    ];
  });
  const footer = (): ReturnType<typeof paragraph> => paragraph(say.showHow, code(command('show REF')));
  return withinBudget([{ heading: heading(2, oneFileWords[lang].editsHeading), entries }], budget, {
    more: say.more,
    footer,
  }).trimEnd();
}
