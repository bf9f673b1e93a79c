// Reads and writes git's objects byte for byte. Only a filter that the repository itself asks for, as to encrypt, comes between.
import { createHash } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { removeScratch, scratchDirectory } from '../../core/io/scratch.ts';
import { SyncError } from '../../core/model/memory.ts';
import type { GitSteps } from './git-steps.ts';

export const PLAIN_MODE = '100644';

/** By path, the mode and the object's id. */
export type Tree = Map<string, string>;

export interface GitFile {
  path: string;
  mode: string;
  content: Buffer;
}

export const modeOf = (entry: string): string => entry.slice(0, entry.indexOf(' '));
const idOf = (entry: string): string => entry.slice(entry.indexOf(' ') + 1);

export function isPlainFile(entry: string): boolean {
  return entry.startsWith('100');
}

/** Empty for no commit. */
export async function treeOf(git: GitSteps, commit: string | undefined): Promise<Tree> {
  const listed = commit ? await git.run(['ls-tree', '-r', '-z', commit]) : '';
  const entries = listed.matchAll(/(\d+) \w+ (\w+)\t([^\0]+)/g);
  return new Map([...entries].map(([, mode, id, path = '']) => [path, `${mode} ${id}`]));
}

export function changedPaths(a: Tree, b: Tree): string[] {
  return [...new Set([...a.keys(), ...b.keys()])].filter((path) => a.get(path) !== b.get(path));
}

async function filteredAmong(git: GitSteps, paths: string[]): Promise<Set<string>> {
  const input = paths.map((path) => `${path}\0`).join('');
  const listed = await git.run(['check-attr', '-z', '--stdin', 'filter'], { input });
  const rows = [...listed.matchAll(/([^\0]+)\0filter\0([^\0]*)\0/g)];
  return new Set(rows.flatMap(([, path = '', filter]) => (filter === 'unspecified' || filter === 'unset' ? [] : path)));
}

function readFiltered(git: GitSteps, path: string, id: string): Promise<Buffer> {
  return git.catFile(['--filters', `--path=${path}`, id]);
}

/** The content of those of `paths` that are plain files in the tree. */
export async function readFiles(git: GitSteps, tree: Tree, paths: string[]): Promise<Map<string, Buffer>> {
  const files = paths.flatMap((path) => {
    const entry = tree.get(path);
    return entry && isPlainFile(entry) ? [{ path, id: idOf(entry) }] : [];
  });
  const contents = new Map<string, Buffer>();
  if (files.length === 0) return contents;
  const filtered = await filteredAmong(git, paths);
  const batch = await git.catFile(['--batch=%(objectsize)'], files.map(({ id }) => `${id}\n`).join(''));
  let at = 0;
  for (const { path, id } of files) {
    const start = batch.indexOf('\n', at) + 1;
    const header = batch.toString('latin1', at, start).trim();
    if (!/^\d+$/.test(header)) throw new SyncError({ type: 'git', command: 'cat-file', path, cause: header });
    const end = start + Number(header);
    contents.set(path, filtered.has(path) ? await readFiltered(git, path, id) : batch.subarray(start, end));
    at = end + 1;
  }
  return contents;
}

/** Gives each file's entry. What `known` has already is not written again. */
export async function writeFiles(git: GitSteps, files: GitFile[], known: Tree): Promise<Tree> {
  const paths = files.filter(({ mode }) => isPlainFile(mode)).map(({ path }) => path);
  const filtered = await filteredAmong(git, paths);
  const algorithm = await git.run(['rev-parse', '--show-object-format']);
  const tree: Tree = new Map();
  const fresh: Buffer[] = [];
  for (const file of files) {
    const { path, mode, content } = file;
    if (filtered.has(path)) {
      tree.set(path, await writeFiltered(git, file, known.get(path)));
      continue;
    }
    const entry = `${mode} ${createHash(algorithm).update(`blob ${content.length}\0`).update(content).digest('hex')}`;
    tree.set(path, entry);
    if (entry !== known.get(path)) fresh.push(content);
  }
  if (fresh.length > 0)
    await inScratch((scratch) => {
      for (const [index, content] of fresh.entries()) writeFileSync(join(scratch, String(index)), content);
      const input = fresh.map((_, index) => `${join(scratch, String(index))}\n`).join('');
      return git.run(['hash-object', '-w', '--no-filters', '--stdin-paths'], { input });
    });
  return tree;
}

async function writeFiltered(git: GitSteps, { path, mode, content }: GitFile, known?: string): Promise<string> {
  const readsBack = async (id: string): Promise<boolean> => content.equals(await readFiltered(git, path, id));
  const id = await git.run(['hash-object', '-w', `--path=${path}`, '--stdin'], { input: content });
  // A cipher may give other bytes each time.
  if (known && known !== `${mode} ${id}` && isPlainFile(known) && (await readsBack(idOf(known)))) return known;
  if (!(await readsBack(id))) throw new SyncError({ type: 'altered', path });
  return `${mode} ${id}`;
}

/** Makes the index agree with the tree at these paths. */
export async function stage(git: GitSteps, tree: Tree, paths: string[], env?: Record<string, string>): Promise<void> {
  const lines = (some: string[], line: (path: string) => string): string =>
    some.map((path) => `${line(path)}\0`).join('');
  const [kept, gone] = [paths.filter((path) => tree.has(path)), paths.filter((path) => !tree.has(path))];
  if (gone.length > 0)
    await git.run(['update-index', '--force-remove', '-z', '--stdin'], { env, input: lines(gone, String) });
  if (kept.length > 0) {
    const input = lines(kept, (path) => `${tree.get(path)}\t${path}`);
    await git.run(['update-index', '-z', '--index-info'], { env, input });
  }
}

export async function writeTree(git: GitSteps, tree: Tree): Promise<string> {
  const id = await inScratch(async (scratch) => {
    const env = { GIT_INDEX_FILE: join(scratch, 'index') };
    await stage(git, tree, [...tree.keys()], env);
    return git.run(['write-tree'], { env });
  });
  // Git drops, with no error, a file whose name is also a folder's.
  const [lost] = changedPaths(tree, await treeOf(git, id));
  if (lost) throw new SyncError({ type: 'unmergeable', path: lost });
  return id;
}

/** Moves no branch, and runs no hook. */
export async function writeCommit(git: GitSteps, tree: Tree, parents: string[], message: string): Promise<string> {
  const id = await writeTree(git, tree);
  const isSigned = (await git.run(['config', '--type=bool', '--default=false', 'commit.gpgSign'])) === 'true';
  const options = [...(isSigned ? ['-S'] : []), ...parents.flatMap((parent) => ['-p', parent])];
  return git.run(['commit-tree', ...options, id], { input: `${message}\n` });
}

async function inScratch<T>(work: (scratch: string) => Promise<T>): Promise<T> {
  const scratch = scratchDirectory();
  try {
    return await work(scratch);
  } finally {
    removeScratch([scratch]);
  }
}
