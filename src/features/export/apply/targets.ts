// What a patch wants of each file, and what stands at that path in the checkout.
import { existsSync, lstatSync, realpathSync, type Stats } from 'node:fs';
import { join } from 'node:path';
import { ifPresent, listEntries } from '../../../core/io/files.ts';
import type { Removal } from '../../../core/io/together.ts';
import { type FilePatch, type Git, splitPatch } from '../patch.ts';
import { Misfit } from './misfit.ts';

const FORBIDDEN_PART = /(?:^|[/\\])(?:\.{0,2}|\.git)(?:[/\\]|$)/i;

export interface Target extends FilePatch {
  kind: 'new' | 'changed' | 'deleted';
  /** How git's ids of the content begin, before and after. Undefined if only the mode changes. */
  ids: { old: string; new: string } | undefined;
  /** Undefined if the patch asks for no other mode than the file has. */
  isExecutable: boolean | undefined;
  /** The plain file that is there now. */
  seen: Stats | undefined;
}

export async function targetsOf(git: Git, root: string, input: Buffer): Promise<Target[]> {
  // The patch itself has some names quoted.
  const listed = await git(['apply', '--whitespace=nowarn', '--numstat', '-z', '-'], { input }).catch(() => '');
  const paths = [...listed.matchAll(/[\d-]+\t[\d-]+\t([^\0]*)\0/g)].map(([, path = '']) => path);
  const files = splitPatch(input);
  if (paths.length !== files.length || new Set(paths).size < paths.length)
    throw new Misfit(files[0]?.path ?? '', 'damaged');
  const spellings = new Map<string, number>();
  for (const path of paths) spellings.set(folded(path), (spellings.get(folded(path)) ?? 0) + 1);

  return files.map((file, index) => {
    const path = paths[index] ?? '';
    const [header = '', body] = file.patch.toString('latin1').split(/\n(?:--- |@@ |GIT binary patch\n)/, 2);
    const kind = header.includes('\nnew file ') ? 'new' : header.includes('\ndeleted file ') ? 'deleted' : 'changed';
    const [, old, now] = /\nindex ([0-9a-f]{4,})\.\.([0-9a-f]{4,})/.exec(header) ?? [];
    const ids = old && now ? { old, new: now } : undefined;
    if (!ids && (body !== undefined || kind !== 'changed')) throw new Misfit(path, 'damaged');
    const found = plainFileAt(root, path);
    // Where letter case is ignored, both names of a file that is renamed by case alone lead to it.
    const isAlias = found && spellings.get(folded(path)) !== 1 && !isSpelledSo(root, path);
    const seen = isAlias ? undefined : found;
    return { ...file, path, kind, ids, isExecutable: modeToSet(header, seen), seen };
  });
}

/** What has to go for a new file to be made. It must be wholly among the files that the patch deletes. */
export function displacedBy(root: string, path: string, deleted: Set<string>): Removal | undefined {
  for (const step of [...foldersOf(path), path]) {
    const seen = ifPresent(() => lstatSync(join(root, step)));
    if (!seen) return undefined;
    if (step !== path && seen.isDirectory()) continue;
    const names = seen.isDirectory() ? leavesOf(root, step) : [step];
    const own =
      seen.isFile() && [...deleted].find((other) => folded(other) === folded(step) && isSpelledSo(root, other));
    if (own && (own === step || !isSpelledSo(root, step))) return { path: join(root, own), seen };
    if (names.every((name) => deleted.has(name))) return { path: join(root, step), seen };
    throw new Misfit(step, 'inTheWay');
  }
  return undefined;
}

/** The folders that lead to a path, from the top. */
export function foldersOf(path: string): string[] {
  return [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index));
}

function plainFileAt(root: string, path: string): Stats | undefined {
  if (path.includes('\ufffd')) throw new Misfit(path, 'badName');
  if (FORBIDDEN_PART.test(path)) throw new Misfit(path, 'forbidden');
  for (const folder of foldersOf(path)) {
    const isLink = ifPresent(() => lstatSync(join(root, folder)))?.isSymbolicLink();
    if (isLink || existsSync(join(root, folder, '.git'))) throw new Misfit(path, 'forbidden');
  }
  const stats = ifPresent(() => lstatSync(join(root, path)));
  if (stats && !stats.isFile() && !stats.isDirectory()) throw new Misfit(path, 'forbidden');
  return stats?.isFile() ? stats : undefined;
}

function modeToSet(header: string, seen: Stats | undefined): boolean | undefined {
  const mode = /\nnew (?:mode 100(644|755)|file mode 100755)/.exec(header);
  // Windows has no such mode.
  if (!mode || process.platform === 'win32') return undefined;
  const isExecutable = mode[1] !== '644';
  return isExecutable === Boolean(seen && seen.mode & 0o100) ? undefined : isExecutable;
}

function leavesOf(root: string, folder: string): string[] {
  return listEntries(join(root, folder)).flatMap((entry) => {
    const path = `${folder}/${entry.name}`;
    return entry.isDirectory() ? leavesOf(root, path) : [path];
  });
}

function folded(path: string): string {
  return path.normalize().toLowerCase();
}

function isSpelledSo(root: string, path: string): boolean {
  return realpathSync.native(join(root, path)) === join(realpathSync.native(root), path);
}
