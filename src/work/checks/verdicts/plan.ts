// What a shell line sets out to do, before its output is read.
import { commandText, type Redirection, readShell, type ShellCommand } from '../../../core/shell/commands.ts';
import { type CheckCommand, checkCommandOf } from './check-commands.ts';
import { asksForLog, roleOf, showsLog } from './programs.ts';

/** One simple command of a line, and its place among the others. */
export interface Invocation {
  command: ShellCommand;
  position: number;
}

export interface PlannedCheck extends CheckCommand, Invocation {
  /** An error exit of the line can be its own: no later command would have replaced its status. */
  setsStatus: boolean;
  /** A later command may have failed instead. */
  isFollowed: boolean;
  /** What follows starts only if it succeeds. */
  gates: boolean;
  /** It starts only after other work that may fail, such as an install. */
  waits: boolean;
  /** A pipe, `&` or `$(…)` takes its status, and may take its errors. */
  isHidden: boolean;
  /** Its output or its errors go to a file. */
  isRedirected: boolean;
  /** Its pipeline's place in the line. */
  order: number;
}

export interface Plan {
  checks: PlannedCheck[];
  /** Programs that may run any tool, such as a project's own script. Their output has to tell. */
  unknown: string[];
  /** Their commands, in the same order. */
  unknownCommands: Invocation[];
  /** Files that its output is written to. */
  logs: string[];
  /** The words given to programs that show text, among them the files that they show. */
  shown: string[];
  /** The output also holds a log that this line did not write. */
  mixesLog: boolean;
  /** The same command is run twice, or once on other code, so the output holds more than one run. */
  repeats: boolean;
  /** The lines that `head` lets through. */
  lineLimit: number;
  /** A filter lets passes through, and not failures. */
  hidesFailures: boolean;
}

/** Filters that pass on all that they are given, or an end of it, and do not fail themselves. */
const HARMLESS_FILTER = /^(?:tail|head|tee|cat)$/;
const SEARCH = /^(?:e?grep|rg)$/;

export function planOf(line: string): Plan {
  const plan: Plan = {
    checks: [],
    unknown: [],
    unknownCommands: [],
    logs: [],
    shown: [],
    mixesLog: false,
    repeats: false,
    lineLimit: Infinity,
    hidesFailures: false,
  };
  const commands = readShell(line);
  const pipelines = pipelinesOf(commands);
  let position = 0;
  const started = new Set<string>();
  let showsOtherText = false;
  let isStashed = false;
  let waits = false;
  let open: PlannedCheck[] = [];
  for (const [index, pipeline] of pipelines.entries()) {
    const command = pipeline.find((part) => roleOf(part) === 'runs') ?? pipeline[0];
    const filters = pipeline.slice(pipeline.indexOf(command) + 1);
    const invocation = { command, position };
    position += pipeline.length;
    const role = roleOf(command);
    const text = role === 'runs' ? commandText(command) : '';
    const start = text ? checkCommandOf(text) : undefined;
    if (isStash(command)) isStashed = !isUnstash(command) && pipelines.slice(index).some(([later]) => isUnstash(later));
    if (command.program !== 'echo' && !start) for (const check of open) check.isFollowed = true;

    const isShowing =
      role === 'shows' || (!start && role === 'runs' && (asksForLog(command) || roleOf(pipeline[0]) === 'shows'));
    if (isShowing) {
      const words = pipeline[0].args.map((word) => word.text);
      plan.shown.push(...words);
      const isOwnLog = words.some((word) => plan.logs.includes(word));
      const isPrinted = !command.captured && logsOf(pipeline).length === 0;
      showsOtherText ||= !isOwnLog && isPrinted;
      plan.mixesLog ||= !isOwnLog && isPrinted && showsLog(command);
    } else if (role === 'runs') {
      plan.logs.push(...logsOf(pipeline));
      noteFilters(filters, plan);
      plan.repeats ||= started.has(text);
      started.add(text);
      // With the changes put aside, it is a run of other code.
      if (isStashed) plan.repeats = true;
      else if (start) {
        const check = {
          ...start,
          ...invocation,
          setsStatus: false,
          isFollowed: false,
          gates: command.next === '&&',
          waits,
          isHidden: filters.length > 0 || command.captured || command.next === '&',
          isRedirected: command.redirections.some(isToFile),
          order: index,
        };
        plan.checks.push(check);
        if (filters.every(({ program }) => HARMLESS_FILTER.test(program))) open.push(check);
      } else {
        plan.unknown.push(text.split(' ', 2).join(' '));
        plan.unknownCommands.push(invocation);
      }
    }

    const isChained = pipeline.at(-1)?.next === '&&';
    waits = isChained && (waits || (!start && (role === 'runs' || mayBeRefused(command))));
    if (!isChained && index < pipelines.length - 1) open = [];
  }
  for (const check of open) check.setsStatus = true;
  // Nothing would tell a tally that an unknown program printed from one in the text beside it.
  if (showsOtherText) Object.assign(plan, { unknown: [], unknownCommands: [] });
  return plan;
}

type Pipeline = [ShellCommand, ...ShellCommand[]];

function pipelinesOf(commands: readonly ShellCommand[]): Pipeline[] {
  const pipelines: Pipeline[] = [];
  for (const [index, command] of commands.entries()) {
    if (commands[index - 1]?.next === '|') pipelines.at(-1)?.push(command);
    else pipelines.push([command]);
  }
  return pipelines;
}

function mayBeRefused({ program, args }: ShellCommand): boolean {
  return (
    program === 'git' && /^(?:pull|fetch|checkout|switch|merge|rebase|apply|cherry-pick)$/.test(args[0]?.text ?? '')
  );
}

function isToFile({ operator }: Redirection): boolean {
  return operator.endsWith('>');
}

function isStash({ program, args }: ShellCommand): boolean {
  return program === 'git' && args[0]?.text === 'stash';
}

function isUnstash(command: ShellCommand): boolean {
  return isStash(command) && /^(?:pop|apply)$/.test(command.args[1]?.text ?? '');
}

function logsOf(pipeline: Pipeline): string[] {
  const targets = pipeline.flatMap(({ program, args, redirections }) => [
    ...redirections.filter(isToFile).map(({ target }) => target.text),
    ...(program === 'tee' ? args.map(({ text }) => text) : []),
  ]);
  return targets.filter((path) => path !== '/dev/null' && !path.startsWith('-'));
}

function noteFilters(filters: ShellCommand[], plan: Plan): void {
  for (const { program, args } of filters) {
    const words = args.map(({ text }) => text).join(' ');
    if (program === 'head' && !words.includes('-c')) plan.lineLimit = Number(/\d+/.exec(words)?.[0] ?? 10);
    if (!SEARCH.test(program)) continue;
    const namesFailure = /fail/i.test(words);
    plan.hidesFailures ||= /(?:^| )-\w*v/.test(words) ? namesFailure : !namesFailure && /\bok\b|PASS/.test(words);
  }
}
