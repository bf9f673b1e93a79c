// Codex locks `thread-writer-locks/<id>.lock` while it has a thread open. An exit removes the file, and a kill leaves it unlocked.
import { readlinkSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { ifReadable, isDirectory, readText } from '../../core/io/files.ts';

/** Linux's first namespace of process ids. From any other, as in a sandbox, the locks of those outside are hidden. */
const WHOLE_MACHINE = 'pid:[4026531836]';
const HELD_INODE = /^\d+: FLOCK +\w+ +WRITE +\d+ \w+:\w+:(\d+) /gm;

/** Undefined where nothing shows it. No lock is ever taken, since Codex would then refuse to open the thread. */
export function isLocked(home: string, id: string, alwaysLocks: boolean): boolean | undefined {
  const folder = join(home, 'thread-writer-locks');
  const lock = ifReadable(() => statSync(join(folder, `${id}.lock`), { bigint: true, throwIfNoEntry: false }));
  if (!lock) return alwaysLocks && ifReadable(() => isDirectory(folder)) ? false : undefined;
  const table = ifReadable(() => readText('/proc/locks'));
  if (table === undefined) return undefined;
  if ([...table.matchAll(HELD_INODE)].some(([, inode]) => inode === String(lock.ino))) return true;
  return ifReadable(() => readlinkSync('/proc/self/ns/pid')) === WHOLE_MACHINE ? false : undefined;
}
