import { isObject, type Located, parseChunk, recordsFromEnd } from '../../io/json-lines.ts';
import { Sieve } from '../../io/sieve.ts';
import type { SessionFile } from '../../model/session.ts';
import type { Usage } from '../../model/usage.ts';
import { anything, count, reader, text } from '../fields.ts';
import { timeOf } from './records.ts';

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

const readResponse = reader({ id: text, model: text, usage: anything });
const readCacheSplit = reader({ cache_creation: anything, ephemeral_1h_input_tokens: count });

export async function usageIn(path: string, visit: (usage: Usage) => void): Promise<void> {
  const take = ({ value }: Located): void => {
    const { id, model, usage } = readResponse(value?.type === 'assistant' && value.message);
    if (!id || !model || model === '<synthetic>' || !usage) return;
    const {
      input_tokens: input = 0,
      output_tokens: output = 0,
      cache_read_input_tokens: cacheRead = 0,
      cache_creation_input_tokens: written = 0,
    } = readUsage(usage);
    const cacheWrite1h = Math.min(
      written,
      readCacheSplit(readCacheSplit(usage).cache_creation).ephemeral_1h_input_tokens ?? 0,
    );
    visit({
      id,
      model,
      time: timeOf(value) ?? 0,
      input,
      output,
      cacheRead,
      cacheWrite: written - cacheWrite1h,
      cacheWrite1h,
    });
  };
  const sieve = new Sieve({ bytes: Buffer.from('output_tokens'), probes: [1, 6, 9], codePoints: [], lead: 0xff });
  for await (const chunk of sieve.lines(path)) await parseChunk(chunk, take);
}
