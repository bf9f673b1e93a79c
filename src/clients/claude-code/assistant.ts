import type { ApiFailure, Event, Reply } from '../../core/model/event.ts';
import { causeOf } from '../api-errors.ts';
import { anything, count, reader, text } from '../fields.ts';
import { actionOf } from './actions.ts';
import { blocksOf, isAtLeast, readAssistant, readMessage, textOf } from './records.ts';
import type { PendingCall } from './results.ts';

const FILLER = /^(?:No response requested\.|\(no content\))?$/;
const readRetryError = reader({ status: count, error: anything, message: text, formatted: text });

/** What an assistant record holds, in order: events, and calls with their input. */
export function assistantParts(record: unknown, at: number, isAgent: boolean): (Event | PendingCall)[] {
  const { message, isApiErrorMessage, isAbortedMidStream, error, version, ...place } = readAssistant(record);
  const { id: response, stop_reason, content } = readMessage(message);
  if (isApiErrorMessage) {
    const text = textOf(content);
    return [{ kind: 'apiError', at, cause: causeOf(`${error} ${text}`), text: withResetTime(text) }];
  }
  const parts: (Event | PendingCall)[] = [];
  for (const { type, text = '', id, name, input } of blocksOf(content)) {
    if (type === 'tool_use' && id && name) {
      parts.push({ call: { kind: 'call', at, id, name, action: actionOf(name, input, place), response }, input });
    } else if (type === 'thinking' || type === 'redacted_thinking') {
      parts.push({ kind: 'thinking', at, response });
    } else if (type === 'text' && !FILLER.test(text.trim())) {
      const final = !isAbortedMidStream && finality(stop_reason, isAgent ? undefined : version);
      parts.push({ kind: 'reply', at, response, body: () => ({ text: text.trim(), final }) } satisfies Reply);
    }
  }
  return parts;
}

// Only from 2.1.200, and only in the main thread, does every finished response carry its stop reason.
function finality(stopReason: string | undefined, version: string | undefined): boolean | undefined {
  if (stopReason) return stopReason === 'end_turn' || stopReason === 'stop_sequence' || stopReason === 'refusal';
  return isAtLeast(version, '2.1.200') ? false : undefined;
}

export function retryOf(error: unknown, at: number): ApiFailure {
  const { status, formatted } = readRetryError(error);
  // The server's message lies one or two `error` fields deep. The headers beside it are not for printing.
  let message = formatted;
  for (let inner = error, depth = 0; !message && depth < 3; depth++)
    ({ message, error: inner } = readRetryError(inner));
  const text = [status, message].filter(Boolean).join(' ');
  return { kind: 'retry', at, cause: causeOf(text), text };
}

// 1.0 gives the reset time as epoch seconds after a bar.
function withResetTime(text: string): string {
  return text.replace(/\|(\d{10})$/, (_, seconds) => `, resets ${new Date(Number(seconds) * 1000).toISOString()}`);
}
