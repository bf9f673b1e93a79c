// Follows a line back through the states of its file, to the edit that first wrote it.
import {
  agreement,
  type Found,
  hasWords,
  isDistinctive,
  isTelling,
  keyAt,
  locate,
  matchesOf,
  type Spot,
  textAt,
  witnessOf,
} from './lines.ts';
import { COMMITTED, type Edit, HERE, type Revision } from './revisions.ts';
import type { Author } from './sessions.ts';
import type { Moment, Timeline, Timelines } from './timelines.ts';

/** An edit that changed only a line's spacing or punctuation. */
export interface Adjustment {
  author: Author;
  time: number;
}

/** A line, at the moment from which it is followed back. */
export interface Cursor extends Moment {
  spot: Spot;
  /** The line has existed since then, so a later state that lacks it proves nothing. */
  since: number;
  /** Git has held the line since then, so a later edit in another copy did not write it. */
  committed: number;
  /** The edits that moved it, newest first. Without this list, a move counts as writing. */
  movers: Author[] | undefined;
  /** The walk adds to these, newest first. */
  adjustments: Adjustment[];
  /** The files that it was already followed out of. */
  left?: Timeline[];
}

/** `unclear`: a session may have written it, but it cannot be told from a line like it. */
export type Verdict = { author: Author; movers: Author[] } | 'nobody' | 'unclear';

/** What a walk has learnt of how the line came into its file. */
interface Arrival {
  /** The copies that were seen without it, and when last. */
  lacking: Map<string, number>;
  /** The last time that the file lacked it, and the first that it had it. */
  after: number;
  by: number;
  /** The first commit that has it. */
  commit: string | undefined;
}

const MAX_MOVES = 12;
/** How many lines on each side may lead to the file that a line came from. */
const NEARBY = 4;

/** Begins with the revision before the cursor's position. */
export async function trace(timelines: Timelines, cursor: Cursor, moves = 0): Promise<Verdict> {
  if (moves > MAX_MOVES) return 'unclear';
  const arrival: Arrival = { lacking: new Map(), after: -Infinity, by: Infinity, commit: undefined };
  const { revisions } = cursor.timeline;
  let { spot } = cursor;
  const isCommon = cursor.timeline.repeated.has(keyAt(spot));
  let isRestored = false;
  for (let position = cursor.position - 1; position >= 0; position--) {
    const revision = revisions[position] as Revision;
    const { time, copy, lines, extent, edit, commit } = revision;
    if (time > cursor.committed && copy !== COMMITTED && copy !== HERE) continue;
    const index = placeIn(revision, spot, isCommon);
    if (index === 'unclear') return index;
    if (index === 'unknown') continue;
    if (index === 'absent') {
      const seen = commit?.authored ?? time;
      if (seen >= cursor.since || isRestored || !(extent === 'exact' || takesOut(edit, spot))) continue;
      if (!arrival.lacking.has(copy)) arrival.lacking.set(copy, seen);
      arrival.after = Math.max(arrival.after, seen);
      continue;
    }
    // It was there, went, and came back by no edit that is recorded.
    if (arrival.lacking.has(copy)) return 'nobody';
    const found = { lines, index };
    const origin = edit ? originOf(edit, found) : found;
    if (origin === 'unclear') return origin;
    if (origin === 'new') {
      if (!isSameLine({ revision, found }, { ...cursor, spot }, arrival)) return 'unclear';
      return writerOf(timelines, revision, { ...cursor, spot: found }, moves);
    }
    if (edit && origin !== 'repeated' && adjusts(revision, { from: origin, to: found }, spot))
      cursor.adjustments.push({ author: edit.author, time });
    if (commit) isRestored = commit.reverts;
    if (arrival.lacking.size === 0) Object.assign(arrival, { by: time, commit: commit?.id ?? arrival.commit });
    if (origin !== 'repeated' && extent !== 'fragment') spot = origin;
  }
  return cursor.movers ? writerInAnotherFile(timelines, { ...cursor, spot }, arrival, moves) : 'nobody';
}

/** `unknown`: the revision says nothing of the line. A line that the file has had twice needs its neighbours. */
function placeIn({ lines, extent, edit }: Revision, spot: Spot, isCommon: boolean): Found | 'unknown' {
  // Most edits are about other lines, and this one needs no finding in the very text that it is in.
  if (lines === spot.lines && !edit?.rewrites && !edit?.added.has(keyAt(spot))) return spot.index;
  const index = locate(spot, lines);
  const isDoubtful =
    typeof index === 'number' ? isCommon && agreement(spot, { lines, index }) === 0 : index === 'unclear';
  if (!isDoubtful) return index;
  return edit?.added.has(keyAt(spot)) || (extent === 'exact' && index === 'unclear') ? 'unclear' : 'unknown';
}

function takesOut(edit: Edit | undefined, spot: Spot): boolean {
  const index = edit && locate(spot, edit.before);
  return typeof index === 'number' && edit?.removed.has(index) === true;
}

/** Where the line stood before an edit. `repeated`: it may have been there, in a state that nothing recorded. */
function originOf(edit: Edit, spot: Spot): Spot | 'new' | 'repeated' | 'unclear' {
  const { before, origins, rewrites } = edit;
  const key = keyAt(spot);
  const kept = origins[spot.index];
  if (changesItsRow(edit, spot)) return 'unclear';
  if (!rewrites) return kept === undefined ? 'new' : { lines: before, index: kept };
  const index = locate(spot, before);
  if (typeof index === 'number' && (kept === undefined || kept === index)) return { lines: before, index };
  if (index !== 'absent' || kept !== undefined) return 'unclear';
  const witness = keyAt(witnessOf(spot));
  const isUnrecorded = witness === key || !hasWords(key) || before.placesOf(witness).length === 0;
  return isUnrecorded && edit.mayRepeat(witness) ? 'repeated' : 'new';
}

/**
 * Whether the edit kept the line but for its spacing or punctuation, and left it as it was seen next.
 * That can be the whole of a fix, as with Python's indentation.
 */
function adjusts({ edit, extent }: Revision, { from, to }: { from: Spot; to: Spot }, next: Spot): boolean {
  if (edit?.isBlind || textAt(from) === textAt(to)) return false;
  return extent === 'fragment' ? textAt(next).endsWith(textAt(to)) : textAt(next) === textAt(to);
}

/** Of equal lines in a row, nothing shows which one an edit added or took out. */
function changesItsRow({ before, origins, removed }: Edit, spot: Spot): boolean {
  const key = keyAt(spot);
  const kept = origins[spot.index];
  if (!hasWords(key)) return false;
  return [-1, 1].some((step) => {
    if (spot.lines.keys[spot.index + step] === key)
      return (origins[spot.index + step] === undefined) !== (kept === undefined);
    return kept !== undefined && before.keys[kept + step] === key && removed.has(kept + step);
  });
}

/** Where something speaks against the edit's line having reached the file, the same text is not enough. */
function isSameLine(
  { revision, found }: { revision: Revision; found: Spot },
  { spot, committed }: Cursor,
  { lacking }: Arrival,
): boolean {
  const isHere = revision.copy === HERE;
  if (isHere && (lacking.get(COMMITTED) ?? 0) > revision.time) return keptWithItsBlock(revision, found, spot);
  const isDoubtful = !isHere || lacking.size > 0 || (revision.time > committed && revision.extent === 'fragment');
  return !isDoubtful || agreement(spot, found) > 0;
}

function keptWithItsBlock({ edit }: Revision, found: Spot, spot: Spot): boolean {
  return [-1, 1].some((step) => {
    const key = found.lines.keys[found.index + step] ?? '';
    return (
      isTelling(key) && edit?.origins[found.index + step] === undefined && key === spot.lines.keys[spot.index + step]
    );
  });
}

/** The edit put the line in. It wrote it, unless the same turn took it out of another place. */
async function writerOf(timelines: Timelines, revision: Revision, cursor: Cursor, moves: number): Promise<Verdict> {
  const edit = revision.edit as Edit;
  const { author, origins } = edit;
  const { spot, movers, adjustments } = cursor;
  if (!movers) return { author, movers: [] };
  const key = keyAt(spot);
  const sources = (await timelines.removalsBeside(edit)).flatMap((moment) => {
    const source = moment.timeline.revisions[moment.position] as Revision;
    const { before, takenOut, author: remover } = source.edit as Edit;
    const places = takenOut.get(key);
    // Neither a move that was followed already nor a later edit that takes out this very line is a source.
    if (!places || (source !== revision && movers.includes(remover))) return [];
    const own = moment.timeline === cursor.timeline && source !== revision && source.time >= revision.time;
    const itself = own ? locate(spot, before) : undefined;
    const matches = matchesOf(spot, before).filter(({ index }) => places.has(index) && index !== itself);
    // Of the places whose neighbours differ, one stands for all.
    const [first, second] = places;
    const other = first === itself ? second : first;
    if (matches.length === 0 && other !== undefined) matches.push({ index: other, score: 0 });
    return matches.map(({ index, score }) => ({ ...moment, spot: { lines: before, index }, score }));
  });
  const [best, second] = sources.filter(({ score }) => score > 0 || isTelling(key)).sort((a, b) => b.score - a.score);
  if (!best) {
    // A plain line that came with a moved one may have been moved too.
    const witness = witnessOf(spot);
    const cameAlong = witness.index !== spot.index && origins[witness.index] === undefined;
    const other = cameAlong
      ? await writerOf(timelines, revision, { ...cursor, spot: witness, adjustments: [] }, moves)
      : undefined;
    return other === undefined || (typeof other === 'object' && other.author === author)
      ? { author, movers }
      : 'unclear';
  }
  const isCommon = [spot, best.spot].some(({ lines }) => lines.placesOf(key).length > 1);
  if (second?.score === best.score || (best.score === 0 && isCommon)) return 'unclear';
  return trace(
    timelines,
    { ...best, since: Infinity, committed: Infinity, movers: [...movers, author], adjustments },
    moves + 1,
  );
}

/** Files share their plain lines by chance, so it takes a distinctive one in the same paragraph, or for a brace, above it. */
function cameWithOthers(spot: Spot, source: Spot): boolean {
  const paragraph = ({ lines: { keys }, index }: Spot): string[] => {
    const above = keys.slice(Math.max(0, index - NEARBY), index);
    const below = hasWords(keys[index] ?? '') ? keys.slice(index, index + NEARBY + 1) : [];
    return [
      ...above.slice(above.lastIndexOf('') + 1),
      ...(below.includes('') ? below.slice(0, below.indexOf('')) : below),
    ];
  };
  const [own, others] = [paragraph(spot).filter(isTelling), paragraph(source)];
  const shared = own.filter((key) => others.includes(key));
  // One line may have been moved to the end of another block.
  if (!hasWords(keyAt(spot)) && shared.length < Math.min(2, own.length)) return false;
  return agreement(spot, source) > 0 && shared.some(isDistinctive);
}

/** No edit put the line in its file, so a person or a command may have brought it from another. */
async function writerInAnotherFile(
  timelines: Timelines,
  cursor: Cursor,
  arrival: Arrival,
  moves: number,
): Promise<Verdict> {
  const { spot } = cursor;
  const key = keyAt(spot);
  const nearby = spot.lines.keys.slice(Math.max(0, spot.index - NEARBY), spot.index + NEARBY + 1);
  const left = [...(cursor.left ?? []), cursor.timeline];
  const verdicts: Verdict[] = [];
  for (const timeline of await timelines.whereWritten(isTelling(key) ? [key] : nearby.filter(isTelling))) {
    // While the other file has the line, this one is a copy, which anyone may have typed.
    if (left.includes(timeline) || locate(spot, timeline.present) !== 'absent') continue;
    const { revisions } = timeline;
    const last = revisions.findLastIndex(({ time, lines }) => time <= arrival.by && locate(spot, lines) !== 'absent');
    const lines = revisions[last]?.lines;
    const index = lines && locate(spot, lines);
    if (!lines || typeof index !== 'number') continue;
    const loss = revisions.slice(last + 1).find(({ extent, edit }) => extent === 'exact' || takesOut(edit, spot));
    if (loss && loss.time <= arrival.after) continue;
    const wasCommitted = revisions
      .slice(0, last + 1)
      .findLast(({ commit }) => commit)
      ?.lines.placesOf(key).length;
    const leftWith = revisions.slice(last + 1).find(({ commit }) => commit)?.commit?.id;
    // A file that is gone may only have been renamed.
    const isOneChange =
      wasCommitted && timeline.present.keys.length > 0 && leftWith === arrival.commit && !takesOut(loss?.edit, spot);
    if (!(isOneChange && isDistinctive(key)) && !cameWithOthers(spot, { lines, index })) continue;
    const source = { timeline, position: last + 1, spot: { lines, index }, since: Infinity, committed: Infinity };
    verdicts.push(await trace(timelines, { ...cursor, ...source, left }, moves + 1));
  }
  // A renamed file is found under each of its names, and they must agree.
  const [verdict = 'nobody'] = verdicts;
  const authorOf = (other: Verdict): unknown => (typeof other === 'string' ? other : other.author);
  return verdicts.every((other) => authorOf(other) === authorOf(verdict)) ? verdict : 'unclear';
}
