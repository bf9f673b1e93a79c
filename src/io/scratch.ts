import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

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
  const path = mkdtempSync(join(tmpdir(), 'tsuzuki-'));
  made.add(path);
  return path;
}

export function removeScratch(paths: string[]): void {
  for (const path of paths) {
    made.delete(path);
    rmSync(path, { recursive: true, force: true });
  }
}
