import type { Speaker } from '../model/search.ts';
import { MARK } from '../secrets/redact.ts';
import { type Match, matchText } from './match.ts';
import type { Term } from './terms.ts';

/** No term has a control character. */
const UNMATCHABLE = '\0';

/** Matches and scores only what `clean` lets be seen, so that no hit, count or rank confirms a guess at a secret. */
export function matchVisible(
  text: string,
  speaker: Speaker,
  terms: Term[],
  clean: (text: string) => string,
): Match | undefined {
  // Few texts match at all, and only those are worth cleaning.
  const match = matchText(text, speaker, terms);
  if (!match) return undefined;
  const visible = visibleText(text, clean);
  return visible === text ? match : matchText(visible, speaker, terms);
}

/** The cleaned text, in which the marks of redaction match nothing. */
export function visibleText(text: string, clean: (text: string) => string): string {
  const cleaned = clean(text);
  return hasNewMarks(cleaned, text) ? withMarksHidden(cleaned) : cleaned;
}

/** A text that spoke of such a mark before it was cleaned may be found by it. */
export function hasNewMarks(cleaned: string, raw: string): boolean {
  return cleaned !== raw && !raw.includes(MARK) && cleaned.includes(MARK);
}

export function withMarksHidden(text: string): string {
  return text.replaceAll(MARK, UNMATCHABLE);
}

export function withMarksShown(text: string): string {
  return text.replaceAll(UNMATCHABLE, MARK);
}
