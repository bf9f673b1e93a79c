// What git knows of a file's past. Only commits are read, never the work tree, so no filter or textconv runs.
import { gitAt } from './git.ts';
import { INERT } from './inert.ts';

export interface Commit {
  id: string;
  /** Amending and rebasing keep this time, and move `committed`. */
  authored: number;
  committed: number;
  subject: string;
}

/** A file as a commit left it. Paths are relative to the checkout. */
export interface Version {
  commit: Commit;
  path: string;
  renamedFrom: string | undefined;
  text: string;
}

export interface ChangedFile {
  path: string;
  before: string;
  after: string;
}

interface Entry {
  status: string;
  blobs: string[];
  from: string;
  path: string;
}

const OPTIONS = { ...INERT, env: { ...INERT.env, GIT_LITERAL_PATHSPECS: '1' }, timeout: 30_000 };
const LOG = ['log', '--no-show-signature', '--no-textconv', '--no-ext-diff', '--no-color', '--encoding=UTF-8', '-z'];
const FORMAT = '--format=%x01%H %at %ct %s';
const RAW = ['--raw', '--no-abbrev', '--root', '--no-relative', '-M'];
const ENTRY = /:(\d+) (\d+) (\w+) (\w+) (?:([RC])\d*\0([^\0]+)|(\w)\d*)\0([^\0]+)/g;
const MAX_VERSIONS = 200;

/** Undefined if the name is no commit's, or several commits'. */
export async function commitNamed(root: string, name: string): Promise<Commit | undefined> {
  if (/^[-^]|\0/.test(name)) return undefined;
  const git = gitAt(root, OPTIONS);
  const id = await git.raw(['rev-parse', '--verify', '--quiet', `${name}^{commit}`]).catch(() => undefined);
  return id ? commitOf((await git.raw([...LOG, '-1', FORMAT, id.trim(), '--'])).slice(1)) : undefined;
}

/** The commits on any local branch that were made since this time, newest first. */
export async function commitsSince(root: string, time: number): Promise<Commit[]> {
  const since = `--max-age=${Math.floor(time / 1000)}`;
  const log = await gitAt(root, OPTIONS).raw([...LOG, FORMAT, since, '--branches', 'HEAD', '--']);
  return log.split('\x01').slice(1).map(commitOf);
}

export async function currentBranch(root: string): Promise<string | undefined> {
  return (await gitAt(root, OPTIONS).raw(['branch', '--show-current'])).trim() || undefined;
}

/** The file's latest versions up to a commit, newest first, across renames. */
export async function versionsOf(root: string, tip: string, path: string): Promise<Version[]> {
  const log = await gitAt(root, OPTIONS).raw([...LOG, FORMAT, ...RAW, '--follow', `-${MAX_VERSIONS}`, tip, '--', path]);
  const listed = log.split('\x01').flatMap((part) => entriesIn(part).map((entry) => ({ part, entry })));
  // `--follow` goes on into a file that this one merely resembles.
  const copied = listed.findIndex(({ entry }) => entry.status === 'C');
  const own = copied < 0 ? listed : listed.slice(0, copied + 1);
  const texts = await textsOf(
    root,
    own.flatMap(({ entry }) => entry.blobs.slice(1)),
  );
  return own.map(({ part, entry: { status, from, path, blobs } }) => ({
    commit: commitOf(part),
    path,
    renamedFrom: status === 'R' ? from : undefined,
    text: texts.get(blobs[1] ?? '') ?? '',
  }));
}

/** What a commit changed against its first parent. */
export async function changesOf(root: string, commit: Commit): Promise<ChangedFile[]> {
  const log = await gitAt(root, OPTIONS).raw([...LOG, FORMAT, ...RAW, '-1', '-m', '--first-parent', commit.id, '--']);
  const entries = entriesIn(log);
  const texts = await textsOf(
    root,
    entries.flatMap(({ blobs }) => blobs),
  );
  return entries.map(({ path, blobs: [before = '', after = ''] }) => ({
    path,
    before: texts.get(before) ?? '',
    after: texts.get(after) ?? '',
  }));
}

/** For each line of the file at a commit, its text and the commit that git blames. */
export async function blameOf(root: string, tip: string, path: string): Promise<{ text: string; commit: Commit }[]> {
  const options = ['--line-porcelain', '--no-textconv', '--no-ignore-revs-file', '-w', '-M'];
  const output = await gitAt(root, OPTIONS).raw(['blame', ...options, tip, '--', path]);
  return [...output.matchAll(/(\w{40,}) \d[^\n]*\n((?:[^\t][^\n]*\n)+)\t([^\n]*)\n/g)].map(
    ([, id = '', header = '', text = '']) => {
      const field = (name: string): string => header.split(`\n${name} `, 2)[1]?.split('\n', 1)[0] ?? '';
      return { text, commit: commitOf(`${id} ${field('author-time')} ${field('committer-time')} ${field('summary')}`) };
    },
  );
}

function commitOf(line: string): Commit {
  const [, id = '', authored, committed, subject = ''] = /^(\w+) (\d*) (\d*) ([^\0]*)/.exec(line) ?? [];
  return { id, authored: Number(authored) * 1000, committed: Number(committed) * 1000, subject };
}

/** Links and submodules have no lines, and are left out. */
function entriesIn(log: string): Entry[] {
  return [...log.slice(log.indexOf('\0')).matchAll(ENTRY)]
    .filter(([, oldMode, newMode]) => [oldMode, newMode].every((mode) => /^(?:100|000)/.test(mode ?? '')))
    .map(([, , , before = '', after = '', moved, from = '', status = '', path = '']) => {
      return { status: moved ?? status, blobs: [before, after], from, path };
    });
}

/** A binary file has no entry. */
async function textsOf(root: string, blobs: string[]): Promise<Map<string, string>> {
  const texts = new Map<string, string>();
  const wanted = [...new Set(blobs.filter((id) => /[^0]/.test(id)))];
  if (wanted.length === 0) return texts;
  const output: Buffer = await gitAt(root, { ...OPTIONS, input: `${wanted.join('\n')}\n` }).binaryCatFile(['--batch']);
  for (let at = 0; at < output.length; ) {
    const start = output.indexOf('\n', at) + 1 || output.length;
    const [id = '', , size] = output.toString('latin1', at, start).split(' ');
    const content = output.subarray(start, start + Number(size ?? 0));
    if (!content.includes(0)) texts.set(id, content.toString());
    at = size === undefined ? start : start + content.length + 1;
  }
  return texts;
}
