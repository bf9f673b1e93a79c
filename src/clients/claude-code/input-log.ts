// `history.jsonl` logs what was typed at the prompt, and outlives the transcripts.

import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { readText } from '../../core/io/files.ts';
import { isObject, type JsonObject, readRecords } from '../../core/io/json-lines.ts';
import type { Visit } from '../../core/model/event.ts';
import type { RecordView, Session } from '../../core/model/session.ts';
import { anything, count, reader, text } from '../fields.ts';
import { fileAt } from './folders.ts';
import { LOCAL_COMMAND } from './queue.ts';

const readEntry = reader({ display: text, pastedContents: anything, timestamp: count, project: text, sessionId: text });
const readPaste = reader({ content: text, contentHash: text });

/** Every session with a logged request, newest first. */
export async function loggedSessions(root: string): Promise<Session[]> {
  const path = join(root, 'history.jsonl');
  const sessions = new Map<string, Session>();
  if (!existsSync(path)) return [];
  await readRecords(path, {}, ({ value }) => {
    const { display, timestamp: lastActive = 0, project: cwd = '', sessionId } = readEntry(value);
    if (!sessionId || !display || LOCAL_COMMAND.test(display.trim())) return;
    const { startCwd = cwd, started = lastActive } = sessions.get(sessionId) ?? {};
    const place = { cwd, startCwd, lastCwd: cwd, branch: undefined };
    const marks = { hasRequest: true, machineStarted: false, gone: true };
    sessions.set(sessionId, { ...fileAt(path, sessionId), ...place, ...marks, started, lastActive });
  });
  return [...sessions.values()].sort((a, b) => b.lastActive - a.lastActive);
}

export function readLoggedInput({ id, path }: Session, visit: Visit): Promise<void> {
  return readRecords(path, {}, ({ value, at }) => {
    if (value?.sessionId !== id) return;
    const text = loggedInput(value, dirname(path)).passages[0]?.text;
    if (text && !LOCAL_COMMAND.test(text)) visit({ kind: 'request', at, text, source: 'prompt' });
  });
}

export function loggedInput(record: JsonObject, root: string): RecordView {
  const { display = '', pastedContents, timestamp } = readEntry(record);
  const text = display.replace(/\[Pasted text #(\d+)[^\]]*\]/g, (mark, number) => {
    const { content, contentHash } = readPaste(isObject(pastedContents) ? pastedContents[number] : undefined);
    return content ?? (contentHash && readText(join(root, 'paste-cache', `${basename(contentHash)}.txt`))) ?? mark;
  });
  return { time: timestamp, passages: [{ role: 'user', text: text.trim() }] };
}
