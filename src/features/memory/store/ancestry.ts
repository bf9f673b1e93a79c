// What tells one repository's history from another's. Opening a store cannot wait on a promise, so git runs synchronously.
import { statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { INERT } from '../../../core/git/inert.ts';
import type { Repository } from '../../../core/git/repository.ts';
import { ifReadable } from '../../../core/io/files.ts';

/** No walk goes further back, so that a long history costs no more than a short one. */
const DEPTH = 1000;
const TIMEOUT_MS = 2000;

export interface Ancestry {
  /** The commits with no parent. None if the history is longer than the walk, or a shallow clone cuts it off. */
  roots: string[];
  /** The oldest commit that the walk reached. */
  oldest: string | undefined;
}

export function ancestryOf(repository: Repository): Ancestry {
  const lines = revList(repository, [`-${DEPTH}`, '--first-parent', '--parents', '--branches', 'HEAD']);
  const isShallow = ifReadable(() => statSync(join(repository.commonDirectory, 'shallow'))) !== undefined;
  return {
    roots: isShallow ? [] : lines.filter((line) => !line.includes(' ')),
    oldest: lines.at(-1)?.split(' ')[0],
  };
}

/** Those of the commits that the repository has, on a branch or not. They are looked up, with no walk. */
export function heldCommits(repository: Repository, commits: string[]): string[] {
  // Without `--missing`, a partial clone would try to fetch the others.
  return commits.length > 0 ? revList(repository, ['--no-walk', '--missing=allow-any', ...commits]) : [];
}

/**
 * Names the repository on this disk, without git. It outlasts a move and a rewritten history, but not a copy or a new clone.
 * Inode numbers are used again, so a file system with no birth times gives none.
 */
export function fingerprintOf({ commonDirectory }: Repository): string | undefined {
  const stats = ifReadable(() => statSync(join(commonDirectory, 'objects'), { bigint: true }));
  return stats?.birthtimeNs ? `${stats.ino}-${stats.birthtimeNs}` : undefined;
}

/** No lines if git is missing or refuses the repository. */
function revList({ mainCheckout }: Repository, args: string[]): string[] {
  // Loading this module takes milliseconds that most calls need not spend.
  const { spawnSync }: typeof import('node:child_process') = createRequire(process.execPath)('node:child_process');
  // Git's other variables could name another repository.
  const inherited = Object.entries(process.env).filter(([name]) => !/^GIT_(?!CONFIG_)/i.test(name));
  const settings = INERT.config.flatMap((setting) => ['-c', setting]);
  const { status, stdout } = spawnSync(
    'git',
    ['-C', mainCheckout, ...settings, 'rev-list', '--ignore-missing', ...args, '--'],
    {
      env: { ...Object.fromEntries(inherited), ...INERT.env },
      encoding: 'utf8',
      timeout: TIMEOUT_MS,
      windowsHide: true,
    },
  );
  return status === 0 ? stdout.split('\n').filter(Boolean) : [];
}
