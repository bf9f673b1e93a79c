// The diffs in a tool's result. With permissions bypassed or in auto mode, 2.1.358 records one for a shell command too.
import type { Change, ChangedFile, Replacement } from '../../core/model/event.ts';
import { anything, count, flag, listOf, reader, text } from '../fields.ts';

const readDetails = reader({ bashEditDiff: anything });
const readDiff = reader({ files: anything, changedFiles: anything });
const readFile = reader({ filePath: text, created: flag, deleted: flag, hunks: anything });
const readHunk = reader({ oldLines: count, newStart: count, newLines: count, lines: anything });

/** Undefined if the result has no such record. */
export function changedFiles(details: unknown): ChangedFile[] | undefined {
  const { bashEditDiff } = readDetails(details);
  if (!bashEditDiff) return undefined;
  const { files, changedFiles: names } = readDiff(bashEditDiff);
  const changed = new Map<string, ChangedFile>();
  // Only the first few files come with their hunks.
  for (const path of listOf(names))
    if (typeof path === 'string') changed.set(path, { path, created: false, change: { type: 'opaque' } });
  for (const { filePath: path, created = false, deleted, hunks } of listOf(files).map(readFile))
    if (path) changed.set(path, { path, created, change: deleted ? { type: 'delete' } : changeOf(hunks, created) });
  return [...changed.values()];
}

function changeOf(hunks: unknown, created: boolean): Change {
  const replacements = replacementsOf(hunks);
  const [first] = replacements;
  if (created && replacements.length === 1 && first?.before === '') return { type: 'write', content: first.after };
  return first && replacements.every(({ before }) => before) ? { type: 'replace', replacements } : { type: 'opaque' };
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
