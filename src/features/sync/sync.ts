import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { SyncError } from '../../core/model/memory.ts';
import { fastForward, type Incoming } from './fast-forward.ts';
import { stepsAt } from './git-steps.ts';
import { mergeCommit } from './merge-commit.ts';
import { treeOf } from './objects.ts';
import { commitFiles, commonCommit, hasUnpushedSecret, headOf, type Outgoing, type Withheld } from './snapshot.ts';

const PUSH_TRIES = 3;
/** Git for Windows knows this name too. */
const NOWHERE = '/dev/null';
/** What the user set up for their code must not rewrite their notes. */
const AS_WRITTEN = [`core.hooksPath=${NOWHERE}`, `core.attributesFile=${NOWHERE}`, 'core.autocrlf=false'];

export interface Synced extends Withheld {
  committed: boolean;
  pulled: number;
  pushed: number;
  /** Files that both sides changed. */
  merged: string[];
  /** Files that hold two versions of something, or a decision that is proposed again. */
  conflicts: string[];
  /** The ref that keeps unpushed commits which held a secret. */
  setAside?: string;
}

export interface SyncPlan extends Outgoing, Incoming {
  /** Runs the steps that touch the files. */
  exclusively<T>(work: () => Promise<T>): Promise<T>;
  /** Runs before the first commit. */
  prepare(): void;
  /** Runs after the merge, given the upstream's files. Gives the conflicts of what it changed. */
  tidy(published: string[]): string[];
  /** Hears of conflicts at once, as a later step may fail. */
  onConflicts(paths: string[]): void;
}

/** Commits, merges the upstream and pushes. Undefined without an upstream. */
export async function syncRepository(plan: SyncPlan): Promise<Synced | undefined> {
  const setting = (key: string): Promise<string> => stepsAt(plan.root).run(['config', '--default=', '--get', key]);
  const author = (await setting('user.email')) ? [] : ['user.name=tsuzuki', 'user.email=tsuzuki@localhost'];
  const git = stepsAt(plan.root, [...author, ...AS_WRITTEN], { GIT_ATTR_NOSYSTEM: '1' });
  const branch = await git.run(['branch', '--show-current']);
  const [remote, ref] = branch
    ? [await setting(`branch.${branch}.remote`), await setting(`branch.${branch}.merge`)]
    : [];
  if (!remote || !ref) return undefined;
  // To commit now would pass conflict markers off as notes.
  const mergeHead = resolve(plan.root, await git.run(['rev-parse', '--git-path', 'MERGE_HEAD']));
  if (existsSync(mergeHead) || (await git.run(['ls-files', '--unmerged'])))
    throw new SyncError({ type: 'merging', path: plan.root });

  const count = async (range: string): Promise<number> => Number(await git.run(['rev-list', '--count', range, '--']));
  const fetch = async (): Promise<string | undefined> => {
    if (!(await git.run(['ls-remote', remote, ref]))) return undefined;
    await git.run(['fetch', remote, ref]);
    return git.run(['rev-parse', 'FETCH_HEAD']);
  };
  const synced: Synced = {
    committed: false,
    pulled: 0,
    pushed: 0,
    merged: [],
    conflicts: [],
    redacted: [],
    held: [],
    ignored: [],
  };
  const commitOn = async (parent: string | undefined): Promise<void> => {
    const { committed, withheld } = await commitFiles(git, plan, parent);
    Object.assign(synced, withheld, { committed: synced.committed || committed });
  };
  const note = (list: 'merged' | 'conflicts', paths: string[]): void => {
    synced[list] = [...new Set([...synced[list], ...paths])];
    if (list === 'conflicts') plan.onConflicts(synced.conflicts);
  };
  let upstream = await fetch();
  for (let tries = 1; ; tries++) {
    const tip = await plan.exclusively(async () => {
      plan.prepare();
      const head = await headOf(git);
      if (head && (await hasUnpushedSecret(git, plan, upstream))) {
        synced.setAside = `refs/tsuzuki/unsent/${head.slice(0, 12)}`;
        await git.run(['update-ref', synced.setAside, head]);
        await commitOn(upstream && (await commonCommit(git, upstream)));
      } else await commitOn(head);
      const behind = upstream ? await count(`HEAD..${upstream}`) : 0;
      if (upstream && behind > 0) {
        const merge = await mergeCommit(git, upstream, plan.mergeFile);
        const conflicts = await fastForward(git, merge.commit, plan);
        synced.pulled += behind;
        note('merged', merge.merged);
        note('conflicts', [...merge.conflicts, ...conflicts]);
      }
      note('conflicts', plan.tidy([...(await treeOf(git, upstream)).keys()]));
      await commitOn(await headOf(git));
      return git.run(['rev-parse', 'HEAD']);
    });
    synced.pushed = await count(upstream ? `${upstream}..${tip}` : tip);
    try {
      // The user's hooks do run here: they can refuse the commit, but not change it.
      if (synced.pushed > 0) await stepsAt(plan.root).run(['push', '--no-follow-tags', remote, `${tip}:${ref}`]);
      return synced;
    } catch (error) {
      // It is worth another try only if another machine has pushed meanwhile.
      const latest = await fetch().catch(() => upstream);
      if (tries === PUSH_TRIES || latest === upstream) throw error;
      upstream = latest;
    }
  }
}
