import type { Host } from '../host.ts';

const SHOWN_AFTER_MS = 500;
const REDRAW_MS = 100;
const WIDTH = 24;

/** A bar on stderr that appears only once the work is slow. */
export function progressBar({ err, clock }: Host): { update(done: number, total: number): void; clear(): void } {
  let due = clock() + SHOWN_AFTER_MS;
  let drawn = '';
  return {
    update(done, total) {
      if (clock() < due) return;
      due = clock() + REDRAW_MS;
      const share = done / total;
      drawn = `[${'#'.repeat(Math.round(share * WIDTH)).padEnd(WIDTH, '.')}] ${Math.floor(share * 100)}%`;
      err(`\r${drawn}`);
    },
    clear() {
      if (drawn) err(`\r${' '.repeat(drawn.length)}\r`);
    },
  };
}
