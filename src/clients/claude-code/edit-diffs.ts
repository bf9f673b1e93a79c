// The diffs in a tool's result. With permissions bypassed or in auto mode, 2.1.358 records one for a shell command too.
import type { Change, ChangedFile, Replacement } from '../../core/model/event.ts';
import { anything, count, flag, listOf, reader, text } from '../fields.ts';

const readDetails = reader({ bashEditDiff: anything });
const readDiff = reader({ files: anything, changedFiles: anything, createdFiles: anything, deletedFiles: anything });
const readFile = reader({ filePath: text, created: flag, deleted: flag, hunks: anything });
const readHunk = reader({ oldLines: count, newStart: count, newLines: count, lines: anything });

/** Undefined if the result has no such record. */
export function changedFiles(details: unknown): ChangedFile[] | undefined {
  const { bashEditDiff } = readDetails(details);
  if (!bashEditDiff) return undefined;
  const { files, changedFiles: names, createdFiles, deletedFiles } = readDiff(bashEditDiff);
  const changed = new Map<string, ChangedFile>();
  // Only the first few files come with their hunks.
  const [made, gone] = [new Set(listOf(createdFiles)), new Set(listOf(deletedFiles))];
  for (const path of listOf(names))
    if (typeof path === 'string')
      changed.set(path, { path, created: made.has(path), change: { type: gone.has(path) ? 'delete' : 'opaque' } });
  for (const { filePath: path, created = false, deleted, hunks } of listOf(files).map(readFile))
    if (path) changed.set(path, { path, created, change: deleted ? { type: 'delete' } : changeOf(hunks, created) });
  return [...changed.values()];
}

function changeOf(hunks: unknown, created: boolean): Change {
  const replacements = replacementsOf(hunks);
  const [first] = replacements;
  if (created && replacements.length === 1 && first?.before === '') return { type: 'write', content: first.after };
  const last = replacements.at(-1);
  // Two sides are the same if only the file's last line break changed, and the diff does not say which way.
  if (!last || replacements.some(({ before, after }) => !before || before === after)) return { type: 'opaque' };
  if (listOf(hunks).some(changesLineBreaks)) return { type: 'opaque' };
  if (!leavesLastBreakOpen(listOf(hunks).at(-1))) return { type: 'replace', replacements };
  const open = { ...last, before: last.before.slice(0, -1), after: last.after.slice(0, -1) };
  return { type: 'replace', replacements: replacements.with(-1, open) };
}

/** The diff may lack carriage returns. A file that gained or lost them then has every line replaced, some with themselves. */
function changesLineBreaks(hunk: unknown): boolean {
  const { lines } = readHunk(hunk);
  if (listOf(lines).some((line) => String(line).startsWith(' '))) return false;
  const old = new Set(sideOf(lines, '-'));
  return sideOf(lines, '+').some((line) => old.has(line));
}

/** A command's diff often lacks the mark of a missing last line break. The file then keeps the ending that it had. */
function leavesLastBreakOpen(hunk: unknown): boolean {
  const lines = listOf(readHunk(hunk).lines).map(String);
  const oldEnd = lines.findLast((line) => !line.startsWith('+')) ?? '';
  const newEnd = lines.findLast((line) => !line.startsWith('-')) ?? '';
  const endsAlike = oldEnd.startsWith('-') ? newEnd.startsWith('+') : newEnd.startsWith(' ');
  // An empty line has a break, and so has one that ends in a carriage return.
  return endsAlike && [oldEnd, newEnd].every((line) => /^[-+ ].*[^\r]$/s.test(line));
}

/** One for each hunk, in whole lines. None at all if a hunk has been cut short. */
export function replacementsOf(hunks: unknown): Replacement[] {
  const replacements: Replacement[] = [];
  for (const { oldLines, newStart = 1, newLines, lines } of listOf(hunks).map(readHunk)) {
    const [before, after] = [sideOf(lines, '-'), sideOf(lines, '+')];
    if (before.length !== oldLines || after.length !== newLines) return [];
    // The hunks before it have been applied by then, so its place is the one in the new file.
    replacements.push({ before: before.join(''), after: after.join(''), all: false, line: Math.max(newStart, 1) });
  }
  return replacements;
}

/** A line that begins with a backslash says that the one above it has no line break. */
function sideOf(hunkLines: unknown, sign: '-' | '+'): string[] {
  const lines = listOf(hunkLines).map(String);
  return lines.flatMap((line, index) =>
    line.startsWith(sign) || line.startsWith(' ')
      ? line.slice(1) + (lines[index + 1]?.startsWith('\\') ? '' : '\n')
      : [],
  );
}
