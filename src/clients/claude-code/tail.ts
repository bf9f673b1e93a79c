// The latest work of a transcript, which is not always its last record.

import { statSync } from 'node:fs';
import { readBytes, withFile } from '../../core/io/files.ts';
import { type JsonObject, readRecords } from '../../core/io/json-lines.ts';
import { startOfLine } from '../../core/io/lines.ts';
import { reader, text } from '../fields.ts';
import { passagesOf } from './passages.ts';
import { readMove, readPlace, readWorktree, timeOf } from './records.ts';

const MAX_TAIL_BYTES = 4 * 1024 * 1024;
const MAX_STEP_BYTES = 256 * 1024;
const SAMPLE_STEPS = [4 * 1024, 128 * 1024];
/** A file whose time is this close to its last record's has had nothing later. */
const WRITE_DELAY_MS = 1000;

const readPointer = reader({ continuedInSessionId: text });

export interface Placed {
  record: JsonObject;
  at: number;
}

export interface Tail {
  latest: Placed | undefined;
  /** The directory that the session was moved to after that work. */
  movedTo: string | undefined;
  /** The worktree that the client last noted. */
  worktree: string | undefined;
  /** The copy in which `/background` carried that work on. */
  continuedIn?: string | undefined;
}

export async function readTail(path: string): Promise<Tail> {
  const { size, mtimeMs } = statSync(path);
  const tail: Tail = { latest: undefined, movedTo: undefined, worktree: undefined };
  for await (const placed of recordsBefore(path, size, size - MAX_TAIL_BYTES)) {
    const { record } = placed;
    if (isWork(record)) {
      tail.latest = placed;
      break;
    }
    if (record.type === 'relocated') tail.movedTo ??= readMove(record).relocatedCwd;
    else if (record.type === 'continued-in') tail.continuedIn ??= readPointer(record).continuedInSessionId;
    else if (saysMoved(record)) tail.movedTo ??= readPlace(record).cwd;
    else if (record.type === 'worktree-state')
      tail.worktree ??= readWorktree(readMove(record).worktreeSession).worktreePath;
  }
  const time = timeOf(tail.latest?.record);
  if (!tail.latest || time === undefined || Math.abs(mtimeMs - time) < WRITE_DELAY_MS) return tail;
  const later = laterSample(path, tail.latest.at, time);
  return later === undefined ? tail : { ...tail, latest: await latestFrom(path, later, tail.latest) };
}

/** The output of a `/cd` that worked. */
export function saysMoved(record: JsonObject): boolean {
  return passagesOf(record).some(
    ({ role, text }) => role === 'client' && text.startsWith('<local-command-stdout>Moved to '),
  );
}

/** The records that begin before `end`, last first, at least as far back as `start`. */
export async function* recordsBefore(path: string, end: number, start: number): AsyncGenerator<Placed> {
  for (let to = end, step = 1024; to > Math.max(0, start); step = Math.min(step * 4, MAX_STEP_BYTES)) {
    const from = withFile(path, (fd) => startOfLine(fd, Math.max(0, to - step)));
    const records: Placed[] = [];
    await readRecords(path, { from, to }, ({ value, at }) => value && records.push({ record: value, at }));
    yield* records.reverse();
    to = from;
  }
}

// Opening a session and leaving it again writes local commands, which are no activity.
function isWork(record: JsonObject): boolean {
  return record.uuid !== undefined && passagesOf(record).some(({ role }) => role !== 'client');
}

/**
 * `/branch` and a second compaction write early records again, with their old times. This finds an offset near which
 * a later time stands. A copy of the file's start, however long, leaves newer work in the middle.
 */
function laterSample(path: string, end: number, time: number): number | undefined {
  const offsets: number[] = [];
  for (let back = 4096; back < end / 2; back *= 8) offsets.push(end - back);
  offsets.push(end < 16 * 1024 ? 0 : Math.floor(end / 2) - 2048);
  return withFile(path, (fd) =>
    offsets.find((at) => {
      for (const step of SAMPLE_STEPS) {
        const sample = readBytes(fd, at, Math.min(at === 0 ? end : step, end - at));
        const times = timesIn(sample);
        if (times.length > 0) return times.some((other) => other > time);
      }
      return false;
    }),
  );
}

function timesIn(bytes: Buffer): number[] {
  return [...bytes.toString('latin1').matchAll(/"timestamp": ?"([^"]{20,35})"/g)].map(([, at]) => Date.parse(at ?? ''));
}

async function latestFrom(path: string, start: number, last: Placed): Promise<Placed> {
  let latest = last;
  for await (const placed of recordsBefore(path, last.at, start)) {
    if ((timeOf(placed.record) ?? 0) > (timeOf(latest.record) ?? 0) && isWork(placed.record)) latest = placed;
    if (latest !== last && latest.at - placed.at > MAX_TAIL_BYTES) break;
  }
  return latest;
}
