import type { Host } from '../host.ts';

const SHOWN_AFTER_MS = 500;
const REDRAW_MS = 100;
const WIDTH = 24;

/** A host that draws progress on stderr once the work is slow. Whatever it prints takes the bar's place. */
export function withProgressBar(host: Host): Host {
  let due = host.clock() + SHOWN_AFTER_MS;
  let drawn = '';
  const afterClearing = (print: Host['out']) => (text: string) => {
    if (drawn) host.err(`\r${' '.repeat(drawn.length)}\r`);
    drawn = '';
    print(text);
  };
  return {
    ...host,
    out: afterClearing(host.out),
    err: afterClearing(host.err),
    progress(done, total) {
      if (host.clock() < due) return;
      due = host.clock() + REDRAW_MS;
      const share = done < total ? done / total : 1;
      drawn = `[${'#'.repeat(Math.round(share * WIDTH)).padEnd(WIDTH, '.')}] ${`${Math.floor(share * 100)}%`.padEnd(4)}`;
      host.err(`\r${drawn}`);
    },
  };
}
