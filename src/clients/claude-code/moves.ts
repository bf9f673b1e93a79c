// A record's `cwd` follows the shell as well as the session. What happened where it changed tells the two apart.
import { withFile } from '../../core/io/files.ts';
import { type JsonObject, readRecords } from '../../core/io/json-lines.ts';
import { startOfLine } from '../../core/io/lines.ts';
import type { Passage } from '../../core/model/session.ts';
import { baseName, isWithin, samePath } from '../../core/paths.ts';
import { passagesOf } from './passages.ts';
import { readPlace } from './records.ts';
import { recordsBefore, saysMoved } from './tail.ts';

const MAX_CHANGES = 6;
const STEP_BYTES = 4096;
const NEARBY_BYTES = 256 * 1024;
const NEARBY_PASSAGES = 8;

/** A record's offset and its directory. */
export interface Stop {
  at: number;
  cwd: string;
}

/** The directory that the session itself last moved to, or undefined if only its shell left `startCwd`. */
export async function lastMove(path: string, startCwd: string, last: Stop): Promise<string | undefined> {
  let stop = last;
  for (let changes = 0; changes < MAX_CHANGES && !samePath(stop.cwd, startCwd); changes++) {
    const [before, after] = await arrivalAt(path, startCwd, stop);
    if (!(await isVisit(path, after))) return after.cwd;
    stop = before;
  }
  return undefined;
}

/** Bisects for the two records between which the directory became that of `stop`, or one below it. */
async function arrivalAt(path: string, startCwd: string, stop: Stop): Promise<[Stop, Stop]> {
  const isThere = isWithin(startCwd, stop.cwd) ? samePath : isWithin;
  let before: Stop = { at: 0, cwd: startCwd };
  let after = stop;
  for (let low = 1, high = stop.at; low < high; ) {
    const middle = Math.floor((low + high) / 2);
    const from = withFile(path, (fd) => startOfLine(fd, middle));
    const found = await firstStop(path, from, after.at);
    if (found && !isThere(found.cwd, stop.cwd)) {
      before = found;
      low = Math.max(middle, found.at) + 1;
    } else {
      after = found ?? after;
      high = from;
    }
  }
  return [before, after];
}

async function firstStop(path: string, from: number, to: number): Promise<Stop | undefined> {
  let stop: Stop | undefined;
  await readRecords(
    path,
    { from, to },
    ({ value, at }) => {
      const cwd = value?.isSidechain === true ? undefined : readPlace(value).cwd;
      if (cwd) stop = { at, cwd };
      return stop !== undefined;
    },
    STEP_BYTES,
  );
  return stop;
}

/** A person moves a session between turns. A change within one, or after a `cd` to that place, is the shell's. */
async function isVisit(path: string, { at, cwd }: Stop): Promise<boolean> {
  let next: Passage | undefined;
  let isMove = false;
  const take = ({ value }: { value: JsonObject | undefined }): boolean => {
    if (!value?.uuid) return false;
    isMove = saysMoved(value);
    next = passagesOf(value).find(isStep);
    return isMove || next !== undefined;
  };
  await readRecords(path, { from: at }, take, STEP_BYTES);
  if (isMove) return false;

  const earlier: Passage[] = [];
  for await (const { record } of recordsBefore(path, at, at - NEARBY_BYTES)) {
    if (record.uuid !== undefined) earlier.push(...passagesOf(record).filter(isStep).reverse());
    if (earlier.length >= NEARBY_PASSAGES || earlier.at(-1)?.role === 'call') break;
  }
  const call = earlier.find(({ role }) => role === 'call');
  if (call?.label === 'EnterWorktree') return false;
  const isWithinTurn = next?.role !== 'user' || earlier[0]?.role === 'call';
  return isWithinTurn || (/\b(?:cd|pushd)\s/.test(call?.text ?? '') && Boolean(call?.text.includes(baseName(cwd))));
}

function isStep({ role }: Passage): boolean {
  return role === 'user' || role === 'assistant' || role === 'call' || role === 'result';
}
