// The thread that `io/scout.ts` starts.
import { workerData } from 'node:worker_threads';
import { ifReadable } from './io/files.ts';
import { type Errand, TAKEN } from './io/scout.ts';
import { Sieve } from './io/sieve.ts';

const { needle, paths, clear }: Errand = workerData;
const sieve = new Sieve(needle);
for (const [index, path] of [...paths.entries()].reverse()) {
  const bytes = ifReadable(() => sieve.clearBytes(path)) ?? 0;
  if (Atomics.compareExchange(clear, index, 0n, BigInt(bytes)) === TAKEN) break;
}
