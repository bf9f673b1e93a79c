// Where a thread works now. Its first line says only where it began, and each turn records the directory again.
import { fstatSync } from 'node:fs';
import { ifReadable, readBytes, withFile } from '../../core/io/files.ts';
import { nearTo } from '../nearness.ts';
import { isCompressed } from './compressed.ts';
import { cwdIn, type Owner, type Rollout } from './rollouts.ts';

/** Inside a text the quotes would be escaped, so only a record can hold this. */
const TURN_CONTEXT = Buffer.from('"turn_context"');
const FIRST_STEP_BYTES = 16 * 1024;
const MAX_STEP_BYTES = 256 * 1024;
/** `cwd` is among a turn's first fields. */
const CONTEXT_BYTES = 4096;
/** How much of other projects' rollouts a listing reads for threads that moved, the latest written first. */
const MAX_SEARCHED_BYTES = 16 * 1024 * 1024;
/** Opening a file takes about as long as reading this much. */
const OPENING_COST_BYTES = 32 * 1024;

/** The directory of a rollout's last turn, and how many bytes were read to find it. */
export function lastDirectoryIn(path: string): { cwd: string | undefined; searched: number } {
  return withFile(path, (fd) => {
    const { size } = fstatSync(fd);
    for (let to = size, step = FIRST_STEP_BYTES; to > 0; step = Math.min(step * 2, MAX_STEP_BYTES)) {
      const from = Math.max(0, to - step);
      const found = readBytes(fd, from, to - from + TURN_CONTEXT.length - 1).lastIndexOf(TURN_CONTEXT);
      const [line = ''] =
        found < 0
          ? []
          : readBytes(fd, from + found, CONTEXT_BYTES)
              .toString()
              .split('\n', 1);
      const cwd = cwdIn(line);
      if (cwd) return { cwd, searched: size - from };
      to = from + Math.max(0, found);
    }
    return { cwd: undefined, searched: size };
  });
}

/** The threads that may belong to one of these directories. Each one's probe settles it. */
export function threadsNear<Thread extends Rollout & { owner: Owner }>(
  threads: Thread[],
  directories: string[],
  remoteOf: (thread: Thread) => string | undefined,
): Thread[] {
  const isNear = nearTo(directories);
  // The latest thread of a directory speaks for it, as a repository may have got its remote late.
  const near = new Set(threads.toReversed().filter((thread) => isNear(thread.owner.cwd, () => remoteOf(thread))));
  const others = threads.filter((thread) => !near.has(thread) && !isCompressed(thread.path));
  let left = MAX_SEARCHED_BYTES;
  for (const thread of others.sort((a, b) => b.owner.stats.modified - a.owner.stats.modified)) {
    if (left <= 0) break;
    const { cwd, searched = 0 } = ifReadable(() => lastDirectoryIn(thread.path)) ?? {};
    left -= searched + OPENING_COST_BYTES;
    if (cwd && isNear(cwd)) near.add(thread);
  }
  return threads.filter((thread) => near.has(thread));
}
