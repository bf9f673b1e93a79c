import type { Speaker } from '../model/search.ts';
import { fold } from '../text/fold.ts';
import { findTerm, type Span, type Term } from './terms.ts';

/** Each outweighs all below it together. The newer of two equal hits goes first. */
const POINTS = { speech: 16, wholeWords: 8, phrase: 4, user: 2, close: 1 };
const CLOSE_CHARACTERS = 200;
/** How many of a term's places are tried for one that is a whole word. */
const MAX_TRIES = 20;
const LETTER = /[a-z0-9]/;

export interface Match {
  score: number;
  /** Where the snippet should stand, in the folded text. */
  focus: Span;
}

export function bestScoreOf(speaker: Speaker): number {
  const { speech, wholeWords, phrase, user, close } = POINTS;
  return wholeWords + phrase + close + (speaker === 'tool' ? 0 : speech) + (speaker === 'user' ? user : 0);
}

/** Undefined unless the text has every term. */
export function matchText(text: string, speaker: Speaker, terms: Term[]): Match | undefined {
  if (terms.length === 0) return { score: 0, focus: { from: 0, to: 0 } };
  const folded = fold(text);
  const spans: Span[] = [];
  for (const term of terms) {
    const span = bestPlace(folded, term, 1);
    if (!span) return undefined;
    spans.push(span);
  }
  // Japanese is written without spaces, so a phrase needs none.
  const phrase = terms.length === 1 ? spans[0] : bestPlace(folded, terms.flat(), 0);
  const from = Math.min(...spans.map((span) => span.from));
  const to = Math.max(...spans.map((span) => span.to));
  const isClose = phrase !== undefined || to - from <= CLOSE_CHARACTERS;
  let score = bestScoreOf(speaker);
  if (!spans.every((span) => isWord(folded, span)) && !(phrase && isWord(folded, phrase))) score -= POINTS.wholeWords;
  if (!phrase) score -= POINTS.phrase;
  if (!isClose) score -= POINTS.close;
  const longest = spans.reduce((a, b) => (b.to - b.from > a.to - a.from ? b : a));
  return { score, focus: phrase ?? (isClose ? { from, to } : longest) };
}

export function hasPhrase(text: string, phrase: Term): boolean {
  const folded = fold(text);
  const span = bestPlace(folded, phrase, 0);
  return span !== undefined && isWord(folded, span);
}

function bestPlace(folded: string, term: Term, gap: number): Span | undefined {
  const first = findTerm(folded, term, 0, gap);
  for (let span = first, tries = 0; span && tries < MAX_TRIES; tries++) {
    if (isWord(folded, span)) return span;
    span = findTerm(folded, term, span.from + 1, gap);
  }
  return first;
}

/** Tells "vue" from "revue". A word may go on, as "drop" does in "dropped". */
function isWord(folded: string, { from }: Span): boolean {
  return !(LETTER.test(folded.charAt(from)) && LETTER.test(folded.charAt(from - 1)));
}
