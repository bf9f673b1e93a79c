import { posix } from 'node:path';
import type { Event } from '../../core/model/event.ts';
import { baseName, isWithin, pathKey, relativeTo, samePath } from '../../core/paths.ts';
import { type Checkouts, withSlashes } from '../paths/checkouts.ts';
import { ShellRun } from '../shell-run.ts';
import { FileHistory, type FileStep, type ShellEffect } from './file-history.ts';
import { MAY_CHANGE_FILES, type Operation, stepsOf, type Target } from './file-steps.ts';

/** These may rewrite files that they do not name. */
const FORMATS =
  /\b(?:cargo|go|deno|mix|ruff|dotnet|run|pnpm|yarn|make|just) (?:fmt|format|(?:lint:)?fix)(?![\w:-])|\b(?:black|gofmt -w)\s|--(?:write|fix)\b/;
const ONLY_CHECKS = /--check\b|--dry-run\b/;
/** A script in the command line. */
const WRITES = /\bwrite(?:_text|_bytes|File\w*)?\(|\b(?:sed|perl)\b[^|;&\n]{0,300} -\w{0,9}i|\bgit apply\b|\bpatch -/;

/** One conversation's calls that bear on any file, to be asked for file by file. */
export class EditHistory {
  /** Where its commands ran, as far as they bear on files. */
  readonly directories = new Set<string>();
  private readonly history = new FileHistory();
  private readonly operations = new Map<unknown, Operation[]>();
  private readonly checkouts: Checkouts;

  constructor(checkouts: Checkouts) {
    this.checkouts = checkouts;
  }

  take(event: Event): void {
    if (event.kind === 'result' && event.call.action.type === 'command') {
      const { command } = event.call.action;
      if (![MAY_CHANGE_FILES, FORMATS, WRITES].some((pattern) => pattern.test(command))) return;
      const run = new ShellRun(command, event);
      const start = this.checkouts.startOf(event.call);
      for (const each of run.commands) {
        this.checkouts.learn(each, start, () => run.output());
        this.directories.add(this.checkouts.directoryOf(each, start) ?? start);
      }
      this.operations.set(event.call, stepsOf(run, this.checkouts, []));
    }
    this.history.take(event);
  }

  editedPaths(): string[] {
    return this.history.steps().flatMap(({ call: { action } }) => (action.type === 'edit' ? [action.path] : []));
  }

  /** Where the shell may have moved a file, by itself or with its folder. */
  destinationsOf(path: string): string[] {
    return [...this.operations.values()].flat().flatMap((operation) => {
      if (operation.type !== 'move' || operation.target.glob || !isWithin(path, operation.target.path)) return [];
      const { target, to } = operation;
      return [target.path, posix.dirname(target.path)].map((base) => posix.join(to, relativeTo(base, path)));
    });
  }

  /** With `followsMoves`, moving the file is not taken for a change to it. */
  stepsFor(path: string, followsMoves: boolean): FileStep[] {
    const key = pathKey(path);
    return this.history.steps().flatMap((step) => {
      const { action } = step.call;
      if (action.type !== 'command')
        return (action.type === 'read' || action.type === 'edit') && pathKey(action.path) === key ? [step] : [];
      const operations = (this.operations.get(step.call) ?? []).filter(
        ({ type }) => !(followsMoves && type === 'move'),
      );
      const effect = operations.flatMap((operation) => this.effectOf(operation, path) ?? []).at(-1);
      if (effect) return [{ ...step, effect }];
      return this.mayRewrite(action.command, path) ? [{ ...step, effect: 'changes' }] : [];
    });
  }

  private mayRewrite(command: string, path: string): boolean {
    if (WRITES.test(command) && command.includes(baseName(path))) return true;
    return FORMATS.test(command) && !ONLY_CHECKS.test(command) && this.checkouts.holds(path);
  }

  private effectOf(operation: Operation, path: string): ShellEffect | undefined {
    if (!('target' in operation)) return undefined;
    const { type, target } = operation;
    if (
      'to' in operation &&
      [operation.to, `${operation.to}/${baseName(target.path)}`].some((to) => samePath(to, path))
    )
      return 'changes';
    if (!covers(target, path)) return undefined;
    if (type === 'restore') return samePath(operation.root, this.checkouts.rootOf(path)) ? 'discards' : undefined;
    if (type === 'write' || type === 'rewrite') return 'changes';
    // Removing a whole folder or worktree is how work gets lost. Removing one file is meant.
    return (type === 'remove' || type === 'move') && samePath(target.path, path) ? 'removes' : undefined;
  }
}

function covers({ path: target, glob }: Target, path: string): boolean {
  if (!glob) return isWithin(path, target);
  const [start = '', ...rest] = target.split(/[*?]/);
  return isWithin(withSlashes(path), posix.dirname(`${start}x`)) && path.endsWith(rest.at(-1) ?? '');
}
