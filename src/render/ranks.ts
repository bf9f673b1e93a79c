/** What the reader needs most comes first. Within a rank, a section adds a fraction so that newer goes before older. */
export const RANK = {
  /** Which session, why it stopped, and the next move. */
  essential: 0,
  /** The first and last request, the calls cut off. */
  goal: 1,
  /** Open tasks, unfinished agents, the last checks, the last reply, changed files. */
  state: 2,
  /** The user's other words, the last steps, the summary's pending work. */
  history: 3,
  /** Longer forms of the above. */
  detail: 4,
  /** Finished agents, earlier replies, files read, the rest of the summary. */
  background: 5,
  /** The client loads MEMORY.md itself, so it is the first to shrink. */
  memory: 6,
} as const;

/** The rank of the entry at `index` of `count`, oldest first: the newest has `rank`, and each older one yields a little. */
export function byRecency(rank: number, index: number, count: number, step = 0.01): number {
  return rank + (count - 1 - index) * step;
}
