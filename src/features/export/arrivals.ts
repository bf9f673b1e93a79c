// The exports that a call can see: the one that it names, and those that sync brought for its project.
import { statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Packed } from '../../clients/all.ts';
import type { Config } from '../../core/config/types.ts';
import { TsuzukiError } from '../../core/errors.ts';
import { realPath } from '../../core/git/repository.ts';
import type { Host } from '../../core/host.ts';
import { ifReadable, listEntries, readBytes, withFile } from '../../core/io/files.ts';
import { EXPORT_ENDING } from '../../core/model/export.ts';
import { MemoryError } from '../../core/model/memory.ts';
import { printable } from '../../core/text/text.ts';
import type { Language } from '../../core/words/language.ts';
import type { Project } from '../../session/project.ts';
import { HISTORY, homesOf, isLink, openStore, rootOf, type Store, trustIn } from '../memory/index.ts';

const GZIP_START = Buffer.from([0x1f, 0x8b]);

export interface Receiver {
  host: Host;
  config: Config;
  project: Project;
  lang: Language;
}

/** Sync carries this folder. */
export function exportsFolder({ directory }: Store): string {
  return join(directory, 'exports');
}

/** These stay on this machine, for the later sessions that continue them. */
export function retiredFolder({ directory }: Store): string {
  return join(directory, HISTORY, '.exports');
}

/** Newest first, as each name begins with a time. Links are left out. */
export function exportsIn(folder: string): string[] {
  return ((isLink(folder) ? [] : ifReadable(() => listEntries(folder))) ?? [])
    .flatMap((entry) => (entry.isFile() && entry.name.endsWith(EXPORT_ENDING) ? [join(folder, entry.name)] : []))
    .sort()
    .reverse();
}

export function isExportFile(path: string): boolean {
  if (path.endsWith('.jsonl') || path.includes('\0')) return false;
  if (!ifReadable(() => statSync(path, { throwIfNoEntry: false }))?.isFile()) return false;
  const start = ifReadable(() => withFile(path, (fd) => readBytes(fd, 0, GZIP_START.length)));
  return path.toLowerCase().endsWith(EXPORT_ENDING) || start?.equals(GZIP_START) === true;
}

export async function arrivals(
  receiver: Receiver,
  name: string | undefined,
): Promise<{ synced: Packed[]; named: Packed[] }> {
  const synced = await ownExports(receiver, exportsFolder);
  const path = name === undefined ? undefined : resolve(receiver.host.cwd, name);
  if (path === undefined || !isExportFile(path)) return { synced, named: [] };
  const own = synced.filter(({ session }) => realPath(session.path) === realPath(path));
  if (own.length > 0) return { synced, named: own };
  const { openExport } = await import('./open.ts');
  return { synced, named: openExport(path, { ...receiver, isOwn: false, isListed: false }) };
}

/** What the project's own git tracks came from whoever can commit there, and is passed over. */
export async function ownExports(receiver: Receiver, folderOf: typeof exportsFolder): Promise<Packed[]> {
  const store = storeIfAny(receiver);
  const files = store ? exportsIn(folderOf(store)) : [];
  if (!store || files.length === 0) return [];
  const isTrusted = await trustIn(receiver.project.repository, [store.directory]);
  const { openExport } = await import('./open.ts');
  const warn = ({ message }: Error): void => receiver.host.err(`tsuzuki: ${printable(message)}\n`);
  return files.filter(isTrusted).flatMap((file) => {
    try {
      const arrival = { ...receiver, isOwn: true, isListed: folderOf === exportsFolder };
      return ifReadable(() => openExport(file, arrival), warn) ?? [];
    } catch (error) {
      if (!(error instanceof TsuzukiError)) throw error;
      warn(error);
      return [];
    }
  });
}

// The commands that need the store report why it is refused.
function storeIfAny(receiver: Receiver): Store | undefined {
  try {
    return ifReadable(() => openStore(homesOf(receiver), rootOf(receiver.project)));
  } catch (error) {
    if (error instanceof MemoryError) return undefined;
    throw error;
  }
}
