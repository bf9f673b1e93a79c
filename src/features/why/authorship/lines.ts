// Finds a line again in another version of its file.

/** A shorter line, such as `}` or `return;`, is told from its like only by its neighbours. */
const TELLING_LETTERS = 8;
/** A shorter line, such as `return null;`, turns up in unrelated places. */
const DISTINCTIVE_LENGTH = 18;
/** How far to look for a landmark. */
const REACH = 30;
const VOTERS = 4;

export type Found = number | 'absent' | 'unclear';

export class Lines {
  readonly keys: string[];
  private places: Map<string, number[]> | undefined;

  constructor(keys: string[]) {
    this.keys = keys;
  }

  static of(text: string): Lines {
    return new Lines(linesOf(text).map(keyOf));
  }

  placesOf(key: string): number[] {
    if (!this.places) {
      const places = new Map<string, number[]>();
      for (const [index, own] of this.keys.entries()) places.get(own)?.push(index) ?? places.set(own, [index]);
      this.places = places;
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

/** A line without what a formatter changes: spacing, the kind of quotes, and a closing comma or semicolon. */
export function keyOf(line: string): string {
  return line.replace(/\s+/g, '').replace(/['`]/g, '"').replace(/[;,]$/, '');
}

export function keyAt({ lines, index }: Spot): string {
  return lines.keys[index] ?? '';
}

export function hasWords(key: string): boolean {
  return /[\p{L}\p{N}]/u.test(key);
}

export function isTelling(key: string): boolean {
  // By bytes, so that three kanji say as much as a long English word.
  return Buffer.byteLength(key.slice(0, 200).replace(/[^\p{L}\p{N}]/gu, '')) >= TELLING_LETTERS;
}

export function isDistinctive(key: string): boolean {
  return key.length >= DISTINCTIVE_LENGTH && isTelling(key);
}

/** Where the line is in `other`. Of several alike, it is the one whose neighbours agree best, seen from both sides. */
export function locate(spot: Spot, other: Lines): Found {
  const key = keyAt(spot);
  const [own, places] = [spot.lines.placesOf(key), other.placesOf(key)];
  if (places.length === 0) return 'absent';
  const isAlone = own.length === 1 && places.length === 1;
  if (isAlone && isTelling(key)) return places[0] ?? 'absent';
  if (isEqual(spot.lines, other)) return spot.index;
  const scores = places.map((index) => agreement(spot, { lines: other, index }));
  const best = scores.reduce((a, b) => Math.max(a, b), 0);
  const index = best > 0 ? places[scores.indexOf(best)] : undefined;
  if (index === undefined) return isTelling(key) && places.length > own.length ? 'unclear' : 'absent';
  const rival = own
    .filter((place) => place !== spot.index)
    .reduce((most, place) => Math.max(most, agreement({ ...spot, index: place }, { lines: other, index })), 0);
  if (rival > best) return 'absent';
  return rival === best || scores.lastIndexOf(best) !== scores.indexOf(best) ? 'unclear' : index;
}

function isEqual({ keys }: Lines, other: Lines): boolean {
  return keys.length === other.keys.length && keys.every((key, index) => key === other.keys[index]);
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
    if (mine === undefined || isLandmark(mine, a, b)) return 'same';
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
    if (!isLandmark(other, a, b)) continue;
    const place = b.lines.placesOf(other)[0] ?? 0;
    const agrees = Math.sign(place - b.index) === step && alikeBetween(a, index) === alikeBetween(b, place);
    if (isBeyond) return agrees ? 1 : -1;
    const weight = isDistinctive(other) || Math.abs(index - a.index) === 1 ? 2 : 1;
    votes.push(agrees ? weight : -weight);
  }
  return votes.reduce((sum, vote) => sum + vote, 0);
}

/** A line with words in it that each version has once. */
function isLandmark(key: string, a: Spot, b: Spot): boolean {
  return a.lines.placesOf(key).length === 1 && b.lines.placesOf(key).length === 1 && hasWords(key);
}

/** How many lines like this one, and how many blank ones, lie between it and another. */
function alikeBetween(spot: Spot, other: number): number {
  const between = spot.lines.keys.slice(Math.min(spot.index, other) + 1, Math.max(spot.index, other));
  return between.filter((key) => key === '' || key === keyAt(spot)).length;
}
