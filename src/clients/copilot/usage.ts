import type { JsonObject } from '../../core/io/json-lines.ts';
import type { Usage } from '../../core/model/usage.ts';
import { anything, count, reader, text } from '../fields.ts';
import { readLine, timeOf } from './records.ts';

const readHolder = reader({ usage: anything, compactionTokensUsed: anything });
const readUsage = reader({
  model: text,
  inputTokens: count,
  outputTokens: count,
  cacheReadTokens: count,
  cacheWriteTokens: count,
});

/** The client's count of input includes what was cached. */
export function usageOf(record: JsonObject): Usage | undefined {
  const { type, id, data } = readLine(record);
  const { usage, compactionTokensUsed } = readHolder(data);
  const counts = type === 'session.usage_record' ? usage : compactionTokensUsed;
  if (!id || !counts) return undefined;
  const { model = '', inputTokens = 0, outputTokens: output = 0, ...cached } = readUsage(counts);
  const { cacheReadTokens: cacheRead = 0, cacheWriteTokens: cacheWrite = 0 } = cached;
  const input = Math.max(0, inputTokens - cacheRead - cacheWrite);
  return { id, model, time: timeOf(record) ?? 0, input, output, cacheRead, cacheWrite, cacheWrite1h: 0 };
}
