import { fold } from '../text/fold.ts';
import { printable } from '../text/text.ts';

/** A folded word, or the words of a phrase, which any white space may part. */
export type Term = string[];

export interface Span {
  from: number;
  to: number;
}

const QUOTED_OR_WORD = /(?<=^|\s)(?:"([^"]+)"|“([^“”]+)”|「([^「」]+)」)(?=\s|$)|\S+/g;

/** Words, and phrases in quotes. */
export function parseTerms(query: string): Term[] {
  const parts = [...printable(query).matchAll(QUOTED_OR_WORD)].map(([word, ...quoted]) => quoted.find(Boolean) ?? word);
  return parts
    .map((part) => fold(part).split(/\s+/).filter(Boolean))
    .filter((term) => term.length > 0 && term[0] !== '""');
}

/** The shell has taken the quotes off a phrase, and left it as one argument with spaces. */
export function termsOfArguments(args: string[]): Term[] {
  return args.flatMap((arg) => parseTerms(/\S +\S/.test(arg) && !/["“「]/.test(arg) ? `"${arg}"` : arg));
}

/** The first place, from `start` on, where folded text has the term. `gap` is the white space needed between words. */
export function findTerm(folded: string, [first = '', ...rest]: Term, start = 0, gap = 1): Span | undefined {
  for (let from = folded.indexOf(first, start); from >= 0; from = folded.indexOf(first, from + 1)) {
    let to = from + first.length;
    const follows = (word: string): boolean => {
      const spaceFrom = to;
      while (/\s/.test(folded.charAt(to))) to++;
      const isThere = to - spaceFrom >= gap && folded.startsWith(word, to);
      to += word.length;
      return isThere;
    };
    if (rest.every(follows)) return { from, to };
  }
  return undefined;
}
