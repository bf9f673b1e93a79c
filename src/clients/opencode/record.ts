// What a stored message means, in the same terms for every version. Events and passages are both made from this.
import type { JobEnd, Outcome } from '../../core/model/event.ts';
import type { Usage } from '../../core/model/usage.ts';
import { anything, count, reader } from '../fields.ts';

export interface Tool {
  type: 'tool';
  id: string | undefined;
  name: string;
  input: unknown;
  metadata: unknown;
  /** Undefined while it has no result. */
  outcome: Outcome | undefined;
  output: string;
  ended: number | undefined;
  /** What the user said in refusing it. */
  feedback?: string | undefined;
  byUser?: boolean;
}

export type Piece =
  | Tool
  | { type: 'typed'; text: string; source: 'prompt' | 'mid_turn' | 'undelivered' }
  | { type: 'scheduled'; text: string }
  /** The client's own text. It `wakes` the model if that is expected to answer. */
  | { type: 'notice'; text: string; wakes: boolean; job?: Pick<JobEnd, 'id' | 'status' | 'delivered' | 'text'> }
  | { type: 'reply'; text: string; final: boolean | undefined }
  | { type: 'summary'; text: string }
  | { type: 'thinking' }
  /** Absolute paths of the files that differ after a step. */
  | { type: 'snapshot'; paths: string[] }
  | { type: 'idle' }
  | { type: 'bookkeeping' };

/** Why a step did not end well. `retries` is set if the client was waiting to try again. */
export type Trouble =
  { type: 'interrupt'; text: string } | { type: 'error'; name: string; text: string; retries?: number };

export interface MessageRecord {
  id: string;
  time: number | undefined;
  /** Where the session stood. */
  directory: string;
  /** One for each stored part, since refs count them. */
  pieces: Piece[];
  trouble?: Trouble | undefined;
  usage?: Usage | undefined;
  isDamaged: boolean;
}

/** A piece has two offsets, for a call and its result. A message's last is for its trouble. */
const MESSAGE_SPAN = 36 ** 2;
export const TROUBLE_PLACE = MESSAGE_SPAN - 2;

export function offsetOf(message: number, place: number): number {
  return message * MESSAGE_SPAN + Math.min(place, TROUBLE_PLACE);
}

export function placeOf(records: MessageRecord[], at: number): { record: MessageRecord | undefined; place: number } {
  return { record: records[Math.floor(at / MESSAGE_SPAN)], place: at % MESSAGE_SPAN };
}

export function timeAt({ pieces, time }: MessageRecord, place: number): number | undefined {
  const piece = pieces[place >> 1];
  return (piece?.type === 'tool' ? piece.ended : undefined) ?? time;
}

/** `opencode run` keeps the quotes that it puts around a request with spaces (1.1.65 to 2.2.5). */
export function withoutQuotes(request: string): string {
  return request
    .trim()
    .replace(/^"(.*)"$/s, (whole, inner: string) =>
      inner.includes(' ') && !/(?<!\\)"/.test(inner) ? inner.replaceAll('\\"', '"') : whole,
    );
}

const readTokens = reader({ input: count, output: count, reasoning: count, cache: anything });
const readCache = reader({ read: count, write: count });

/** A fork gives its copies new ids, so a response is known by its time and counts. */
export function usageOf(model: string | undefined, tokens: unknown, time = 0): Usage | undefined {
  const { input = 0, output = 0, reasoning = 0, cache } = readTokens(tokens);
  const { read: cacheRead = 0, write: cacheWrite = 0 } = readCache(cache);
  if (!model || input + output <= 0) return undefined;
  const id = `${time}:${input}:${output}`;
  return { id, model, time, input, output: output + reasoning, cacheRead, cacheWrite, cacheWrite1h: 0 };
}
