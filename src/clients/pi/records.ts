// The shapes of pi's entries, and what one entry says by itself.
import type { JsonObject } from '../../core/io/json-lines.ts';
import type { Passage, RecordView } from '../../core/model/session.ts';
import type { Usage } from '../../core/model/usage.ts';
import { anything, count, flag, listOf, reader, text } from '../fields.ts';
import { callPassage } from '../tools.ts';

export const readHeader = reader({
  id: text,
  version: count,
  cwd: text,
  parentSession: text,
  branchedFrom: text,
  modelId: text,
});
export const readEntry = reader({
  type: text,
  id: text,
  timestamp: text,
  message: anything,
  summary: text,
  name: text,
  content: anything,
});
export const readMessage = reader({
  role: text,
  content: anything,
  timestamp: count,
  stopReason: text,
  errorMessage: text,
  toolCallId: text,
  toolName: text,
  isError: flag,
  details: anything,
  nestedCalls: anything,
  command: text,
  output: text,
  exitCode: count,
  cancelled: flag,
  excludeFromContext: flag,
});
export type Message = ReturnType<typeof readMessage>;

const readBlock = reader({ type: text, text, id: text, name: text, arguments: anything });
const readSpender = reader({ usage: anything, model: text, responseId: text, timestamp: count });
const readTokens = reader({ input: count, output: count, cacheRead: count, cacheWrite: count, cacheWrite1h: count });

const SKILL = /^<skill name="([^"\n]+)" location="[^"\n]+">\n[\s\S]*?\n<\/skill>(?:\n\n|$)/;
const ATTACHED_FILE = /^<file name="((?:[/\\]|[A-Za-z]:)[^"\n]*)">/gm;

export function blocksOf(content: unknown): ReturnType<typeof readBlock>[] {
  return typeof content === 'string' ? [{ type: 'text', text: content }] : listOf(content).map(readBlock);
}

export function textOf(content: unknown): string {
  return blocksOf(content)
    .flatMap((block) => (block.type === 'text' && block.text) || [])
    .join('\n');
}

export function timeOf(record: JsonObject | undefined): number | undefined {
  return Date.parse(readEntry(record).timestamp ?? '') || undefined;
}

/** What the user typed. pi stores `/skill:NAME` and `@FILE` with the whole of that file in their place. */
export function typedText(content: unknown): string {
  const stored = textOf(content).trim();
  const [skill, name] = SKILL.exec(stored) ?? [];
  if (skill) return `/skill:${name} ${stored.slice(skill.length)}`.trim();
  const filesEnd = stored.search(ATTACHED_FILE) === 0 ? stored.lastIndexOf('</file>') : -1;
  if (filesEnd < 0) return stored || (blocksOf(content).some(({ type }) => type === 'image') ? '[Image]' : '');
  const files = [...stored.slice(0, filesEnd).matchAll(ATTACHED_FILE)].map(([, path]) => `@${path}`);
  return [...files, stored.slice(filesEnd + '</file>'.length).trim()].join(' ').trim();
}

export function viewOf(record: JsonObject): RecordView {
  return { time: timeOf(record), passages: passagesOf(record).filter(({ text, label }) => text || label) };
}

function passagesOf(record: JsonObject): Passage[] {
  const { type, message, summary = '', name = '', content } = readEntry(record);
  if (type === 'message') return passagesIn(readMessage(message));
  if (type === 'compaction') return [{ role: 'summary', text: summary }];
  if (type === 'session_info') return [{ role: 'title', text: name }];
  return [{ role: 'client', text: summary || textOf(content) }];
}

function passagesIn(message: Message): Passage[] {
  const { role, content, errorMessage = '', toolCallId, command, output = '' } = message;
  if (role === 'user') return [{ role: 'user', text: typedText(content) }];
  if (role === 'toolResult') return [{ role: 'result', callId: toolCallId, text: textOf(content) }];
  if (role === 'bashExecution')
    return message.excludeFromContext ? [] : [callPassage('bash', { command }), { role: 'result', text: output }];
  if (role !== 'assistant') return [{ role: 'client', text: textOf(content) }];
  const calls = blocksOf(content).filter(({ type }) => type === 'toolCall');
  return [
    { role: 'assistant', text: textOf(content) },
    ...calls.map((call) => callPassage(call.name ?? '', call.arguments)),
    { role: 'client', text: errorMessage },
  ];
}

/** A summary and a tool's own use of a model name no model. */
export function usageOf(record: JsonObject): Usage | undefined {
  const { usage, model = '', responseId = '', timestamp } = readSpender(record.message ?? record);
  const { input = 0, output = 0, cacheRead = 0, cacheWrite = 0, cacheWrite1h = 0 } = readTokens(usage);
  if (input + output + cacheRead + cacheWrite === 0) return undefined;
  const time = timestamp ?? timeOf(record) ?? 0;
  // Some servers give no response id, and others the same one again.
  const id = [time, responseId, input, output, cacheRead].join(':');
  return {
    id,
    model,
    time,
    input,
    output,
    cacheRead,
    cacheWrite: Math.max(0, cacheWrite - cacheWrite1h),
    cacheWrite1h,
  };
}
