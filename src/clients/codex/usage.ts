import type { Located } from '../../core/io/json-lines.ts';
import type { Tokens, Usage } from '../../core/model/usage.ts';
import { anything, count, reader, text } from '../fields.ts';
import { readLine, timeOf } from './records.ts';

const readFields = reader({ type: text, model: text, info: anything, response_id: text, usage: anything });
const readInfo = reader({ last_token_usage: anything, total_token_usage: anything });
const readTokens = reader({
  input_tokens: count,
  cached_input_tokens: count,
  cache_write_input_tokens: count,
  output_tokens: count,
  total_tokens: count,
});

/** A response's usage, where it is recorded, and what tells it from the others of its history, even in a copy. */
export interface Count {
  usage: Usage;
  at: number;
  key: string;
}

/**
 * Makes a reader of one history's lines. A `token_count` comes once the response's tools have run, and is repeated until
 * the running total moves. Newer versions first write a `token_usage_record`, which a compaction and a killed turn have too.
 */
export function usageReader(visit: (count: Count) => void): (record: Located) => void {
  let model = '';
  let counted: number | undefined;
  let recorded: string | undefined;
  return ({ value, at }) => {
    const { type, payload } = readLine(value);
    const fields = readFields(payload);
    const time = timeOf(value) ?? 0;
    if (type === 'turn_context') model = fields.model ?? model;
    if (type === 'token_usage_record' && fields.usage && fields.response_id) {
      const { response_id: id } = fields;
      const tokens = tokensIn(fields.usage);
      recorded = Object.values(tokens).join();
      visit({ usage: { id, model: fields.model ?? model, time, ...tokens }, at, key: id });
    }
    const { last_token_usage: last, total_token_usage: total } = readInfo(fields.type === 'token_count' && fields.info);
    const { total_tokens } = readTokens(total);
    if (!last || total_tokens === counted) return;
    counted = total_tokens;
    const tokens = tokensIn(last);
    const counts = Object.values(tokens);
    if (counts.join() === recorded || !counts.some(Boolean)) return;
    visit({ usage: { id: `${time}:${total_tokens}`, model, time, ...tokens }, at, key: `${total_tokens}:${counts}` });
  };
}

function tokensIn(usage: unknown): Tokens {
  const {
    input_tokens: allInput = 0,
    cached_input_tokens: cacheRead = 0,
    cache_write_input_tokens: cacheWrite = 0,
    output_tokens: output = 0,
  } = readTokens(usage);
  return { input: Math.max(0, allInput - cacheRead - cacheWrite), output, cacheRead, cacheWrite, cacheWrite1h: 0 };
}
