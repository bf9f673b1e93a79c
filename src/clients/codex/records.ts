// The fields that we read from Codex's lines, in both dialects.
import { parseJson } from '../../io/files.ts';
import { isObject } from '../../io/json-lines.ts';
import { anything, count, listOf, reader, text } from '../fields.ts';

export const readLine = reader({ timestamp: text, ordinal: count, type: text, payload: anything });
export const readMeta = reader({
  cwd: text,
  source: anything,
  git: anything,
  history_base: anything,
  subagent_history_start_ordinal: count,
  agent_role: text,
});
export const readGit = reader({ branch: text });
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
});
export const readFileChange = reader({ type: text, content: text, unified_diff: text, move_path: text });

export type Payload = ReturnType<typeof readPayload>;
export type Item = ReturnType<typeof readItem>;

/** A string, or the texts of a list of blocks. */
export function textOf(content: unknown): string {
  if (typeof content === 'string') return content;
  return listOf(content)
    .flatMap((block) => (isObject(block) && typeof block.text === 'string' ? block.text : []))
    .join('\n');
}

/** What the user or the model said, if this event is that. The same words as a `response_item` come with text that nobody typed. */
export function speechIn(
  payload: Payload,
): { role: 'user' | 'assistant'; text: string; phase: string | undefined } | undefined {
  const item = readItem(payload.item);
  const type = payload.type === 'item_completed' ? item.type : payload.type;
  const role =
    type === 'user_message' || type === 'UserMessage'
      ? 'user'
      : type === 'agent_message' || type === 'AgentMessage'
        ? 'assistant'
        : undefined;
  return role && { role, text: (payload.message ?? textOf(item.content)).trim(), phase: payload.phase ?? item.phase };
}

/** Without its fixed first line. With OpenAI's own provider it is encrypted, and this is empty. */
export function summaryIn({ message = '' }: Payload): string {
  return message.replace(/^Another language model started.*\n/, '').trim();
}

export function inputOf({ input, arguments: json }: Payload): unknown {
  return input ?? parseJson(json ?? '');
}
