// The one way to change a file: fill a draft beside it, flush that, and rename it into place.
// Whatever fails or is killed, the file is the old one or the new one.
import { AsyncLocalStorage } from 'node:async_hooks';
import {
  closeSync,
  fchmodSync,
  fchownSync,
  fsyncSync,
  lstatSync,
  mkdirSync,
  openSync,
  readlinkSync,
  realpathSync,
  renameSync,
  rmSync,
  type Stats,
  statSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { isSystemError } from '../errors.ts';
import { ifPresent, ifReadable, listNames, readText, withFile } from './files.ts';

export const DRAFT_ENDING = /\.\d+\.tsuzuki-draft$/;
/** A draft that nothing has touched for this long was left by a process that was killed. */
const ABANDONED_MS = 60_000;

export interface WriteOptions {
  /** A new file, and the folders made for it, are for the user alone. A file that exists keeps its mode. */
  isPrivate?: boolean;
  /** It can be made again, so it is not worth waiting for the disk. */
  isDisposable?: boolean;
  /** The caller clears abandoned drafts, so that writing many files does not list their folder for each. */
  leavesDrafts?: boolean;
}

/** How a lock stops the writes of a holder that has lost it. Both throw once it is lost. */
export interface Fence {
  /** Names a draft, which the next holder deletes so that it can no longer be renamed. */
  announce(draft: string): void;
  check(): void;
}

export const fences = new AsyncLocalStorage<Fence>();

/** Makes the folder if need be. A link stays, and the file that it leads to is replaced. */
export function writeSafely(path: string, content: string | Uint8Array, options: WriteOptions = {}): void {
  const draft = new Draft(path, options);
  try {
    writeFileSync(draft.open(), content);
    draft.commit();
  } catch (error) {
    throw explained(error, path);
  } finally {
    draft.discard();
  }
}

/** Like `writeSafely`, for content that is too large to hold. */
export async function streamSafely(
  path: string,
  chunks: AsyncIterable<Uint8Array>,
  options: WriteOptions = {},
): Promise<void> {
  const draft = new Draft(path, options);
  try {
    const fd = draft.open();
    for await (const chunk of chunks) writeFileSync(fd, chunk);
    draft.commit();
  } catch (error) {
    throw explained(error, path);
  } finally {
    draft.discard();
  }
}

/** Writes a private file without replacing any: a name that holds other text gets a number. Returns the path. */
export function createFile(directory: string, stem: string, ending: string, content: string): string {
  for (let number = 1; ; number++) {
    const path = join(directory, `${stem}${number > 1 ? `-${number}` : ''}${ending}`);
    const found = ifPresent(() => lstatSync(path));
    if (!found) writeSafely(path, content, { isPrivate: true });
    if (!found || (found.isFile() && readText(path) === content)) return path;
  }
}

/** Fills and flushes a file that will be renamed over `old`, whose owner and mode it takes. */
export function writeNew(path: string, content: Uint8Array, old: Stats | undefined, isExecutable?: boolean): void {
  const fd = openSync(path, 'wx', old ? old.mode : isExecutable ? 0o777 : 0o666);
  try {
    if (old) inherit(fd, old);
    // Whoever may read it may run it.
    if (old && isExecutable !== undefined)
      fchmodSync(fd, isExecutable ? old.mode | ((old.mode & 0o444) >> 2) : old.mode & ~0o111);
    writeFileSync(fd, content);
    fsyncSync(fd);
  } finally {
    closeSync(fd);
  }
}

/** Takes a file or a whole folder away in one step. Of a link, only the link goes. */
export function removeSafely(path: string): void {
  if (!ifPresent(() => lstatSync(path))) return;
  const bin = draftPath(path);
  try {
    mkdirSync(bin, { mode: 0o700 });
    moveSafely(path, join(bin, basename(path)));
  } catch (error) {
    ifReadable(() => rmSync(bin, { recursive: true, force: true }));
    throw explained(error, path);
  }
  rmSync(bin, { recursive: true, force: true });
}

/** A rename that is flushed, and that only a lock's present holder may make. */
export function moveSafely(from: string, to: string): void {
  fences.getStore()?.check();
  renameSync(from, to);
  flush(dirname(to));
}

/** A free name beside `path`, for a file or folder that will be moved there. Its abandoned drafts are cleared. */
export function draftPath(path: string): string {
  const folder = dirname(path);
  for (const name of listNames(folder)) {
    if (!DRAFT_ENDING.test(name) || name.replace(DRAFT_ENDING, '') !== basename(path)) continue;
    const old = join(folder, name);
    ifReadable(() => Date.now() - lstatSync(old).mtimeMs > ABANDONED_MS && rmSync(old, { recursive: true }));
  }
  return newDraftPath(path);
}

function newDraftPath(path: string): string {
  // Sandboxes give different processes the same id.
  const draft = `${path}.${Math.floor(Math.random() * 1e12)}.tsuzuki-draft`;
  fences.getStore()?.announce(draft);
  return draft;
}

class Draft {
  readonly #typed: string;
  readonly #options: WriteOptions;
  #target = '';
  #path: string | undefined;
  #fd: number | undefined;

  constructor(path: string, options: WriteOptions) {
    this.#typed = path;
    this.#options = options;
  }

  open(): number {
    const { isPrivate, leavesDrafts } = this.#options;
    const old = ifPresent(() => statSync(this.#typed));
    this.#target = behindLinks(this.#typed);
    mkdirSync(dirname(this.#target), { recursive: true, mode: isPrivate ? 0o700 : 0o777 });
    this.#path = leavesDrafts ? newDraftPath(this.#target) : draftPath(this.#target);
    const fd = openSync(this.#path, 'wx', old || isPrivate ? 0o600 : 0o666);
    this.#fd = fd;
    if (old) inherit(fd, old);
    return fd;
  }

  commit(): void {
    const { isDisposable } = this.#options;
    if (this.#fd === undefined || this.#path === undefined) throw new Error('the draft is not open');
    if (!isDisposable) fsyncSync(this.#fd);
    this.#close();
    fences.getStore()?.check();
    renameSync(this.#path, this.#target);
    this.#path = undefined;
    if (!isDisposable) flush(dirname(this.#target));
  }

  discard(): void {
    const path = this.#path;
    ifReadable(() => this.#close());
    if (path) ifReadable(() => rmSync(path, { force: true }));
  }

  #close(): void {
    const fd = this.#fd;
    this.#fd = undefined;
    if (fd !== undefined) closeSync(fd);
  }
}

/** Only root may give a file away, and some file systems have no owners or modes. */
function inherit(fd: number, old: Stats): void {
  ifReadable(() => fchownSync(fd, old.uid, old.gid));
  ifReadable(() => fchmodSync(fd, old.mode));
}

/** Unlike `realpath`, it also follows a link to a file that is not there yet. */
function behindLinks(path: string): string {
  const isLink = ifPresent(() => lstatSync(path))?.isSymbolicLink();
  return isLink ? behindLinks(resolve(realpathSync(dirname(path)), readlinkSync(path))) : path;
}

/** For a folder, or a file that another call wrote. Windows cannot flush either, so a failure is passed over. */
export function flush(path: string): void {
  ifReadable(() => withFile(path, fsyncSync));
}

function explained(error: unknown, path: string): unknown {
  if (!isSystemError(error)) return error;
  fences.getStore()?.check();
  return Object.assign(error, { message: `could not change ${path}, so it is as it was (${error.message})` });
}
