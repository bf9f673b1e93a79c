// Which files a session read, and which differ between two moments of it.
import type { Facts, FileChange } from '../../core/model/briefing.ts';
import type { Lazy } from '../../core/model/event.ts';
import { pathKey } from '../../core/paths.ts';
import type { Checkouts } from '../paths/checkouts.ts';
import { FileTree, type TreeFile, type TreeStep, type Version } from './file-tree.ts';
import type { Writing } from './steps.ts';

export class Files {
  private played: FileTree | undefined;
  private readonly checkouts: Checkouts;
  private readonly steps: TreeStep[];

  constructor(checkouts: Checkouts, steps: TreeStep[]) {
    this.checkouts = checkouts;
    this.steps = steps;
  }

  /** How the files at offset `to` differ from those at offset `from`, the most recently changed last. */
  between(from: number, to = Number.POSITIVE_INFINITY): FileChange[] {
    const changes: FileChange[] = [];
    for (const file of this.tree().files.values()) {
      const last = file.counts ? stateAt(file, to) : undefined;
      if (!last || last.at <= from) continue;
      const before = stateAt(file, from)?.version;
      const change = difference(file, before, last.version, from);
      if (change) changes.push({ path: file.path, at: last.at, ...change });
    }
    return changes.sort(byOffset);
  }

  /** Oldest first. A scratch file that is gone again is left out, whenever it was made. */
  changedSince(at = -1): string[] {
    const changes = this.between(at);
    const lasting = changes.some(({ how }) => how === 'removed')
      ? new Set(this.between(-1).map(({ path }) => path))
      : undefined;
    return changes.filter(({ how, path }) => how !== 'removed' || lasting?.has(path)).map(({ path }) => path);
  }

  lists(): Omit<Facts['files'], 'sinceCommit'> {
    const { files, swept } = this.tree();
    const changes = this.between(-1);
    const pathsOf = (how: FileChange['how']): string[] =>
      changes.filter((change) => change.how === how).map(({ path }) => path);
    const read = [...files.values()].flatMap(({ path, readAt }) =>
      readAt === undefined ? [] : [{ path, at: readAt }],
    );
    const listed = new Set(changes.map(({ path }) => path));
    const vanished = [...files.values()].filter(
      ({ path, counts, history }) =>
        counts &&
        !listed.has(path) &&
        history.at(-1)?.version?.gone &&
        history.some(({ version }) => version && !version.gone),
    );
    const discarded = [...files.values()].filter(({ counts, lastEdit, history }) => {
      const last = history.at(-1);
      return counts && lastEdit && last && (!last.version || last.version.at < last.at);
    });
    return {
      discarded: discarded.map(({ path }) => path),
      vanished: vanished.map(({ path }) => path),
      changed: changes.map(({ path }) => path),
      created: pathsOf('created'),
      removed: pathsOf('removed'),
      moved: changes.flatMap(({ from, path }) => (from ? [{ from, to: path }] : [])),
      swept: [...swept.keys()].map((path) => this.checkouts.spell(path)),
      read: read.sort(byOffset).map(({ path }) => path),
      changedEarlier: [],
    };
  }

  lastEditOf(path: string): Lazy<Writing> | undefined {
    return this.tree().files.get(pathKey(path))?.lastEdit;
  }

  private tree(): FileTree {
    if (this.played) return this.played;
    const tree = new FileTree(this.checkouts);
    for (const step of this.steps.toSorted(byOffset)) tree.play(step);
    this.played = tree;
    return tree;
  }
}

function byOffset(a: { at: number }, b: { at: number }): number {
  return a.at - b.at;
}

function difference(
  { isNew }: TreeFile,
  before: Version | undefined,
  after: Version | undefined,
  since: number,
): Pick<FileChange, 'how' | 'from'> | undefined {
  if (before === after) return undefined;
  if (!after || after.at <= since) return { how: 'restored' };
  const isYoung = after.bornAt !== undefined && after.bornAt > since;
  if (after.gone) return after.gone === 'moved' || isYoung || before?.gone ? undefined : { how: 'removed' };
  if (isYoung) return { how: isNew ? 'created' : 'written' };
  return after.move && after.move.at > since ? { how: 'moved', from: after.move.from.path } : { how: 'edited' };
}

/** A search by halves, since every turn asks this of every file. */
function stateAt({ history }: TreeFile, at: number): TreeFile['history'][number] | undefined {
  let [low, high] = [0, history.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((history[middle]?.at ?? 0) <= at) low = middle + 1;
    else high = middle;
  }
  return history[low - 1];
}
