// Every change to a store is made under one lock, and lands whole or not at all.
import { cpSync, existsSync, mkdirSync, readFileSync, rmSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import { filesUnder, ifPresent, listNames } from '../../../core/io/files.ts';
import { draftPath, flush, moveSafely, removeSafely, writeSafely } from '../../../core/io/write.ts';
import { MemoryError } from '../../../core/model/memory.ts';
import { locked } from './lock.ts';
import { describe, isLink, newDescription, STORE_FILE, type Store, withinLimits } from './store.ts';

export { locked };

export const HISTORY = '.history';
const IGNORE_RULE = 'memory/';

/**
 * Runs `work` on the store, which then exists where it belongs.
 * `ifBusy` runs instead of waiting for another writer. It has no lock, so it may only add files of its own.
 */
export function changing<T>(store: Store, work: (store: Store) => T, ifBusy?: (store: Store) => T): Promise<T> {
  const { target, homeDirectory, tsuzukiHome } = store;
  const readyAt = (directory: string, hasLock: boolean): Store => {
    for (const folder of new Set([homeDirectory, directory]))
      if (!existsSync(join(folder, STORE_FILE)) || (hasLock && describe(folder))) updateDescription(store, folder);
    return { ...store, directory };
  };
  const withLock = (): T => {
    if (target !== homeDirectory) {
      ignoreInGit(target);
      if (!existsSync(target)) moveIntoProject(store);
      else if (!existsSync(join(target, STORE_FILE))) joinFolder(store);
    }
    return work(readyAt(target, true));
  };
  const withoutLock = (add: (store: Store) => T): T => {
    const hasMoved = target !== homeDirectory && existsSync(join(target, STORE_FILE));
    if (hasMoved) ignoreInGit(target);
    return add(readyAt(hasMoved ? target : homeDirectory, false));
  };
  return locked(tsuzukiHome, 'memory', withLock, ifBusy && (() => withoutLock(ifBusy)));
}

function updateDescription(store: Store, directory: string): void {
  const text = newDescription(store, directory);
  if (text) writeWhole(directory, join(directory, STORE_FILE), text);
}

// The nearest .gitignore has the last word, and in it the last line that fits. Latin-1 keeps every byte of the user's.
function ignoreInGit(target: string): void {
  const path = join(dirname(target), '.gitignore');
  refuseLinks(dirname(target), path);
  const old = ifPresent(() => readFileSync(path, 'latin1')) ?? '';
  const lines = old.split(/\r?\n/);
  if (lines.lastIndexOf(IGNORE_RULE) > lines.findLastIndex((line) => line.startsWith('!'))) return;
  const eol = old.includes('\r\n') ? '\r\n' : '\n';
  const text = `${old}${lines.at(-1) ? eol : ''}${IGNORE_RULE}${eol}`;
  writeSafely(path, Buffer.from(text, 'latin1'), { isPrivate: true });
}

// The old files go only once the new folder is whole.
function moveIntoProject({ target, homeDirectory }: Store): void {
  if (!existsSync(homeDirectory)) return;
  // Under its own name, git ignores the draft too.
  const draft = join(draftPath(target), basename(target));
  mkdirSync(draft, { recursive: true, mode: 0o700 });
  const names = listNames(homeDirectory);
  for (const name of names)
    cpSync(join(homeDirectory, name), join(draft, name), { recursive: true, preserveTimestamps: true });
  for (const path of filesUnder(draft)) flush(path);
  moveSafely(draft, target);
  rmSync(dirname(draft), { recursive: true });
  for (const name of names) if (name !== STORE_FILE) removeSafely(join(homeDirectory, name));
}

/** For a folder that was in the project already. A file whose name is taken there stays where it is. */
function joinFolder({ target, homeDirectory }: Store): void {
  for (const path of filesUnder(homeDirectory)) {
    const name = relative(homeDirectory, path);
    if (name === STORE_FILE || name.startsWith('.git') || existsSync(join(target, name))) continue;
    refuseLinks(target, join(target, name));
    writeSafely(join(target, name), readFileSync(path), { isPrivate: true });
    removeSafely(path);
  }
}

/** `root` is the folder that the path must not lead out of. */
export function refuseLinks(root: string, path: string): void {
  for (let part = path; part.length > root.length; part = dirname(part)) {
    if (isLink(part)) throw new MemoryError({ type: 'link', path: part });
  }
}

export function writeWhole(root: string, path: string, text: string): void {
  refuseLinks(root, path);
  writeSafely(path, withinLimits(path, text), { isPrivate: true });
}

export function removeWhole(root: string, path: string): void {
  refuseLinks(root, path);
  removeSafely(path);
}

/** Replaces a file, or with no `text` deletes it. What that would lose of `old` is kept as a version first. */
export function replaceFile(
  { directory }: Store,
  name: string,
  path: string,
  old: string | undefined,
  text: string | undefined,
): void {
  if (text !== undefined) withinLimits(path, text);
  if (old !== undefined && !text?.startsWith(old)) {
    const newest = versionsOf(directory, name).at(-1);
    // A change that failed may have kept this version already.
    if (!newest || readFileSync(newest.path, 'utf8') !== old)
      writeWhole(directory, join(directory, HISTORY, name, `${(newest?.number ?? 0) + 1}.md`), old);
  }
  if (text !== undefined) writeWhole(directory, path, text);
  else removeWhole(directory, path);
}

/** Oldest first. */
export function versionsOf(directory: string, name: string): { number: number; path: string }[] {
  const folder = join(directory, HISTORY, name);
  refuseLinks(directory, folder);
  const numbers = listNames(folder)
    .flatMap((file) => /^(\d+)\.md$/.exec(file)?.[1] ?? [])
    .map(Number);
  return numbers.sort((a, b) => a - b).map((number) => ({ number, path: join(folder, `${number}.md`) }));
}
