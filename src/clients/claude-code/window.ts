// The window is the end of a transcript, which is parsed in full. It depends on the file alone,
// so that every command sees the last turn alike.
import { readBytes } from '../../core/io/files.ts';
import type { Located } from '../../core/io/json-lines.ts';
import { CHUNK_BYTES, startOfLine } from '../../core/io/lines.ts';

const MAX_WINDOW_BYTES = 2 * 1024 * 1024;
/** How far back the last response is looked for, behind the client's bookkeeping. */
const MAX_REACH_BYTES = 8 * 1024 * 1024;
/** A record is written at most this far ahead of its parent. One further on is a later copy. */
const MAX_DISORDER_BYTES = 128 * 1024;

// Inside a JSON string the quotes would be escaped, so no quoted text matches these.
const BOUNDARY = '"subtype":"compact_boundary"';
const RESPONSE = '"type":"assistant"';

/** The last compaction boundary, or else a share of the file; but early enough to hold the last response and its prompt. */
export function windowStart(fd: number, size: number): number {
  const floor = Math.max(0, size - MAX_WINDOW_BYTES);
  const start = lastOffsetOf(BOUNDARY, fd, floor, size) ?? Math.max(floor, Math.floor(size * (1 - shareOf(size))));
  const response = lastOffsetOf(RESPONSE, fd, Math.max(0, size - MAX_REACH_BYTES), size) ?? size;
  return startOfLine(fd, Math.max(0, Math.min(start, response - MAX_DISORDER_BYTES)));
}

function shareOf(size: number): number {
  if (size < 500_000) return 0.6;
  return size <= 5_000_000 ? 0.3 : 0.15;
}

function lastOffsetOf(text: string, fd: number, from: number, to: number): number | undefined {
  for (let end = to; end > from; end -= CHUNK_BYTES) {
    const start = Math.max(from, end - CHUNK_BYTES);
    const found = readBytes(fd, start, Math.min(to, end + text.length) - start).lastIndexOf(text);
    if (found >= 0) return start + found;
  }
  return undefined;
}

/** Moves each record that was written before its parent to just after it: 2.1.200 can write a reply before its prompt. */
export function parentsFirst(records: Located[]): Located[] {
  const unplaced = new Map(records.toReversed().map(({ value, at }) => [value?.uuid, at]));
  unplaced.delete(undefined);
  const waiting = new Map<unknown, Located[]>();
  const ordered: Located[] = [];
  for (const record of records) {
    const parent = record.value?.parentUuid;
    if ((unplaced.get(parent) ?? Infinity) - record.at < MAX_DISORDER_BYTES) {
      waiting.set(parent, [...(waiting.get(parent) ?? []), record]);
      continue;
    }
    for (let ready = [record], next = ready.shift(); next; next = ready.shift()) {
      const id = next.value?.uuid;
      ordered.push(next);
      unplaced.delete(id);
      ready = [...ready, ...(waiting.get(id) ?? [])].sort((a, b) => a.at - b.at);
      waiting.delete(id);
    }
  }
  // What still waits is part of a loop, and then the chain is no guide.
  return waiting.size === 0 ? ordered : records;
}
