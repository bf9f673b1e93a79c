// Which lines of one version of a file are kept in the next.
import { diffArrays } from 'diff';
import { countBelow, type Lines } from './lines.ts';

/** For each of the later lines, its place among the earlier ones, or undefined if it is new. */
export type Origins = (number | undefined)[];

/** How many lines at each end are known to be the same lines. */
export interface Untouched {
  head: number;
  tail: number;
}

/** A line's place in both versions. */
type Pair = [before: number, after: number];

/** A diff's time grows with the square of this. */
const MAX_DIFFERENCES = 400;

export function originsOf(before: Lines, after: Lines, untouched: Untouched = { head: 0, tail: 0 }): Origins {
  const [old, fresh] = [before.keys, after.keys];
  const shorter = Math.min(old.length, fresh.length);
  const head = Math.min(untouched.head, shorter);
  const tail = Math.min(untouched.tail, shorter - head);
  const origins: Origins = fresh.map((_, index) => {
    if (index < head) return index;
    return index >= fresh.length - tail ? index + old.length - fresh.length : undefined;
  });

  /** False if the stretches between the pairs differ too much. */
  const diffBetween = (first: Pair, last: Pair): boolean => {
    let [from, to] = [first[0] + 1, first[1] + 1];
    if (from === last[0] || to === last[1]) return true;
    const parts = diffArrays(old.slice(from, last[0]), fresh.slice(to, last[1]), { maxEditLength: MAX_DIFFERENCES });
    for (const { added, removed, count } of parts ?? []) {
      if (!added && !removed) for (let offset = 0; offset < count; offset++) origins[to + offset] = from + offset;
      if (!added) from += count;
      if (!removed) to += count;
    }
    return parts !== undefined;
  };

  let start: Pair = [head - 1, head - 1];
  const end: Pair = [old.length - tail, fresh.length - tail];
  if (diffBetween(start, end)) return origins;
  for (const anchor of anchorsBetween(before, after, start, end)) {
    diffBetween(start, anchor);
    origins[anchor[1]] = anchor[0];
    start = anchor;
  }
  diffBetween(start, end);
  return origins;
}

/** Of the lines that each version has once, the most that stand in the same order in both, as in a patience diff. */
function anchorsBetween(before: Lines, after: Lines, start: Pair, end: Pair): Pair[] {
  interface Chain {
    pair: Pair;
    rest: Chain | undefined;
  }
  // For each length, the chain of that length that ends earliest in `before`, and where it ends.
  const chains: Chain[] = [];
  const ends: number[] = [];
  for (let index = start[1] + 1; index < end[1]; index++) {
    const key = after.keys[index] ?? '';
    const [place = -1, another] = before.placesOf(key);
    if (place <= start[0] || place >= end[0] || another !== undefined || after.placesOf(key).length > 1) continue;
    const length = countBelow(ends, place);
    ends[length] = place;
    chains[length] = { pair: [place, index], rest: chains[length - 1] };
  }
  const anchors: Pair[] = [];
  for (let chain = chains.at(-1); chain; chain = chain.rest) anchors.push(chain.pair);
  return anchors.reverse();
}
