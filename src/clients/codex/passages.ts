import { isObject, type JsonObject } from '../../core/io/json-lines.ts';
import type { FileNote, Passage, RecordView, Role } from '../../core/model/session.ts';
import { asText } from '../fields.ts';
import { callPassage } from '../tools.ts';
import {
  inputOf,
  itemIn,
  readFileChange,
  readItem,
  readLine,
  readPayload,
  summaryIn,
  textOf,
  timeOf,
  withoutCiphertext,
} from './records.ts';
import type { Utterance } from './user-text.ts';

const ROLES: Record<Utterance['kind'], Role> = {
  request: 'user',
  answer: 'user',
  reply: 'assistant',
  plan: 'assistant',
  scheduled: 'client',
  wake: 'client',
  context: 'client',
};

const WORDLESS =
  /^\{"timestamp":"[^"]*",(?:"ordinal":\d+,)?"type":"(?:turn_context"|\w+","payload":\{"type":"(?:\w+_call_output|reasoning|token_count|exec_command_end)")/;
const HEAD_BYTES = 160;

/** Whether a line shows by its first bytes that nobody speaks in it. */
export function isWordless(line: Buffer): boolean {
  if (!WORDLESS.test(line.toString('latin1', 0, HEAD_BYTES))) return false;
  // The user's answers are a call's output, and after a crash the next record may share the line.
  return !line.includes('"answers') && !line.includes('"payload"', line.indexOf('"payload"') + 1);
}

/** One line, given what `SpeechParser` heard in it. Without `tools`, only speech and summaries. */
export function viewOf(record: JsonObject, said: Utterance[], tools = true): RecordView {
  return { time: timeOf(record), passages: passagesOf(record, said, tools) };
}

export function passagesOf(record: JsonObject, said: Utterance[], tools = true): Passage[] {
  if (said.length > 0) return said.map(({ kind, text }) => ({ role: ROLES[kind], text }));
  const passage = tools || record.type === 'compacted' ? unspokenIn(record) : undefined;
  return passage ? [passage] : [];
}

/** What another line repeats is the client's, so that a search finds it once. */
function unspokenIn(record: JsonObject): Passage | undefined {
  const { type, payload: raw } = readLine(record);
  const payload = readPayload(raw);
  if (type === 'compacted') return { role: 'summary', text: summaryIn(payload) };
  if (type === 'event_msg')
    return { role: 'client', text: itemIn(raw).aggregated_output ?? withoutCiphertext(asText(payload.item ?? raw, 1)) };
  if (type !== 'response_item') return undefined;
  if (payload.type?.endsWith('_call')) {
    const [label, input] = [payload.name ?? payload.type, inputOf(payload)];
    const text = typeof input === 'string' ? input : callPassage(label, input).text;
    return { role: 'call', label, text: withoutCiphertext(text) };
  }
  if (payload.type?.endsWith('_call_output'))
    return { role: 'result', callId: payload.call_id, text: withoutCiphertext(textOf(payload.output)) };
  return payload.type === 'agent_message'
    ? { role: 'client', text: withoutCiphertext(textOf(payload.content)) }
    : undefined;
}

/** Codex reads files through the shell, so only a deletion shows a whole earlier content. */
export function fileNoteOf(record: JsonObject | undefined, path: string): FileNote {
  const { payload } = readLine(record);
  const { changes } = readItem(readPayload(payload).item ?? payload);
  const { type, content } = readFileChange(isObject(changes) ? changes[path] : undefined);
  return { time: timeOf(record), before: type === 'delete' ? content : undefined };
}
