// A checkout's uncommitted changes as a patch. Reading them changes nothing in the repository.
import { copyFileSync, lstatSync, mkdirSync, readFileSync, statSync, utimesSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { type GitOptions, gitAt } from '../../core/git/git.ts';
import { INERT, inertStatus } from '../../core/git/inert.ts';
import { ifPresent } from '../../core/io/files.ts';
import { removeScratch, scratchDirectory } from '../../core/io/scratch.ts';
import { EXPORT_ENDING, type LeftOut } from '../../core/model/export.ts';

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
/** A little likeness is enough: a deletion that is held back by mistake loses nothing. */
const RENAMES = [
  'diff',
  '--name-status',
  '-z',
  '--find-renames=10%',
  '--diff-filter=R',
  '--no-relative',
  '--ignore-submodules=all',
];
const C_ESCAPES: Record<string, string> = { a: '\x07', b: '\b', t: '\t', n: '\n', v: '\v', f: '\f', r: '\r' };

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
  /** Deleted files, with the new ones that they seem to have become. */
  renames: Rename[];
}

interface Rename {
  from: string;
  to: string;
}

export interface CheckoutChanges extends Uncommitted {
  untracked: Set<string>;
}

export type Git = (args: string[], more?: Pick<GitOptions, 'env' | 'input'>) => Promise<string>;

/** Staged, unstaged and untracked, without what git ignores. */
export async function uncommittedIn(root: string): Promise<CheckoutChanges> {
  const git = await inertGit(root);
  const scratch = scratchDirectory();
  try {
    const base = (await git(['rev-list', '-1', '--ignore-missing', 'HEAD', '--'])).trim() || undefined;
    const others = (await git(['ls-files', '-z', '--others', '--exclude-standard'])).split('\0');
    // An earlier export is not part of the work, and is packed, so its secrets would not be seen.
    const untracked = others.filter((path) => path && !path.endsWith(EXPORT_ENDING));
    const why = new Map(untracked.map((path) => [path, unfitness(root, path)]));
    const env = await spareIndex(git, root, scratch);
    const spare: Git = (args, more) => git(args, { env, ...more });
    await showToGit(
      spare,
      untracked.filter((path) => !why.get(path)),
    );
    const from = base ?? (await git(['hash-object', '-t', 'tree', '--stdin'], { input: '' })).trim();
    const output = join(scratch, 'patch');
    await spare([...DIFF, ...DIFF_FORM, `--output=${output}`, from, '--']);
    const files = splitPatch(readFileSync(output));
    for (const { path, patch } of files) {
      if (NOT_PLAIN.test(patch.toString('latin1'))) why.set(path, 'link');
      else if (patch.length > 2 * MAX_FILE_BYTES) why.set(path, 'large');
    }

    await showToGit(
      spare,
      untracked.filter((path) => why.get(path) === 'large'),
    );
    const renames = base ? [...(await renamesIn(git, ['--cached', base])), ...(await renamesIn(spare, [base]))] : [];
    const paths = [...files.map(({ path }) => path), ...untracked];
    // A filter that the uncommitted changes take away still counts.
    await spare(['read-tree', from]);
    const filtered = [...(await filteredAmong(git, paths)), ...(await filteredAmong(spare, paths, ['--cached']))];
    const changed = new Set(files.map(({ path }) => path));
    for (const path of filtered) if (changed.has(path) || why.get(path)) why.set(path, 'filtered');
    return {
      base,
      files: files.filter(({ path }) => !why.get(path)),
      leftOut: [...why].flatMap(([path, reason]) => (reason ? [{ path, why: reason }] : [])),
      untracked: new Set(untracked),
      renames,
    };
  } finally {
    removeScratch([scratch]);
  }
}

/** Those of `paths` that git's attributes send through a filter, whether or not this machine has it. */
export async function filteredAmong(git: Git, paths: string[], options: string[] = []): Promise<string[]> {
  return (await filtersOf(git, paths, options)).map(({ path }) => path);
}

export async function filtersOf(
  git: Git,
  paths: string[],
  options: string[] = [],
): Promise<{ path: string; filter: string }[]> {
  if (paths.length === 0) return [];
  const listed = await git(['check-attr', ...options, '-z', '--stdin', 'filter'], { input: paths.join('\0') });
  return [...listed.matchAll(/([^\0]*)\0filter\0([^\0]*)\0/g)]
    .filter(([, , value]) => value !== 'unspecified' && value !== 'unset')
    .map(([, path = '', filter = '']) => ({ path, filter }));
}

export function committedContent(root: string, commit: string, path: string): Promise<Buffer> {
  return gitAt(root, INERT).binaryCatFile(['blob', `${commit}:${path}`]);
}

async function showToGit(git: Git, untracked: string[]): Promise<void> {
  const add = ['--literal-pathspecs', 'add', '--intent-to-add', '--pathspec-from-file=-', '--pathspec-file-nul'];
  if (untracked.length > 0) await git(add, { input: untracked.join('\0') });
}

async function renamesIn(git: Git, compared: string[]): Promise<Rename[]> {
  const listed = await git([...RENAMES, ...compared, '--']);
  return [...listed.matchAll(/R\d+\0([^\0]*)\0([^\0]*)\0/g)].map(([, from = '', to = '']) => ({ from, to }));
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
      const path = unquoted(names.slice(0, names.length >> 1)).slice('a/'.length);
      return { path, patch, isBinary: text.includes('\nGIT binary patch\n') };
    });
}

/** Git writes a name that has a quote, a backslash or a control character as a C string. */
function unquoted(name: string): string {
  if (!name.startsWith('"')) return name;
  return name
    .slice(1, -1)
    .replace(/\\(?:([0-7]{3})|(.))/g, (_, octal: string | undefined, letter: string) =>
      octal ? String.fromCharCode(Number.parseInt(octal, 8)) : (C_ESCAPES[letter] ?? letter),
    );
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

function unfitness(root: string, path: string): LeftOut['why'] | undefined {
  const stats = ifPresent(() => lstatSync(join(root, path)));
  if (!stats?.isFile()) return 'link';
  return stats.size > MAX_FILE_BYTES ? 'large' : undefined;
}
