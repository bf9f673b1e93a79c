import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ifReadable } from './files.ts';

const made = new Set<string>();
let isWatching = false;

/** A private temporary folder. It goes when `removeScratch` is called, or at the latest with the process. */
export function scratchDirectory(): string {
  if (!isWatching) {
    isWatching = true;
    process.on('exit', () => removeScratch([...made]));
    for (const [signal, number] of [
      ['SIGHUP', 1],
      ['SIGINT', 2],
      ['SIGTERM', 15],
    ] as const)
      process.on(signal, () => process.exit(128 + number));
  }
  const path = makeFolder();
  made.add(path);
  return path;
}

// Codex's read-only sandbox has no writable temporary folder. On Linux it gives each command shared memory of its own.
function makeFolder(): string {
  try {
    return mkdtempSync(join(tmpdir(), 'tsuzuki-'));
  } catch (error) {
    const inMemory = process.platform === 'linux' && ifReadable(() => mkdtempSync('/dev/shm/tsuzuki-'));
    if (inMemory) return inMemory;
    throw error;
  }
}

export function removeScratch(paths: string[]): void {
  for (const path of paths) {
    made.delete(path);
    rmSync(path, { recursive: true, force: true });
  }
}
