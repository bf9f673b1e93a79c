// From 1.2, one SQLite database. It also holds credentials, so only `session`, `message` and `part` are ever queried.
import { copyFileSync, symlinkSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import type { Database } from 'node-sqlite3-wasm';
import { ifPresent, parseJson } from '../../io/files.ts';
import { removeScratch, scratchDirectory } from '../../io/scratch.ts';
import { type Message, readRevert, type Store } from './store.ts';

/**
 * SQLite locks and writes beside a database even to read it, and all the rows may be in the log. So it is opened read-only
 * in a private folder, with a copy of the log and a link to the main file.
 */
export function databaseStore(path: string, packageRoot: string): Store {
  let folder: string | undefined;
  let database: Database | undefined;
  const open = (): Database => {
    folder = scratchDirectory();
    const own = join(folder, 'opencode.db');
    ifPresent(() => copyFileSync(`${path}-wal`, `${own}-wal`));
    // Windows lets few users make links.
    (process.platform === 'win32' ? copyFileSync : symlinkSync)(path, own);
    const sqlite = createRequire(join(packageRoot, 'dist', 'tsuzuki.js'))(
      './node-sqlite3-wasm.cjs',
    ) as typeof import('node-sqlite3-wasm');
    const opened = new sqlite.Database(own, { readOnly: true });
    // Without shared memory, a log can be read only in this mode.
    opened.exec('PRAGMA locking_mode=EXCLUSIVE');
    return opened;
  };
  const rows = (sql: string, ...values: string[]): Record<string, unknown>[] => {
    try {
      database ??= open();
      return database.all(sql, values);
    } catch (error) {
      // Marked as the system's, so that it costs only this client's sessions.
      throw Object.assign(new Error(`${path}: ${error instanceof Error ? error.message : error}`), {
        syscall: 'sqlite',
      });
    }
  };
  return {
    path,
    sessions: () =>
      rows('SELECT id, parent_id, directory, title, revert, time_created, time_updated FROM session').map((row) => ({
        id: String(row.id),
        parent: row.parent_id ? String(row.parent_id) : undefined,
        directory: String(row.directory),
        title: String(row.title),
        created: Number(row.time_created),
        updated: Number(row.time_updated),
        undoneFrom: readRevert(parseJson(String(row.revert))).messageID,
      })),
    messages(session) {
      const messages = new Map<unknown, Message>();
      for (const { id, data } of rows(
        'SELECT id, data FROM message WHERE session_id = ? ORDER BY time_created, id',
        session,
      )) {
        messages.set(id, { id: String(id), info: parseJson(String(data)), parts: [] });
      }
      for (const { message_id, data } of rows(
        'SELECT message_id, data FROM part WHERE session_id = ? ORDER BY id',
        session,
      )) {
        messages.get(message_id)?.parts.push(parseJson(String(data)));
      }
      return [...messages.values()];
    },
    close() {
      if (database?.isOpen) database.close();
      if (folder) removeScratch([folder]);
    },
  };
}
