// A checkout's uncommitted changes as a patch. Reading them changes nothing in the repository.
import { copyFileSync, lstatSync, mkdirSync, readFileSync, statSync, utimesSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { ifPresent } from '../io/files.ts';
import { removeScratch, scratchDirectory } from '../io/scratch.ts';
import { EXPORT_ENDING, type LeftOut } from '../model/export.ts';
import { type GitOptions, gitAt } from './git.ts';
import { INERT, inertStatus } from './inert.ts';

const MAX_FILE_BYTES = 5e6;
const TIMEOUT_MS = 60_000;
/** A link could lead later writes out of the project, and a submodule's files are not in the patch. */
export const NOT_PLAIN = /(?:^|\n)(?:(?:new|old|new file|deleted file) mode |index [^ \n]* )(?!100(?:644|755)\n)/;
/** The user's settings must not change the patch's form. */
const DIFF = ['diff', '--binary', '--no-color', '--no-ext-diff', '--no-textconv', '--no-renames', '--no-relative'];
const DIFF_FORM = [
  '--unified=3',
  '--src-prefix=a/',
  '--dst-prefix=b/',
  '--ignore-submodules=dirty',
  '--submodule=short',
];

export interface FilePatch {
  path: string;
  patch: Buffer;
  isBinary: boolean;
}

export interface Uncommitted {
  /** Undefined before the first commit. */
  base: string | undefined;
  files: FilePatch[];
  leftOut: LeftOut[];
}

export type Git = (args: string[], more?: Pick<GitOptions, 'env' | 'input'>) => Promise<string>;

/** Staged, unstaged and untracked, without what git ignores. */
export async function uncommittedIn(root: string): Promise<Uncommitted> {
  const git = await inertGit(root);
  const scratch = scratchDirectory();
  try {
    const base = (await git(['rev-list', '-1', '--ignore-missing', 'HEAD', '--'])).trim() || undefined;
    const others = (await git(['ls-files', '-z', '--others', '--exclude-standard'])).split('\0');
    // An earlier export is not part of the work, and is packed, so its secrets would not be seen.
    const untracked = others.filter((path) => path && !path.endsWith(EXPORT_ENDING));
    const leftOut = untracked.flatMap((path) => unfit(root, path) ?? []);
    const added = untracked.filter((path) => !leftOut.some((other) => other.path === path));
    const env = await spareIndex(git, root, scratch);
    const add = ['--literal-pathspecs', 'add', '--intent-to-add', '--pathspec-from-file=-', '--pathspec-file-nul'];
    if (added.length > 0) await git(add, { env, input: added.join('\0') });
    const from = base ?? (await git(['hash-object', '-t', 'tree', '--stdin'], { input: '' })).trim();
    const output = join(scratch, 'patch');
    await git([...DIFF, ...DIFF_FORM, `--output=${output}`, from, '--'], { env });
    const files = splitPatch(readFileSync(output));
    for (const { path, patch } of files) {
      if (NOT_PLAIN.test(patch.toString('latin1'))) leftOut.push({ path, why: 'link' });
      else if (patch.length > 2 * MAX_FILE_BYTES) leftOut.push({ path, why: 'large' });
    }
    return { base, files: files.filter(({ path }) => !leftOut.some((other) => other.path === path)), leftOut };
  } finally {
    removeScratch([scratch]);
  }
}

export function splitPatch(whole: Buffer): FilePatch[] {
  return whole
    .toString('latin1')
    .split(/(?<=\n)(?=diff --git )/)
    .filter(Boolean)
    .map((text) => {
      const patch = Buffer.from(text, 'latin1');
      // Without renames, the line names one path twice.
      const names = patch.toString('utf8', 'diff --git '.length, patch.indexOf('\n'));
      const path = names.slice(0, names.length >> 1).replace(/^"a\/(.*)"$|^a\//s, '$1');
      return { path, patch, isBinary: text.includes('\nGIT binary patch\n') };
    });
}

export async function inertGit(root: string): Promise<Git> {
  const inert = inertStatus(await gitAt(root, INERT).raw(['config', '--list', '--show-scope', '--name-only', '-z']));
  const config = [...inert.config, 'core.quotePath=false', 'core.splitIndex=false', 'diff.suppressBlankEmpty=false'];
  return (args, { env, input } = {}) =>
    gitAt(root, { config, env: { ...inert.env, ...env }, input, timeout: TIMEOUT_MS }).raw(args);
}

/** Git shows an untracked file only once it is in the index, so it is given a copy, and a place of its own for new objects. */
async function spareIndex(git: Git, root: string, scratch: string): Promise<Record<string, string>> {
  const paths = await git(['rev-parse', '--git-path', 'index', '--git-path', 'objects']);
  const [index = '', objects = ''] = paths.split('\n').map((path) => resolve(root, path));
  const env = { GIT_INDEX_FILE: join(scratch, 'index'), GIT_OBJECT_DIRECTORY: join(scratch, 'objects') };
  mkdirSync(env.GIT_OBJECT_DIRECTORY);
  const stats = ifPresent(() => statSync(index));
  if (stats) {
    copyFileSync(index, env.GIT_INDEX_FILE);
    // By the index's own time, git tells which files it must read again.
    utimesSync(env.GIT_INDEX_FILE, stats.atime, stats.mtime);
  }
  return { ...env, GIT_ALTERNATE_OBJECT_DIRECTORIES: JSON.stringify(objects) };
}

function unfit(root: string, path: string): LeftOut | undefined {
  const stats = ifPresent(() => lstatSync(join(root, path)));
  if (!stats?.isFile()) return { path, why: 'link' };
  return stats.size > MAX_FILE_BYTES ? { path, why: 'large' } : undefined;
}
