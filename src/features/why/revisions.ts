// Turns what sessions and git recorded of a file into its states, and the edits between them.
import type { Replacement } from '../../core/model/event.ts';
import type { FileNote } from '../../core/model/session.ts';
import { applyChange, asRead } from '../../work/files/changes.ts';
import type { Writing } from '../../work/files/steps.ts';
import { cached } from './cached.ts';
import { type Origins, originsOf, type Untouched } from './line-diff.ts';
import { countBelow, isTelling, keyOf, Lines, linesOf } from './lines.ts';
import type { Author } from './sessions.ts';

/** Where and when a file was seen. */
export interface Sighting {
  time: number;
  /** A checkout on a branch, or `COMMITTED`. What one lacks, another may have. */
  copy: string;
}

export const COMMITTED = 'committed';
/** The checkout and branch that the question is about. */
export const HERE = 'here';

/** A commit's content is as of its last amendment, but what it lacks may be as of when it was authored. */
export interface Committed {
  id: string;
  authored: number;
  reverts: boolean;
}

export type FileRecord = Sighting &
  (
    | { type: 'whole'; text: string; commit?: Committed }
    | { type: 'part'; text: string }
    /** What a command printed as the whole file. */
    | { type: 'printed'; text: string }
    /** `shown` gives all that the author had been shown of the file. */
    | { type: 'edit'; author: Author; change: Writing; note: FileNote; isNew: boolean; shown(): string }
  );

export interface Edit {
  author: Author;
  before: Lines;
  origins: Origins;
  /** The lines of `before` that it took out. */
  removed: Set<number>;
  /** The keys of the lines that it put in. */
  added: Set<string>;
  /** By key, the places of the removed lines that may have gone elsewhere. */
  takenOut: Map<string, Set<number>>;
  /** `before` is only the file as last seen, and nothing shows that the edit found it so. */
  isBlind: boolean;
  /** It wrote the whole file, so only likeness tells which lines it kept. */
  rewrites: boolean;
  /** Whether this line may have been there although `before` lacks it. */
  mayRepeat(key: string): boolean;
}

export interface Revision extends Sighting {
  lines: Lines;
  /** `guessed`: the whole file as last seen, with the edits since. `fragment`: only the edit's own text. */
  extent: 'exact' | 'guessed' | 'fragment';
  commit?: Committed | undefined;
  edit?: Edit;
}

type EditRecord = Extract<FileRecord, { type: 'edit' }>;

/** A text on both sides of an edit. */
interface Applied extends Untouched {
  before: string;
  after: string;
}

/** An edit that does not fit the last known content may fit one of the few before it. */
const KEPT_CONTENTS = 4;

/** `records` are oldest first, and so is the result. */
export function revisionsOf(records: FileRecord[]): Revision[] {
  const builder = new RevisionBuilder();
  for (const record of records) builder.take(record);
  return builder.revisions;
}

class RevisionBuilder {
  readonly revisions: Revision[] = [];
  /** Newest first. */
  private contents: string[] = [];
  private parts: string[] = [];
  private readonly versions = new Map<string, Lines>();
  private readonly keys = new Map<string, string>();

  take(record: FileRecord): void {
    if (record.type === 'part') this.parts = [asRead(record.text), ...this.parts].slice(0, KEPT_CONTENTS);
    else if (record.type === 'printed') this.remember(asRead(record.text));
    else if (record.type === 'whole') this.see(record, asRead(record.text), record.commit);
    else this.edit(record);
  }

  private see({ time, copy }: Sighting, text: string, commit?: Committed): void {
    this.revisions.push({ time, copy, commit, lines: this.linesOf(text), extent: 'exact' });
    this.remember(text);
  }

  private remember(text: string): void {
    if (text !== this.contents[0]) this.contents = [text, ...this.contents].slice(0, KEPT_CONTENTS);
  }

  private edit(record: EditRecord): void {
    const { change, note } = record;
    // The user changed the edit before accepting it, so nothing shows which lines are whose.
    if (change.type === 'opaque' || note.doubt === 'altered') return;
    let isExact = note.before !== undefined && !note.doubt;
    if (isExact) this.see(record, asRead(note.before ?? ''));
    if (change.type === 'replace') {
      // An edit may replace part of a line in a file that was never seen whole. Its own diff has the rest.
      if (note.hunks)
        this.parts = note.hunks.map(({ before }) => asRead(before)).concat(this.parts.slice(0, KEPT_CONTENTS));
      for (const replacement of change.replacements) isExact = this.replace(record, replacement, isExact);
      return;
    }
    const before = this.contents[0] ?? '';
    const content = change.type === 'delete' ? '' : asRead(change.content);
    const kept = change.type === 'append' ? before.replace(/[^\n]$/, '$&\n') : '';
    const applied = { before, after: kept + content, head: linesOf(kept).length, tail: 0 };
    const isBlind = change.type === 'write' && !isExact;
    const isUnknown = this.contents.length === 0 && !record.isNew;
    let endsShownLine: ((key: string) => boolean) | undefined;
    const mayRepeat = (key: string): boolean => {
      endsShownLine ??= endingsOf(record.shown());
      return isUnknown || endsShownLine(key);
    };
    this.add(record, applied, change.type === 'append' ? 'guessed' : 'exact', isBlind ? mayRepeat : undefined);
    this.remember(applied.after);
  }

  /** Gives whether the file's content is still known exactly. */
  private replace(record: EditRecord, replacement: Replacement, isExact: boolean): boolean {
    const asShown = { ...replacement, before: asRead(replacement.before), after: asRead(replacement.after) };
    const fits = (text: string): boolean => offsetIn(text, asShown) !== undefined;
    const whole = this.contents.find(fits);
    const applied = appliedTo(whole ?? this.parts.find(fits) ?? `${asShown.before}\n`, asShown);
    const staysExact = isExact && whole === this.contents[0];
    if (whole === undefined) this.add(record, applied, 'fragment');
    else {
      this.add(record, applied, staysExact ? 'exact' : 'guessed');
      this.remember(applied.after);
    }
    return staysExact;
  }

  private add(
    { time, copy, author, change }: EditRecord,
    applied: Applied,
    extent: Revision['extent'],
    mayRepeat?: Edit['mayRepeat'],
  ): void {
    const [before, lines] = [this.linesOf(applied.before), this.linesOf(applied.after)];
    const origins = originsOf(before, lines, applied);
    const kept = new Uint8Array(before.keys.length);
    for (const origin of origins) if (origin !== undefined) kept[origin] = 1;
    const removed = new Set([...before.keys.keys()].filter((index) => !kept[index]));
    const edit = {
      author,
      before,
      origins,
      removed,
      added: new Set(lines.keys.filter((_, index) => origins[index] === undefined)),
      takenOut: takenOutOf(before, lines, origins, removed),
      isBlind: mayRepeat !== undefined,
      rewrites: change.type === 'write',
      mayRepeat: mayRepeat ?? (() => false),
    };
    this.revisions.push({ time, copy, lines, extent, edit });
  }

  /** Versions share most of their lines, so each is made a key once. */
  private linesOf(text: string): Lines {
    return cached(this.versions, text, () => {
      const texts = linesOf(text);
      return new Lines(
        texts,
        texts.map((line) => cached(this.keys, line, () => keyOf(line))),
      );
    });
  }
}

/** A line that was replaced with one that begins alike was reworded, and went nowhere. */
function takenOutOf(before: Lines, after: Lines, origins: Origins, removed: Set<number>): Map<string, Set<number>> {
  const takenOut = new Map<string, Set<number>>();
  if (removed.size === 0) return takenOut;
  const replacements = new Map<number, string>();
  for (const [place, key] of after.keys.entries()) {
    const above = place === 0 ? -1 : origins[place - 1];
    if (origins[place] === undefined && above !== undefined) replacements.set(above + 1, key);
  }
  for (const index of removed) {
    const [old = '', fresh = ''] = [before.keys[index], replacements.get(index)];
    const isReworded = fresh !== old && fresh.startsWith(old.slice(0, old.length * 0.75)) && isTelling(old);
    if (!isReworded) cached(takenOut, old, () => new Set()).add(index);
  }
  return takenOut;
}

/** Tells whether a line of the text ends with a key. A search prints a line after its file's name, so the end is enough. */
function endingsOf(text: string): (key: string) => boolean {
  const reversed = (key: string): string => [...key].reverse().join('');
  const sorted = linesOf(text).map(keyOf).map(reversed).sort();
  return (key) => sorted[countBelow(sorted, reversed(key))]?.startsWith(reversed(key)) ?? false;
}

/** Where a replacement begins. Undefined if the text lacks what it replaces, or nothing tells which of several it meant. */
function offsetIn(text: string, { before, all, line }: Replacement): number | undefined {
  if (before === '') return text.trim() === '' ? 0 : undefined;
  const first = text.indexOf(before);
  if (first < 0) return undefined;
  if (all || first === text.lastIndexOf(before)) return first;
  if (line === undefined) return undefined;
  const stated = text.split('\n', line - 1).reduce((length, above) => length + above.length + 1, 0);
  return text.startsWith(before, stated) ? stated : undefined;
}

function appliedTo(text: string, replacement: Replacement): Applied {
  const { before, after, all, takesLineBreak = false } = replacement;
  if (before === '') return { before: '', after, head: 0, tail: 0 };
  const start = offsetIn(text, replacement) ?? 0;
  const above = text.slice(0, start);
  const changed = applyChange(text.slice(start), {
    type: 'replace',
    replacements: [{ before, after, all, takesLineBreak }],
  });
  const target = takesLineBreak && text.includes(`${before}\n`) ? `${before}\n` : before;
  const rest = text.slice((all ? text.lastIndexOf(target) : start) + target.length);
  // A hunk whose last line is blank ends in a line break too, so a blank line after it is within its reach.
  const endsWithLine = target.endsWith('\n') && /(?:^|\n)$/.test(after) && !rest.startsWith('\n');
  return {
    before: text,
    after: above + (changed ?? ''),
    head: above.split('\n').length - 1,
    tail: Math.max(0, linesOf(rest).length - (endsWithLine ? 0 : 1)),
  };
}
