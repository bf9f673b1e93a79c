// What the two ends of a rollout tell.
import { firstRecord, recordsFromEnd } from '../../core/io/json-lines.ts';
import type { Session, SessionFile } from '../../core/model/session.ts';
import { samePath } from '../../core/paths.ts';
import { count, reader, text } from '../fields.ts';
import { lastActivity, MAX_TAIL_BYTES } from '../one-file.ts';
import type { History } from './history.ts';
import { viewOf } from './passages.ts';
import { lastDirectoryIn } from './places.ts';
import { isImportedTurn, readGit, readLine, readMeta, timeOf } from './records.ts';
import { SpeechParser } from './speakers.ts';
import { DELEGATION } from './user-text.ts';

/** The programs that hand a task to Codex through its app server, by the name that they give it. */
const OTHER_AGENT = /claude|opencode|codex_sdk/i;

const readTurn = reader({ type: text, turn_id: text, started_at: count });

/** `path` holds the file's plain text. A subagent's prompts look like a person's, but an agent or Codex itself wrote them. */
export async function probe(file: SessionFile, path: string, history: History): Promise<Session> {
  const first = await firstRecord(path);
  const { cwd: startCwd = '', source, originator = '', thread_source, git } = readMeta(readLine(first).payload);
  const cwd = lastDirectoryIn(path).cwd ?? startCwd;
  const { branch, repository_url: remote } = readGit(git);
  const lastWritten = await lastActivity(path, (record) => viewOf(record, new SpeechParser().hear(record) ?? []));
  // Unlike a subagent's, a delegated thread is shown to the user, who may go on in it.
  const { isAsked, isPrompted, isImported } = await openingOf(history, thread_source === 'subagent');
  const untouchedImport = isImported ? await lastTurnIfImported(path) : undefined;
  const isProgram = source === 'exec' || source === 'mcp' || OTHER_AGENT.test(originator);
  return {
    ...file,
    cwd,
    startCwd,
    lastCwd: cwd,
    branch: samePath(cwd, startCwd) ? branch : undefined,
    remote,
    started: timeOf(first),
    lastActive: untouchedImport?.began ?? lastWritten,
    hasRequest: !history.isSubagent() && (isAsked || isPrompted),
    machineStarted: isProgram || untouchedImport !== undefined || (isPrompted && !isAsked),
  };
}

interface Opening {
  /** By a person. */
  isAsked: boolean;
  /** By a timer, or by another thread's agent. */
  isPrompted: boolean;
  isImported: boolean;
}

/** Reads as far as a person's first request. The first of a delegated thread is never one. */
async function openingOf(history: History, isDelegated: boolean): Promise<Opening> {
  const opening = { isAsked: false, isPrompted: false, isImported: false };
  const speakers = new SpeechParser();
  await history.each(({ value }) => {
    opening.isImported ||= isImportedTurn(readTurn(readLine(value).payload).turn_id);
    for (const said of (value && speakers.hear(value)) ?? []) {
      if (said.kind === 'scheduled') opening.isPrompted = true;
      if (said.kind !== 'request') continue;
      if (said.doubt === DELEGATION || (isDelegated && !opening.isPrompted)) opening.isPrompted = true;
      else opening.isAsked = true;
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
