// The file system as SQLite is given it. Even to read, SQLite makes a lock and a log beside the database, and tidies up after.
// Here those steps do nothing, and there is no call that writes.
import { accessSync, closeSync, constants, fstatSync, openSync, readFileSync, readSync } from 'node:fs';
import { ifPresent } from '../core/io/files.ts';

/** The descriptor of a log that does not exist. It reads as empty. */
const NO_LOG = 2 ** 30;

const nothing = (): void => {};

export const readOnlyFiles = {
  constants,
  readFileSync,
  accessSync(path: string): void {
    // A rollback journal is its writer's to replay.
    if (path.endsWith('-journal')) throw new Error(`${path} is not read`);
    accessSync(path);
  },
  openSync: (path: string): number =>
    path.endsWith('-wal') ? (ifPresent(() => openSync(path, 'r')) ?? NO_LOG) : openSync(path, 'r'),
  fstatSync: (fd: number): { size: number } => (fd === NO_LOG ? { size: 0 } : fstatSync(fd)),
  readSync: (fd: number, bytes: Uint8Array, offset: number, length: number, position: bigint): number =>
    fd === NO_LOG ? 0 : readSync(fd, bytes, offset, length, position),
  closeSync: (fd: number): void => (fd === NO_LOG ? undefined : closeSync(fd)),
  mkdirSync: nothing,
  rmdirSync: nothing,
  unlinkSync: nothing,
};
