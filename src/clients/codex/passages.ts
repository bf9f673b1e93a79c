import { isObject, type JsonObject } from '../../io/json-lines.ts';
import type { FileNote, Passage } from '../../model/session.ts';
import { asText } from '../fields.ts';
import { callPassage } from '../tools.ts';
import { inputOf, readFileChange, readItem, readLine, readPayload, speechIn, summaryIn, textOf } from './records.ts';

export function timeOf(record: unknown): number | undefined {
  return Date.parse(readLine(record).timestamp ?? '') || undefined;
}

/** The text in one line. What another line repeats is the client's, so that a search finds it once. */
export function passagesOf(record: JsonObject): Passage[] {
  const { type, payload: raw } = readLine(record);
  const payload = readPayload(raw);
  if (type === 'compacted') return [{ role: 'summary', text: summaryIn(payload) }];
  if (type === 'event_msg') {
    const speech = speechIn(payload);
    if (speech) return [{ role: speech.role, text: speech.text }];
    return [
      {
        role: 'client',
        text: readItem(payload.item).aggregated_output ?? asText(payload.item ?? raw, 1),
      },
    ];
  }
  if (type !== 'response_item') return [];
  if (payload.type?.endsWith('_call'))
    return [
      typeof inputOf(payload) === 'string'
        ? { role: 'call', label: payload.name, text: String(inputOf(payload)) }
        : callPassage(payload.name ?? '', inputOf(payload)),
    ];
  if (payload.type?.endsWith('_call_output')) return [{ role: 'result', text: textOf(payload.output) }];
  return payload.type === 'agent_message' ? [{ role: 'client', text: textOf(payload.content) }] : [];
}

/** Codex reads files through the shell, so only a deletion shows a whole earlier content. */
export function fileNoteOf(record: JsonObject | undefined, path: string): FileNote {
  const { payload } = readLine(record);
  const { changes } = readItem(readPayload(payload).item ?? payload);
  const { type, content } = readFileChange(isObject(changes) ? changes[path] : undefined);
  return { time: timeOf(record), before: type === 'delete' ? content : undefined };
}
