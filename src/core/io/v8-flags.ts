// V8's defaults suit a server. These suit a process that reads much data once and exits.
import { createRequire } from 'node:module';

const NODE = Number.parseInt(process.versions.node, 10);
/** A later version may not know the flags, and would say so on stderr. */
const NEWEST_NODE_TRIED = 26;
/** Setting flags takes a few milliseconds, and a shorter run has no heap to speak of. */
const LONG_RUN_SECONDS = 0.25;

const alreadySet = new Set<string>();

/**
 * For a reading of a session, most of whose code is done before optimising it could pay. V8 would also compile each
 * pattern twice, at its first and second use. Node's own modules load more slowly once a flag is set, so call this late.
 */
export function compileLess(): void {
  if (NODE === 20) setFlags('--regexp-tier-up-ticks=20 --no-regexp-peephole-optimization --interrupt-budget=800000');
  else setFlags('--regexp-tier-up-ticks=0');
}

/** For loops over much data. They make garbage fast, and V8 would answer by doubling or tripling its heap. */
export function keepHeapLean(isSurelyLong = false): void {
  if (isSurelyLong || process.uptime() >= LONG_RUN_SECONDS)
    setFlags('--semi-space-growth-factor=1 --heap-growing-percent=20');
}

function setFlags(flags: string): void {
  if (NODE > NEWEST_NODE_TRIED || alreadySet.has(flags)) return;
  alreadySet.add(flags);
  const v8: typeof import('node:v8') = createRequire(process.execPath)('node:v8');
  v8.setFlagsFromString(flags);
}
