// Finds again, in a text that is being read, what a search matched.
import { fold, unfoldIndex } from '../text/fold.ts';
import { matchText } from './match.ts';
import { findTerm, parseTerms, type Span } from './terms.ts';
import { Topic } from './topic.ts';

const MAX_SPANS = 200;
/** About how many characters a reader takes in around a match. */
const REACH = 120;

export interface Matches {
  /** In order, and apart. */
  spans: Span[];
  /** The one to look at first. */
  best: Span;
}

/** Undefined unless the search would find the text. */
export type Finder = (text: string) => Matches | undefined;

/** The same in folded text, with the offset that the best span begins at. */
type Locate = (text: string, folded: string) => { spans: Span[]; focus: number } | undefined;

export function finderOf(query: string, isLoose: boolean): Finder {
  const locate = isLoose ? looseLocator(query) : literalLocator(query);
  return (text) => {
    const folded = fold(text);
    const found = locate(text, folded);
    if (!found) return undefined;
    const distance = ({ from }: Span): number => Math.abs(from - found.focus);
    const nearest = merged(found.spans)
      .sort((a, b) => distance(a) - distance(b))
      .slice(0, MAX_SPANS)
      .map(({ from, to }) => ({ from: unfoldIndex(text, folded, from), to: unfoldIndex(text, folded, to) }));
    const [best] = nearest;
    return best && { best, spans: nearest.sort((a, b) => a.from - b.from) };
  };
}

function literalLocator(query: string): Locate {
  const terms = parseTerms(query);
  return (text, folded) => {
    const match = matchText(text, 'user', terms);
    if (!match) return undefined;
    const spans: Span[] = [];
    for (const term of terms) {
      for (let span = findTerm(folded, term); span; span = findTerm(folded, term, span.to)) spans.push(span);
    }
    return { spans, focus: match.focus.from };
  };
}

/** The focus is where most of the question's words stand together. */
function looseLocator(query: string): Locate {
  const topic = new Topic(query);
  return (text) => {
    const spans = topic.placesIn(text);
    let best = { focus: 0, clues: 0 };
    for (const [index, { from }] of spans.entries()) {
      const near = spans.slice(index, index + REACH).filter(({ to }) => to <= from + REACH);
      const clues = new Set(near.map(({ clue }) => clue)).size;
      if (clues > best.clues) best = { focus: from, clues };
    }
    return { spans, focus: best.focus };
  };
}

function merged(spans: Span[]): Span[] {
  const apart: Span[] = [];
  for (const { from, to } of spans.toSorted((a, b) => a.from - b.from)) {
    const last = apart.at(-1);
    if (last && from < last.to) last.to = Math.max(last.to, to);
    else apart.push({ from, to });
  }
  return apart;
}
