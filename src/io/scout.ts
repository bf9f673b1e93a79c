// A second thread for long searches. It reads the files from the far end, and notes how much of each the search may pass over.
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import type { Needle } from './sieve.ts';

export interface Errand {
  needle: Needle;
  paths: string[];
  /** Shared. For each path, how many of its first bytes cannot hold the needle, or `TAKEN`. */
  clear: BigInt64Array;
}

/** The search has reached this file, so the two threads have met. */
export const TAKEN = -1n;

export interface Scout {
  /** Where the search of a file may begin. */
  take(path: string): number;
  stop(): void;
}

export function startScout(packageRoot: string, needle: Needle, files: string[]): Scout | undefined {
  if (availableParallelism() < 2) return undefined;
  const paths = files.filter((path) => path.endsWith('.jsonl'));
  const places = new Map(paths.map((path, index) => [path, index]));
  const clear = new BigInt64Array(new SharedArrayBuffer(paths.length * BigInt64Array.BYTES_PER_ELEMENT));
  const workerData: Errand = { needle, paths, clear };
  // Piping its output would set up this process's own streams, which are written to directly.
  const worker = new Worker(join(packageRoot, 'dist', 'scout.cjs'), { workerData, stdout: true, stderr: true });
  // What it does not get to, the search reads for itself.
  worker.on('error', () => {});
  return {
    take(path) {
      const index = places.get(path);
      return index === undefined ? 0 : Math.max(0, Number(Atomics.exchange(clear, index, TAKEN)));
    },
    stop: () => void worker.terminate(),
  };
}
