// Reads the value that follows a label.

import { isScrambled } from './scrambled.ts';

export interface Value {
  /** Of a long value, only the beginning. */
  text: string;
  from: number;
  end(): number;
  isQuoted: boolean;
  /** The few characters that follow it. */
  after: string;
}

/** Enough to judge a value by. The rest is read only of a secret, which keeps a run of labels linear. */
const JUDGED_CHARS = 256;
const AFTER_CHARS = 12;

/** A quote may be escaped as in JSON, once or twice over, and may have a language's prefix. */
const OPENING = /^(?:[bruNE@]?("""|'''|\\{0,3}["'`])|([「『“‘【＂]))/;
const CLOSING: Record<string, string> = { '「': '」', '『': '』', '“': '”', '‘': '’', '【': '】' };
/** In a shell, quoted pieces that touch make one word: `'it'"'"'s'`. This matches up to the last closing quote. */
const JOINED =
  /^["'](?:\\'|"(?![,;:)\]}])[^"\s]+"|'(?![,;:)\]}])[^'\s]+')*(?:"(?![,;:)\]}])[^"\s]+(?=")|'(?![,;:)\]}])[^'\s]+(?='))/;
/** A bare value ends at a space, a quote, an escape, a tag, Japanese text, or the start of the next setting. */
const BARE_END =
  /[\s`…\u3000-\u9fff（），；]|\\+(?:[nrt"'\s]|$)|["'](?![A-Za-z\d])|<(?:\/|br)|[;&,](?:["'&]|[\w.[\] -]{1,30}[=:])|$/;
/** What the sentence or the code around a value ends with. */
const TRAILING = '.,;:)]}>';

export function valueAt(text: string, at: number): Value | undefined {
  const [opening = '', ascii, other = ''] = OPENING.exec(text.slice(at, at + 5)) ?? [];
  const from = at + opening.length;
  const window = text.slice(from, from + JUDGED_CHARS);
  const quoted = opening ? quotedLength(window, ascii ?? CLOSING[other] ?? other) : undefined;
  // The quote closed a string that ends with the label.
  if (
    opening &&
    /^[\s),;]/.test(window) &&
    !(quoted && /^[^(]+$/.test(window.slice(0, quoted)) && isScrambled(window.slice(0, quoted)))
  )
    return undefined;
  const length = quoted ?? bareLength(window);
  if (length === 0) return undefined;
  const isLong = quoted === undefined && length > JUDGED_CHARS - AFTER_CHARS;
  return {
    text: window.slice(0, length),
    from,
    end: () => from + (isLong ? bareLength(text.slice(from)) : length),
    isQuoted: quoted !== undefined,
    after: text.slice(from + length, from + length + AFTER_CHARS),
  };
}

/** A value whose ends are known, such as a cell or the rest of a line. */
export function valueBetween(text: string, from: number, to: number, isQuoted: boolean): Value {
  return {
    text: text.slice(from, Math.min(to, from + JUDGED_CHARS)),
    from,
    end: () => to,
    isQuoted,
    after: text.slice(to, to + AFTER_CHARS),
  };
}

function quotedLength(text: string, closing: string): number | undefined {
  for (let index = 0; index < text.length && text[index] !== '\n'; index++) {
    if (text.startsWith(closing, index))
      return index + (closing.length === 1 ? (JOINED.exec(text.slice(index))?.[0].length ?? 0) : 0);
    if (text[index] === '\\') index++;
  }
  return undefined;
}

function bareLength(text: string): number {
  let length = text.search(BARE_END);
  while (length > 0 && TRAILING.includes(text.charAt(length - 1))) length--;
  return length;
}
