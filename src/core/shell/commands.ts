// Reads a shell line into the simple commands that it runs.
import { type Directory, LINE_START, moveTo, UNKNOWN } from './directory.ts';
import { LEADING_KEYWORD, type Operator, parseShell, type Redirection, type Statement, type Word } from './syntax.ts';
import { ASSIGNMENT, pastWrappers, programName, scriptIn } from './wrappers.ts';

export type { Directory, Operator, Redirection, Word };

export interface ShellCommand {
  /** The program that does the work, past assignments and wrappers, without its folder. */
  program: string;
  /** The words after it. Git's begin at its subcommand. */
  args: Word[];
  /** The words before it: assignments, wrappers, and git's own options. */
  prefix: Word[];
  /** Its own, then those of the brackets or the shell around it. */
  redirections: Redirection[];
  /** What joins it to the next command. */
  next: Operator;
  directory: Directory;
  /** The program that started its `sh -c`, if that is no known wrapper. It may run it elsewhere, as `docker` does. */
  via: string | undefined;
  /** The line can succeed without running it: it follows `||`, or is in a branch, a loop or a function. */
  conditional: boolean;
  /** It is inside `$(…)`, so what it prints is not shown. */
  captured: boolean;
}

type Setting = Pick<ShellCommand, 'redirections' | 'via' | 'conditional' | 'captured'> & { shells: number };

interface Shell {
  directory: Directory;
  previous: Directory;
  pushed: { directory: Directory; below: Shell['pushed'] } | undefined;
  variables: Map<string, Word>;
}

const MAX_SHELLS = 3;
const MAX_REDIRECTIONS = 8;
const OPENS_BLOCK = /^(?:if|while|until|for|select|case)$/;
const CLOSES_BLOCK = /^(?:fi|done|esac)$/;
const NO_COMMAND = /^(?:for|select|case|function|fi|done|esac)$/;
const CHANGES_DIRECTORY = /^(?:cd|chdir|pushd|popd|(?:set|push|pop)-location)$/i;
const GIT_VALUED = /^(?:-[Cc]|--git-dir|--work-tree|--namespace)$/;
const HOME: Word = { text: '~', quoted: false, expands: false, glob: false };

const KEPT_LINES = 16;

const recent = new Map<string, readonly ShellCommand[]>();

/** The simple commands of a shell line, in the order that they start. Quoted text and here-documents are not commands. */
export function readShell(line: string): readonly ShellCommand[] {
  // Several folds ask about the same line, and again when its job ends.
  const known = recent.get(line);
  if (known) return known;
  const commands: ShellCommand[] = [];
  const shell: Shell = { directory: LINE_START, previous: UNKNOWN, pushed: undefined, variables: new Map() };
  const setting: Setting = { redirections: [], via: undefined, conditional: false, captured: false, shells: 0 };
  addList(parseShell(line), shell, setting, commands);
  if (recent.size >= KEPT_LINES) recent.clear();
  recent.set(line, commands);
  return commands;
}

/** Each simple command as text, from its program's name on, with quoted text blanked. */
export function simpleCommands(line: string): string[] {
  return readShell(line).map(commandText);
}

export function commandText({ program, args }: ShellCommand): string {
  let text = program;
  for (const word of args) text += word.quoted || /\s/.test(word.text) ? ' _' : ` ${word.text}`;
  return text;
}

function addList(statements: Statement[], shell: Shell, outer: Setting, commands: ShellCommand[]): void {
  let openBlocks = 0;
  let before: Operator = ';';
  let isFallback = false;
  for (const statement of statements) {
    let start = 0;
    let keyword = '';
    for (const word of statement.words) {
      keyword = word.quoted ? '' : word.text;
      if (OPENS_BLOCK.test(keyword)) openBlocks++;
      else if (CLOSES_BLOCK.test(keyword) && openBlocks > 0) openBlocks--;
      if (keyword === 'time' || !LEADING_KEYWORD.test(keyword)) break;
      start++;
    }
    isFallback = before === '||' || (isFallback && before === '|');
    const conditional = outer.conditional || isFallback || openBlocks > 0 || statement.group?.type === 'function';
    const redirections = [...statement.redirections, ...outer.redirections].slice(0, MAX_REDIRECTIONS);
    const setting: Setting = { ...outer, conditional, redirections };
    for (const list of statement.substitutions)
      addList(list, { ...shell }, { ...setting, redirections: [], captured: true }, commands);
    const count = commands.length;
    const { group, next } = statement;
    // Each part of a pipeline, and a background job, has a shell of its own.
    const isApart = next === '|' || next === '&' || before === '|' || (group && group.type !== 'braces');
    const own = isApart ? { ...shell } : shell;
    if (group) addList(group.statements, own, setting, commands);
    else if (!NO_COMMAND.test(keyword)) addCommand(statement.words.slice(start), own, setting, commands);
    const final = commands.length > count ? commands.at(-1) : undefined;
    if (final) final.next = next;
    before = next;
  }
}

function addCommand(words: Word[], shell: Shell, setting: Setting, commands: ShellCommand[]): void {
  const { start, moves } = pastWrappers(words);
  const [first, ...rest] = words.slice(start);
  const program = programName(first);
  if (!first || program === 'export') rememberVariables(words, shell);
  // A redirection with no command still writes its file.
  if (!first && (words.length > 0 || setting.redirections.length === 0)) return;
  const gitOptions = program === 'git' ? rest.splice(0, countGitOptions(rest)) : [];
  moves.push(...gitOptions.filter((_, index) => gitOptions[index - 1]?.text === '-C').slice(0, MAX_SHELLS));
  const directory = moves.reduce((from, target) => moveTo(from, target, shell.variables), shell.directory);
  const inner = setting.shells < MAX_SHELLS ? scriptIn(words.slice(start)) : undefined;
  if (inner) {
    const via = inner.shellAt > 0 ? program : setting.via;
    addList(
      parseShell(inner.script),
      { ...shell, directory },
      { ...setting, via, shells: setting.shells + 1 },
      commands,
    );
    return;
  }
  const { redirections, via, conditional, captured } = setting;
  const prefix = [...words.slice(0, start), ...gitOptions];
  commands.push({ program, args: rest, prefix, redirections, next: ';', directory, via, conditional, captured });
  if (CHANGES_DIRECTORY.test(program)) changeDirectory(program.toLowerCase(), rest, shell, conditional);
}

function countGitOptions(args: Word[]): number {
  let count = 0;
  while (args[count]?.text.startsWith('-')) count += GIT_VALUED.test(args[count]?.text ?? '') ? 2 : 1;
  return count < args.length ? count : 0;
}

function rememberVariables(words: Word[], shell: Shell): void {
  for (const word of words) {
    const [assignment, name] = ASSIGNMENT.exec(word.text) ?? [];
    if (assignment && name) shell.variables.set(name, { ...word, text: word.text.slice(assignment.length) });
  }
}

function changeDirectory(program: string, args: Word[], shell: Shell, conditional: boolean): void {
  const from = shell.directory;
  const target = args.findLast(({ text }) => !/^-./.test(text)) ?? HOME;
  if (program.startsWith('pop')) {
    shell.directory = shell.pushed?.directory ?? UNKNOWN;
    shell.pushed = shell.pushed?.below;
  } else shell.directory = target.text === '-' ? shell.previous : moveTo(from, target, shell.variables);
  if (program.startsWith('push')) shell.pushed = { directory: from, below: shell.pushed };
  if (conditional) shell.directory = { ...shell.directory, known: false };
  shell.previous = from;
}
