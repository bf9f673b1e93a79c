// The shapes of Gemini CLI's records.
import { readSideFile } from '../../core/io/files.ts';
import { isObject, type JsonObject, type Located, readRecords } from '../../core/io/json-lines.ts';
import type { Usage } from '../../core/model/usage.ts';
import { anything, count, flag, listOf, reader, text } from '../fields.ts';

export const readHeader = reader({ projectHash: text, startTime: text, summary: text, directories: anything });
export const readMessage = reader({
  id: text,
  type: text,
  timestamp: text,
  content: anything,
  displayContent: anything,
  toolCalls: anything,
  thoughts: anything,
  tokens: anything,
  model: text,
});
const readCall = reader({
  id: text,
  name: text,
  args: anything,
  status: text,
  timestamp: text,
  result: anything,
  resultDisplay: anything,
  agentId: text,
});
const readPart = reader({ text, thought: flag, functionResponse: anything });
const readResponse = reader({ id: text, response: anything });
const readTokens = reader({ input: count, output: count, cached: count, thoughts: count, tool: count });

export type Message = ReturnType<typeof readMessage>;
export type ToolCall = ReturnType<typeof readCall>;

/** Whether the file is one JSON document, as older versions wrote, and not a log of lines. */
export function isDocument(path: string): boolean {
  return path.endsWith('.json');
}

/** Visits the header and then each record, until `visit` returns true. */
export async function eachStored(path: string, visit: (record: Located) => unknown): Promise<void> {
  if (!isDocument(path)) return readRecords(path, {}, visit);
  const document = readSideFile(path);
  if (visit({ at: 0, value: isObject(document) ? document : undefined }) === true || !isObject(document)) return;
  const started = timeOf(readHeader(document).startTime) ?? 0;
  let at = 0;
  for (const value of listOf(document.messages).filter(isObject)) {
    // A document is rewritten whole, and a rewind shortens it. Only its time stays a message's own.
    at = Math.max(at + 1, (timeOf(readMessage(value).timestamp) ?? 0) - started);
    if (visit({ at, value }) === true) return;
  }
}

export function timeOf(timestamp: string | undefined): number | undefined {
  return Date.parse(timestamp ?? '') || undefined;
}

/** Content is a string, a part or a list of either. */
export function textsIn(content: unknown): string[] {
  return [content].flat().flatMap((item) => {
    const part = typeof item === 'string' ? { text: item } : readPart(item);
    return part.text && !part.thought ? [part.text] : [];
  });
}

export function holdsResults(content: unknown): boolean {
  return listOf(content).some((part) => readPart(part).functionResponse);
}

export function callsIn({ toolCalls }: Message): ToolCall[] {
  return listOf(toolCalls).map(readCall);
}

/** A call's `result` may hold the responses of all the calls that ran beside it. */
export function responseOf({ id, result }: ToolCall): JsonObject {
  const responses = [result].flat().map((part) => readResponse(readPart(part).functionResponse));
  const { response } = responses.find((own) => own.id === id) ?? responses[0] ?? {};
  return isObject(response) ? response : {};
}

/** The count of input includes what was cached. */
export function usageOf(record: JsonObject): Usage | undefined {
  const { id, model, tokens, timestamp } = readMessage(record);
  const { input = 0, output = 0, cached = 0, thoughts = 0, tool = 0 } = readTokens(tokens);
  if (!id || !model || input + output <= 0) return undefined;
  const counts = { input: Math.max(0, input - cached) + tool, output: output + thoughts, cacheRead: cached };
  return { id, model, time: timeOf(timestamp) ?? 0, ...counts, cacheWrite: 0, cacheWrite1h: 0 };
}
