// Replays an edit to the byte, and says when its place is not certain.
import type { Replacement } from '../../core/model/event.ts';
import { applyChange, asRead } from './changes.ts';
import type { Writing } from './steps.ts';

export interface Edited {
  content: string;
  /** The text to replace is there more than once, and the first was taken. */
  isAmbiguous: boolean;
}

const BOM = '\ufeff';
/** The clients look for a patch's lines in this order of strictness. */
const LIKENESSES = [(line: string) => line, (line: string) => line.trimEnd(), (line: string) => line.trim()];

/** Undefined if the edit does not fit. */
export function applyExactly(
  content: string | undefined,
  { change, isPatch }: { change: Writing; isPatch: boolean },
): Edited | undefined {
  if (change.type === 'append')
    return content === undefined ? undefined : { content: content + change.content, isAmbiguous: false };
  if (change.type !== 'replace') return undefined;
  if (isPatch) return content === undefined ? undefined : patched(content, change.replacements);
  let text = content;
  let isAmbiguous = false;
  for (const replacement of change.replacements) {
    const { all, before, line } = replacement;
    if (line === undefined) {
      isAmbiguous ||= !all && before !== '' && asRead(text ?? '').split(asRead(before), 3).length > 2;
      text = applyChange(text, { type: 'replace', replacements: [replacement] });
    } else text = replacedAt(text ?? '', line, replacement);
    if (text === undefined) return undefined;
  }
  return text === undefined ? undefined : { content: text, isAmbiguous };
}

function replacedAt(text: string, line: number, { before, after }: Replacement): string | undefined {
  const start = text.split('\n', line - 1).reduce((length, each) => length + each.length + 1, 0);
  const replaced = (old: string, fresh: string): string | undefined =>
    text.startsWith(old, start) ? text.slice(0, start) + fresh + text.slice(start + old.length) : undefined;
  // A recorded diff may have dropped the carriage returns of a file whose lines all have one.
  const isCrlf = text.includes('\r\n') && !/(?<!\r)\n/.test(text) && !(before + after).includes('\r');
  return isCrlf ? replaced(before.replaceAll('\n', '\r\n'), after.replaceAll('\n', '\r\n')) : replaced(before, after);
}

/** A patch's hunks are whole lines, in order, and it leaves a line break at the end of the file. */
function patched(content: string, hunks: Replacement[]): Edited | undefined {
  const bom = content.startsWith(BOM) ? BOM : '';
  const linesOf = (text: string): string[] => text.replace(/^\ufeff/, '').split('\n');
  let lines = linesOf(content.replace(/\n$/, ''));
  let from = 0;
  let isAmbiguous = false;
  for (const { before, after, takesLineBreak } of hunks) {
    const old = linesOf(before);
    const placesBy = (like: (line: string) => string): number[] =>
      [...lines.keys()].filter(
        (at) =>
          at >= from &&
          at + old.length <= lines.length &&
          old.every((line, index) => like(lines[at + index] ?? '') === like(line)),
      );
    const [at, another] = LIKENESSES.map(placesBy).find(({ length }) => length > 0) ?? [];
    if (at === undefined) return undefined;
    isAmbiguous ||= another !== undefined;
    const ending = lines[at]?.endsWith('\r') && !(before + after).includes('\r') ? '\r' : '';
    const added = takesLineBreak ? [] : linesOf(after).map((line) => line + ending);
    lines = [...lines.slice(0, at), ...added, ...lines.slice(at + old.length)];
    from = at + added.length;
  }
  return { content: bom + lines.map((line) => `${line}\n`).join(''), isAmbiguous };
}

/** Puts back the BOM and CRLF that a client's record drops, going by other copies of the file, the most telling first. */
export function inStyleOf(copies: string[], text: string): string {
  if (text.includes('\r\n')) return text;
  const twin = copies.find((copy) => asRead(copy) === asRead(text));
  if (twin !== undefined) return twin;
  const [model = ''] = copies;
  const usesCrlf = model.split('\r\n').length * 2 > model.split('\n').length + 1;
  const bom = model.startsWith(BOM) && !text.startsWith(BOM) ? BOM : '';
  return bom + (usesCrlf ? text.replaceAll('\n', '\r\n') : text);
}
