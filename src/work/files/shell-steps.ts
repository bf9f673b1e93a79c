// The steps by which a shell line changed files. A step is given only if its paths and its success are sure.
import type { ChangedFile, Result } from '../../core/model/event.ts';
import { isWindowsPath, samePath } from '../../core/paths.ts';
import type { ShellCommand, Word } from '../../core/shell/commands.ts';
import type { Checkouts } from '../paths/checkouts.ts';
import { hidesErrors, isPlain, ShellRun } from '../shell-run.ts';
import { type Intent, intentsOf } from './file-commands.ts';
import { spelledText } from './spelled-text.ts';
import { covers, type FileStep, type Operation, type Target } from './steps.ts';

/** Any other line is not parsed. */
const MAY_CHANGE_FILES =
  /\b(?:mv|rm|cp|unlink|tee|mkdir|perl|\w+-(?:Item|Content|File))\b|\bgit\b[^|;&\n]{0,300}?\b(?:add|stash|checkout|restore|reset)\b|sed\b.{0,300} -(?:\w*i|-in)|>(?!&|\s*\/dev\/)/;
/** What these change was written by someone else. */
const BRINGS_COMMITS =
  /\bgit\b[^|;&\n]{0,300}? (?:checkout|switch|pull|merge|rebase|reset|cherry-pick|revert|stash|clone)\b/;
const MAX_PATHS = 500;

/** `committers` are the line's commands that made a commit. */
export function shellStepsOf(
  line: string,
  result: Result,
  checkouts: Checkouts,
  committers: ShellCommand[],
): FileStep[] {
  const { changed = [] } = result;
  if (changed.length + committers.length === 0 && !MAY_CHANGE_FILES.test(line)) return [];
  const run = new ShellRun(line, result);
  const steps = stepsByWords(line, run, result, checkouts, committers);
  return changed.length > 0 ? withRecorded(steps, line, run, result) : steps;
}

/** The file that a line prints, if it is one `cat` of one file and nothing else. */
export function printedFile(result: Result, checkouts: Checkouts): string | undefined {
  const { action } = result.call;
  if (action.type !== 'command' || !/^cat [^|;&<>\n]+$/.test(action.command)) return undefined;
  const { commands, status } = new ShellRun(action.command, result);
  const [word, another] = commands[0]?.args ?? [];
  const target =
    word && !another && status === 'ok' && new Place(checkouts, checkouts.startOf(result.call)).target(word);
  return target && !target.glob ? target.path : undefined;
}

function stepsByWords(
  line: string,
  run: ShellRun,
  result: Result,
  checkouts: Checkouts,
  committers: ShellCommand[],
): FileStep[] {
  const steps: FileStep[] = [];
  const lastWork = run.commands.findLastIndex((command) => !isPlain(command));
  const lastCommit = run.commands.findLastIndex((command) => committers.includes(command));
  let start: string | undefined;
  for (const [part, command] of run.commands.entries()) {
    const commits = committers.includes(command);
    const intents = intentsOf(command).filter(({ type }) => commits || type !== 'commit');
    if (commits && intents[0]?.type !== 'commit') intents.push({ type: 'commit', paths: [], all: true });
    if (intents.length === 0 || (command.via && !commits)) continue;
    const ledToCommit = part <= lastCommit && run.commands.slice(part, lastCommit).every(({ next }) => next === '&&');
    const isProven = commits || run.isProven(command) || (ledToCommit && !command.conditional);
    // If we wrongly think a file is staged, it only stays in the list of changes.
    const isStaging = intents[0]?.type === 'stage' || intents[0]?.type === 'stash';
    if (!isProven && !isStaging && !run.isUncontested(command)) continue;
    start ??= checkouts.startOf(run.call);
    const mayBeHere = (commits || isStaging) && !checkouts.isScratch(command.directory.path);
    const directory = checkouts.directoryOf(command, start) ?? (mayBeHere ? start : undefined);
    const place = new Place(checkouts, !commits && run.mayBeAstray(command) ? undefined : directory);
    // What a line changes before it tests or builds is no change since that check.
    const at = part <= lastWork ? run.call.at : run.at;
    for (const intent of intents) {
      const isMuted = !isProven && hidesErrors(command);
      if (isMuted && !isStaging && intent.type !== 'remove' && intent.type !== 'makeDirectory') continue;
      const sure = isMuted && intent.type === 'remove' ? { ...intent, proves: false } : intent;
      const operations =
        intent.type === 'write'
          ? intent.paths.slice(0, MAX_PATHS).flatMap((word) => writeOf(line, run, part, word, place) ?? [])
          : operationsOf(sure, place, run);
      for (const operation of operations) steps.push({ ...operation, at, part, result });
    }
  }
  return steps;
}

function writeOf(line: string, run: ShellRun, part: number, word: Word, place: Place): Operation | undefined {
  const target = place.target(word);
  const spelled = target && !target.glob && spelledText(run, line, part, word);
  if (!spelled) return target && { type: 'write', target };
  const { type, content } = spelled;
  // PowerShell chooses an encoding and line breaks of its own.
  const mayBePowerShell =
    /powershell|pwsh/i.test(`${run.call.name} ${line.slice(0, 200)}`) ||
    (isWindowsPath(target.path) && run.call.name !== 'Bash');
  const isVerbatim = spelled.isVerbatim && !mayBePowerShell;
  return {
    type: 'edit',
    by: 'shell',
    path: target.path,
    change: () => ({ type, content }),
    created: false,
    isVerbatim,
  };
}

/** The client's own record of what the line changed comes before what its words suggest. */
function withRecorded(byWords: FileStep[], line: string, run: ShellRun, result: Result): FileStep[] {
  // A stash only puts the work aside, and taking it back is no new work.
  const has = (type: FileStep['type']): boolean => byWords.some((step) => step.type === type);
  if (has('stash') !== has('unstash')) return byWords;
  const recorded = (result.changed ?? []).filter((file) => !byWords.some((step) => tellsMore(step, file)));
  const kept = byWords.filter((step) => !recorded.some(({ path }) => writesOnly(step, path)));
  const isForeign = BRINGS_COMMITS.test(line);
  const commit = kept.findIndex(({ type }) => type === 'stage' || type === 'commit');
  const steps = recorded.map(({ path, created, change }): FileStep => {
    // The record does not say which command made the change, so it may have come after a check in the same line.
    const at = byWords.find((step) => writesOnly(step, path))?.at ?? kept[commit]?.at ?? run.at;
    if (change.type === 'delete') return { type: 'delete', by: 'diff', path, at, result };
    const own = isForeign ? ({ type: 'opaque' } as const) : change;
    return { type: 'edit', by: 'diff', path, change: () => own, created, isVerbatim: true, at, result };
  });
  return kept.toSpliced(commit < 0 ? kept.length : commit, 0, ...steps);
}

/** A diff shows a move as a deletion and a new file, git's undoing as an edit, and only part of a file written whole. */
function tellsMore(step: FileStep, { path, created, change }: ChangedFile): boolean {
  switch (step.type) {
    case 'move':
      if (change.type === 'delete') return covers(step.target, path);
      return covers({ path: step.to, glob: false }, path) && created;
    case 'restore':
      return covers(step.target, path);
    case 'edit':
      return !created && step.isVerbatim && step.change().type === 'write' && samePath(step.path, path);
    default:
      return false;
  }
}

function writesOnly(step: FileStep, path: string): boolean {
  if (step.type === 'edit') return samePath(step.path, path);
  return (step.type === 'write' || step.type === 'rewrite') && samePath(step.target.path, path);
}

function operationsOf(intent: Intent, place: Place, run: ShellRun): Operation[] {
  const targets = intent.paths.slice(0, MAX_PATHS).flatMap((word) => place.target(word) ?? []);
  switch (intent.type) {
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
export class Place {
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
