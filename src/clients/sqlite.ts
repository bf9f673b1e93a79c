import { readFileSync, realpathSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { compileFunction } from 'node:vm';
import type { Database } from 'node-sqlite3-wasm';
import { ifPresent, readBytes, withFile } from '../core/io/files.ts';
import { readOnlyFiles } from './read-only-files.ts';

export type Row = Record<string, unknown>;
export type Query = (sql: string, ...values: string[]) => Row[];
type Sqlite = typeof import('node-sqlite3-wasm');

const LOG_HEADER_BYTES = 32;
const MOST_TRIES = 20;
const PAUSE_STEP_MS = 10;

let sqlite: Sqlite | undefined;

/**
 * Reads a database and its log where they lie, from the first query on. No lock is taken, so a query during which
 * the client moved pages is asked again.
 */
export function readOnlyDatabase(path: string, packageRoot: string): { query: Query; close(): void } {
  let opened: { database: Database; layout: string } | undefined;
  const close = (): void => {
    opened?.database.close();
    opened = undefined;
  };
  const steadyRows = (sql: string, values: string[]): Row[] => {
    // The log lies beside the file itself, not beside a link to it.
    const file = realpathSync(path);
    sqlite ??= loadSqlite(packageRoot);
    for (let tries = 0; tries < MOST_TRIES; tries++) {
      const layout = opened?.layout ?? layoutOf(file);
      try {
        if (!opened) {
          opened = { database: new sqlite.Database(file, { readOnly: true }), layout };
          // Without shared memory, a log can be read only in this mode. A large sort would want a temporary file.
          opened.database.exec('PRAGMA locking_mode=EXCLUSIVE; PRAGMA temp_store=MEMORY');
        }
        const rows = opened.database.all(sql, values);
        if (layoutOf(file) === layout) return rows;
      } catch (error) {
        if (layoutOf(file) === layout) throw error;
      }
      close();
      // Ever longer, to outlast a burst of writes.
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, tries * PAUSE_STEP_MS);
    }
    throw new Error('it kept changing while it was read');
  };
  return {
    query(sql, ...values) {
      try {
        return steadyRows(sql, values);
      } catch (error) {
        // Marked as the system's, so that it costs only this client's sessions.
        throw Object.assign(new Error(`${path}: ${error instanceof Error ? error.message : error}`), {
          syscall: 'sqlite',
        });
      }
    },
    close,
  };
}

/** Changes when the log is copied into the database or begun anew. A log that only grows disturbs no reader. */
function layoutOf(file: string): string {
  const { mtimeMs, size } = statSync(file);
  const header = ifPresent(() => withFile(`${file}-wal`, (fd) => readBytes(fd, 0, LOG_HEADER_BYTES).toString('hex')));
  return `${mtimeMs} ${size} ${header}`;
}

/** The library has no option for its file access, so it is loaded with ours in the place of `node:fs`. */
function loadSqlite(packageRoot: string): Sqlite {
  const filename = join(packageRoot, 'dist', 'node-sqlite3-wasm.cjs');
  const load = createRequire(filename);
  const library = { exports: {} };
  compileFunction(readFileSync(filename, 'utf8'), ['module', 'require', '__dirname'], { filename })(
    library,
    (name: string): unknown => (name === 'node:fs' ? readOnlyFiles : load(name)),
    dirname(filename),
  );
  return library.exports as Sqlite;
}
