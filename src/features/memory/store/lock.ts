// A lock is a folder with one file in it, which its holder keeps touching. No process id is used, as a sandbox hides them.
// The file lists the holder's drafts. Whoever takes a stale lock renames that file and deletes those drafts,
// so a holder that was only asleep has nothing left to rename into place.
import {
  closeSync,
  constants,
  mkdirSync,
  openSync,
  readFileSync,
  renameSync,
  rmdirSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { isSystemError } from '../../../core/errors.ts';
import { ifPresent, ifReadable, listNames } from '../../../core/io/files.ts';
import { DRAFT_ENDING, type Fence, fences } from '../../../core/io/write.ts';
import { MemoryError } from '../../../core/model/memory.ts';

const STALE_MS = 5000;
const PATIENCE_MS = 30_000;
const RETRY_MS = 50;
const HOLDER = /^holder-\d+$/;

/** Runs `work` alone. If the lock is lost meanwhile, its next write is refused. */
export async function locked<T>(
  tsuzukiHome: string,
  name: string,
  work: () => T | Promise<T>,
  /** Runs at once instead of `work` if another process holds the lock. */
  ifBusy?: () => T,
): Promise<T> {
  const folder = join(tsuzukiHome, 'state', `${name}.lock`);
  mkdirSync(dirname(folder), { recursive: true, mode: 0o700 });
  for (let waited = 0; waited < PATIENCE_MS; waited += RETRY_MS) {
    const holder = take(folder);
    if (holder) return holding(holder, work);
    if (ifBusy) return ifBusy();
    await sleep(RETRY_MS * 2 * Math.random());
  }
  throw new MemoryError({ type: 'locked', path: folder });
}

/** Gives the holder's file, or undefined if the lock is busy. */
function take(folder: string): string | undefined {
  const own = join(folder, `holder-${Math.floor(Math.random() * 1e15)}`);
  const isNew = makeFolder(folder);
  const others = holdersIn(folder);
  // An empty folder is about to get its file, or is the lock of tsuzuki 0.1.0.
  if (!isNew && !(others.length > 0 ? others : [folder]).every(isStale)) return undefined;
  const [stale] = isNew ? [] : others;
  const isPlaced = ifPresent(() => {
    if (stale) {
      touch(stale);
      renameSync(stale, own);
      deleteDrafts(own);
    } else closeSync(openSync(own, 'wx', 0o600));
    return true;
  });
  if (isPlaced && holdersIn(folder).join() === own) return own;
  release(own);
  return undefined;
}

async function holding<T>(holder: string, work: () => T | Promise<T>): Promise<T> {
  const orLost = (act: () => void): void => {
    if (ifPresent(() => act() ?? true) === undefined) throw new MemoryError({ type: 'locked', path: dirname(holder) });
  };
  const fence: Fence = {
    announce: (draft) => orLost(() => addDraft(holder, draft)),
    check: () => orLost(() => touch(holder)),
  };
  const heartbeat = setInterval(() => ifReadable(() => touch(holder)), STALE_MS / 5).unref();
  try {
    return await fences.run(fence, work);
  } finally {
    clearInterval(heartbeat);
    // If this fails, the lock goes stale and its next holder clears up.
    ifReadable(() => {
      deleteDrafts(holder);
      release(holder);
    });
  }
}

function release(holder: string): void {
  rmSync(holder, { force: true });
  ifReadable(() => rmdirSync(dirname(holder)));
}

function deleteDrafts(holder: string): void {
  for (const draft of readFileSync(holder, 'utf8').split('\0'))
    if (DRAFT_ENDING.test(draft)) ifPresent(() => rmSync(draft, { recursive: true, force: true }));
}

/** Never creates the file, which would give a lost lock back. */
function addDraft(path: string, draft: string): void {
  const fd = openSync(path, constants.O_WRONLY | constants.O_APPEND);
  try {
    writeFileSync(fd, `\0${draft}`);
  } finally {
    closeSync(fd);
  }
}

function makeFolder(folder: string): boolean {
  try {
    mkdirSync(folder, { mode: 0o700 });
    return true;
  } catch (error) {
    if (isSystemError(error) && error.code === 'EEXIST') return false;
    throw error;
  }
}

function holdersIn(folder: string): string[] {
  return listNames(folder).flatMap((name) => (HOLDER.test(name) ? [join(folder, name)] : []));
}

// A time in the future is from before the clock was set back.
function isStale(path: string): boolean {
  return ifPresent(() => Math.abs(Date.now() - statSync(path).mtimeMs) > STALE_MS) ?? false;
}

function touch(path: string): void {
  utimesSync(path, new Date(), new Date());
}
