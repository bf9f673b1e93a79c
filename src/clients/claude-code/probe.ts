import { existsSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { findRepository } from '../../core/git/repository.ts';
import { ifReadable, listNames } from '../../core/io/files.ts';
import { type JsonObject, type Located, readRecords } from '../../core/io/json-lines.ts';
import type { Session, SessionFile } from '../../core/model/session.ts';
import { isWithin, relativeTo, samePath } from '../../core/paths.ts';
import { isFolderOf } from './folders.ts';
import { lastMove } from './moves.ts';
import { RecordParser } from './parse.ts';
import { readPlace, timeOf } from './records.ts';
import type { FolderOwners } from './renamed.ts';
import { isMachineStarted } from './starter.ts';
import { readTail, recordsBefore, type Tail } from './tail.ts';

const STEP_BYTES = 8 * 1024;
const BRANCH_BYTES = 1024 * 1024;

/** Reads from the start as far as the first request, and from the end as far back as the latest work. */
export async function probe(file: SessionFile, owners: FolderOwners): Promise<Session> {
  const head = await readHead(file.path);
  const tail = await readTail(file.path);
  const latest = tail.latest?.record;
  const startCwd = head.cwd ?? '';
  const { cwd, renamedFrom } = await directoryOf(file.path, startCwd, tail, owners);
  const place = readPlace(latest);
  // After a move with no work since, the last shell and branch are those of the directory that it left.
  const hasLeft = tail.movedTo === cwd && !isWithin(place.cwd ?? cwd, cwd);
  const { cwd: shellCwd = startCwd, gitBranch } = hasLeft ? { cwd, gitBranch: undefined } : place;
  const isOwn = (directory: string): boolean =>
    isInCheckout(cwd, directory) || (renamedFrom !== undefined && isWithin(directory, renamedFrom));
  const branch = !tail.latest || isOwn(shellCwd) ? gitBranch : await branchBefore(file.path, tail.latest.at, isOwn);
  const isOldName = renamedFrom !== undefined && isWithin(shellCwd, renamedFrom) && !samePath(shellCwd, cwd);
  return {
    ...file,
    cwd,
    startCwd,
    lastCwd: isOldName ? join(cwd, relativeTo(renamedFrom, shellCwd)) : shellCwd,
    renamedFrom,
    branch: (branch !== 'HEAD' && branch) || undefined,
    continuedIn: tail.continuedIn && hasCopy(file, tail.continuedIn) ? tail.continuedIn : undefined,
    started: head.time,
    lastActive: timeOf(latest) ?? statSync(file.path).mtimeMs,
    hasRequest: head.hasRequest,
    machineStarted: latest !== undefined && (await isMachineStarted(file.path, head.request, latest)),
  };
}

/** A record's branch is that of wherever the shell stood, which may be another repository. */
async function branchBefore(
  path: string,
  end: number,
  isOwn: (directory: string) => boolean,
): Promise<string | undefined> {
  let foreign: string | undefined;
  for await (const { record } of recordsBefore(path, end, end - BRANCH_BYTES)) {
    const { cwd, gitBranch } = readPlace(record);
    if (!cwd || cwd === foreign || record.isSidechain === true) continue;
    if (isOwn(cwd)) return gitBranch;
    foreign = cwd;
  }
  return undefined;
}

function isInCheckout(home: string, directory: string): boolean {
  if (samePath(home, directory)) return true;
  const [own, other] = [findRepository(home), findRepository(directory)];
  return own && other ? own.checkout === other.checkout : isWithin(directory, home);
}

/** If the copy was deleted, the original is all that is left of the work. */
function hasCopy({ id, path }: SessionFile, copy: string): boolean {
  if (copy === id || copy !== basename(copy)) return false;
  const projects = dirname(dirname(path));
  const isIn = (folder: string): boolean => existsSync(join(projects, folder, `${copy}.jsonl`));
  return isIn(basename(dirname(path))) || (ifReadable(() => listNames(projects)) ?? []).some(isIn);
}

async function directoryOf(
  path: string,
  startCwd: string,
  { latest, movedTo, worktree }: Tail,
  owners: FolderOwners,
): Promise<Pick<Session, 'cwd' | 'renamedFrom'>> {
  const folder = basename(dirname(path));
  const lastCwd = readPlace(latest?.record).cwd ?? startCwd;
  const noted = [movedTo, worktree].find((cwd) => cwd && isFolderOf(folder, cwd));
  if (noted) return { cwd: noted };
  if (isFolderOf(folder, startCwd)) {
    if (movedTo || !latest || isSameCheckout(startCwd, lastCwd)) return { cwd: movedTo ?? startCwd };
    return { cwd: (await lastMove(path, startCwd, { at: latest.at, cwd: lastCwd })) ?? startCwd };
  }
  // The file was moved, by the client or by hand, so the folder's name says which directory is the session's.
  const reached = withParents(lastCwd).find((cwd) => isFolderOf(folder, cwd));
  const cwd = reached ?? (startCwd ? owners.ownerOf(folder) : undefined);
  if (cwd === undefined) return { cwd: movedTo ?? worktree ?? startCwd };
  // A session that began below the folder's directory was not moved at all.
  if (cwd !== lastCwd && isWithin(startCwd, cwd) && reached) return { cwd: startCwd };
  const isRenamed = !reached || (!existsSync(startCwd) && existsSync(cwd));
  return isRenamed ? { cwd, renamedFrom: startCwd } : { cwd };
}

/** A move within one checkout changes neither the project nor its git state, so it is not worth a search. */
function isSameCheckout(startCwd: string, lastCwd: string): boolean {
  if (samePath(startCwd, lastCwd)) return true;
  if (!isWithin(lastCwd, startCwd) || !existsSync(lastCwd)) return false;
  const checkout = withParents(lastCwd).find((directory) => existsSync(join(directory, '.git')));
  return checkout !== undefined && isWithin(startCwd, checkout);
}

/** A recorded directory and those above it, nearest first. */
function withParents(directory: string): string[] {
  const parents = [...directory.matchAll(/(?<=[^\\/:])[\\/]/g)].map(({ index }) => directory.slice(0, index));
  return [directory, ...parents.reverse()];
}

interface Head {
  cwd: string | undefined;
  time: number | undefined;
  hasRequest: boolean;
  /** The record of the first request. */
  request: JsonObject | undefined;
}

async function readHead(path: string): Promise<Head> {
  let request: JsonObject | undefined;
  let time: number | undefined;
  let cwd: string | undefined;
  let hasRequest = false;
  // A fork of a compacted session opens with the summary, which stands for the requests before it.
  const thread = new RecordParser(({ kind }) => {
    hasRequest ||= kind === 'request' || kind === 'summary';
  }, false);
  const take = ({ value, at }: Located): boolean => {
    if (!value || value.isSidechain === true) return false;
    cwd ??= readPlace(value).cwd;
    time ??= timeOf(value);
    thread.take(value, at);
    if (hasRequest) request = value;
    return hasRequest;
  };
  await readRecords(path, {}, take, STEP_BYTES);
  thread.finish();
  return { cwd, time, hasRequest, request };
}
