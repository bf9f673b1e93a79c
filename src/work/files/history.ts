// One file's history in one conversation: its steps in the ledger, and all else that could have written it.
import { posix } from 'node:path';
import type { Call, Lazy } from '../../core/model/event.ts';
import { isWithin, pathKey, relativeTo, samePath } from '../../core/paths.ts';
import { entriesOf } from '../../session/transcript.ts';
import type { Account, Ledger } from './ledger.ts';
import { type PossibleWrite, possibleWritesIn, type Risk } from './possible-writes.ts';
import { covers, type Editor, type FileStep, type Transfer, type Writing } from './steps.ts';

/** `discards`: git put back the committed version. `resets`: it put back a version that may hold some of the work. */
export type Effect = Risk | 'removes' | 'discards' | 'resets' | 'stashes' | 'unstashes';

type Happened =
  | { type: 'read' }
  | { type: 'edit'; by: Editor; change: Lazy<Writing> }
  | { type: 'cut_off'; change: Lazy<Writing> }
  /** It was moved or copied here. `isGuess`: only if the command renamed a folder, which its words do not show. */
  | { type: 'arrival'; from: string; isGuess: boolean }
  | { type: 'command'; effect: Effect };

export type FileEvent = Happened & {
  call: Call;
  /** The offset of the record that ended it. Infinite for a command that was left running. */
  at: number;
  /** Its place within that call. */
  part: number;
};

/** An account's steps and calls, sorted once for all the files that are asked about. Paths are keys. */
interface Index {
  /** The places of the steps that name one file. */
  stepsByPath: Map<string, number[]>;
  /** The places of those that may reach any. */
  otherSteps: number[];
  cutOffByPath: Map<string, FileEvent[]>;
  possibleWrites: PossibleWrite[];
}

const LAST_PART = Number.MAX_SAFE_INTEGER;
const indexes = new WeakMap<Account, Index>();

/** Oldest first. */
export function historyOf(ledger: Ledger, account: Account, path: string): FileEvent[] {
  const index = indexes.get(account) ?? indexOf(ledger, account);
  indexes.set(account, index);
  const key = pathKey(path);
  const places = [...(index.stepsByPath.get(key) ?? []), ...index.otherSteps].sort((a, b) => a - b);
  const steps = places.map((place) => account.steps[place] as FileStep);
  const sure = steps.length > 0 ? sureEvents(ledger, steps, path) : [];
  const byCall = new Map<Call, FileEvent[]>();
  for (const event of sure) addTo(byCall, event.call, event);
  const isExplained = ({ call, part }: PossibleWrite): boolean =>
    part !== undefined &&
    (byCall.get(call) ?? []).some((event) =>
      event.type === 'edit' && event.by === 'diff'
        ? true
        : event.part === part && !(event.type === 'arrival' && event.isGuess),
    );

  const possible = index.possibleWrites
    .filter((write) => write.reaches(path) && !isExplained(write))
    .map(({ call, at, part = LAST_PART, risk }): FileEvent => ({ type: 'command', effect: risk, call, at, part }));
  return thinned([...possible, ...sure, ...(index.cutOffByPath.get(key) ?? [])].sort(byPosition));
}

export function byPosition(a: Pick<FileEvent, 'at' | 'part'>, b: Pick<FileEvent, 'at' | 'part'>): number {
  return a.at === b.at ? a.part - b.part : a.at - b.at;
}

function indexOf(ledger: Ledger, { conversation, steps }: Account): Index {
  const possibleWrites = possibleWritesIn(ledger, conversation);
  const index: Index = { stepsByPath: new Map(), otherSteps: [], cutOffByPath: new Map(), possibleWrites };
  for (const [place, step] of steps.entries()) {
    if ('path' in step) addTo(index.stepsByPath, pathKey(step.path), place);
    else index.otherSteps.push(place);
  }
  for (const call of entriesOf(conversation.turns, 'call')) {
    const { action, result, at } = call;
    const isCut = !result || result.outcome === 'stopped' || result.outcome === 'lost';
    if (isCut && action.type === 'edit')
      addTo(index.cutOffByPath, pathKey(action.path), { type: 'cut_off', change: action.change, call, at, part: 0 });
  }
  return index;
}

function addTo<Key, Value>(groups: Map<Key, Value[]>, key: Key, value: Value): void {
  const group = groups.get(key);
  if (group) group.push(value);
  else groups.set(key, [value]);
}

function sureEvents({ checkouts }: Ledger, steps: FileStep[], path: string): FileEvent[] {
  const root = checkouts.rootOf(path);
  const events: FileEvent[] = [];
  let isStaged = false;
  for (const step of steps) {
    if (!step.result) continue;
    if ('root' in step && !samePath(step.root, root)) continue;
    if (step.type === 'stage' && covers(step.target, path)) isStaged = true;
    const { call, at } = step.result;
    for (const happened of happenedBy(step, path, isStaged))
      events.push({ ...happened, call, at, part: step.part ?? LAST_PART });
  }
  return events;
}

function happenedBy(step: FileStep, path: string, isStaged: boolean): Happened[] {
  const command = (effect: Effect): Happened[] => [{ type: 'command', effect }];
  if (step.type === 'read') return [{ type: 'read' }];
  // A diff does not show whether the file was meant, or went with others as by `git clean`.
  if (step.type === 'delete') return command(step.by === 'diff' ? 'sweeps' : 'removes');
  if (step.type === 'stash' || step.type === 'unstash') return command(`${step.type}es`);
  if (step.type === 'edit') {
    const { by, change, movedFrom, isVerbatim } = step;
    if (!isVerbatim) return command('changes');
    if (!movedFrom) return [{ type: 'edit', by, change }];
    const arrival: Happened = { type: 'arrival', from: movedFrom, isGuess: false };
    return change().type === 'opaque' ? [arrival] : [arrival, { type: 'edit', by, change }];
  }
  const arrival = (step.type === 'move' || step.type === 'copy') && arrivalBy(step, path);
  if (arrival) return [arrival];
  if (!('target' in step) || !covers(step.target, path)) return [];
  if (step.type === 'restore') return command(isStaged && step.source === 'index' ? 'resets' : 'discards');
  if (step.type === 'write' || step.type === 'rewrite') return command('changes');
  // Removing a whole folder or worktree is how work gets lost. Removing one file is meant.
  if (step.type === 'remove' || step.type === 'move')
    return command(samePath(step.target.path, path) ? 'removes' : 'sweeps');
  return [];
}

function arrivalBy({ target, to, intoDirectory }: Transfer, path: string): Happened | undefined {
  if (!isWithin(path, to)) return undefined;
  const rest = relativeTo(to, path);
  const beside = posix.join(posix.dirname(target.path), rest);
  if (rest !== '.' && covers(target, beside)) return { type: 'arrival', from: beside, isGuess: false };
  if (intoDirectory || target.glob) return undefined;
  return { type: 'arrival', from: posix.join(target.path, rest), isGuess: rest !== '.' };
}

/** Each event costs a read of its record. Of a run of mere risks, the first and the last of each kind say all. */
function thinned(events: FileEvent[]): FileEvent[] {
  const kept = new Set(events);
  const run = new Map<Effect, { first: FileEvent; last: FileEvent }>();
  for (const event of events) {
    if (event.type !== 'command' || !/^(?:changes|sweeps|commits)$/.test(event.effect)) {
      run.clear();
      continue;
    }
    const { first, last } = run.get(event.effect) ?? { first: event, last: event };
    if (last !== first) kept.delete(last);
    run.set(event.effect, { first, last: event });
  }
  return [...kept];
}
