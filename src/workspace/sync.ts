import { gitAt } from './git.ts';

const NETWORK_TIMEOUT_MS = 60_000;
const PUSH_TRIES = 3;

export interface Synced {
  committed: boolean;
  pulled: number;
  pushed: number;
  /** Files that both sides changed. They hold the lines of both. */
  merged: string[];
}

/** Commits these paths alone, merges the upstream and pushes. `exclusively` runs the steps that touch the files. Undefined without an upstream. */
export async function syncRepository(
  root: string,
  paths: string[],
  exclusively: <T>(work: () => Promise<T>) => Promise<T>,
): Promise<Synced | undefined> {
  const settings = (await gitAt(root).listConfig()).all;
  const identity = settings['user.email'] ? [] : ['user.name=tsuzuki', 'user.email=tsuzuki@localhost'];
  const git = gitAt(root, NETWORK_TIMEOUT_MS, identity);
  const run = async (...args: string[]): Promise<string> => (await git.raw(args)).trim();
  const names = async (...args: string[]): Promise<string[]> =>
    (await git.raw(['diff', '--name-only', '-z', ...args])).split('\0').filter(Boolean);
  const branch = await run('branch', '--show-current');
  const [remote, ref] = [settings[`branch.${branch}.remote`], settings[`branch.${branch}.merge`]];
  if (typeof remote !== 'string' || typeof ref !== 'string') return undefined;

  const synced: Synced = { committed: false, pulled: 0, pushed: 0, merged: [] };
  for (let tries = 1; ; tries++) {
    const exists = (await run('ls-remote', remote, ref)) !== '';
    if (exists) await run('fetch', remote, ref);
    await exclusively(async () => {
      await run('add', '--all', '--', ...paths);
      if ((await names('--cached', '--', ...paths)).length > 0) {
        await run('commit', '-m', 'Update memory', '--', ...paths);
        synced.committed = true;
      }
      const behind = exists ? Number(await run('rev-list', '--count', 'HEAD..FETCH_HEAD')) : 0;
      if (behind === 0) return;
      synced.pulled += behind;
      const ours = await names('FETCH_HEAD...HEAD').catch(() => []);
      const theirs = new Set(await names('HEAD...FETCH_HEAD').catch(() => []));
      synced.merged.push(...ours.filter((name) => theirs.has(name)));
      // Markdown merges as a union. What can still conflict is a deletion against an edit, where the edit stays.
      const failure = await run(
        'merge',
        '--ff',
        '--no-edit',
        '--allow-unrelated-histories',
        '-X',
        'ours',
        'FETCH_HEAD',
      ).then(
        () => undefined,
        (error: unknown) => error,
      );
      const conflicts = await names('--diff-filter=U');
      if (conflicts.length === 0 && failure) throw failure;
      if (conflicts.length === 0) return;
      await run('add', '--', ...conflicts);
      await run('commit', '--no-edit');
    });
    synced.pushed = Number(await run('rev-list', '--count', exists ? 'FETCH_HEAD..HEAD' : 'HEAD'));
    try {
      if (synced.pushed > 0) await run('push', remote, `HEAD:${ref}`);
      return synced;
    } catch (error) {
      // Another machine may have pushed meanwhile.
      if (tries === PUSH_TRIES) throw error;
    }
  }
}
