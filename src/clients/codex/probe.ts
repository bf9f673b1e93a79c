// What the two ends of a rollout tell.
import { statSync } from 'node:fs';
import { firstRecord, recordsFromEnd } from '../../core/io/json-lines.ts';
import type { Session, SessionFile } from '../../core/model/session.ts';
import { count, reader, text } from '../fields.ts';
import type { History } from './history.ts';
import { passagesOf } from './passages.ts';
import { isImportedTurn, readGit, readLine, readMeta, timeOf } from './records.ts';
import { SpeechParser } from './speakers.ts';

const MAX_TAIL_BYTES = 4 * 1024 * 1024;

const readTurn = reader({ type: text, turn_id: text, started_at: count });

export async function probe(file: SessionFile, history: History): Promise<Session> {
  const first = await firstRecord(file.path);
  const { cwd = '', source, git } = readMeta(readLine(first).payload);
  const { isAsked, isScheduled, isImported } = await openingOf(history);
  const untouchedImport = isImported ? await lastTurnIfImported(file.path) : undefined;
  return {
    ...file,
    cwd,
    startCwd: cwd,
    lastCwd: cwd,
    branch: readGit(git).branch,
    started: timeOf(first),
    lastActive: untouchedImport?.began ?? (await lastActivity(file.path)),
    hasRequest: isAsked || isScheduled,
    machineStarted: source === 'exec' || untouchedImport !== undefined || (isScheduled && !isAsked),
  };
}

/** Reads as far as the first request. */
async function openingOf(history: History): Promise<{ isAsked: boolean; isScheduled: boolean; isImported: boolean }> {
  const opening = { isAsked: false, isScheduled: false, isImported: false };
  const speakers = new SpeechParser();
  await history.each(({ value }) => {
    opening.isImported ||= isImportedTurn(readTurn(readLine(value).payload).turn_id);
    for (const { kind } of (value && speakers.hear(value)) ?? []) {
      opening.isAsked ||= kind === 'request';
      opening.isScheduled ||= kind === 'scheduled';
    }
    return opening.isAsked;
  });
  return opening;
}

/** An import's lines bear the time of the import. Only `started_at` says when the work was done. */
async function lastTurnIfImported(path: string): Promise<{ began: number | undefined } | undefined> {
  for await (const record of recordsFromEnd(path, MAX_TAIL_BYTES)) {
    const { type, turn_id, started_at } = readTurn(readLine(record).payload);
    if (type === 'task_started')
      return isImportedTurn(turn_id) ? { began: started_at ? started_at * 1000 : undefined } : undefined;
  }
  return undefined;
}

async function lastActivity(path: string): Promise<number> {
  for await (const record of recordsFromEnd(path, MAX_TAIL_BYTES)) {
    const isActivity = passagesOf(record, new SpeechParser().hear(record) ?? []).some(({ role }) => role !== 'client');
    const time = isActivity && timeOf(record);
    if (time) return time;
  }
  return statSync(path).mtimeMs;
}
