// Brings the checkout to a later commit. Git writes a file in place, so on a full disk it would leave a part, which the next sync would commit.
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { ifPresent } from '../../core/io/files.ts';
import { besideName, SyncError } from '../../core/model/memory.ts';
import type { GitSteps } from './git-steps.ts';
import type { MergeFile } from './merge-commit.ts';
import { changedPaths, isPlainFile, readFiles, stage, treeOf, writeTree } from './objects.ts';
import { headOf } from './snapshot.ts';

/** Paths are relative to `root`, with forward slashes. */
export interface Incoming {
  root: string;
  links: string[];
  mergeFile: MergeFile;
  /** Writes a file whole or not at all. With no content, removes it. */
  write(path: string, content: Buffer | undefined): void;
  progress(done: number, total: number): void;
}

/** Text that is in no commit, such as a secret, stays in its file. Gives the files where it met a change. */
export async function fastForward(git: GitSteps, target: string, plan: Incoming): Promise<string[]> {
  const head = await headOf(git);
  const [now, next] = [await treeOf(git, head), await treeOf(git, target)];
  const changed = changedPaths(now, next);
  const link = plan.links.find((folder) => changed.some((path) => `${path}/`.startsWith(`${folder}/`)));
  if (link) throw new SyncError({ type: 'linked', path: resolve(plan.root, link) });
  // A dry run, which refuses a path that leaves the checkout.
  await git.run(['read-tree', '-n', target]);

  // Links are left to git. Removals come first, as a new name may differ from an old one only in case.
  const files = changed
    .filter((path) => [now.get(path), next.get(path)].every((entry) => !entry || isPlainFile(entry)))
    .sort((a, b) => Number(next.has(a)) - Number(next.has(b)));
  const [before, after] = [await readFiles(git, now, files), await readFiles(git, next, files)];
  const onDisk = (path: string): Buffer | undefined => ifPresent(() => readFileSync(resolve(plan.root, path)));
  const written: { path: string; old: Buffer | undefined }[] = [];
  const write = (path: string, content: Buffer | undefined): void => {
    const old = onDisk(path);
    plan.write(path, content);
    written.push({ path, old });
  };
  const conflicts: string[] = [];
  try {
    for (const [index, path] of files.entries()) {
      plan.progress(index, files.length);
      const [base, ours, theirs] = [before.get(path), onDisk(path), after.get(path)];
      if (!ours || base?.equals(ours) || theirs?.equals(ours)) {
        write(path, theirs);
        continue;
      }
      const merged = theirs && plan.mergeFile(path, base ?? Buffer.alloc(0), ours, theirs);
      if (merged) write(path, Buffer.from(merged.text));
      else if (theirs) write(besideName(path, next.get(path)?.slice(-7) ?? ''), theirs);
      if (merged?.conflicts !== 0) conflicts.push(path);
    }
    await stage(git, next, files);
    if (files.length < changed.length) {
      const done = new Set(files);
      const soFar = new Map([
        ...[...now].filter(([path]) => !done.has(path)),
        ...[...next].filter(([path]) => done.has(path)),
      ]);
      await git.run(['update-index', '-q', '--refresh']).catch(() => {});
      await git.run(['read-tree', '-m', '-u', await writeTree(git, soFar), target]);
    }
    await git.run(['update-ref', '-m', 'tsuzuki', 'HEAD', target, head ?? '']);
  } catch (error) {
    for (const { path, old } of written.reverse()) plan.write(path, old);
    await stage(git, now, files).catch(() => {});
    throw error;
  }
  return conflicts;
}
