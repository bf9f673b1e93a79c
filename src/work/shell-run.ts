// A shell line has one exit status. This tells what it means for each of its commands.
import { stripVTControlCharacters } from 'node:util';
import type { Call, Lazy, Result } from '../core/model/event.ts';
import { readShell, type ShellCommand } from '../core/shell/commands.ts';

/** Programs that say so when they fail, and that test or build nothing. */
const PLAIN =
  /^(?:git|cd|pushd|popd|mkdir|rmdir|mv|cp|rm|touch|chmod|ln|sed|perl|tee|cat|echo|printf|ls|pwd|head|tail|wc|true|set|export|)$/;
/** The client, a hook or the shell turned the whole line down, so none of it ran. */
const NEVER_RAN = /tool_use_error|hook|pre-commit|permission|denied|blocked|rejected|not allowed/i;
const GIT_COMPLAINT = /^(?:fatal|error):|^The following paths are ignored/m;
/** The shell's own word that it could not open a redirection's file: bash and dash name the file first, zsh last. */
const CANNOT_OPEN =
  /^(?:\S{0,80}sh|\(eval\)): ?(?:line )?(?:\d+: )?(?:cannot create )?(?:(?:no such file or directory|read-only file system): (.+)|(.+): (?:no such file or directory|directory nonexistent|read-only file system))$/gim;
const MAX_COMMANDS = 200;

export function isPlain({ program }: ShellCommand): boolean {
  return PLAIN.test(program);
}

export class ShellRun {
  readonly call: Call;
  readonly at: number;
  readonly commands: readonly ShellCommand[];
  /** `open`: the line was stopped, or still runs. */
  readonly status: 'ok' | 'failed' | 'open';
  /** Its output is only the notice that it has ended in the background. */
  readonly isJobEnd: boolean;
  private readonly read: Lazy<string>;
  private text: string | undefined;
  private unopened: (string | undefined)[] | undefined;

  constructor(line: string, { call, at, outcome, background, output }: Omit<Result, 'kind'>, isJobEnd = false) {
    this.isJobEnd = isJobEnd;
    this.call = call;
    this.at = at;
    this.commands = readShell(line).slice(0, MAX_COMMANDS);
    this.status = !background && (outcome === 'ok' || outcome === 'failed') ? outcome : 'open';
    this.read = output;
  }

  /** Without colours, and with plain line breaks. */
  output(): string {
    if (this.text === undefined) {
      const raw = this.read();
      this.text = (raw.includes('\x1b') ? stripVTControlCharacters(raw) : raw).replace(/\r\n?/g, '\n');
    }
    return this.text;
  }

  /** The line's success is the command's own: only `&&` follows it. */
  isProven(command: ShellCommand): boolean {
    const index = this.commands.indexOf(command);
    const onward = this.commands.slice(index, -1);
    const endsInStep = this.commands.at(-1)?.next === ';';
    const isSure = !command.conditional && !command.captured && endsInStep;
    return this.status === 'ok' && isSure && onward.every(({ next }) => next === '&&');
  }

  /** The line's status hides the command's, but it was reached, and neither it nor what it waited for complained. */
  isUncontested(command: ShellCommand): boolean {
    if (this.status === 'open' || command.conditional || command.next === '&') return false;
    const index = this.commands.indexOf(command);
    const start = this.commands.slice(0, index).findLastIndex(({ next }) => next !== '&&' && next !== '|') + 1;
    const awaited = this.commands.slice(start, index).filter(({ next }) => next === '&&');
    if (!awaited.every(isPlain)) return false;
    if (this.status === 'failed' && !this.failedAfter(index)) return false;
    return ![...awaited, command].some((each) => this.complained(each.program) || this.couldNotRedirect(each));
  }

  /** The line went on after a `cd` that may have failed, so the command's directory is not known. */
  mayBeAstray(command: ShellCommand): boolean {
    return this.commands
      .slice(0, this.commands.indexOf(command))
      .some((each) => each.program === 'cd' && each.next === ';' && (hidesErrors(each) || this.complained('cd')));
  }

  private failedAfter(index: number): boolean {
    const [opening = ''] = this.output().slice(0, 300).split('\n', 1);
    const isUnparsed = /^.{0,80}(?:syntax|parse) error/m.test(this.output().slice(0, 300));
    const mayStopEarly = this.commands.slice(0, index).some(({ program }) => program === 'set' || program === 'exit');
    return index < this.commands.length - 1 && !NEVER_RAN.test(opening) && !isUnparsed && !mayStopEarly;
  }

  private couldNotRedirect({ redirections }: ShellCommand): boolean {
    if (redirections.length === 0) return false;
    this.unopened ??= [...this.output().matchAll(CANNOT_OPEN)].map(([, last, first]) => last ?? first);
    return redirections.some(({ target }) => this.unopened?.includes(target.text));
  }

  private complained(program: string): boolean {
    const output = this.output();
    if (program === 'git') return GIT_COMPLAINT.test(output);
    if (/no matches found|ObjectNotFound/.test(output)) return true;
    const name = program.replace(/\W/g, '.');
    return name !== '' && new RegExp(`(?:^|[ :/])${name} ?:[ \\d]`, 'm').test(output);
  }
}

export function hidesErrors({ redirections }: ShellCommand): boolean {
  const hidesOutput = redirections.some(({ operator }) => /^1?>>?$/.test(operator));
  return redirections.some(({ operator }) => /^[2&*]>>?$/.test(operator) || (operator === '2>&' && hidesOutput));
}
