// Changes several files, all or none. What is new and what is old is first put on the disk beside each file,
// so that changing them, and changing them back, takes renames alone.
import {
  lstatSync,
  mkdirSync,
  readFileSync,
  renameSync,
  rmdirSync,
  rmSync,
  type Stats,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { ifPresent, ifReadable, isDirectory } from './files.ts';
import { draftPath, flush, writeNew } from './write.ts';

export interface Write {
  path: string;
  content: Uint8Array;
  /** Undefined leaves the mode as it is. */
  isExecutable: boolean | undefined;
  /** The file as it was when the content was worked out. */
  seen: Stats | undefined;
  /** A file or folder that has to go before this one can be there. */
  displaces?: Removal | undefined;
}

export interface Removal {
  path: string;
  seen: Stats;
}

export class NotChanged extends Error {
  readonly path: string;
  /** Undefined if nothing failed, but something else changed the file meanwhile. */
  readonly failure: Error | undefined;
  /** The paths that could not be changed back. */
  stuck: string[] = [];

  constructor(path: string, failure?: Error) {
    super(`could not change ${path}`);
    this.path = path;
    this.failure = failure;
  }
}

/** Removals come last, so that a process that is killed has not taken away a file whose new name is missing. */
export function changeTogether(writes: Write[], removals: Removal[]): void {
  const batch = new Batch();
  try {
    for (const write of writes) batch.write(write);
    for (const removal of removals) batch.remove(removal);
    batch.commit();
  } finally {
    batch.discard();
  }
}

class Batch {
  /** By folder, the draft folder in it. */
  readonly #drafts = new Map<string, string>();
  readonly #steps: { path: string; run: () => void }[] = [];
  readonly #undos: { path: string; run: () => void }[] = [];
  readonly #removed = new Set<string>();
  #count = 0;
  #isStuck = false;

  write({ path, content, isExecutable, seen, displaces }: Write): void {
    if (displaces) this.remove(displaces);
    attempt(path, () => {
      const fresh = this.#nameBeside(path);
      const backup = this.#nameBeside(path);
      writeNew(fresh, content, seen, isExecutable);
      if (seen) {
        writeNew(backup, readFileSync(path), seen);
        ifReadable(() => utimesSync(backup, seen.atime, seen.mtime));
      }
      const run = (): void => {
        this.#makeFolder(dirname(path));
        expectUnchanged(path, seen);
        renameSync(fresh, path);
        this.#undos.push({ path, run: () => (seen ? renameSync(backup, path) : rmSync(path)) });
      };
      this.#steps.push({ path, run });
    });
  }

  remove({ path, seen }: Removal): void {
    if (this.#removed.has(path)) return;
    this.#removed.add(path);
    const backup = attempt(path, () => this.#nameBeside(path));
    const run = (): void => {
      expectUnchanged(path, seen);
      renameSync(path, backup);
      this.#undos.push({ path, run: () => renameSync(backup, path) });
    };
    this.#steps.push({ path, run });
  }

  commit(): void {
    try {
      for (const { path, run } of this.#steps) attempt(path, run);
    } catch (error) {
      const stuck = new Set<string>();
      for (const { path, run } of this.#undos.reverse()) ifReadable(run, () => stuck.add(path));
      this.#isStuck = stuck.size > 0;
      throw Object.assign(error as NotChanged, { stuck: [...stuck].reverse() });
    }
    for (const folder of new Set(this.#steps.map(({ path }) => dirname(path)))) flush(folder);
  }

  discard(): void {
    if (this.#isStuck) return;
    for (const drafts of this.#drafts.values()) ifReadable(() => rmSync(drafts, { recursive: true, force: true }));
  }

  #nameBeside(path: string): string {
    let folder = dirname(path);
    while (!isDirectory(folder)) folder = dirname(folder);
    let drafts = this.#drafts.get(folder);
    if (!drafts) {
      drafts = draftPath(join(folder, '.changes'));
      mkdirSync(drafts, { mode: 0o700 });
      this.#drafts.set(folder, drafts);
      // What a killed process leaves must not get into a commit.
      writeFileSync(join(drafts, '.gitignore'), '*\n');
    }
    return join(drafts, String(++this.#count));
  }

  #makeFolder(path: string): void {
    if (isDirectory(path)) return;
    this.#makeFolder(dirname(path));
    mkdirSync(path);
    this.#undos.push({ path, run: () => rmdirSync(path) });
  }
}

function attempt<T>(path: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw error instanceof NotChanged ? error : new NotChanged(path, error as Error);
  }
}

function expectUnchanged(path: string, seen: Stats | undefined): void {
  const now = ifPresent(() => lstatSync(path));
  if ((['ino', 'size', 'mtimeMs', 'mode'] as const).some((key) => now?.[key] !== seen?.[key]))
    throw new NotChanged(path);
}
