// Makes a merge commit without touching the checkout, so that no failure can leave a merge half done.
import { besideName } from '../../core/model/memory.ts';
import type { GitSteps } from './git-steps.ts';
import { changedPaths, type GitFile, modeOf, readFiles, treeOf, writeCommit, writeFiles } from './objects.ts';
import { commonCommit, headOf } from './snapshot.ts';

/** Undefined if the two cannot become one file. */
export type MergeFile = (
  path: string,
  base: Buffer,
  ours: Buffer,
  theirs: Buffer,
) => { text: string; conflicts: number } | undefined;

export interface MergeCommit {
  commit: string;
  /** Files that both sides changed. */
  merged: string[];
  /** Those of them that a person should look at. */
  conflicts: string[];
}

export async function mergeCommit(git: GitSteps, upstream: string, mergeFile: MergeFile): Promise<MergeCommit> {
  const [head, ancestor] = [await headOf(git), await commonCommit(git, upstream)];
  if (!head || head === ancestor) return { commit: upstream, merged: [], conflicts: [] };
  const [base, ours, theirs] = [await treeOf(git, ancestor), await treeOf(git, head), await treeOf(git, upstream)];
  const result = new Map(ours);
  const merged: string[] = [];
  for (const path of changedPaths(base, theirs)) {
    const [old, mine, other] = [base.get(path), ours.get(path), theirs.get(path)];
    if (mine === other) continue;
    if (mine !== old) merged.push(path);
    // An edit wins over a deletion.
    const entry = mine === old ? other : (mine ?? other);
    if (entry) result.set(path, entry);
    else result.delete(path);
  }
  const baseFiles = await readFiles(git, base, merged);
  const [ourFiles, theirFiles] = [await readFiles(git, ours, merged), await readFiles(git, theirs, merged)];
  const joined: GitFile[] = [];
  const conflicts: string[] = [];
  for (const path of merged) {
    const [mine, other] = [ourFiles.get(path), theirFiles.get(path)];
    const [ourEntry, theirEntry] = [ours.get(path), theirs.get(path)];
    const file = mine && other && mergeFile(path, baseFiles.get(path) ?? Buffer.alloc(0), mine, other);
    if (file && ourEntry) joined.push({ path, mode: modeOf(ourEntry), content: Buffer.from(file.text) });
    else if (ourEntry && theirEntry) result.set(besideName(path, theirEntry.slice(-7)), theirEntry);
    if (!file || file.conflicts > 0) conflicts.push(path);
  }
  const message = ['Merge memory', ...conflicts.map((path) => `Conflict: ${path}`)].join('\n\n');
  const tree = new Map([...result, ...(await writeFiles(git, joined, ours))]);
  return { commit: await writeCommit(git, tree, [head, upstream], message), merged, conflicts };
}
