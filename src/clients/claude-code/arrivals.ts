// `/cd` can leave a transcript in the folder of the directory that the session left.
import { type Stats, statSync } from 'node:fs';
import { join } from 'node:path';
import { ifReadable, listNames, parseJson, readBytes, withFile } from '../../core/io/files.ts';
import { isWithin } from '../../core/paths.ts';
import { reader, text } from '../fields.ts';
import { folderNames, isTranscript } from './folders.ts';

// Every look-up pays for this search, so each part of it has a limit.
const MAX_DATED_FILES = 2500;
const MAX_RECENT_FILES = 100;
const MAX_LOGGED_MOVES = 200;
const LOG_BYTES = 2 * 1024 * 1024;
/** A directory's own size grows with its entries, and one this large is not worth listing. */
const MAX_FOLDER_BYTES = 512 * 1024;
const TAIL_STEPS = [4 * 1024, 32 * 1024, 256 * 1024];

const readLogged = reader({ project: text, sessionId: text });

/** The transcripts in `folders` whose last record was written in one of the directories. A probe says why it was. */
export function arrivals(projects: string, folders: string[], directories: string[]): string[] {
  if (folders.length === 0) return [];
  const paths = new Set([...recentFiles(projects, folders), ...loggedMoves(projects, new Set(folders))]);
  return [...paths].filter((path) => {
    const cwd = ifReadable(() => lastDirectory(path));
    return cwd && directories.some((directory) => isWithin(cwd, directory));
  });
}

function recentFiles(projects: string, folders: string[]): string[] {
  const paths: string[] = [];
  let skipped = 0;
  for (const [folder, { size }] of newestFirst(folders.map((name) => join(projects, name, '/')))) {
    if (size > MAX_FOLDER_BYTES) continue;
    const names = (ifReadable(() => listNames(folder)) ?? []).filter(isTranscript);
    if (paths.length + names.length <= MAX_DATED_FILES) paths.push(...names.map((name) => folder + name));
    else skipped += names.length;
    if (skipped > 4 * MAX_DATED_FILES || paths.length === MAX_DATED_FILES) break;
  }
  return newestFirst(paths)
    .slice(0, MAX_RECENT_FILES)
    .map(([path]) => path);
}

function newestFirst(paths: string[]): [string, Stats][] {
  const dated: [string, Stats][] = [];
  for (const path of paths) {
    const stats = ifReadable(() => statSync(path));
    if (stats) dated.push([path, stats]);
  }
  return dated.sort(([, a], [, b]) => b.mtimeMs - a.mtimeMs);
}

/** The log of typed input names the sessions in which `/cd` was typed, however long ago. */
function loggedMoves(projects: string, folders: Set<string>): string[] {
  const log = ifReadable(() => tailOf(join(projects, '..', 'history.jsonl'), LOG_BYTES)) ?? Buffer.alloc(0);
  const paths: string[] = [];
  for (let at = log.indexOf('"/cd '); at >= 0; at = log.indexOf('"/cd ', at + 1)) {
    const end = log.indexOf('\n', at);
    const line = log.toString('utf8', log.lastIndexOf('\n', at) + 1, end < 0 ? log.length : end);
    const { project = '', sessionId = '' } = readLogged(parseJson(line));
    const folder = folderNames(project).find((name) => folders.has(name));
    if (folder && /^[\w-]+$/.test(sessionId)) paths.push(join(projects, folder, `${sessionId}.jsonl`));
  }
  return paths.slice(-MAX_LOGGED_MOVES);
}

function lastDirectory(path: string): string | undefined {
  for (const length of TAIL_STEPS) {
    const tail = tailOf(path, length);
    const at = Math.max(tail.lastIndexOf('"cwd":'), tail.lastIndexOf('"relocatedCwd":'));
    const quoted = at < 0 ? undefined : /^"\w+": ?("(?:[^"\\]|\\.)*")/.exec(tail.toString('utf8', at, at + 4096))?.[1];
    if (quoted) return text.safeParse(parseJson(quoted)).data;
    if (tail.length < length) break;
  }
  return undefined;
}

function tailOf(path: string, length: number): Buffer {
  const { size } = statSync(path);
  return withFile(path, (fd) => readBytes(fd, Math.max(0, size - length), Math.min(size, length)));
}
