// Which of another checkout's branches and commits a repository has.
import { gitAt } from '../../../core/git/git.ts';
import { INERT } from '../../../core/git/inert.ts';

/** How far back a commit that was rebased is looked for by its subject. */
const SUBJECTS_SEARCHED = 2000;

export interface Holdings {
  /** Full names, such as `refs/remotes/origin/main`. */
  branches: string[];
  remotes: string[];
  /** Of the hashes asked about, those that it has. */
  places: Map<string, 'checked_out' | 'elsewhere'>;
  /** The subjects of the commits checked out, each with the last time that it was committed. */
  subjects: Map<string, number>;
}

export async function readHoldings(root: string, asked: string[]): Promise<Holdings> {
  const lines = async (args: string[], input?: string): Promise<string[]> =>
    (await gitAt(root, { ...INERT, input }).raw(args)).split('\n').filter(Boolean);
  const hashes = asked.filter((hash) => /^[0-9a-f]{7,64}$/.test(hash));
  const log = [`-${SUBJECTS_SEARCHED}`, '--no-show-signature', '--format=%ct %s', '--ignore-missing', 'HEAD', '--'];
  const [branches, remotes, objects, logged] = await Promise.all([
    lines(['for-each-ref', '--format=%(refname)', 'refs/heads', 'refs/remotes']),
    lines(['remote']),
    // A partial clone fails on an object that it may not fetch.
    hashes.length > 0 ? lines(['cat-file', '--batch-check'], `${hashes.join('\n')}\n`).catch(() => []) : [],
    lines(['log', ...log]),
  ]);
  const known = objects.flatMap((line) => /^(\w+) commit /.exec(line)?.[1] ?? []);
  const apart = known.length > 0 ? await lines(['rev-list', '--ignore-missing', ...known, '^HEAD', '--']) : [];
  const places: Holdings['places'] = new Map();
  for (const hash of hashes) {
    const full = known.find((other) => other.startsWith(hash));
    if (full) places.set(hash, apart.includes(full) ? 'elsewhere' : 'checked_out');
  }
  const subjects = new Map(
    logged.reverse().map((line) => [line.replace(/^\d+ /, ''), Number.parseInt(line, 10) * 1000]),
  );
  return { branches, remotes, places, subjects };
}
