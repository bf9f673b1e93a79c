import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { ifReadable, listNames, readSideFile } from '../core/io/files.ts';
import { isObject } from '../core/io/json-lines.ts';
import type { Session, SessionFile } from '../core/model/session.ts';
import { pathKey } from '../core/paths.ts';
import { mayName } from './dashed-names.ts';

export const ARCHIVE_VERSION = 1;
export const MANIFEST = 'session.json';
const FOLDER_LENGTH = 80;
const MAX_STUB_BYTES = 16 * 1024;

export interface Manifest {
  version: number;
  session: Session;
  /** A title that its client keeps outside the transcript. */
  title?: string | undefined;
  stats: { modified: number; size: number };
  /** The part that is the session's own transcript. */
  main: string;
  sizes: Record<string, number>;
  /** Each part's size and times when it was last compared, to spare reading it again. */
  stamps?: Record<string, string | undefined>;
}

/** Like a client's folder names, these only narrow a search. */
function folderName(directory: string): string {
  return `${pathKey(directory)
    .toLowerCase()
    .replace(/[^a-z0-9]/g, '-')}-`.slice(0, FOLDER_LENGTH);
}

function entryName({ client, id }: SessionFile): string {
  return `${client}.${id.replace(/[^\w-]/g, '_')}`;
}

export function archiveFolder(archive: string, session: Session): string {
  const { cwd, startCwd } = session;
  const entry = entryName(session);
  if (cwd === startCwd) return join(archive, folderName(cwd), entry);
  // A session that moved keeps the copy that it has, so that there is only ever one to forget.
  const known = listNames(archive).find((name) => !name.startsWith('.') && existsSync(join(archive, name, entry)));
  return join(archive, known ?? folderName(cwd || startCwd), entry);
}

/** Undefined if there is none, or if a newer tsuzuki wrote it. */
export function readManifest(folder: string): Manifest | undefined {
  const manifest = readSideFile(join(folder, MANIFEST));
  const isOurs =
    isObject(manifest) &&
    manifest.version === ARCHIVE_VERSION &&
    isObject(manifest.session) &&
    isObject(manifest.stats);
  return isOurs ? (manifest as unknown as Manifest) : undefined;
}

/** The copies that may be of these directories, or all of them, without those that a `live` file holds. */
export function archivedCopies(
  archive: string,
  directories: string[] | undefined,
  live: SessionFile[],
): [folder: string, Manifest][] {
  const isWanted = directories ? mayName(directories, FOLDER_LENGTH) : () => true;
  const folders = listNames(archive).filter((name) => !name.startsWith('.') && isWanted(name));
  const present = new Map(folders.length > 0 ? live.map((file) => [entryName(file), file]) : []);
  return folders.flatMap((name) =>
    listNames(join(archive, name)).flatMap((entry): [string, Manifest][] => {
      const file = present.get(entry);
      const liveSize = file ? sizeOf(file) : -1;
      // The clean-up can delete a transcript and leave a stub of the same id.
      const manifest = liveSize > MAX_STUB_BYTES ? undefined : readManifest(join(archive, name, entry));
      return manifest && manifest.stats.size > liveSize ? [[join(archive, name, entry), manifest]] : [];
    }),
  );
}

/** Only a session that is a file of its own can be a stub. */
function sizeOf({ path, stats }: SessionFile): number {
  return stats ? Infinity : (ifReadable(() => statSync(path).size) ?? Infinity);
}
