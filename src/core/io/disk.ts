import { readFileSync, statSync } from 'node:fs';
import { isAbsolute } from 'node:path';
import { isSystemError } from '../errors.ts';

const MAX_FILE_BYTES = 16 * 1024 * 1024;

export interface DiskFile {
  modified: number;
  /** Undefined if it cannot be read. */
  text(): string | undefined;
}

/** Null if the file does not exist; undefined if this machine cannot tell, or it is no plain file of a sane size. */
export function lookAt(path: string): DiskFile | null | undefined {
  const stats = isAbsolute(path) ? unlessRefused(() => statSync(path, { throwIfNoEntry: false }) ?? null) : undefined;
  if (!stats) return stats;
  if (!stats.isFile() || stats.size > MAX_FILE_BYTES) return undefined;
  return { modified: stats.mtimeMs, text: () => unlessRefused(() => readFileSync(path, 'utf8')) };
}

function unlessRefused<T>(look: () => T): T | undefined {
  try {
    return look();
  } catch (error) {
    // A recorded path with a NUL in it is a TypeError.
    if (isSystemError(error) || error instanceof TypeError) return undefined;
    throw error;
  }
}
