import { structuredPatch } from 'diff';
import type { Change, Replacement } from '../../../core/model/event.ts';
import type { FileNote } from '../../../core/model/session.ts';
import { clipEnd } from '../../../core/text/text.ts';
import { applyChange } from '../../../work/files/changes.ts';
import type { Diff, DiffLine } from './types.ts';

const MAX_LINES = 300;
const LINE_BYTES = 1000;
/** Bounds the work. Texts that differ by more are shown as one replaced by the other. */
const MAX_EDITS = 4000;
const LINE_TYPES: Record<string, DiffLine['type']> = { '+': 'added', '-': 'removed', ' ': 'same' };

/** A stretch of a file before and after a change. */
interface Sides {
  before: string;
  after: string;
  /** The line at which each side begins, if that is known. */
  starts?: { old: number; next: number } | undefined;
}

type Note = Omit<FileNote, 'time'>;

/** What the result recorded comes before what the call asked for. Each side is cleaned whole, since a secret may span lines. */
export function diffOf(change: Change, note: Note, clean: (text: string) => string): Diff | undefined {
  const recorded = recordedSides(change, note);
  const stretches = recorded ?? askedSides(change);
  if (!stretches) return undefined;
  const lines = stretches
    .flatMap((sides) => hunksOf(cleaned(sides, clean)))
    .flatMap((hunk): DiffLine[] => [{ type: 'gap', text: '' }, ...hunk])
    .slice(1);
  const count = (wanted: DiffLine['type']): number => lines.filter(({ type }) => type === wanted).length;
  return {
    added: count('added'),
    removed: recorded || change.type === 'replace' ? count('removed') : undefined,
    isSample: !recorded && change.type === 'replace' && change.replacements.some(({ all }) => all),
    lines: lines.slice(0, MAX_LINES).map((line) => ({ ...line, text: clipEnd(line.text, LINE_BYTES) })),
    omittedLines: Math.max(0, lines.length - MAX_LINES),
  };
}

function recordedSides(change: Change, note: Note): Sides[] | undefined {
  const before = note.doubt ? undefined : note.before;
  const asked = change.type === 'delete' ? '' : applyChange(before, change);
  const after = note.doubt ? asked : (note.after ?? asked);
  const hunks = note.hunks ?? note.patch?.() ?? [];
  // An empty earlier text beside a patch may only mean that the client left it out.
  if (before !== undefined && after !== undefined && (before !== '' || hunks.length === 0))
    return [wholeFile(before, after)];
  if (hunks.length === 0) return undefined;
  if (change.type === 'write' && note.doubt !== 'altered' && after !== undefined)
    return [wholeFile(withHunks(after, hunks, 'before'), withHunks(after, hunks, 'after'))];
  let growth = 0;
  return hunks.map(({ before, after, line }) => {
    const starts = line === undefined ? undefined : { old: line - growth, next: line };
    growth += linesOf(after).length - linesOf(before).length;
    return { before, after, starts };
  });
}

function askedSides(change: Change): Sides[] | undefined {
  if (change.type === 'write') return [wholeFile('', change.content)];
  if (change.type !== 'replace') return undefined;
  return change.replacements.map(({ before, after }) => ({ before: ended(before), after: ended(after) }));
}

function wholeFile(before: string, after: string): Sides {
  return { before, after, starts: { old: 1, next: 1 } };
}

/** The new file with one side of each hunk in its place. A patch may spell tabs as spaces, so both sides come from it. */
function withHunks(file: string, hunks: Replacement[], side: 'before' | 'after'): string {
  const lines = linesOf(file);
  let done = 0;
  const parts = hunks.flatMap((hunk) => {
    const start = (hunk.line ?? 1) - 1;
    const unchanged = lines.slice(done, start);
    done = start + linesOf(hunk.after).length;
    return [...unchanged, ...linesOf(hunk[side])];
  });
  return [...parts, ...lines.slice(done)].join('');
}

/** A secret of several lines becomes one mark, and the lines below it would be numbered wrongly. */
function cleaned(sides: Sides, clean: (text: string) => string): Sides {
  const [before, after] = [clean(sides.before), clean(sides.after)];
  const isAsLong = (one: string, other: string): boolean => linesOf(one).length === linesOf(other).length;
  const keepsLines = isAsLong(before, sides.before) && isAsLong(after, sides.after);
  return { before, after, starts: keepsLines ? sides.starts : undefined };
}

function hunksOf({ before, after, starts }: Sides): DiffLine[][] {
  const patch = structuredPatch('', '', before, after, '', '', { context: 3, maxEditLength: MAX_EDITS });
  const hunks = patch?.hunks ?? [{ oldStart: 1, newStart: 1, lines: [...signed('-', before), ...signed('+', after)] }];
  return hunks.map(({ oldStart, newStart, lines }) => {
    let old = (starts?.old ?? 1) + oldStart - 1;
    let next = (starts?.next ?? 1) + newStart - 1;
    // A line that begins with a backslash only says that the last line has no break.
    const shown = lines.filter((line) => !line.startsWith('\\'));
    return shown.map((line) => {
      const type = LINE_TYPES[line.charAt(0)] ?? 'same';
      const number = type === 'removed' ? old : next;
      if (type !== 'added') old++;
      if (type !== 'removed') next++;
      return { type, text: line.slice(1), number: starts && number };
    });
  });
}

/** An edit's last line has no line break, and is the same line for all that. */
function ended(text: string): string {
  return text === '' || text.endsWith('\n') ? text : `${text}\n`;
}

/** Each with its line break. */
function linesOf(text: string): string[] {
  return text.match(/[^\n]*\n|[^\n]+/g) ?? [];
}

function signed(sign: string, text: string): string[] {
  return linesOf(text).map((line) => sign + line.replace(/\n$/, ''));
}
