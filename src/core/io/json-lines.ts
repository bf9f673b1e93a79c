import { statSync } from 'node:fs';
import { parseJson, readBytes, withFile } from './files.ts';
import { type Chunk, lineEnd, type Range, readChunks, startOfLine } from './lines.ts';

export type JsonObject = Record<string, unknown>;

/** A record and its offset. `value` is undefined where damaged text was passed over. */
export interface Located {
  at: number;
  value: JsonObject | undefined;
}

const MAX_SALVAGE_TRIES = 1000;
const RECORD_STEP_BYTES = 16 * 1024;

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function parseObject(bytes: Buffer, start: number, end: number): JsonObject | undefined {
  const value = parseJson(bytes.toString('utf8', start, end));
  return isObject(value) ? value : undefined;
}

/** The records on one line: normally one. `base` is the offset of `bytes` in the file. */
export function parseLine(bytes: Buffer, start: number, end: number, base: number): Located[] {
  const value = parseObject(bytes, start, end);
  return value ? [{ at: base + start, value }] : salvage(bytes.subarray(start, end), base + start);
}

// A crash leaves NUL runs, records with no newline between them, and torn records that the next one continues.
function salvage(line: Buffer, base: number): Located[] {
  const text = line.toString('latin1');
  const found: Located[] = [];
  let start = text.startsWith('\xef\xbb\xbf') ? 3 : 0;
  let damaged = text.includes('\0');
  const gaps = text.matchAll(/\0+|(?<=\})\r?(?=\{"\w+":)|$/g);
  for (const gap of gaps) {
    if (text.slice(start, gap.index).trim()) {
      const record = recordAtEnd(line, start, gap.index);
      if (record) found.push({ at: base + record.at, value: record.value });
      damaged ||= record?.at !== start;
    }
    start = gap.index + gap[0].length;
  }
  return damaged ? [{ at: base, value: undefined }, ...found] : found;
}

function recordAtEnd(line: Buffer, start: number, end: number): Located | undefined {
  for (let at = start, tries = 0; at >= 0 && at < end && tries < MAX_SALVAGE_TRIES; tries++) {
    const value = parseObject(line, at, end);
    if (value) return { at, value };
    at = line.indexOf('{"', at + 1);
  }
  return undefined;
}

/** Parses every line of a chunk but those that it `skips`. Stops, and returns true, once `visit` does. */
export async function parseChunk(
  chunk: Chunk,
  visit: (record: Located) => unknown,
  skips?: (line: Buffer) => boolean,
): Promise<boolean> {
  const { bytes, at } = chunk;
  const isLast = (record: Located): boolean => visit(record) === true;
  if (!bytes) {
    const { parseHugeLine } = await import('./huge-line.ts');
    return parseHugeLine(chunk.fd, at, chunk.end).some((value) =>
      isLast({ at, value: isObject(value) ? value : undefined }),
    );
  }
  for (let start = 0; start < bytes.length; ) {
    const end = lineEnd(bytes, start);
    if (!skips?.(bytes.subarray(start, end)) && parseLine(bytes, start, end, at).some(isLast)) return true;
    start = end + 1;
  }
  return false;
}

/** Parses every line of a range, until `visit` returns true. */
export async function readRecords(
  path: string,
  range: Range,
  visit: (record: Located) => unknown,
  step?: number,
): Promise<void> {
  for await (const chunk of readChunks(path, range, step)) {
    if (await parseChunk(chunk, visit)) return;
  }
}

/** Reads again a line that was passed over. Undefined if it turns out damaged. */
export function rereadLine(path: string, at: number, length: number): JsonObject | undefined {
  const bytes = withFile(path, (fd) => readBytes(fd, at, length));
  return parseLine(bytes, 0, bytes.length, at)[0]?.value;
}

/** The record that begins exactly at this offset. */
export async function recordAtOffset(path: string, at: number): Promise<JsonObject | undefined> {
  let record: JsonObject | undefined;
  const take = (found: Located): boolean => {
    if (found.at === at) record = found.value;
    return found.at !== at || record !== undefined;
  };
  await readRecords(path, { from: at }, take, RECORD_STEP_BYTES);
  return record;
}

/** The records of a file's end, last first, as far back as `most` bytes. */
export async function* recordsFromEnd(path: string, most: number): AsyncGenerator<JsonObject> {
  const { size } = statSync(path);
  for (let to = size, step = 1024; to > 0 && size - to < most; step *= 4) {
    const from = withFile(path, (fd) => startOfLine(fd, Math.max(0, to - step)));
    const records: JsonObject[] = [];
    await readRecords(path, { from, to }, ({ value }) => value && records.push(value));
    yield* records.reverse();
    to = from;
  }
}

export async function firstRecord(path: string): Promise<JsonObject | undefined> {
  let first: JsonObject | undefined;
  const take = ({ value }: Located): boolean => {
    first = value;
    return value !== undefined;
  };
  await readRecords(path, {}, take, 4096);
  return first;
}
