import { createRequire } from 'node:module';

/** Setting the flags takes a few milliseconds, which only a longer run can spare. */
const LONG_RUN_SECONDS = 0.25;
/** A later version may not know them, and would say so on stderr. */
const NEWEST_NODE_TRIED = 26;

let isSet = Number.parseInt(process.versions.node, 10) > NEWEST_NODE_TRIED;

/** For loops over much data. They make garbage fast, and V8 would answer by doubling or tripling its heap. */
export function keepHeapLean(): void {
  if (isSet || process.uptime() < LONG_RUN_SECONDS) return;
  isSet = true;
  const v8: typeof import('node:v8') = createRequire(process.execPath)('node:v8');
  for (const flag of ['--semi-space-growth-factor=1', '--heap-growing-percent=30']) v8.setFlagsFromString(flag);
}
