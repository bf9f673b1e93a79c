// The text that a command writes to a file, where its own words spell that out.
import type { Redirection, ShellCommand, Word } from '../../core/shell/commands.ts';
import { hidesErrors, type ShellRun } from '../shell-run.ts';

interface Printed {
  content: string;
  /** Every shell gives exactly these bytes. */
  isVerbatim: boolean;
}

export interface Spelled extends Printed {
  type: 'write' | 'append';
}

const TO_FILE = /^1?>[>|]?$/;
/** A pipe after brackets or after a shell carries the output of more than one command. */
const PIPES_SEVERAL = /[)}]\s*\||sh -\w*c /;
/** If one of these fails, it says so. */
const FAILS_ALOUD = /^(?:cd|mkdir|cat|echo|printf|tee|chmod|touch|rm|mv|cp)$/;
/** The shell's own complaint, other than of a missing program. It may be that it could not write the file. */
const SHELL_ERROR = /^(?:\S{0,80}sh|\(eval\)):(?!.*not found)/m;
const ESCAPES: Record<string, string> = { '\\n': '\n', '\\t': '\t' };

/** What command number `part` of the line wrote to the file that it names by `file`. */
export function spelledText(run: ShellRun, line: string, part: number, file: Word): Spelled | undefined {
  const { commands } = run;
  const command = commands[part] as ShellCommand;
  const feeder = commands[part - 1];
  const isFed = command.program === 'tee' && feeder?.next === '|' && inputsOf(command).length === 0;
  const printed = printedBy(isFed ? feeder : command, line);
  if (!printed) return undefined;
  const outputs = command.redirections.filter(({ operator }) => /^[1&]?>/.test(operator));
  const own = outputs.find(({ operator, target }) => target === file && TO_FILE.test(operator));
  if (own && outputs.length > 1) return undefined;

  // The commands in a pair of brackets share its redirection, and write one after the other.
  const continues = own !== undefined && commands.slice(0, part).some(({ redirections }) => redirections.includes(own));
  const appends = own ? own.operator.endsWith('>>') : command.args.some(({ text }) => /^-(?:\w*a|-append)/.test(text));
  const isDiverted = isFed && (PIPES_SEVERAL.test(line) || feeder.redirections.some(({ body }) => body === undefined));
  const isDirect = !isDiverted && !(own && command.next === '|');
  return {
    type: appends || continues ? 'append' : 'write',
    content: printed.content,
    isVerbatim: printed.isVerbatim && isDirect && surelyRan(run, part),
  };
}

function surelyRan(run: ShellRun, part: number): boolean {
  const earlier = run.commands.slice(0, part);
  if (earlier.some(({ program }) => /^(?:exit|return|exec)$/.test(program))) return false;
  if (run.isProven(run.commands[part] as ShellCommand)) return true;
  const awaited = earlier.slice(earlier.findLastIndex(({ next }) => next === ';') + 1);
  return (
    !SHELL_ERROR.test(run.output()) &&
    awaited.every((command) => FAILS_ALOUD.test(command.program) && !hidesErrors(command))
  );
}

function inputsOf({ redirections }: ShellCommand): Redirection[] {
  return redirections.filter(({ operator }) => operator.includes('<'));
}

function printedBy(command: ShellCommand, line: string): Printed | undefined {
  const { program, args } = command;
  if (program === 'tee' || (program === 'cat' && args.length === 0)) {
    const [input, another] = inputsOf(command);
    if (input?.body === undefined || another) return undefined;
    return { content: input.body, isVerbatim: input.isVerbatim === true };
  }
  if (args.some(({ expands }) => expands) || /^-\w+$|^--$/.test(args[0]?.text ?? '')) return undefined;
  const isLiteral = args.every((word) => isLiteralIn(line, word));
  const [first = '', ...rest] = args.map(({ text }) => text);
  if (program === 'echo') {
    const content = `${[first, ...rest].join(' ')}\n`;
    // Some shells' `echo` reads backslashes, and zsh's drops a lone dash.
    return { content, isVerbatim: isLiteral && !content.includes('\\') && first !== '-' };
  }
  if (program !== 'printf') return undefined;
  if (first === '%s\\n') return { content: `${rest.join('\n')}\n`, isVerbatim: isLiteral };
  if (first === '%s') return { content: rest.join(''), isVerbatim: isLiteral };
  if (first.includes('%')) return undefined;
  const content = first.replace(/\\./gs, (sequence) => ESCAPES[sequence] ?? sequence);
  return { content, isVerbatim: isLiteral && !content.includes('\\') && !first.startsWith('-') };
}

/** It has no character that a shell expands, or is in quotes from end to end. */
function isLiteralIn(line: string, { text, quoted, glob }: Word): boolean {
  if (/^(?!=)[\p{L}\p{N}_@%+=:,./ -]*$/u.test(text)) return true;
  return quoted && !glob && (line.includes(` '${text}'`) || line.includes(` "${text.replaceAll('"', '\\"')}"`));
}
