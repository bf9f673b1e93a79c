// The sessions of all of OpenCode's stores, each from its newest copy.
import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Host } from '../../core/host.ts';
import { ifReadable, listNames } from '../../core/io/files.ts';
import { EXPORT_FILE, exportStore, fileStore, type Info, type Store } from './store.ts';
import { UnknownFormat } from './unknown-format.ts';

/** A build of another channel, such as Nix's, puts its name in the database's. */
const DATABASE = /^opencode(?:-[\w.-]+)?\.db$/;

export interface Stored {
  info: Info;
  store: Store;
}

type Warn = (error: Error) => void;

/** Oldest kind first. An upgrade copies the files into the database and leaves them. */
export async function storesIn(home: string, { env, packageRoot }: Host, warn: Warn): Promise<Store[]> {
  const names = (ifReadable(() => listNames(home), warn) ?? []).filter((name) => DATABASE.test(name)).sort();
  const databases = new Set(
    [...names, ...(env.OPENCODE_DB ? [env.OPENCODE_DB] : [])].map((name) => resolve(home, name)),
  );
  const stores = [fileStore(join(home, 'storage')), exportStore(join(home, EXPORT_FILE))];
  for (const path of databases)
    if (existsSync(path)) stores.push((await import('./database.ts')).databaseStore(path, packageRoot));
  return stores;
}

/** By id. Undefined if a store is of an unknown version, since what the others hold would pass for the latest work. */
export function catalogOf(stores: Store[], warn: Warn): Map<string, Stored> | undefined {
  const catalog = new Map<string, Stored>();
  try {
    for (const store of stores) {
      for (const info of ifReadable(() => store.sessions(), warn) ?? []) {
        const other = catalog.get(info.id);
        if (!other || info.updated >= other.info.updated) catalog.set(info.id, { info, store });
      }
    }
  } catch (error) {
    if (!(error instanceof UnknownFormat)) throw error;
    warn(error);
    return undefined;
  }
  return catalog;
}
