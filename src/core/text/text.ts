import { stripVTControlCharacters } from 'node:util';

const ELLIPSIS = '…';
// biome-ignore lint/suspicious/noControlCharactersInRegex: these are what it removes
const UNPRINTABLE = /[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g;

const UNUSUAL = /[^\t\n -~\xa0-\u2027\u2070-\ud7ff\ue000-\uffff]/;

/** Text that a terminal only displays: no escape sequence, control character or lone surrogate. */
export function printable(text: string): string {
  if (!UNUSUAL.test(text)) return text;
  const plain = text.includes('\x1b') ? stripVTControlCharacters(text) : text;
  return plain
    .replace(/\r\n?|[\u2028\u2029]/g, '\n')
    .replace(UNPRINTABLE, '')
    .toWellFormed();
}

export function oneLine(text: string): string {
  return text.replace(/\s+/g, ' ').trim();
}

/** Like `oneLine`, but the spacing inside each line stays. */
export function joinLines(text: string): string {
  return text.replace(/\s+/g, (gap) => (gap.includes('\n') ? ' ' : gap)).trim();
}

export function byteLength(text: string): number {
  return Buffer.byteLength(text);
}

/** The longest beginning of `text` that fits `bytes` of UTF-8. */
export function headBytes(text: string, bytes: number): string {
  return text.slice(0, new TextEncoder().encodeInto(text, new Uint8Array(Math.max(0, bytes))).read);
}

function tailBytes(text: string, bytes: number): string {
  const encoded = Buffer.from(text.slice(-bytes - 1));
  return encoded.toString('utf8', Math.max(0, encoded.length - bytes)).replace(/^\ufffd+/, '');
}

export function clipEnd(text: string, bytes: number): string {
  return byteLength(text) <= bytes ? text : `${headBytes(text, bytes).trimEnd()}${ELLIPSIS}`;
}

export function clipStart(text: string, bytes: number): string {
  return byteLength(text) <= bytes ? text : `${ELLIPSIS}${tailBytes(text, bytes).trimStart()}`;
}

/** Keeps both ends: a question may come before or after a paste, and a reply's conclusion comes last. */
export function clipMiddle(text: string, bytes: number, headShare = 0.6): string {
  const size = byteLength(text);
  // The note of a cut takes room too, so a slight excess is kept whole.
  if (size <= bytes * 1.1) return text;
  const head = headBytes(text, Math.floor(bytes * headShare));
  const tail = tailBytes(text, bytes - byteLength(head));
  return `${head} […${size - byteLength(head) - byteLength(tail)} bytes…] ${tail}`;
}
