// Finds a line again in another version of its file.
import { cached } from './cached.ts';

/** A shorter line, such as `}` or `return;`, is told from its like only by its neighbours. */
const TELLING_LETTERS = 8;
/** A shorter line, such as `return null;`, turns up in unrelated places. */
const DISTINCTIVE_LENGTH = 18;
/** How far to look for a landmark. */
const REACH = 30;
const VOTERS = 4;
/** A quoted string, which an unpaired quote runs to the end of the line, or else spacing that parts no two words. */
const STRING_OR_SPACING =
  /("[^"\\]*(?:\\.[^"\\]*)*"?|'[^'\\]*(?:\\.[^'\\]*)*'?|`[^`]*`?)|(?<=[\p{L}\p{N}_])(\s)\s*(?=[\p{L}\p{N}_])|\s+/gu;

export type Found = number | 'absent' | 'unclear';

/** One version of a file. Its lines are compared by their keys. */
export class Lines {
  readonly texts: string[];
  readonly keys: string[];
  private places: Map<string, number[]> | undefined;
  private readonly compared = new Map<Lines, boolean>();

  constructor(texts: string[], keys = texts.map(keyOf)) {
    this.texts = texts;
    this.keys = keys;
  }

  static of(text: string): Lines {
    return new Lines(linesOf(text));
  }

  equals(other: Lines): boolean {
    const { keys } = other;
    const isEqual = (): boolean => this.keys.length === keys.length && this.keys.every((key, at) => key === keys[at]);
    return cached(this.compared, other, isEqual);
  }

  placesOf(key: string): number[] {
    if (!this.places) {
      this.places = new Map();
      for (const [index, own] of this.keys.entries()) cached(this.places, own, () => []).push(index);
    }
    return this.places.get(key) ?? [];
  }
}

export interface Spot {
  lines: Lines;
  index: number;
}

export function linesOf(text: string): string[] {
  return text === '' ? [] : text.replace(/\r?\n$/, '').split(/\r?\n/);
}

/**
 * A line without what a formatter changes: spacing, the kind of quotes, and a closing comma or semicolon.
 * No formatter joins two words, touches the inside of a string, or turns a string into a template.
 */
export function keyOf(line: string): string {
  const bare = line.trim().replace(STRING_OR_SPACING, (_, string, gap) => string ?? (gap ? ' ' : ''));
  return bare.replace(bare.includes('${') ? /'/g : /['`]/g, '"').replace(/[;,]$/, '');
}

export function keyAt({ lines, index }: Spot): string {
  return lines.keys[index] ?? '';
}

export function textAt({ lines, index }: Spot): string {
  return lines.texts[index] ?? '';
}

export function hasWords(key: string): boolean {
  return /[\p{L}\p{N}]/u.test(key);
}

export function isTelling(key: string): boolean {
  // By bytes, so that three kanji say as much as a long English word.
  return Buffer.byteLength(key.slice(0, 200).replace(/[^\p{L}\p{N}]/gu, '')) >= TELLING_LETTERS;
}

export function isDistinctive(key: string): boolean {
  return key.replaceAll(' ', '').length >= DISTINCTIVE_LENGTH && isTelling(key);
}

/** Where the line is in `other`. Of several alike, it is the one whose neighbours agree best, seen from both sides. */
export function locate(spot: Spot, other: Lines): Found {
  const key = keyAt(spot);
  const [own, places] = [spot.lines.placesOf(key), other.placesOf(key)];
  if (places.length === 0) return 'absent';
  const isAlone = own.length === 1 && places.length === 1;
  if (isAlone && isTelling(key)) return places[0] ?? 'absent';
  if (spot.lines.equals(other)) return spot.index;
  const [best, second] = matchesOf(spot, other);
  if (!best) return isTelling(key) && places.length > own.length ? 'unclear' : 'absent';
  const found = { lines: other, index: best.index };
  const rivals = candidatesFor(found, spot.lines).filter((index) => index !== spot.index);
  const rival = Math.max(0, ...rivals.map((index) => agreement({ lines: spot.lines, index }, found)));
  if (rival > best.score) return 'absent';
  return rival === best.score || second?.score === best.score ? 'unclear' : best.index;
}

/** The equal lines in `other` whose neighbours agree, best first. */
export function matchesOf(spot: Spot, other: Lines): { index: number; score: number }[] {
  return candidatesFor(spot, other)
    .map((index) => ({ index, score: agreement(spot, { lines: other, index }) }))
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score);
}

/**
 * An equal line whose neighbours agree is as far from the next landmark, or from an end of the file, as this one is.
 * So there are two places to try, however often the line occurs.
 */
function candidatesFor(spot: Spot, other: Lines): number[] {
  const [above, below] = [alignedPlace(spot, other, -1), alignedPlace(spot, other, 1)];
  return (above === below ? [above] : [above, below]).filter((index) => other.keys[index] === keyAt(spot));
}

/** -1 if no landmark is within reach. */
function alignedPlace({ lines, index }: Spot, other: Lines, step: number): number {
  for (let offset = step; Math.abs(offset) <= REACH; offset += step) {
    const key = lines.keys[index + offset];
    if (key === undefined) return (step < 0 ? -1 : other.keys.length) - offset;
    if (isLandmark(key, lines, other)) return (other.placesOf(key)[0] ?? 0) - offset;
  }
  return -1;
}

/** The line itself, or for one as plain as a brace, the nearest telling line above it. */
export function witnessOf(spot: Spot): Spot {
  for (let index = spot.index; index >= Math.max(0, spot.index - REACH); index--)
    if (isTelling(spot.lines.keys[index] ?? '')) return { lines: spot.lines, index };
  return spot;
}

/** How well the neighbours bear out that two equal lines are one. At 0 they do not. */
export function agreement(a: Spot, b: Spot): number {
  const sides = [sideOf(a, b, -1), sideOf(a, b, 1)];
  if (sides.includes('doubled') || !sides.includes('same')) return 0;
  const [above, below] = [votesOf(a, b, -1), votesOf(a, b, 1)];
  const votes = above + below;
  const isWhole = !sides.includes('differs');
  return votes > 0 && (isWhole || Math.max(above, below) > 1) ? votes + Number(isWhole) : 0;
}

/**
 * `same`: equal lines lead to a landmark, or to the end of both versions.
 * `doubled`: the line stands more often in a row in one version, so it could be either.
 */
function sideOf(a: Spot, b: Spot, step: number): 'same' | 'differs' | 'doubled' {
  let isRow = true;
  for (let offset = step; Math.abs(offset) <= REACH; offset += step) {
    const [mine, theirs] = [a.lines.keys[a.index + offset], b.lines.keys[b.index + offset]];
    if (mine !== theirs) return isRow && [mine, theirs].includes(keyAt(a)) ? 'doubled' : 'differs';
    if (mine === undefined || isLandmark(mine, a.lines, b.lines)) return 'same';
    isRow &&= mine === keyAt(a);
  }
  return 'differs';
}

/**
 * Each landmark of the line's paragraph votes on whether the line has the same place in both versions. A distinctive or
 * adjacent one counts twice. Failing those, the next landmark votes. A brace or a blank line goes with the paragraph above it.
 */
function votesOf(a: Spot, b: Spot, step: number): number {
  const key = keyAt(a);
  const votes: number[] = [];
  let isBeyond = step > 0 && !hasWords(key);
  for (let index = a.index + step; Math.abs(index - a.index) <= REACH && votes.length < VOTERS; index += step) {
    const other = a.lines.keys[index];
    if (other === undefined && votes.length === 0) return Number(sideOf(a, b, step) === 'same');
    isBeyond ||= other === '' || (other === key && !hasWords(key));
    if (other === undefined || (isBeyond && votes.length > 0)) break;
    if (!isLandmark(other, a.lines, b.lines)) continue;
    const place = b.lines.placesOf(other)[0] ?? 0;
    const agrees = Math.sign(place - b.index) === step && alikeBetween(a, index) === alikeBetween(b, place);
    if (isBeyond) return agrees ? 1 : -1;
    const weight = isDistinctive(other) || Math.abs(index - a.index) === 1 ? 2 : 1;
    votes.push(agrees ? weight : -weight);
  }
  return votes.reduce((sum, vote) => sum + vote, 0);
}

/** A line with words in it that each version has once. */
function isLandmark(key: string, a: Lines, b: Lines): boolean {
  return a.placesOf(key).length === 1 && b.placesOf(key).length === 1 && hasWords(key);
}

/** How many lines like this one, and how many blank ones, lie between it and another. */
function alikeBetween(spot: Spot, other: number): number {
  const [from, to] = [Math.min(spot.index, other) + 1, Math.max(spot.index, other)];
  const count = (key: string): number => {
    const places = spot.lines.placesOf(key);
    return countBelow(places, to) - countBelow(places, from);
  };
  return count('') + (keyAt(spot) === '' ? 0 : count(keyAt(spot)));
}

/** How many of the sorted values are less than this one. */
export function countBelow<Value>(sorted: Value[], value: Value): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((sorted[middle] as Value) < value) low = middle + 1;
    else high = middle;
  }
  return low;
}
