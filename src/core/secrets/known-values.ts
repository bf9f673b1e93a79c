// Finds any number of known values in one pass over a text, whole or as the half that a cut left.
import { isRandom } from './likeness.ts';
import { matchAt, type Span } from './rule.ts';
import { spellingsOf } from './spellings.ts';

const LEAST_CHARS = 8;
/** A value is looked up by a hash of so many characters at either end. A shorter half of it is not found. */
const END_CHARS = 6;
/** Tokens of one issuer begin alike, and only so many of them are tried as halves. */
const MAX_ALIKE = 32;
const SIEVE_MASK = 0x7fff;

const WORD = /^(?:\p{Lu}?\p{Ll}{1,15}|\p{Lu}{1,15}|[a-z]{1,10}[_-][a-z]{0,10})$/u;
const NUMBER = /^[+-]?[\d.,:_ -]+$/;
const PATH =
  /^(?:~|\.{1,2})?\/[a-z._][\w.-]*(?:\/[\w.@-]+)*\/?$|^\/Users\/|^[A-Z]:\\|^[\w.@-]+(?:\/[\w.@-]+)*\.[a-z]{1,4}$|^[a-z._-]+(?:\/[a-z._-]+)+\/?$/;
const CUT_AFTER = /$|\s?\[?(?:…|\.{3})/my;
const CUT_BEFORE = /(?<=^|(?:…|\.{3})\]?\s?)/my;

/** A word, a number or a path, which may stand anywhere for other reasons. */
export function isPlain(value: string): boolean {
  return WORD.test(value) || NUMBER.test(value) || (PATH.test(value) && !isRandom(value, 12));
}

/** It can be hidden wherever it stands. */
export function isDistinctive(value: string): boolean {
  return value.length >= LEAST_CHARS && !isPlain(value);
}

/** The spellings whose beginning or end has one hash. */
interface Alike {
  lengths: Set<number>;
  first: string[];
}

export class KnownValues {
  readonly #values = new Set<string>();
  readonly #spellings = new Set<string>();
  readonly #byHead = new Map<number, Alike>();
  readonly #byTail = new Map<number, Alike>();
  /** Marks the low bits of each of those hashes, which spares most characters the look-ups. */
  #sieve: Uint8Array | undefined;

  get size(): number {
    return this.#values.size;
  }

  get values(): string[] {
    return [...this.#values];
  }

  add(value: string): void {
    if (this.#values.has(value) || !isDistinctive(value)) return;
    this.#values.add(value);
    for (const spelling of spellingsOf(value)) {
      if (this.#spellings.has(spelling) || !isDistinctive(spelling)) continue;
      this.#spellings.add(spelling);
      this.#sieve ??= new Uint8Array(SIEVE_MASK + 1);
      this.#sieve[file(this.#byHead, spelling.slice(0, END_CHARS), spelling) & SIEVE_MASK] = 1;
      this.#sieve[file(this.#byTail, spelling.slice(-END_CHARS), spelling) & SIEVE_MASK] = 1;
    }
  }

  /** In no order, and they may overlap. */
  spansIn(text: string): Span[] {
    const spans: Span[] = [];
    const sieve = this.#sieve;
    if (!sieve) return spans;
    let hash = 0;
    for (let to = 1; to <= text.length; to++) {
      hash = rolled(hash, text.charCodeAt(to - 1));
      if (!sieve[hash & SIEVE_MASK]) continue;
      const heads = this.#byHead.get(hash);
      if (heads && to >= END_CHARS) spans.push(...this.#beginningAt(text, to - END_CHARS, heads));
      const tails = this.#byTail.get(hash);
      if (tails) spans.push(...lastHalves(text, to, tails));
    }
    return spans;
  }

  #beginningAt(text: string, from: number, { lengths, first }: Alike): Span[] {
    const wholes = [...lengths]
      .map((length) => ({ from, to: from + length }))
      .filter(({ to }) => to <= text.length && this.#spellings.has(text.slice(from, to)));
    if (wholes.length > 0) return wholes;
    return first.flatMap((value) => {
      let to = from;
      while (to < text.length && text[to] === value[to - from]) to++;
      return isHalf(text.slice(from, to)) && matchAt(CUT_AFTER, text, to) ? [{ from, to }] : [];
    });
  }
}

function lastHalves(text: string, to: number, { first }: Alike): Span[] {
  return first.flatMap((value) => {
    let from = to;
    while (from > 0 && text[from - 1] === value[value.length - 1 - (to - from)]) from--;
    return isHalf(text.slice(from, to)) && matchAt(CUT_BEFORE, text, from) ? [{ from, to }] : [];
  });
}

function isHalf(part: string): boolean {
  return part.length >= END_CHARS && !isPlain(part.trim());
}

/** Returns the hash that it was filed under. */
function file(index: Map<number, Alike>, end: string, spelling: string): number {
  const hash = end.split('').reduce((sum, character) => rolled(sum, character.charCodeAt(0)), 0);
  const alike = index.get(hash) ?? { lengths: new Set(), first: [] };
  index.set(hash, alike);
  alike.lengths.add(spelling.length);
  if (alike.first.length < MAX_ALIKE) alike.first.push(spelling);
  return hash;
}

/** Of 30 bits, each character takes 5 more, so only the last `END_CHARS` count. */
function rolled(hash: number, code: number): number {
  return ((hash << 5) ^ code) & 0x3fffffff;
}
