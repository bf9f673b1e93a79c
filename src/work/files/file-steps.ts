// The steps by which a shell line changed files. A step is given only if its paths and its success are sure.
import type { Sighting } from '../../core/model/briefing.ts';
import type { ShellCommand, Word } from '../../core/shell/commands.ts';
import type { Checkouts } from '../paths/checkouts.ts';
import { hidesErrors, isPlain, type ShellRun } from '../shell-run.ts';
import { type Intent, intentsOf } from './file-commands.ts';

/** An absolute path. With `glob` its last part has wildcards. */
export interface Target {
  path: string;
  glob: boolean;
}

export type Operation =
  /** `foreign` is a subagent's read. */
  | { type: 'read'; path: string; foreign?: boolean }
  | { type: 'edit'; path: string; created: boolean }
  | { type: 'delete'; path: string }
  /** A `write` may have made the file; a `rewrite` found it there. */
  | { type: 'write' | 'rewrite'; target: Target }
  | { type: 'makeDirectory'; target: Target }
  | { type: 'remove'; target: Target; proves: boolean; byGit: boolean }
  | { type: 'move' | 'copy'; target: Target; to: string; intoDirectory: boolean; byGit: boolean }
  | { type: 'stage' | 'unstage'; target: Target; root: string }
  | { type: 'restore'; target: Target; root: string; source: 'index' | 'head' }
  /** `created` and `deleted` are the files that git listed as such. */
  | { type: 'commit'; root: string; all: boolean; created: string[]; deleted: string[] }
  | { type: 'stash' | 'unstash'; root: string };

export type FileStep = Operation & { at: number; sighting?: Omit<Sighting, 'path'> };

export const MAY_CHANGE_FILES =
  /\b(?:mv|rm|cp|unlink|tee|mkdir|git|perl|\w+-(?:Item|Content|File))\b|sed\b.{0,300} -(?:\w*i|-in)|>(?!&|\s*\/dev\/)/;
const MAX_PATHS = 500;

/** `committers` are the line's commands that made a commit. */
export function stepsOf(run: ShellRun, checkouts: Checkouts, committers: ShellCommand[]): FileStep[] {
  const steps: FileStep[] = [];
  const lastWork = run.commands.findLastIndex((command) => !isPlain(command));
  const lastCommit = run.commands.findLastIndex((command) => committers.includes(command));
  let start: string | undefined;
  for (const [index, command] of run.commands.entries()) {
    const commits = committers.includes(command);
    const intents = intentsOf(command).filter(({ type }) => commits || type !== 'commit');
    if (commits && intents[0]?.type !== 'commit') intents.push({ type: 'commit', paths: [], all: true });
    if (intents.length === 0 || (command.via && !commits)) continue;
    const ledToCommit = index <= lastCommit && run.commands.slice(index, lastCommit).every(({ next }) => next === '&&');
    const isProven = commits || run.isProven(command) || (ledToCommit && !command.conditional);
    // Taking a file for staged that is not only keeps it among the changes.
    const isStaging = intents[0]?.type === 'stage' || intents[0]?.type === 'stash';
    if (!isProven && !isStaging && !run.isUncontested(command)) continue;
    start ??= checkouts.startOf(run.call);
    const mayBeHere = (commits || isStaging) && checkouts.runsHere(command, start, run.commands);
    const directory = checkouts.directoryOf(command, start) ?? (mayBeHere ? start : undefined);
    const place = new Place(checkouts, directory);
    // What a line changes before it tests or builds is no change since that check.
    const at = index <= lastWork ? run.call.at : run.at;
    for (const intent of intents) {
      const isMuted = !isProven && hidesErrors(command);
      if (isMuted && !isStaging && intent.type !== 'remove' && intent.type !== 'makeDirectory') continue;
      const sure = isMuted && intent.type === 'remove' ? { ...intent, proves: false } : intent;
      for (const operation of operationsOf(sure, place, run)) steps.push({ ...operation, at });
    }
  }
  return steps;
}

function operationsOf(intent: Intent, place: Place, run: ShellRun): Operation[] {
  const targets = intent.paths.slice(0, MAX_PATHS).flatMap((word) => place.target(word) ?? []);
  switch (intent.type) {
    case 'write':
    case 'rewrite':
    case 'makeDirectory': {
      const { type } = intent;
      return targets.map((target) => ({ type, target }));
    }
    case 'remove':
      return targets.map((target) => ({ type: 'remove', target, proves: intent.proves, byGit: intent.byGit }));
    case 'move':
    case 'copy': {
      const to = place.target(intent.target);
      if (!to || to.glob) return [];
      const intoDirectory = intent.paths.length > 1 || /(?:[\\/]|(?:^|\/)\.\.?)$/.test(intent.target.text);
      return targets.map((target) => ({ type: intent.type, target, to: to.path, intoDirectory, byGit: intent.byGit }));
    }
    default:
      return gitOperationsOf(intent, targets, place, run);
  }
}

function gitOperationsOf(intent: Intent, targets: Target[], place: Place, run: ShellRun): Operation[] {
  const root = place.root();
  if (!root) return [];
  const whole = [{ path: root, glob: false }];
  const named = intent.paths.length === 0 ? whole : targets;
  // What is not understood may have staged anything.
  const staged = targets.length < intent.paths.length || targets.some(({ glob }) => glob) ? whole : named;
  const stages = staged.map((target): Operation => ({ type: 'stage', target, root }));
  if (intent.type === 'stage') return stages;
  if (intent.type === 'unstage') return named.map((target) => ({ type: 'unstage', target, root }));
  if (intent.type === 'restore')
    return named.map((target) => ({ type: 'restore', target, root, source: intent.source }));
  if (intent.type !== 'commit') return [{ type: intent.type === 'stash' ? 'stash' : 'unstash', root }];
  const listed = (verb: string): string[] =>
    [...run.output().matchAll(new RegExp(`^ ${verb} mode \\d+ ([^"\\n].*)$`, 'gm'))]
      .slice(0, MAX_PATHS)
      .map(([, path]) => `${root}/${path}`);
  const commit: Operation = {
    type: 'commit',
    root,
    all: intent.all,
    created: listed('create'),
    deleted: listed('delete'),
  };
  return intent.paths.length > 0 ? [...stages, commit] : [commit];
}

/** Where a command runs. If that is unknown, only absolute paths mean anything. */
class Place {
  private readonly checkouts: Checkouts;
  private readonly directory: string | undefined;

  constructor(checkouts: Checkouts, directory: string | undefined) {
    this.checkouts = checkouts;
    this.directory = directory;
  }

  root(): string | undefined {
    return this.directory && this.checkouts.rootOf(this.directory);
  }

  target({ text, expands, glob }: Word): Target | undefined {
    if (expands || !text || text.length > 1024 || /^:|\n/.test(text) || /^(?:-|nul)$/i.test(text)) return undefined;
    if (!this.directory && !/^(?:[/~]|\w:)/.test(text)) return undefined;
    const path = this.checkouts.resolve(this.directory ?? '', text);
    // A route folder such as `[id]` is more common than a set of letters.
    return path ? { path, glob: glob && /[*?]/.test(text) } : undefined;
  }
}
