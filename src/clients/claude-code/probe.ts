import { fstatSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { withFile } from '../../io/files.ts';
import { type JsonObject, type Located, readRecords } from '../../io/json-lines.ts';
import { startOfLine } from '../../io/lines.ts';
import type { Session, SessionFile } from '../../model/session.ts';
import { folderNames } from './folders.ts';
import { passagesOf } from './passages.ts';
import { readMove, readPlace, readWorktree, timeOf } from './records.ts';
import { Thread } from './thread.ts';

const STEP_BYTES = 8 * 1024;
const MAX_TAIL_BYTES = 4 * 1024 * 1024;

/** Reads from the start as far as the first request, and from the end as far back as the last message. */
export async function probe(file: SessionFile): Promise<Session> {
  const { size, mtimeMs } = withFile(file.path, (fd) => fstatSync(fd));
  const head = await readHead(file.path);
  const tail = await readTail(file.path, size);
  const startCwd = head.cwd ?? '';
  const lastCwd = tail.cwd ?? startCwd;
  // A moved session's file is moved too, so the folder's name says which directory is its own.
  const folder = basename(dirname(file.path));
  const cwd = [tail.movedTo, startCwd, lastCwd].find((path) => path && folderNames(path).includes(folder));
  return {
    ...file,
    cwd: cwd ?? tail.movedTo ?? startCwd,
    startCwd,
    lastCwd,
    branch: tail.branch,
    started: head.time,
    lastActive: tail.time ?? mtimeMs,
    hasRequest: head.hasRequest,
    machineStarted: tail.entrypoint?.startsWith('sdk') ?? false,
  };
}

async function readHead(
  path: string,
): Promise<{ cwd: string | undefined; time: number | undefined; hasRequest: boolean }> {
  let time: number | undefined;
  let cwd: string | undefined;
  let hasRequest = false;
  // A fork of a compacted session opens with the summary, which stands for the requests before it.
  const thread = new Thread(({ kind }) => {
    hasRequest ||= kind === 'request' || kind === 'summary';
  }, false);
  const take = ({ value, at }: Located): boolean => {
    if (!value || value.isSidechain === true) return false;
    cwd ??= readPlace(value).cwd;
    time ??= timeOf(value);
    thread.take(value, at);
    return hasRequest;
  };
  await readRecords(path, {}, take, STEP_BYTES);
  thread.finish();
  return { cwd, time, hasRequest };
}

type Tail = Partial<Record<'cwd' | 'branch' | 'entrypoint' | 'movedTo', string>> & { time?: number };

async function readTail(path: string, size: number): Promise<Tail> {
  const tail: Tail = {};
  for (let to = size, step = 1024; to > 0 && size - to < MAX_TAIL_BYTES; step *= 4) {
    const from = withFile(path, (fd) => startOfLine(fd, Math.max(0, to - step)));
    const records: JsonObject[] = [];
    await readRecords(path, { from, to }, ({ value }) => value && records.push(value));
    for (const record of records.reverse()) {
      if (record.type === 'relocated' || record.type === 'worktree-state') {
        const { relocatedCwd, worktreeSession } = readMove(record);
        tail.movedTo ??= relocatedCwd ?? readWorktree(worktreeSession).worktreePath;
      }
      // Opening a session and leaving it again writes local commands, which are no activity.
      if (record.uuid === undefined || passagesOf(record).every(({ role }) => role === 'client')) continue;
      const { cwd, gitBranch, entrypoint } = readPlace(record);
      return {
        ...tail,
        cwd,
        branch: (gitBranch !== 'HEAD' && gitBranch) || undefined,
        entrypoint,
        time: timeOf(record),
      };
    }
    to = from;
  }
  return tail;
}
