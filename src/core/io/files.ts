import { closeSync, type Dirent, openSync, readdirSync, readFileSync, readSync, type Stats, statSync } from 'node:fs';
import { join } from 'node:path';
import { isSystemError } from '../errors.ts';

const MAX_TEXT_BYTES = 100e6;

/** Runs a look-up in a client's folders, where anything may be absent or be cleaned up meanwhile. */
export function ifPresent<T>(look: () => T): T | undefined {
  try {
    return look();
  } catch (error) {
    if (isSystemError(error) && /^(?:ENOENT|ENOTDIR|ENAMETOOLONG)$/.test(error.code ?? '')) return undefined;
    throw error;
  }
}

/** Like `ifPresent`, but a file that cannot be read is passed over too, and reported to `warn`. */
export function ifReadable<T>(look: () => T, warn?: (error: Error) => void): T | undefined {
  try {
    return ifPresent(look);
  } catch (error) {
    if (!isSystemError(error)) throw error;
    warn?.(error);
    return undefined;
  }
}

/** Most sessions lack most side folders, and asking costs far less than an error. */
function statIfAny(path: string): Stats | undefined {
  return statSync(path, { throwIfNoEntry: false });
}

export function listNames(directory: string): string[] {
  return ifPresent(() => statIfAny(directory) && readdirSync(directory)) ?? [];
}

export function listEntries(directory: string): Dirent[] {
  return ifPresent(() => statIfAny(directory) && readdirSync(directory, { withFileTypes: true })) ?? [];
}

export function isDirectory(path: string): boolean {
  return ifPresent(() => statIfAny(path)?.isDirectory()) ?? false;
}

/** Undefined for anything but a plain file that can be looked at. */
export function statsOf(path: string): { modified: number; size: number } | undefined {
  const stats = ifReadable(() => statSync(path));
  return stats?.isFile() ? { modified: stats.mtimeMs, size: stats.size } : undefined;
}

/** A BOM is dropped, unless `ignoreBOM` has it read as any other character. */
export function readText(path: string, decoding?: { ignoreBOM: boolean }): string | undefined {
  return ifPresent(() => {
    if (statSync(path).size <= MAX_TEXT_BYTES) return new TextDecoder('utf-8', decoding).decode(readFileSync(path));
    // As a system error, it is passed over wherever an unreadable file is.
    throw Object.assign(new Error(`${path} is over ${MAX_TEXT_BYTES / 1e6} MB`), { code: 'EFBIG', syscall: 'read' });
  });
}

/** For a client's side files, which only add detail: one that is absent or torn gives undefined. */
export function readSideFile(path: string): unknown {
  const text = readText(path);
  return text === undefined ? undefined : parseJson(text);
}

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export function withFile<T>(path: string, use: (fd: number) => T): T {
  const fd = openSync(path, 'r');
  try {
    return use(fd);
  } finally {
    closeSync(fd);
  }
}

export function readBytes(fd: number, from: number, length: number): Buffer {
  const bytes = Buffer.allocUnsafe(length);
  return bytes.subarray(0, readSync(fd, bytes, 0, length, from));
}

/** The plain files at any depth below a folder. Links are not followed. */
export function filesUnder(directory: string): string[] {
  return listEntries(directory).flatMap((entry) => {
    const path = join(directory, entry.name);
    return entry.isDirectory() ? filesUnder(path) : entry.isFile() ? [path] : [];
  });
}

/** Changes with any of these files. The time of change also moves where a copy has set the modified time back. */
export function stateOfFiles(paths: string[]): string {
  const states = paths.map((path) => {
    const stats = statIfAny(path);
    return [path, stats?.ino, stats?.size, stats?.mtimeMs, stats?.ctimeMs];
  });
  return states.join('\n');
}
