// Breaks text into lines by its width on a terminal.
import stringWidth from 'string-width';
import type { Span } from './types.ts';

const JAPANESE = String.raw`\u3000-\u30ff\u3400-\u9fff\uff00-\uffef\u{20000}-\u{3ffff}`;
/** With the kana inside a compound such as 切り捨て. */
const KANJI = String.raw`\p{sc=Han}{1,8}(?:[きちびみり]\p{sc=Han}{1,2})?`;
const WORD = String.raw`[^ \n${JAPANESE}]+|[ァ-ヶー]+|[ｦ-ﾟ]+|${KANJI}|[^ ]`;
// What stays on one line: a word in one script, the hiragana that follow it, and the brackets and stops around them.
const PIECE = new RegExp(
  String.raw`\n| *[（「『【("]*(?:${WORD})[ぁ-んー\p{M}]{0,12}[、。，．・）」』】！？：…:;,.!?)"]*(?: ·(?= ))?| +`,
  'gu',
);
/** Where a path, an address or JSON that no line can hold is broken. */
const PART = /[^/\\,&_-]+[/\\,&_-]*|[/\\,&_-]+/g;
const CHARACTER = /\0+|.(?:\p{M}|\p{Emoji_Modifier}|\u200d[^\0]){0,12}/gsu;
const BEYOND_ANY_TERMINAL = 2000;
const NARROW = /^[ -~·…→•│❯]*$/;

/** The library takes apart every character that is not ASCII, which is slow for our few signs and for kana and kanji. */
export function widthOf(text: string): number {
  // Its time grows with the square of the length, and no terminal could hold such a text anyway.
  if (text.length > BEYOND_ANY_TERMINAL) return text.length;
  const spelt = text.replace(/[、。ぁ-ゖァ-ー一-鿿！-～]/g, '  ');
  return NARROW.test(spelt) ? spelt.length : stringWidth(text);
}

export function textOf(spans: Span[]): string {
  return spans.map(({ text }) => text).join('');
}

export function wrapText(text: string, width: number): string {
  return wrap([{ text }], width).map(textOf).join('\n');
}

/** At least one line. Only the spaces at a break are dropped. */
export function wrap(spans: Span[], width: number): Span[][] {
  const text = textOf(spans);
  const take = reader(spans);
  const lines: Span[][] = [];
  let [start, end, used] = [0, 0, 0];
  const closeLine = (): void => {
    lines.push(take(start, start + text.slice(start, end).trimEnd().length));
    used = 0;
  };
  for (const piece of piecesOf(spans, width)) {
    if (piece === '\n') {
      closeLine();
      start = ++end;
      continue;
    }
    if (used > 0 && used + widthOf(piece) > width) {
      closeLine();
      start = end;
    }
    const isIndent = start === 0 || text[start - 1] === '\n';
    const shown = used > 0 || isIndent ? piece : piece.trimStart();
    start += piece.length - shown.length;
    end += piece.length;
    used += widthOf(shown);
  }
  closeLine();
  return lines;
}

/** The text, cut wherever a line may end. */
function piecesOf(spans: Span[], width: number): string[] {
  const text = textOf(spans);
  // A span that must stay whole is made to look like one word.
  const shape = spans.map((span) => (staysWhole(span, width) ? '\0'.repeat(span.text.length) : span.text)).join('');
  const cut = (patterns: RegExp[], from: number, to: number): string[] => {
    const [pattern, ...finer] = patterns;
    const piece = text.slice(from, to);
    if (!pattern || (pattern !== PIECE && widthOf(piece) <= width)) return [piece];
    return [...shape.slice(from, to).matchAll(pattern)].flatMap(({ 0: found, index }) =>
      cut(finer, from + index, from + index + found.length),
    );
  };
  return cut([PIECE, PART, CHARACTER], 0, text.length);
}

function staysWhole({ text, whole }: Span, width: number): boolean {
  return whole === 'always' || (whole === 'ifItFits' && widthOf(text) <= width);
}

/** Gives the spans between two offsets. Each call must lie after the last. */
function reader(spans: Span[]): (from: number, to: number) => Span[] {
  let [index, offset] = [0, 0];
  return (from, to) => {
    const taken: Span[] = [];
    for (let span = spans[index]; span && offset < to; span = spans[++index]) {
      const text = span.text.slice(Math.max(0, from - offset), to - offset);
      if (text) taken.push({ ...span, text });
      if (offset + span.text.length > to) break;
      offset += span.text.length;
    }
    return taken;
  };
}
