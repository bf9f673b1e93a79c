// The messages of OpenCode 1: a role, with the content in parts.
import type { Outcome } from '../../core/model/event.ts';
import { anything, count, flag, listOf, reader, text } from '../fields.ts';
import { type MessageRecord, type Piece, type Tool, type Trouble, usageOf, withoutQuotes } from './record.ts';
import type { Info, Message } from './store.ts';

// On a user's message `summary` is an object, and so counts as absent.
const readMessage = reader({
  role: text,
  time: anything,
  finish: text,
  error: anything,
  summary: flag,
  modelID: text,
  tokens: anything,
});
const readPart = reader({
  type: text,
  text,
  synthetic: flag,
  ignored: flag,
  tool: text,
  callID: text,
  state: anything,
  files: anything,
  command: text,
  prompt: text,
});
const readState = reader({
  status: text,
  input: anything,
  output: text,
  error: text,
  metadata: anything,
  time: anything,
});
const readExit = reader({ exit: count });
const readTimes = reader({ created: count, end: count });
const readError = reader({ name: text, data: anything });
const readErrorData = reader({ message: text, statusCode: count });

export function version1Records(messages: Message[], { directory }: Info): MessageRecord[] {
  return messages.map(({ id, info, parts }) => {
    const message = readMessage(info);
    const time = readTimes(message.time).created;
    const pieces = parts.map((part) => pieceOf(part, message));
    for (const later of pieces.filter((piece) => piece.type === 'typed').slice(1)) later.source = 'mid_turn';
    return {
      id,
      time,
      directory,
      pieces,
      trouble: message.role === 'assistant' && !message.summary ? troubleOf(message.error) : undefined,
      usage: usageOf(message.modelID, message.tokens, time),
      isDamaged: info === undefined || parts.includes(undefined),
    };
  });
}

function pieceOf(part: unknown, { role, finish, summary }: ReturnType<typeof readMessage>): Piece {
  const { type, text = '', synthetic, ignored, files, command, prompt = '' } = readPart(part);
  if (type === 'tool') return toolOf(part);
  // A command such as `/review` leaves only this. Its prompt is the client's template, and shows in the call that follows.
  if (type === 'subtask') return { type: 'typed', text: command ? `/${command}` : prompt, source: 'prompt' };
  if (type === 'patch') return { type: 'snapshot', paths: listOf(files).map(String) };
  if (type === 'reasoning' && !summary) return { type: 'thinking' };
  if (type !== 'text' || !text.trim()) return { type: 'bookkeeping' };
  if (synthetic || ignored) return { type: 'notice', text, wakes: false };
  if (role === 'user') return { type: 'typed', text: withoutQuotes(text), source: 'prompt' };
  return summary
    ? { type: 'summary', text: text.trim() }
    : { type: 'reply', text: text.trim(), final: finish === 'stop' };
}

function toolOf(part: unknown): Tool {
  const { tool: name = '', callID: id, state } = readPart(part);
  const { status, input, output = '', error = '', metadata, time } = readState(state);
  return {
    type: 'tool',
    id,
    name,
    input,
    metadata,
    output: error || output,
    ended: readTimes(time).end,
    outcome: status === 'completed' ? completedOutcome(output, metadata) : undefined,
    ...(status === 'error' && errorOutcome(error)),
  };
}

/** A command that failed, or was stopped, is still `completed`. */
export function completedOutcome(output: string, metadata: unknown): Outcome {
  const { exit } = readExit(metadata);
  if (exit === undefined && output.includes('User aborted the command')) return 'stopped';
  return exit ? 'failed' : 'ok';
}

/** Only the error's wording tells a refusal from a failure. */
export function errorOutcome(error: string): Pick<Tool, 'outcome' | 'feedback'> {
  if (/^(?:Error: )?Tool execution (?:aborted|was interrupted)/.test(error)) return { outcome: 'stopped' };
  if (!/^(?:Error: )?The user (?:rejected|dismissed|has specified a rule)/.test(error)) return { outcome: 'failed' };
  return { outcome: 'refused', feedback: /following feedback: ([\s\S]+)/.exec(error)?.[1] };
}

/** The response headers beside the message are not for printing. */
function troubleOf(error: unknown): Trouble | undefined {
  const { name, data } = readError(error);
  if (!name) return undefined;
  const { message = name, statusCode } = readErrorData(data);
  const text = [statusCode, message].filter(Boolean).join(' ');
  return name === 'MessageAbortedError' ? { type: 'interrupt', text } : { type: 'error', name, text };
}
