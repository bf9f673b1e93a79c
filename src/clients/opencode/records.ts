// The fields that we read from OpenCode's messages and parts, and the offsets that stand for them.

import type { FileNote, Passage } from '../../model/session.ts';
import type { Usage } from '../../model/usage.ts';
import { anything, count, flag, reader, text } from '../fields.ts';
import { callPassage } from '../tools.ts';
import type { Info, Message } from './store.ts';

// On a user's message `summary` is an object, and so counts as absent.
export const readMessage = reader({ role: text, time: anything, finish: text, error: anything, summary: flag });
export const readPart = reader({
  type: text,
  text,
  synthetic: flag,
  ignored: flag,
  tool: text,
  callID: text,
  state: anything,
  files: anything,
});
export const readState = reader({
  status: text,
  input: anything,
  output: text,
  error: text,
  metadata: anything,
  time: anything,
});
export const readMetadata = reader({
  exit: count,
  sessionId: text,
  exists: flag,
  answers: anything,
  filediff: anything,
});
const readTimes = reader({ created: count, end: count });
const readError = reader({ name: text, data: anything });
const readErrorData = reader({ message: text, statusCode: count });
const readDiff = reader({ before: text, after: text });

/** A part has two offsets, for a call and its result. A message's last is for its error. */
const MESSAGE_SPAN = 36 ** 2;
export const ERROR_PLACE = MESSAGE_SPAN - 2;

export function offsetOf(message: number, place: number): number {
  return message * MESSAGE_SPAN + Math.min(place, ERROR_PLACE);
}

export function partAt(
  messages: Message[],
  at: number,
): { message: Message | undefined; part: unknown; place: number } {
  const message = messages[Math.floor(at / MESSAGE_SPAN)];
  return { message, part: message?.parts[(at % MESSAGE_SPAN) >> 1], place: at % MESSAGE_SPAN };
}

/** Undone messages stay in the store until the next request. */
export function withoutUndone(messages: Message[], { undoneFrom }: Info): Message[] {
  const end = messages.findIndex(({ id }) => id === undoneFrom);
  return end < 0 ? messages : messages.slice(0, end);
}

/** The response headers beside the message are not for printing. */
export function errorOf(message: Message): { name: string; text: string } | undefined {
  const { name, data } = readError(readMessage(message.info).error);
  const { message: text = name, statusCode } = readErrorData(data);
  return name ? { name, text: [statusCode, text].filter(Boolean).join(' ') } : undefined;
}

export function timeAt(message: Message, part: unknown): number | undefined {
  return readTimes(readState(readPart(part).state).time).end ?? readTimes(readMessage(message.info).time).created;
}

export function passagesAt(message: Message, place: number): Passage[] {
  const { role, summary } = readMessage(message.info);
  const error = place === ERROR_PLACE && errorOf(message);
  if (error) return [{ role: 'client', text: error.text }];
  const { type, text = '', synthetic, ignored, tool = '', state } = readPart(message.parts[place >> 1]);
  const { input, output, error: failure } = readState(state);
  if (type === 'tool')
    return [place % 2 === 0 ? callPassage(tool, input) : { role: 'result', text: output ?? failure ?? '' }];
  if (type !== 'text' || place % 2 === 1) return [];
  if (synthetic || ignored) return [{ role: 'client', text }];
  // `opencode run` keeps the quotes that it puts around a request with spaces.
  if (role === 'user')
    return [
      {
        role,
        text: text
          .trim()
          .replace(/^"(.*)"$/s, (whole, inner: string) =>
            inner.includes(' ') && !/(?<!\\)"/.test(inner) ? inner.replaceAll('\\"', '"') : whole,
          ),
      },
    ];
  return [{ role: summary ? 'summary' : 'assistant', text: text.trim() }];
}

/** A read does not show whether the file ends with a line break. Nearly all do. */
export function fileNoteOf(part: unknown, time: number | undefined): FileNote {
  const { tool, state } = readPart(part);
  const { output = '', metadata } = readState(state);
  if (tool !== 'read') return { time, ...readDiff(readMetadata(metadata).filediff) };
  const numbered = [...output.matchAll(/^(\d+)[:|] ?(.*)$/gm)];
  const lines = numbered.map(([, , line]) => line).join('\n');
  const isWhole = Number(numbered[0]?.[1]) === 1 && output.includes('(End of file');
  return {
    time,
    lines,
    after: isWhole ? lines.replace(/\n?$/, '\n') : undefined,
    doubt: /\(line truncated|^.{2000,}$/m.test(lines) ? 'clipped' : undefined,
  };
}

const readSpending = reader({ modelID: text, tokens: anything });
const readTokens = reader({
  input: count,
  output: count,
  reasoning: count,
  cache: anything,
  read: count,
  write: count,
});

/** A fork gives its copies new ids, so a response is known by its time and counts. */
export function usageOf(message: Message): Usage | undefined {
  const { modelID: model, tokens } = readSpending(message.info);
  const { input = 0, output = 0, reasoning = 0, cache } = readTokens(tokens);
  const { read: cacheRead = 0, write: cacheWrite = 0 } = readTokens(cache);
  const time = timeAt(message, undefined) ?? 0;
  return model && input + output > 0
    ? {
        id: `${time}:${input}:${output}`,
        model,
        time,
        input,
        output: output + reasoning,
        cacheRead,
        cacheWrite,
        cacheWrite1h: 0,
      }
    : undefined;
}
