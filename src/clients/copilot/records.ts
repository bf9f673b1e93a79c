// The shapes of Copilot CLI's records, who speaks in them, and the numbers that refs give them.
import { type JsonObject, recordAtOffset } from '../../core/io/json-lines.ts';
import { anything, count, flag, listOf, reader, text } from '../fields.ts';

/** Three characters of a ref. */
const CHECK_VALUES = 36 ** 3;

export const readLine = reader({ type: text, id: text, timestamp: text, agentId: text, data: anything });
export const readData = reader({
  content: text,
  source: text,
  delivery: text,
  attachments: anything,
  isAutopilotContinuation: flag,
  parentToolCallId: text,
  toolRequests: anything,
  reasoningText: text,
  apiCallId: text,
  phase: text,
  chunkIndex: count,
  chunkCount: count,
  toolCallId: text,
  success: flag,
  summary: text,
  summaryContent: text,
  errorType: text,
  message: text,
  error: anything,
  reason: text,
  cancelled: flag,
  kind: anything,
  context: anything,
  sessionId: text,
});
export type Data = ReturnType<typeof readData>;
export const readPlace = reader({ cwd: text, branch: text, repository: text, repositoryHost: text });
const readAttachment = reader({ displayName: text, path: text, url: text, type: text });

export function timeOf(record: JsonObject | undefined): number | undefined {
  return Date.parse(readLine(record).timestamp ?? '') || undefined;
}

/**
 * A rewind deletes lines, and later ones then take their offsets. So a record's number is its offset followed by check
 * digits from its id: numbers still grow through the file, and that of a deleted record finds nothing.
 */
export function numberOf(record: JsonObject | undefined, offset: number): number {
  let check = 0;
  for (const character of readLine(record).id ?? '') check = (check * 31 + character.charCodeAt(0)) % CHECK_VALUES;
  return offset * CHECK_VALUES + check;
}

export async function recordAt(path: string, at: number): Promise<JsonObject | undefined> {
  const offset = Math.floor(at / CHECK_VALUES);
  const record = await recordAtOffset(path, offset);
  return numberOf(record, offset) === at ? record : undefined;
}

/** What the user typed, if the record is that. Skills, reminders, timers and agents write the same type of record. */
export function typedIn(record: JsonObject): string | undefined {
  const { type, agentId, data } = readLine(record);
  if (type !== 'user.message' || agentId) return undefined;
  const { content = '', source, isAutopilotContinuation, parentToolCallId, attachments } = readData(data);
  if ((source && source !== 'user') || isAutopilotContinuation || parentToolCallId) return undefined;
  const attached = listOf(attachments).map(readAttachment);
  const names = attached.map((item) => `[${item.displayName ?? item.path ?? item.url ?? item.type}]`);
  return content.trim() || names.join(' ') || undefined;
}
