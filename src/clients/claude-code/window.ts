import { readBytes } from '../../io/files.ts';
import type { Located } from '../../io/json-lines.ts';
import { startOfLine } from '../../io/lines.ts';

const MAX_WINDOW_BYTES = 1024 * 1024;
const GLANCE_BYTES = 4096;
/** With its closing quote unescaped, this cannot be text inside a string. */
const BOUNDARY = 'compact_boundary"';

/** Where the part that is parsed in full begins: at the last compaction, or at a share of the file. */
export function windowStart(fd: number, size: number, glance: boolean): number {
  if (glance) return startOfLine(fd, Math.max(0, size - GLANCE_BYTES));
  const floor = Math.max(0, size - MAX_WINDOW_BYTES);
  const boundary = readBytes(fd, floor, size - floor).lastIndexOf(BOUNDARY);
  if (boundary >= 0) return startOfLine(fd, floor + boundary);
  const share = size < 500_000 ? 0.6 : size <= 5_000_000 ? 0.3 : 0.15;
  // A short file is all window: skimming its start would save nothing.
  return size < 64 * 1024 ? 0 : startOfLine(fd, Math.max(floor, Math.floor(size * (1 - share))));
}

/** Moves each record that was written before its parent to just after it: 2.1.200 can write a reply before its prompt. */
export function parentsFirst(records: Located[]): Located[] {
  const unplaced = new Set(records.map(({ value }) => value?.uuid).filter(Boolean));
  const waiting = new Map<unknown, Located[]>();
  const ordered: Located[] = [];
  for (const record of records) {
    const parent = record.value?.parentUuid;
    if (unplaced.has(parent)) {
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
