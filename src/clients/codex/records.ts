// The fields that we read from Codex's lines, in both dialects.
import { parseJson } from '../../core/io/files.ts';
import { isObject } from '../../core/io/json-lines.ts';
import { anything, count, flag, listOf, reader, text } from '../fields.ts';

export const readLine = reader({ timestamp: text, ordinal: count, type: text, payload: anything });
export const readMeta = reader({
  cwd: text,
  source: anything,
  originator: text,
  thread_source: text,
  git: anything,
  history_base: anything,
  subagent_history_start_ordinal: count,
  id: text,
  forked_from_id: text,
});
export const readGit = reader({ branch: text, repository_url: text });
export const readHistoryBase = reader({ thread_id: text, end_ordinal_exclusive: count, end_byte_offset: count });
export const readPayload = reader({
  type: text,
  item: anything,
  message: text,
  phase: text,
  content: anything,
  name: text,
  call_id: text,
  input: text,
  arguments: text,
  output: anything,
  author: text,
  role: text,
  namespace: text,
  action: anything,
  turn_id: text,
});
export const readItem = reader({
  type: text,
  id: text,
  content: anything,
  phase: text,
  command: anything,
  aggregated_output: text,
  exit_code: count,
  process_id: text,
  status: text,
  changes: anything,
  kind: text,
  agent_thread_id: text,
  agent_path: text,
  call_id: text,
  event_id: text,
  cwd: text,
  source: text,
  tool: text,
  text,
});
const readMcpResult = reader({ Ok: anything, Err: anything, isError: flag });
export const readFileChange = reader({ type: text, content: text, unified_diff: text, move_path: text });

export type Payload = ReturnType<typeof readPayload>;
type ItemFields = ReturnType<typeof readItem>;
export type Item = { [Key in keyof ItemFields]?: ItemFields[Key] | undefined };

/** A string, or the texts of a list of blocks. */
export function textOf(content: unknown): string {
  return textsOf(content).join('\n');
}

export function textsOf(content: unknown): string[] {
  if (typeof content === 'string') return [content];
  return listOf(content).flatMap((block) => (isObject(block) && typeof block.text === 'string' ? block.text : []));
}

/** The legacy dialect's events, by the type of the item that the paginated one writes for the same fact. */
const ITEM_TYPES = new Map([
  ['user_message', 'UserMessage'],
  ['agent_message', 'AgentMessage'],
  ['exec_command_end', 'CommandExecution'],
  ['mcp_tool_call_end', 'McpToolCall'],
  ['patch_apply_end', 'FileChange'],
  ['sub_agent_activity', 'SubAgentActivity'],
  ['entered_review_mode', 'EnteredReviewMode'],
  ['exited_review_mode', 'ExitedReviewMode'],
]);

/** An event of either dialect as an item. It has no type if the event is of another kind. */
export function itemIn(event: unknown): Item {
  if (!isObject(event)) return {};
  if (event.type === 'item_completed') return readItem(event.item);
  const type = ITEM_TYPES.get(String(event.type));
  if (!type) return {};
  const item = readItem(event);
  const status = item.status ?? (event.success === false || isMcpError(event.result) ? 'failed' : undefined);
  const { tool } = readItem(event.invocation);
  return { ...item, type, tool, id: item.call_id ?? item.event_id, content: event.message, status };
}

/** The call could not be made, or the server answered with an error. */
function isMcpError(result: unknown): boolean {
  const { Ok, Err } = readMcpResult(result);
  return Err !== undefined || readMcpResult(Ok).isError === true;
}

/** OpenAI's own provider encrypts what agents tell each other, as Fernet tokens. */
export function withoutCiphertext(text: string, mark = '[encrypted]'): string {
  return text.replace(/\bgAAAAA[\w=-]{6,}/g, mark);
}

/** Codex Desktop gives these ids to the turns that it copies from another client's session. */
export function isImportedTurn(turnId: string | undefined): boolean {
  return turnId?.startsWith('external-import-turn-') ?? false;
}

export function timeOf(record: unknown): number | undefined {
  return Date.parse(readLine(record).timestamp ?? '') || undefined;
}

/** Without its fixed first line. With OpenAI's own provider it is encrypted, and this is empty. */
export function summaryIn({ message = '' }: Payload): string {
  return message.replace(/^Another language model started.*\n/, '').trim();
}

export function inputOf({ input, action, arguments: json }: Payload): unknown {
  return input ?? action ?? parseJson(json ?? '');
}
