import type { Located } from '../../core/io/json-lines.ts';
import { startOfLine } from '../../core/io/lines.ts';

/** The same for every command, so that none sees the last turn in another order. */
const WINDOW_BYTES = 128 * 1024;

/** Where the end of the file begins, which is parsed in full and put in parent order. */
export function windowStart(fd: number, size: number): number {
  return startOfLine(fd, Math.max(0, size - WINDOW_BYTES));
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
