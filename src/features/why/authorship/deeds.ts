// What one conversation did to files. A call that failed, was refused or was cut off did nothing.
import type { Call, Change, Event, Lazy, Result } from '../../../core/model/event.ts';
import type { ShellCommand, Word } from '../../../core/shell/commands.ts';
import { intentsOf } from '../../../work/files/file-commands.ts';
import type { Checkouts } from '../../../work/paths/checkouts.ts';
import { ShellRun } from '../../../work/shell-run.ts';

export type Writing = Change | { type: 'append'; content: string };

export type Deed = { result: Result; path: string } & (
  | { type: 'edit'; change: Lazy<Writing> }
  | { type: 'read' | 'print' }
  /** `path` and `from` may be folders. */
  | { type: 'move'; from: string }
);

const MAY_TOUCH = /^cat |<<|\b(?:mv|rm|move-item|remove-item)\b|\b(?:echo|printf)\b.*>/i;

export class Deeds {
  readonly all: Deed[] = [];
  /** Its commands and searches, whose output may have shown it a file's lines. */
  readonly looks: Result[] = [];
  private readonly checkouts: Checkouts;

  constructor(checkouts: Checkouts) {
    this.checkouts = checkouts;
  }

  take(result: Event): void {
    if (result.kind !== 'result' || result.call.byUser) return;
    const { action } = result.call;
    if (action.type === 'command' || (action.type === 'other' && action.searches)) this.looks.push(result);
    if (action.type === 'command' && MAY_TOUCH.test(action.command)) this.takeLine(action.command, result);
    if (result.outcome !== 'ok' || (action.type !== 'read' && action.type !== 'edit')) return;
    const path = this.checkouts.resolve(this.checkouts.startOf(result.call), action.path) ?? action.path;
    if (action.type === 'read') this.all.push({ type: 'read', path, result });
    else if (action.movedFrom) this.takeMove(path, once(action.change), result);
    else this.all.push({ type: 'edit', path, change: once(action.change), result });
  }

  /** A patch records a move as a deletion, and then an edit under the new name. */
  private takeMove(path: string, change: Lazy<Change>, result: Result): void {
    const last = this.all.at(-1);
    if (last?.type === 'edit' && last.result.call.at === result.call.at)
      this.all.splice(-1, 1, { type: 'move', from: last.path, path, result });
    if (change().type !== 'opaque') this.all.push({ type: 'edit', path, change, result });
  }

  private takeLine(line: string, result: Result): void {
    const run = new ShellRun(line, result);
    const [only, ...others] = run.commands;
    if (only?.program === 'cat' && others.length + only.redirections.length === 0 && run.status === 'ok') {
      const [path] = only.args.flatMap((word) => this.pathsOf(word, only, result.call));
      if (path && only.args.length === 1) this.all.push({ type: 'print', path, result });
    }
    for (const [index, command] of run.commands.entries()) {
      const intents = command.via ? [] : intentsOf(command);
      if (intents.length === 0 || !(run.isProven(command) || run.isUncontested(command))) continue;
      const place = (word: Word): string[] => this.pathsOf(word, command, result.call);
      const feeder = run.commands[index - 1];
      const content = printedBy(command) ?? (command.program === 'tee' ? pipedFrom(feeder) : undefined);
      for (const intent of intents) {
        const paths = intent.paths.flatMap(place);
        if (intent.type === 'remove') this.add(paths, { type: 'delete' }, result);
        else if (intent.type === 'write' && content !== undefined)
          this.add(paths, { type: appends(command) ? 'append' : 'write', content }, result);
        else if (intent.type === 'move') for (const to of place(intent.target)) this.addMoves(paths, to, result);
      }
    }
  }

  private add(paths: string[], change: Writing, result: Result): void {
    for (const path of paths) this.all.push({ type: 'edit', path, change: () => change, result });
  }

  /** The words do not tell whether the target was a folder, so both readings are kept. */
  private addMoves(sources: string[], to: string, result: Result): void {
    for (const from of sources)
      for (const path of [`${to}/${from.split('/').at(-1)}`, to]) this.all.push({ type: 'move', from, path, result });
  }

  private pathsOf({ text, expands }: Word, command: ShellCommand, call: Call): string[] {
    const directory = this.checkouts.directoryOf(command, this.checkouts.startOf(call));
    const path = directory && text && !expands && this.checkouts.resolve(directory, text);
    return path ? [path] : [];
  }
}

/** What a command prints, if its own words spell that out. */
function printedBy({ program, args, redirections }: ShellCommand): string | undefined {
  const body = redirections.find((redirection) => redirection.body !== undefined)?.body;
  if (program === 'tee' || (program === 'cat' && args.length === 0)) return body;
  if (args.some(({ text, expands }) => expands || text.startsWith('-'))) return undefined;
  const [first = '', ...rest] = args.map(({ text }) => text);
  if (program === 'echo') return `${[first, ...rest].join(' ')}\n`;
  if (program !== 'printf') return undefined;
  if (first === '%s\\n') return `${rest.join('\n')}\n`;
  return first.includes('%') ? undefined : first.replaceAll('\\n', '\n');
}

function pipedFrom(feeder: ShellCommand | undefined): string | undefined {
  return feeder?.next === '|' ? printedBy(feeder) : undefined;
}

function appends({ program, args, redirections }: ShellCommand): boolean {
  if (program === 'tee') return args.some(({ text }) => text === '-a' || text === '--append');
  return redirections.some(({ operator }) => /^1?>>$/.test(operator));
}

function once<T>(get: Lazy<T>): Lazy<T> {
  let value: T | undefined;
  return () => {
    value ??= get();
    return value;
  };
}
