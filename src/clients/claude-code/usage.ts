import { isObject, recordsFromEnd } from '../../io/json-lines.ts';
import type { SessionFile } from '../../model/session.ts';
import { count, reader } from '../fields.ts';

const MAX_TAIL_BYTES = 4 * 1024 * 1024;

const readUsage = reader({
  input_tokens: count,
  cache_creation_input_tokens: count,
  cache_read_input_tokens: count,
  output_tokens: count,
});

export async function contextTokens({ path }: SessionFile): Promise<number | undefined> {
  for await (const { type, subtype, isSidechain, message } of recordsFromEnd(path, MAX_TAIL_BYTES)) {
    if (subtype === 'compact_boundary') return undefined;
    if (type !== 'assistant' || isSidechain || !isObject(message)) continue;
    const tokens = Object.values(readUsage(message.usage)).reduce((sum = 0, part = 0) => sum + part, 0);
    // A record that the client made itself counts none.
    if (tokens) return tokens;
  }
  return undefined;
}
