import { statSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { type Located, readRecords, recordsFromEnd } from '../../io/json-lines.ts';
import type { Session, SessionFile } from '../../model/session.ts';
import { folderNames } from './folders.ts';
import { passagesOf } from './passages.ts';
import { readMove, readPlace, readWorktree, timeOf } from './records.ts';
import { Thread } from './thread.ts';

const STEP_BYTES = 8 * 1024;
const MAX_TAIL_BYTES = 4 * 1024 * 1024;

/** Reads from the start as far as the first request, and from the end as far back as the last message. */
export async function probe(file: SessionFile): Promise<Session> {
  const head = await readHead(file.path);
  const tail = await readTail(file.path);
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
    lastActive: tail.time ?? statSync(file.path).mtimeMs,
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

async function readTail(path: string): Promise<Tail> {
  let movedTo: string | undefined;
  for await (const record of recordsFromEnd(path, MAX_TAIL_BYTES)) {
    if (record.type === 'relocated' || record.type === 'worktree-state') {
      const { relocatedCwd, worktreeSession } = readMove(record);
      movedTo ??= relocatedCwd ?? readWorktree(worktreeSession).worktreePath;
    }
    // Opening a session and leaving it again writes local commands, which are no activity.
    if (record.uuid === undefined || passagesOf(record).every(({ role }) => role === 'client')) continue;
    const { cwd, gitBranch, entrypoint } = readPlace(record);
    return { movedTo, cwd, branch: (gitBranch !== 'HEAD' && gitBranch) || undefined, entrypoint, time: timeOf(record) };
  }
  return { movedTo };
}
