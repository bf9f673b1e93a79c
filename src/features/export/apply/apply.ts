// Applying an export's changes to a checkout. Git works out the new contents in a scratch folder and never writes
// to the checkout, because it deletes a file before it writes the new one.
import { readFileSync, rmdirSync } from 'node:fs';
import { join, sep } from 'node:path';
import { ifReadable } from '../../../core/io/files.ts';
import { removeScratch, scratchDirectory } from '../../../core/io/scratch.ts';
import { changeTogether, type Removal, type Write } from '../../../core/io/together.ts';
import type { ChangesState } from '../../../core/model/export.ts';
import { merge } from '../../../core/text/merge.ts';
import { inertGit, NOT_PLAIN } from '../patch.ts';
import { Blobs, type Ids } from './blobs.ts';
import { Misfit } from './misfit.ts';
import { displacedBy, foldersOf, type Target, targetsOf } from './targets.ts';

/** We write neither, and git would read a copy's source from anywhere, outside the checkout too. */
const HAS_SOURCE = /(?:^|\n)(?:copy|rename) /;

interface Plan {
  blobs: Blobs;
  targets: Target[];
  /** Those that the checkout lacks, in whole or in part. */
  pending: Target[];
  own: Ids;
  /** Only the contents that change. */
  next: Ids;
  displaced: Map<string, Removal | undefined>;
}

export function hasOnlyPlainFiles(patch: Buffer): boolean {
  const text = patch.toString('latin1');
  return !NOT_PLAIN.test(text) && !HAS_SOURCE.test(text);
}

/** All or nothing. Gives the files that it changed, and those that had their changes already. */
export async function applyPatch(root: string, patch: Buffer): Promise<{ changed: string[]; had: string[] }> {
  const { targets, pending, writes } = await withPlan(root, patch, async (plan) => {
    return { ...plan, writes: await writesOf(root, plan) };
  });
  const deleted = pending.filter(({ kind }) => kind === 'deleted');
  const displaced = [...new Set(writes.flatMap(({ displaces }) => displaces?.path ?? []))];
  const removals = deleted
    .flatMap(({ path, seen }) => (seen ? { path: join(root, path), seen } : []))
    .filter(({ path }) => !displaced.some((folder) => path.startsWith(folder + sep)));
  changeTogether(writes, removals);
  // As with git, a folder goes with its last file.
  for (const folder of deleted.flatMap(({ path }) => foldersOf(path).reverse()))
    ifReadable(() => rmdirSync(join(root, folder)));
  const changed = new Set(pending.map(({ path }) => path));
  return { changed: [...changed], had: targets.map(({ path }) => path).filter((path) => !changed.has(path)) };
}

/** `pending` unless the checkout is seen to have all of the changes, or not to fit them. */
export async function stateOfPatch(root: string, patch: Buffer): Promise<ChangesState> {
  if (!hasOnlyPlainFiles(patch)) return 'misfit';
  return withPlan(root, patch, async ({ pending }) => pending.length).then(
    (count) => (count === 0 ? 'applied' : 'pending'),
    (error) => (error instanceof Misfit ? 'misfit' : 'pending'),
  );
}

async function withPlan<T>(root: string, patch: Buffer, use: (plan: Plan) => Promise<T>): Promise<T> {
  const git = await inertGit(root);
  const targets = await targetsOf(git, root, patch);
  const scratch = scratchDirectory();
  try {
    const blobs = await Blobs.open(git, root, scratch);
    const own = await blobs.ofCheckout(targets.filter(({ seen }) => seen).map(({ path }) => path));
    const toPatch = targets.filter((target) => needsPatching(target, own));
    const next = await newContents(blobs, toPatch, own);
    const pending = targets.filter(({ path, kind, seen, isExecutable }) =>
      kind === 'deleted' ? seen : next.has(path) || isExecutable !== undefined,
    );
    const deleted = new Set(pending.filter(({ kind }) => kind === 'deleted').map(({ path }) => path));
    const created = pending.filter(({ seen }) => !seen);
    const displaced = new Map(created.map(({ path }) => [path, displacedBy(root, path, deleted)]));
    return await use({ blobs, targets, pending, own, next, displaced });
  } finally {
    ifReadable(() => removeScratch([scratch]));
  }
}

/** Throws where the ids alone show that the changes cannot fit. */
function needsPatching({ path, kind, ids, seen, isBinary }: Target, own: Ids): boolean {
  if (!seen && kind === 'changed') throw new Misfit(path, 'missing');
  if (!seen) return kind === 'new';
  const id = own.get(path);
  // Git passes over the other names that `.git` has on some file systems.
  if (!id) throw new Misfit(path, 'forbidden');
  if (!ids || (kind === 'deleted' ? id.startsWith(ids.old) : id.startsWith(ids.new))) return false;
  if (kind === 'new' && isBinary) throw new Misfit(path, 'inTheWay');
  if (kind === 'deleted' || (isBinary && !id.startsWith(ids.old))) throw new Misfit(path, 'differs');
  return true;
}

/** Each patch is applied to the very content that it was made on, and the result is then merged with the checkout's. */
async function newContents(blobs: Blobs, targets: Target[], own: Ids): Promise<Ids> {
  const next: Ids = new Map();
  if (targets.length === 0) return next;
  const bases: Ids = new Map();
  for (const { path, kind, ids } of targets) {
    const id = own.get(path);
    if (!id || !ids || kind === 'new') continue;
    const base = id.startsWith(ids.old) ? id : await blobs.find(ids.old);
    if (!base) throw new Misfit(path, 'noBase');
    bases.set(path, base);
  }
  const patched = await blobs.patched(bases, Buffer.concat(targets.map(({ patch }) => patch)));
  for (const { path, ids, patch } of targets) {
    const [baseId, sentId, ownId] = [bases.get(path), patched.get(path), own.get(path)];
    if (!ids || !sentId?.startsWith(ids.new)) throw new Misfit(path, 'damaged');
    if (!ownId || baseId === ownId) {
      next.set(path, sentId);
      continue;
    }
    const [sent, text] = await Promise.all([blobs.read(sentId), blobs.read(ownId)]);
    // A new file is there already if only its line ends differ.
    if (!baseId && withLf(sent) === withLf(text)) continue;
    if (!baseId) throw new Misfit(path, 'inTheWay');
    const base = await blobs.read(baseId);
    const merged = merge(patch.toString('latin1'), { base, sent, own: text });
    if (merged === undefined) throw new Misfit(path, 'differs');
    if (merged !== text) next.set(path, await blobs.store(merged));
  }
  return next;
}

async function writesOf(root: string, { blobs, pending, own, next, displaced }: Plan): Promise<Write[]> {
  const rewritten = pending.filter(({ path, kind }) => kind === 'deleted' || next.has(path));
  const replaced = new Set(rewritten.map(({ path }) => path));
  const readOld = await blobs.checkedOut(new Map([...own].filter(([path]) => replaced.has(path))));
  // A filter may keep part of a file from git, such as a notebook's output, and that part would be lost.
  for (const { path, seen } of rewritten)
    if (seen && withLf(readOld(path)) !== withLf(readFileSync(join(root, path)))) throw new Misfit(path, 'filtered');
  const readNew = await blobs.checkedOut(next);
  return pending
    .filter(({ kind }) => kind !== 'deleted')
    .map(({ path, isExecutable, seen }) => {
      const content = next.has(path) ? readNew(path) : readFileSync(join(root, path));
      return { path: join(root, path), content, isExecutable, seen, displaces: displaced.get(path) };
    });
}

function withLf(content: Buffer | string): string {
  return content.toString('latin1').replaceAll('\r\n', '\n');
}
