import type { Facts, FileChange, FileTrail } from '../../core/model/briefing.ts';
import type { Event, Result } from '../../core/model/event.ts';
import type { Effects } from '../commits/effects.ts';
import type { Checkouts } from '../paths/checkouts.ts';
import { ShellRun } from '../shell-run.ts';
import { type FileStep, MAY_CHANGE_FILES, stepsOf } from './file-steps.ts';
import { FileTree, type TreeFile, type Version } from './file-tree.ts';

/** Beyond this, old edits lose their place in time. Each file's first and last are always kept. */
const MAX_STEPS = 20_000;

/**
 * The files that were read or changed, by a file tool or by the shell.
 * Steps are kept and played in order at the end, because a subagent's are known only then.
 */
export class Files {
  private steps: FileStep[] = [];
  private limit = MAX_STEPS;
  /** Of a run of edits to one file, with no turn or shell step between, the first and the latest are kept. */
  private readonly latestEdits = new Map<string, FileStep | 'first'>();
  private readonly latestReads = new Map<string, FileStep | 'first'>();
  private played: FileTree | undefined;
  private readonly checkouts: Checkouts;
  private readonly effects: Effects;
  private readonly transcript: string | undefined;

  /** `effects` must have seen each event first. `transcript` is the path of a subagent's own file. */
  constructor(checkouts: Checkouts, effects: Effects, transcript?: string) {
    this.checkouts = checkouts;
    this.effects = effects;
    this.transcript = transcript;
  }

  take(event: Event): void {
    const { kind, at } = event;
    if (kind === 'result') this.takeResult(event);
    else if (kind === 'changed') for (const path of event.paths) this.add({ type: 'edit', path, created: false, at });
    else if (kind === 'request' || kind === 'wake' || kind === 'scheduled') this.latestEdits.clear();
    else if (kind === 'jobEnd' && this.effects.committers.length > 0) this.addBackgroundCommit(at);
  }

  /** Adds a subagent's changes, which the parent's timeline has at `at`. */
  adopt(other: Files, at: number): void {
    for (const step of other.steps.toSorted(byOffset)) {
      this.steps.push(step.type === 'read' ? { ...step, at, foreign: true } : { ...step, at });
    }
    this.played = undefined;
  }

  /** How the files at offset `to` differ from those at offset `from`, the most recently changed last. */
  between(from: number, to = Number.POSITIVE_INFINITY): FileChange[] {
    const changes: FileChange[] = [];
    for (const file of this.tree().files.values()) {
      const last = file.counts ? file.history.findLast(({ at }) => at <= to) : undefined;
      if (!last || last.at <= from) continue;
      const before = file.history.findLast(({ at }) => at <= from)?.version;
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
    const edited = new Set(this.steps.flatMap((step) => (step.type === 'edit' && step.sighting ? [step.path] : [])));
    const discarded = [...files.values()].filter(({ path, history }) => {
      const last = history.at(-1);
      return edited.has(path) && last && (!last.version || last.version.at < last.at);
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

  get trails(): Map<string, FileTrail> {
    return new Map([...this.tree().files.values()].flatMap(({ path, trail }) => (trail ? [[path, trail]] : [])));
  }

  private takeResult(result: Result): void {
    const { at, call, outcome } = result;
    const { action } = call;
    const sighting = { transcript: this.transcript, at, callId: call.id, change: undefined };
    if (action.type === 'command') {
      const { committers } = this.effects;
      if (outcome === 'refused' || !(committers.length > 0 || MAY_CHANGE_FILES.test(action.command))) return;
      for (const step of stepsOf(new ShellRun(action.command, result), this.checkouts, committers))
        this.add({ ...step, sighting });
    } else if (outcome !== 'ok') return;
    else if (action.type === 'read')
      this.addRepeated({ type: 'read', path: action.path, at, sighting }, this.latestReads);
    else if (action.type === 'edit') {
      const edit = { path: action.path, at, sighting: { ...sighting, change: action.change } };
      // Only a patch can delete, and asking another tool's edit would read its record from disk.
      if (/patch/i.test(call.name) && action.change().type === 'delete') this.add({ ...edit, type: 'delete' });
      else this.addRepeated({ ...edit, type: 'edit', created: result.created ?? false }, this.latestEdits);
    }
  }

  private addBackgroundCommit(at: number): void {
    this.add({ type: 'commit', root: this.checkouts.ownRoot(), all: false, created: [], deleted: [], at });
  }

  private add(step: FileStep): void {
    this.latestEdits.clear();
    this.push(step);
  }

  private addRepeated(step: FileStep & { path: string }, latest: Map<string, FileStep | 'first'>): void {
    const known = latest.get(step.path);
    if (known && known !== 'first') Object.assign(known, step);
    else {
      latest.set(step.path, known ? step : 'first');
      this.push(step);
    }
    this.played = undefined;
  }

  private push(step: FileStep): void {
    this.played = undefined;
    if (this.steps.push(step) <= this.limit) return;
    this.steps = thinned(this.steps);
    this.limit = Math.max(MAX_STEPS, this.steps.length * 2);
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

/** Without the older half's edits that lie between a file's first edit and its last. */
function thinned(steps: FileStep[]): FileStep[] {
  const last = new Map(steps.flatMap((step) => (step.type === 'edit' ? [[step.path, step]] : [])));
  const seen = new Set<string>();
  return steps.filter((step, index) => {
    if (step.type !== 'edit' || index > steps.length / 2) return true;
    const isFirst = !seen.has(step.path);
    seen.add(step.path);
    return isFirst || last.get(step.path) === step;
  });
}
