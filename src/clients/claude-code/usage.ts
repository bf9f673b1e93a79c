import {
  isObject,
  type JsonObject,
  type Located,
  parseChunk,
  readRecords,
  recordsFromEnd,
} from '../../core/io/json-lines.ts';
import { Sieve } from '../../core/io/sieve.ts';
import type { Source } from '../../core/model/search.ts';
import type { SessionFile } from '../../core/model/session.ts';
import type { Tokens, Usage } from '../../core/model/usage.ts';
import { anything, count, listOf, reader, text } from '../fields.ts';
import { readMessage, timeOf } from './records.ts';

const MAX_TAIL_BYTES = 4 * 1024 * 1024;
const HEAD_STEP_BYTES = 8 * 1024;

const readUsage = reader({
  input_tokens: count,
  cache_creation_input_tokens: count,
  cache_read_input_tokens: count,
  output_tokens: count,
});
/** A response that asked the advisor took several steps. Its own counts add up the main model's, and leave out the advisor's. */
const readStep = reader({ iterations: anything, type: text, model: text });

export async function contextTokens({ path }: SessionFile): Promise<number | undefined> {
  for await (const { type, subtype, isSidechain, message } of recordsFromEnd(path, MAX_TAIL_BYTES)) {
    if (subtype === 'compact_boundary') return undefined;
    if (type !== 'assistant' || isSidechain || !isObject(message)) continue;
    const last = listOf(readStep(message.usage).iterations).findLast((step) => readStep(step).type === 'message');
    const tokens = Object.values(readUsage(last ?? message.usage)).reduce((sum = 0, part = 0) => sum + part, 0);
    // A record that the client made itself counts none.
    if (tokens) return tokens;
  }
  return undefined;
}

const readResponse = reader({ id: text, model: text, usage: anything });
const readCacheSplit = reader({ cache_creation: anything, ephemeral_1h_input_tokens: count });
const readOrigin = reader({ type: text, sessionId: text, session_id: text, forkedFrom: anything, version: text });
const readCall = reader({ sent: anything, came: anything, model: text, requestId: text, usage: anything });

export async function usageIn({ path, session }: Source, visit: (usage: Usage) => void): Promise<void> {
  if (path.endsWith('.record')) return ownCallsIn(path, visit);
  const hasOldIds = await opensWithCopy(path, session.id);
  let madeBy: string | undefined;
  const take = ({ value }: Located): void => {
    const { type, sessionId, session_id, forkedFrom, version } = readOrigin(value);
    // In 2.1.358 a copy keeps `session_id`, though not every response has one.
    madeBy = hasOldIds && isRequest(value) ? sessionId : (session_id ?? madeBy);
    // 2.1.38 repeats a subagent's responses as progress, which outlasts the subagent's file.
    const record = type === 'progress' && isObject(value?.data) ? value.data.message : value;
    const { id, model, usage } = readResponse(isObject(record) && record.type === 'assistant' && record.message);
    if (!id || !model || model === '<synthetic>' || !usage) return;
    const origin = {
      time: timeOf(record) ?? timeOf(value) ?? 0,
      madeBy: readOrigin(forkedFrom).sessionId ?? madeBy,
      mayBeRestamped: version?.startsWith('1.') || undefined,
    };
    visit({ id, model, ...origin, ...tokensIn(usage) });
    for (const [index, step] of listOf(readStep(usage).iterations).entries()) {
      const { type: kind, model: advisor = '' } = readStep(step);
      if (kind === 'advisor_message') visit({ id: `${id}/${index}`, model: advisor, ...origin, ...tokensIn(step) });
    }
  };
  if (hasOldIds) return readRecords(path, {}, take);
  const sieve = new Sieve({ bytes: Buffer.from('output_tokens'), probes: [1, 6, 9], codePoints: [], lead: 0xff });
  for await (const chunk of sieve.lines(path)) await parseChunk(chunk, take);
}

function isRequest(record: JsonObject | undefined): boolean {
  const { content } = readMessage(record?.message);
  const isResult = Array.isArray(content) && content.some((block) => isObject(block) && block.type === 'tool_result');
  return record?.type === 'user' && !isResult;
}

/** From 2.0.77 to 2.1.29, a fork's copies of requests keep their session's id. Responses and results get the fork's. */
async function opensWithCopy(path: string, id: string): Promise<boolean> {
  let isCopy = false;
  const take = ({ value }: Located): boolean => {
    const { type, sessionId = id } = readOrigin(value);
    isCopy = type === 'user' && sessionId !== id;
    return type === 'user';
  };
  await readRecords(path, {}, take, HEAD_STEP_BYTES);
  return isCopy;
}

/** 2.1.358 logs its own calls, such as a compaction's, apart. The record of an answer descends from that of its request. */
function ownCallsIn(path: string, visit: (usage: Usage) => void): Promise<void> {
  const models = new Map<unknown, string | undefined>();
  return readRecords(path, {}, ({ value = {} }) => {
    const { sent, came } = readCall(value.attachment);
    const model = readCall(sent).model ?? models.get(value.parentUuid);
    models.set(value.uuid, model);
    const { requestId: id, usage } = readCall(came);
    if (id && usage) visit({ id, model: model ?? '', time: timeOf(value) ?? 0, ...tokensIn(usage) });
  });
}

function tokensIn(usage: unknown): Tokens {
  const {
    input_tokens: input = 0,
    output_tokens: output = 0,
    cache_read_input_tokens: cacheRead = 0,
    cache_creation_input_tokens: written = 0,
  } = readUsage(usage);
  const { ephemeral_1h_input_tokens: hourly = 0 } = readCacheSplit(readCacheSplit(usage).cache_creation);
  const cacheWrite1h = Math.min(written, hourly);
  return { input, output, cacheRead, cacheWrite: written - cacheWrite1h, cacheWrite1h };
}
