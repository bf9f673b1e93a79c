import { join } from 'node:path';
import { listNames, readSideFile } from '../io/files.ts';
import { isObject } from '../io/json-lines.ts';
import { pathKey } from '../model/paths.ts';
import type { Session, SessionFile } from '../model/session.ts';

export const ARCHIVE_VERSION = 1;
export const MANIFEST = 'session.json';
const FOLDER_LENGTH = 80;

export interface Manifest {
  version: number;
  session: Session;
  /** A title that its client keeps outside the transcript. */
  title?: string | undefined;
  stats: { modified: number; size: number };
  /** The part that is the session's own transcript. */
  main: string;
  sizes: Record<string, number>;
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
  return join(archive, folderName(session.startCwd || session.cwd), entryName(session));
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

/** The copies that may be of these directories, or all of them, without those of the `live` sessions. */
export function archivedCopies(
  archive: string,
  directories: string[] | undefined,
  live: SessionFile[],
): [folder: string, Manifest][] {
  const prefixes = directories?.map(folderName);
  const folders = listNames(archive).filter(
    (name) => !name.startsWith('.') && (prefixes?.some((prefix) => name.startsWith(prefix)) ?? true),
  );
  const present = new Set(folders.length > 0 ? live.map(entryName) : []);
  return folders.flatMap((name) =>
    listNames(join(archive, name)).flatMap((entry): [string, Manifest][] => {
      const manifest = present.has(entry) ? undefined : readManifest(join(archive, name, entry));
      return manifest ? [[join(archive, name, entry), manifest]] : [];
    }),
  );
}
