// Commits what may leave this machine. `git add` and `git commit` are not used: the user's settings could have them skip or alter a file.
import { lstatSync, readFileSync, readlinkSync } from 'node:fs';
import { join, posix } from 'node:path';
import { ifPresent, listNames } from '../../core/io/files.ts';
import type { GitSteps } from './git-steps.ts';
import {
  changedPaths,
  type GitFile,
  isPlainFile,
  modeOf,
  PLAIN_MODE,
  readFiles,
  stage,
  type Tree,
  treeOf,
  writeCommit,
  writeFiles,
} from './objects.ts';

const LINK_MODE = '120000';

/** Paths are relative to `root`, with forward slashes. */
export interface Outgoing {
  root: string;
  /** Only these files and folders are committed. */
  paths: string[];
  /** Links among them. Git would take the link and not the files behind it. */
  links: string[];
  /** Never committed, and not worth a word. */
  isLocal(path: string): boolean;
  /** Committed even if an ignore file outside the checkout names it. */
  isEssential(path: string): boolean;
  /** A file as it may be sent, or undefined if none of it may. */
  sendable(path: string, content: Buffer): Buffer | undefined;
  hasSecret(text: string): boolean;
}

/** What stays on this machine. */
export interface Withheld {
  /** Files that are sent without their secrets. */
  redacted: string[];
  /** Files with a secret that cannot be cut out. */
  held: string[];
  /** What an ignore file names, and repositories within this one. */
  ignored: string[];
}

export async function headOf(git: GitSteps): Promise<string | undefined> {
  return (await git.run(['rev-list', '-1', '--ignore-missing', 'HEAD', '--'])) || undefined;
}

/** Undefined if two machines each began the repository. */
export function commonCommit(git: GitSteps, upstream: string): Promise<string | undefined> {
  return git.run(['merge-base', 'HEAD', upstream]).catch(() => undefined);
}

/** Commits the files as they are now on top of `parent`, and moves the branch there. */
export async function commitFiles(
  git: GitSteps,
  plan: Outgoing,
  parent: string | undefined,
): Promise<{ committed: boolean; withheld: Withheld }> {
  const old = await treeOf(git, parent);
  const { tree, withheld } = await snapshot(git, plan, old);
  const committed = changedPaths(old, tree).length > 0;
  const commit = committed ? await writeCommit(git, tree, parent ? [parent] : [], 'Update memory') : parent;
  const head = await headOf(git);
  if (commit !== head) {
    await stage(git, tree, changedPaths(await treeOf(git, head), tree));
    await git.run(commit ? ['update-ref', '-m', 'tsuzuki', 'HEAD', commit, head ?? ''] : ['update-ref', '-d', 'HEAD']);
  }
  return { committed, withheld };
}

async function snapshot(git: GitSteps, plan: Outgoing, old: Tree): Promise<{ tree: Tree; withheld: Withheld }> {
  const listed = async (...options: string[]): Promise<string[]> =>
    (await git.run(['ls-files', '-z', ...options, '--', ...plan.paths])).split('\0');
  const ignoredHere = new Set(await listed('--cached', '--others', '--ignored', '--exclude-per-directory=.gitignore'));
  const ignoredAnywhere = new Set(await listed('--others', '--ignored', '--exclude-standard'));
  const withheld: Withheld = { redacted: [], held: [], ignored: [] };
  const files: GitFile[] = [];
  const visit = (path: string): void => {
    if (path === '.git' || plan.isLocal(path) || plan.links.includes(path)) return;
    const place = join(plan.root, path);
    const stats = ifPresent(() => lstatSync(place));
    if (stats?.isDirectory()) {
      const names = listNames(place);
      if (path !== '.' && names.includes('.git')) withheld.ignored.push(path);
      else for (const name of names) visit(posix.join(path, name));
    } else if (ignoredHere.has(path) || (ignoredAnywhere.has(path) && !plan.isEssential(path))) {
      withheld.ignored.push(path);
    } else if (stats?.isFile() || stats?.isSymbolicLink()) {
      const whole = stats.isFile() ? readFileSync(place) : readlinkSync(place, 'buffer');
      const content = plan.sendable(path, whole);
      const entry = old.get(path) ?? '';
      const fileMode = isPlainFile(entry) ? modeOf(entry) : PLAIN_MODE;
      if (content) files.push({ path, content, mode: stats.isFile() ? fileMode : LINK_MODE });
      if (!content?.equals(whole)) withheld[content ? 'redacted' : 'held'].push(path);
    }
  };
  for (const path of plan.paths) visit(path);

  // A file that is passed over, or that a sparse checkout hides, was not deleted.
  const sparse = (await listed('-t')).filter((line) => line.startsWith('S ')).map((line) => line.slice(2));
  const passedOver = new Set([...plan.links, ...withheld.held, ...withheld.ignored, ...sparse]);
  const planned = new Set(plan.paths);
  const untouched = [...old].filter(([path]) => !isUnder(planned, path) || isUnder(passedOver, path));
  return { tree: new Map([...untouched, ...(await writeFiles(git, files, old))]), withheld };
}

function isUnder(folders: Set<string>, path: string): boolean {
  return folders.has(path) || (path !== '.' && isUnder(folders, posix.dirname(path)));
}

/** Whether a commit that the upstream lacks has a secret in its message, a name or a file. */
export async function hasUnpushedSecret(git: GitSteps, plan: Outgoing, upstream: string | undefined): Promise<boolean> {
  const range = upstream ? `${upstream}..HEAD` : 'HEAD';
  const commits = await git.run(['rev-list', '--reverse', '--topo-order', '--ignore-missing', range, '--']);
  let seen = await treeOf(git, upstream && commits && (await commonCommit(git, upstream)));
  for (const commit of commits.split('\n').filter(Boolean)) {
    if (plan.hasSecret(await git.run(['cat-file', 'commit', commit]))) return true;
    const tree = await treeOf(git, commit);
    const changed = changedPaths(seen, tree).filter((path) => tree.has(path));
    if (changed.some(plan.hasSecret)) return true;
    for (const [path, content] of await readFiles(git, tree, changed))
      if (!plan.sendable(path, content)?.equals(content)) return true;
    seen = tree;
  }
  return false;
}
