// The rules read text as it was meant: JSON inside JSON, URLs inside URLs, full-width letters, numbered lines.
import type { Span } from './rule.ts';

export interface Reading {
  text: string;
  /** Where an index of `text` stands in the original. */
  origin(index: number): number;
}

const ESCAPE = /\\(?:u[\da-fA-F]{4}|[nrt"'/\\])|%(?:2[026F]|3[AD]|40)/g;
const CONTROLS: Record<string, string> = { n: '\n', r: '\r', t: '\t' };

/** A line's number as Read, `cat -n` or `grep -n` prints it. */
const NUMBER = /(?:^|\n)(?: {0,8}\d{1,6}(?:→|\t|: ?(?!\d)|\| ?)|[\w./-]{1,200}\.\w{1,10}[:-]\d{1,6}[:-])/g;
const DIFF = /^(?:@@ |\+(?![+-]))/m;

/** The text with one layer of escapes read, if it has any. */
export function unescaped(text: string): Reading | undefined {
  return text.search(ESCAPE) < 0 ? undefined : shortened(text, ESCAPE, characterOf);
}

/** The text with its full-width letters as plain ones, if it has any. */
export function narrowed(text: string): Reading | undefined {
  if (!/[Ａ-Ｚａ-ｚ]/.test(text)) return undefined;
  return shortened(text, /[！-～\u3000]/g, (wide) => wide.normalize('NFKC'));
}

/** The lines of a file as it has them, without the line numbers of a listing or the signs of a diff. */
export function withoutMargins(text: string): Reading {
  const { text: lines, origin } = shortened(text, NUMBER, () => '\n');
  return { text: DIFF.test(lines) ? lines.replace(/^[+-]/gm, ' ') : lines, origin };
}

/** Puts one character for each match of a global pattern. */
function shortened(original: string, pattern: RegExp, characterFor: (match: string) => string): Reading {
  const places: number[] = [];
  const shifts: number[] = [];
  let shift = 0;
  const text = original.replace(pattern, (match, index: number) => {
    places.push(index - shift);
    shift += match.length - 1;
    shifts.push(shift);
    return characterFor(match);
  });
  return { text, origin: (index) => index + (shifts[countBelow(places, index) - 1] ?? 0) };
}

/** Where spans that were found in a reading stand in the original. */
export function inOriginal({ origin }: Reading, spans: Span[]): Span[] {
  return spans.map(({ from, to }) => ({ from: origin(from), to: origin(to) }));
}

function characterOf(sequence: string): string {
  if (sequence.length > 2) return String.fromCharCode(Number.parseInt(sequence.replace(/^(?:%|\\u)/, ''), 16));
  return CONTROLS[sequence.charAt(1)] ?? sequence.charAt(1);
}

function countBelow(sorted: number[], limit: number): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((sorted[middle] ?? limit) < limit) low = middle + 1;
    else high = middle;
  }
  return low;
}
