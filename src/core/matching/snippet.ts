import type { Piece } from '../model/search.ts';
import { fold, unfoldIndex } from '../text/fold.ts';
import { clipEnd, clipStart, oneLine } from '../text/text.ts';
import { matchText } from './match.ts';
import { findTerm, type Span, type Term } from './terms.ts';
import type { Topic } from './topic.ts';

const BYTES_BEFORE = 90;
const BYTES_IN_ALL = 300;
/** About how many characters are shown from the match on. */
const REACH = 120;

/** One line of the text around the match, with the terms marked. The text must be redacted first: a cut hides a secret's shape. */
export function snippetOf(text: string, terms: Term[]): Piece[] {
  const line = oneLine(text);
  return cut(line, matchText(line, 'user', terms)?.focus.from ?? 0, (shown) => {
    const folded = fold(shown);
    const spans: Span[] = [];
    for (const term of terms) {
      for (let span = findTerm(folded, term); span; span = findTerm(folded, term, span.to)) spans.push(span);
    }
    return spans;
  });
}

/** The same, around the stretch whose words weigh most. */
export function looseSnippetOf(text: string, topic: Topic, weightOf: (clue: number) => number): Piece[] {
  const line = oneLine(text);
  const places = topic.placesIn(line);
  let best = { from: 0, weight: 0 };
  for (const [index, { from }] of places.entries()) {
    const near = places.slice(index, index + REACH).filter(({ to }) => to <= from + REACH);
    const weight = [...new Set(near.map(({ clue }) => clue))].reduce((sum, clue) => sum + weightOf(clue), 0);
    if (weight > best.weight) best = { from, weight };
  }
  return cut(line, best.from, (shown) => topic.placesIn(shown));
}

/** `focus` and the spans are offsets into folded text. */
function cut(line: string, focus: number, spansIn: (shown: string) => Span[]): Piece[] {
  const from = unfoldIndex(line, fold(line), focus);
  const shown = clipEnd(
    clipStart(line.slice(0, from), BYTES_BEFORE) + line.slice(from, from + BYTES_IN_ALL + 9),
    BYTES_IN_ALL,
  );
  const folded = fold(shown);
  const pieces: Piece[] = [];
  let done = 0;
  for (const span of spansIn(shown).sort((a, b) => a.from - b.from)) {
    const [start = 0, end = 0] = [span.from, span.to].map((index) => Math.max(done, unfoldIndex(shown, folded, index)));
    pieces.push({ text: shown.slice(done, start), isMatch: false }, { text: shown.slice(start, end), isMatch: true });
    done = end;
  }
  return [...pieces, { text: shown.slice(done), isMatch: false }].filter((piece) => piece.text);
}
