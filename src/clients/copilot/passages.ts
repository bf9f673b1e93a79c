// One record by itself, as `show` prints it and a search looks through it.
import type { JsonObject } from '../../core/io/json-lines.ts';
import type { Passage, RecordView } from '../../core/model/session.ts';
import { asText, listOf } from '../fields.ts';
import { callPassage } from '../tools.ts';
import { readData, readLine, timeOf, typedIn } from './records.ts';
import { endOf, readToolCall } from './tools.ts';

export function viewOf(record: JsonObject): RecordView {
  return { time: timeOf(record), passages: passagesOf(record).filter(({ text, label }) => text || label) };
}

function passagesOf(record: JsonObject): Passage[] {
  const { type, data: raw } = readLine(record);
  const data = readData(raw);
  switch (type) {
    case 'user.message': {
      const text = typedIn(record);
      return [text ? { role: 'user', text } : { role: 'client', text: data.content ?? '' }];
    }
    case 'assistant.message':
      return [{ role: 'assistant', text: data.content ?? '' }, ...listOf(data.toolRequests).map(passageOfCall)];
    case 'tool.execution_start':
    case 'tool.user_requested':
      return [passageOfCall(raw)];
    case 'tool.execution_complete':
      return [{ role: 'result', text: endOf(raw).output }];
    case 'session.task_complete':
      return [{ role: 'assistant', text: data.summary ?? '' }];
    case 'session.compaction_complete':
      return [{ role: 'summary', text: data.summaryContent ?? '' }];
    case 'system.notification':
    case 'session.error':
    case 'subagent.failed':
    case 'abort':
      return [{ role: 'client', text: data.content ?? data.message ?? data.reason ?? asText(data.error) }];
    default:
      return [];
  }
}

function passageOfCall(raw: unknown): Passage {
  const { toolName = '', name = toolName, arguments: input } = readToolCall(raw);
  return callPassage(name, typeof input === 'string' ? { input } : input);
}
