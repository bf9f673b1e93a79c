// Pairs what calls set out to do with what the events and outputs say happened.
import { unescape as unescapeUrl } from 'node:querystring';
import type { Call, Event, Outcome, Result, Visit } from '../../core/model/event.ts';
import { samePath } from '../../core/paths.ts';
import { anything, asText, flag, reader } from '../fields.ts';
import { resultWithLinks } from '../tools.ts';
import {
  commandAction,
  commandLine,
  type Intent,
  intentsOf,
  joinedAction,
  otherIntent,
  scriptIntents,
} from './actions.ts';
import { editsIn } from './edits.ts';
import { type Chunk, directChunk, type Output, outputOf, type Printing, scriptChunks, wholeChunk } from './outputs.ts';
import { type Item, inputOf, type Payload, withoutCiphertext } from './records.ts';
import { commandOf, type Guess, type Run, RunParser } from './runs.ts';
import type { TeamParser } from './team.ts';

const readWait = reader({ cell_id: anything, terminate: flag });

/** When a record was written, and where. */
export interface Place {
  at: number;
  time: number;
}

interface Step extends Intent {
  call: Call;
  /** The command that it starts or polls. */
  run: Run | undefined;
  isAnswered: boolean;
  /** How an MCP call ended by its event. Its output does not show an error. */
  mcpOutcome?: Outcome;
}

/** One call of the model's. In code mode, or with a patch of several files, it stands for several of ours. */
interface Batch {
  steps: Step[];
  began: number;
  script?: Printing & { printed: string[] };
  /** The script that it waits for, which had not ended when its own call returned. */
  cell?: string | undefined;
}

const STOPPED = /^aborted(?: by user|$)/m;
const REFUSED = /^[\w ]*rejected by user|^[^\n]{0,300}\bRejected\(|^This action was rejected/m;
/** What the client answers in place of a tool that could not run. */
const NOT_RUN = /^(?:\w+ failed\b|failed (?:to|in) |execution error|unsupported call|tool call error|Script failed)/;
const PARTLY_COMPUTED = /\$\{|…/;
/** A wait that ends this close to its limit was ended by the limit. */
const SLACK_MS = 500;

export class CallParser {
  /** Calls that turned out to be told by another, which stands for their whole script. */
  readonly withdrawn = new WeakSet<Event>();
  private readonly emit: Visit;
  private readonly team: TeamParser;
  private readonly runs: RunParser;
  private readonly batches = new Map<string, Batch>();
  private readonly cells = new Map<string, Batch>();

  constructor(emit: Visit, team: TeamParser) {
    this.emit = emit;
    this.team = team;
    this.runs = new RunParser(emit);
  }

  call(payload: Payload, { at, time }: Place, cwd: string): void {
    const { call_id: id = String(at), namespace = '', name: tool = payload.type ?? '' } = payload;
    const name = fullName(namespace, tool);
    const input = inputOf(payload);
    const batch: Batch = { steps: [], began: time };
    const { cell_id } = readWait(name === 'wait' ? input : undefined);
    let intents = intentsOf(name, input, cwd);
    if (name === 'exec') {
      const script = scriptIntents(asText(input), cwd);
      batch.script = { ...script.printing, printed: [] };
      intents = script.intents;
    } else if (cell_id !== undefined) {
      batch.cell = asText(cell_id);
      const awaited = this.cells.get(batch.cell)?.steps.find(({ run }) => run)?.run;
      intents = [{ name, action: { type: 'housekeeping', subject: commandOf(awaited) } }];
    }
    if (intents.length === 0) intents = [otherIntent(name, input)];
    if (!batch.cell && !intents.some(({ poll }) => poll)) this.runs.moveOn();
    batch.steps = intents.map((intent, index) =>
      this.begin(index === 0 ? id : `${id}#${index}`, { input, ...intent }, at),
    );
    this.batches.set(id, batch);
  }

  /** Until a script is answered, its calls may still be joined into one. */
  awaitsScript(): boolean {
    return [...this.batches.values()].some(({ script }) => script);
  }

  /** A turn's end leaves no call waiting. */
  endTurn(isFinished: boolean, at: number): void {
    if (isFinished) this.runs.endTurn(at);
    this.batches.clear();
  }

  item(item: Item, at: number, cwd: string): void {
    if (item.type === 'CommandExecution' && item.source === 'user_shell') userCommand(item, at, cwd).forEach(this.emit);
    else if (item.type === 'CommandExecution') this.commandEnded(item, at, cwd);
    else if (item.type === 'FileChange') this.patched(item, at);
    else if (item.type === 'McpToolCall') this.mcpEnded(item);
    else if (item.type === 'SubAgentActivity') {
      const spawns = item.kind === 'started' ? this.waiting().filter(({ action }) => action.type === 'agent') : [];
      const step = spawns.find(({ call }) => call.id === item.id) ?? spawns[0];
      if (!step) this.team.activity(item, at);
      else {
        step.isAnswered = true;
        this.team.launch(step.call, item, at);
      }
    }
  }

  output(payload: Payload, place: Place): void {
    const id = payload.call_id ?? '';
    const batch = this.batches.get(id);
    if (!batch) return;
    this.batches.delete(id);
    const output = outputOf(payload.output);
    const awaited = this.cells.get(batch.cell ?? '');
    this.cells.delete(batch.cell ?? '');
    if (awaited) {
      for (const step of batch.steps)
        this.finish(step, { at: place.at, outcome: STOPPED.test(output.header) ? 'stopped' : 'ok' }, '');
    }
    this.answer(awaited ?? batch, output, place, awaited !== undefined);
  }

  private answer(batch: Batch, output: Output, { at, time }: Place, isAwaited: boolean): void {
    const { script, steps } = batch;
    script?.printed.push(...output.blocks);
    const cell = /^Script running with cell ID (\S+)/.exec(output.header)?.[1];
    if (cell) {
      this.cells.set(cell, batch);
      for (const step of steps) {
        if (step.poll) this.finish(step, { at, outcome: 'ok' }, '');
        if (step.run) this.runs.leaveRunning(step.run, at);
      }
      return;
    }
    const whole: Chunk = script ? { text: script.printed.join('\n') } : directChunk(output);
    const outcome = outcomeOf(output.header);
    const isShell = ({ action, poll }: Step): boolean => poll !== undefined || action.type === 'command';
    // Steps that start and poll one command share what was printed. The last of them tells how long it waited.
    const byRun = new Map(steps.map((step) => [step.run ?? step.patch ?? step, step]));
    const printers = [...byRun.values()];
    let shells = printers.filter(isShell);
    let chunks = script ? scriptChunks(script.printed, printers.map(isShell), script) : [whole];
    if (script && !chunks && outcome === 'ok' && !isAwaited && shells.every(isUnheardOf)) {
      shells = this.join(shells);
      chunks = [wholeChunk(script.printed)];
    }
    // A wait that returns at once does not show when the script ended.
    const tookMs = isAwaited ? time - batch.began : (output.seconds ?? 0) * 1000;
    const timing = { tookMs, isExact: !isAwaited || (output.seconds ?? 0) > 0 };
    // An error ends the script, and says nothing of the tools that it does not name.
    const outcomeFor = (step: Step): Outcome =>
      outcome === 'failed' && printers.length > 1 && !isNamedIn(whole.text, step) ? 'lost' : outcome;
    const hasLooseOutput = !chunks && shells.some(({ run }) => run?.state !== 'ended');
    for (const [index, step] of shells.entries()) {
      if (!step.run) continue;
      const chunk = chunks?.[index];
      const guess = !script || script.printsProcess ? 'presumed' : guessOf(step, timing);
      if (outcome === 'ok' || (chunk?.exitCode ?? chunk?.process) !== undefined)
        this.runs.add(step.run, chunk ?? { text: '' }, guess, at);
      else this.cutShort(step, step.run, outcomeFor(step), whole.text, at);
    }
    const isUnexplained = printers.every((step) => outcomeFor(step) === 'lost');
    for (const step of steps) {
      if (step.action.type === 'command' || step.isAnswered) continue;
      // A script that fails at a command has set its plan by then.
      const isDone = outcome === 'failed' && (step.poll || (step.tasks && steps.length > 1));
      const own = isDone ? 'ok' : step.action.type === 'edit' ? outcome : outcomeFor(step);
      const isShown = !script || (shells.length === 0 && step === steps.at(-1) && !isUnexplained);
      this.settle(step, own, whole, { isScripted: script !== undefined, isShown }, at);
    }
    if (script && (isUnexplained || (hasLooseOutput && outcome === 'ok'))) {
      const subject = shells.map(({ run }) => commandOf(run)).join('; ');
      const own = this.begin(`script-${at}`, otherIntent('exec', subject), at);
      this.finish(own, { at, outcome }, wholeChunk(script.printed).text);
    }
  }

  /** The first of the commands comes to stand for them all. */
  private join(shells: Step[]): Step[] {
    const [first, ...rest] = shells;
    if (!first) return [];
    Object.assign(first.call, { name: 'exec', action: joinedAction(shells.map(({ action }) => action)) });
    for (const { call, run } of rest) {
      this.withdrawn.add(call);
      if (run) run.state = 'ended';
    }
    return [first];
  }

  /** A poll that fails or is stopped says nothing of how its command ended. */
  private cutShort(step: Step, run: Run, outcome: Outcome, text: string, at: number): void {
    if (step.poll) {
      if (/Unknown process id/i.test(text)) this.runs.close(run, run.state === 'running' ? 'lost' : 'ok', at);
    } else if (run.state !== 'ended') {
      if (outcome !== 'lost') run.output += text;
      this.runs.close(run, outcome, at);
    }
  }

  /** What a script printed is shown once, so `isShown` is set for at most one of its steps. */
  private settle(
    step: Step,
    outcome: Outcome,
    { text, exitCode }: Chunk,
    { isScripted, isShown }: { isScripted: boolean; isShown: boolean },
    at: number,
  ): void {
    const { call, action, tasks, poll } = step;
    const shown = isShown && !poll ? withoutCiphertext(text) : '';
    if (outcome !== 'ok' || poll) this.finish(step, { at, outcome }, outcome === 'failed' ? text : shown);
    else if (action.type === 'agent') this.team.spawned(call, text, at);
    else if (action.type === 'edit') {
      // In code mode, an edit that was made has had its event.
      const isMade = !isScripted && /^Success\./m.test(text);
      this.finish(step, { at, outcome: isMade ? 'ok' : 'failed', created: action.change().type === 'write' }, text);
    } else {
      this.finish(step, { at, outcome: step.mcpOutcome ?? (exitCode ? 'failed' : 'ok') }, shown);
      if (tasks) this.emit({ kind: 'taskList', at, tasks });
      this.team.answered(call, step.input, text, at);
    }
  }

  /** The event has the whole output and the true status, whatever a script printed. */
  private commandEnded(item: Item, at: number, cwd: string): void {
    const { id = String(at), process_id: process, exit_code: code = item.status === 'failed' ? 1 : 0 } = item;
    const command = commandLine(item.command);
    let run = this.runOf(id, process, command);
    // A script may also do what its literals did not show. Outside any, the event is a late echo.
    if (!run && this.isScripting())
      run = this.begin(
        id,
        { name: 'exec_command', action: commandAction(command, directoryOf(item.cwd) ?? cwd) },
        at,
      ).run;
    if (!run || run.state === 'ended') return;
    run.output = item.aggregated_output || run.output;
    run.process ??= process;
    if (item.status === 'declined') this.runs.close(run, 'refused', at);
    else this.runs.exit(run, code, at);
  }

  /** In code mode an event's id is not its call's, and a script need not have printed the process number. */
  private runOf(id: string, process: string | undefined, command: string): Run | undefined {
    const isOpen = (run: Run): boolean => run.state !== 'ended';
    const isProcess = (run: Run): boolean => process !== undefined && run.process === process;
    const isCommand = (run: Run): boolean => commandOf(run) === command;
    const waiting = this.steps()
      .flatMap(({ run }) => run ?? [])
      .filter(isOpen);
    return (
      this.runs.find(({ call }) => call.id === id) ??
      this.runs.find((run) => isProcess(run) && (isOpen(run) || isCommand(run))) ??
      waiting.find(isCommand) ??
      this.runs.find((run) => isOpen(run) && isCommand(run)) ??
      waiting.find((run) => PARTLY_COMPUTED.test(commandOf(run)))
    );
  }

  /** In code mode an event's id is not its call's, so it goes to the next call of that tool. */
  private mcpEnded({ id, tool = '', status }: Item): void {
    const open = this.waiting().filter(({ name, mcpOutcome }) => name.startsWith('mcp__') && !mcpOutcome);
    const ending = `_${tool.replace(/\W/g, '_')}`;
    const step =
      open.find(({ call }) => call.id === id) ?? open.find(({ name }) => name.replaceAll('__', '_').endsWith(ending));
    if (step) step.mcpOutcome = status === 'failed' ? 'failed' : 'ok';
  }

  private patched({ id, status, changes }: Item, at: number): void {
    const outcome = status === 'declined' ? 'refused' : status === 'failed' ? 'failed' : 'ok';
    const waiting = this.waiting();
    for (const [index, { action, created }] of editsIn(changes).entries()) {
      // A patch may have several sections for one file, and its event has one change for them all.
      const edits = waiting.filter((step) => step.action.type === 'edit' && samePath(step.action.path, action.path));
      if (edits.length > 0) {
        // A failed patch's reason is in the call's output.
        const own = outcome === 'failed' ? [] : edits.filter(({ patch }) => patch === edits[0]?.patch);
        for (const step of own) this.finish(step, { at, outcome, created }, '');
      } else if (this.isScripting()) {
        this.finish(
          this.begin(`${id ?? at}#${index}`, { name: 'apply_patch', action }, at),
          { at, outcome, created },
          '',
        );
      } else if (outcome === 'ok') this.emit({ kind: 'changed', at, paths: [action.path] });
    }
  }

  private steps(): Step[] {
    return [...this.batches.values(), ...this.cells.values()].flatMap(({ steps }) => steps);
  }

  private waiting(): Step[] {
    return this.steps().filter(({ isAnswered }) => !isAnswered);
  }

  private isScripting(): boolean {
    return this.cells.size > 0 || this.awaitsScript();
  }

  private begin(id: string, intent: Intent, at: number): Step {
    const { name, poll } = intent;
    const polled = poll && this.runs.polled(poll.process);
    if (polled && poll?.typed.includes('\x03')) polled.isCancelled = true;
    const action =
      polled && intent.action.type === 'housekeeping'
        ? { ...intent.action, subject: commandOf(polled) }
        : intent.action;
    const call: Call = { kind: 'call', at, id, name, action, response: undefined };
    this.emit(call);
    return {
      ...intent,
      call,
      run: action.type === 'command' ? this.runs.begin(call) : polled,
      isAnswered: false,
    };
  }

  private finish(step: Step, result: Omit<Result, 'kind' | 'call' | 'output'>, output: string): void {
    if (step.isAnswered) return;
    step.isAnswered = true;
    for (const event of resultWithLinks({ ...result, call: step.call }, output)) this.emit(event);
  }
}

/** From 0.142 an MCP tool's server is given apart from its name. */
function fullName(namespace: string, tool: string): string {
  if (!namespace.startsWith('mcp__')) return tool;
  return `${namespace.replace(/__$/, '')}__${tool.replace(/^_/, '')}`;
}

function isUnheardOf({ poll, run }: Step): boolean {
  return !poll && run?.state === 'begun';
}

/** The client's error names the tool, and for a command quotes it, perhaps with its shell around it. */
function isNamedIn(printed: string, { name, run }: Step): boolean {
  const error = printed.slice(Math.max(0, printed.lastIndexOf('Script error:')));
  if (!error.includes(name)) return false;
  return !run || ['`', "'", '"'].some((quote) => error.includes(`${quote}${commandOf(run)}${quote}`));
}

function outcomeOf(header: string): Outcome {
  if (STOPPED.test(header) || header.startsWith('Script terminated')) return 'stopped';
  if (REFUSED.test(header)) return 'refused';
  return NOT_RUN.test(header) ? 'failed' : 'ok';
}

/** A call returns early only when its command has ended. Waiting for an approval can make a start late, too. */
function guessOf(
  { poll, patienceMs = Infinity }: Step,
  { tookMs, isExact }: { tookMs: number; isExact: boolean },
): Guess {
  const overMs = tookMs - patienceMs;
  if (overMs < -SLACK_MS / 5 || Number.isNaN(overMs)) return 'presumed';
  if (isExact && overMs < SLACK_MS) return 'running';
  return poll ? 'quiet' : 'presumed';
}

/** 0.177 gives a `file://` URL, which may be another system's. */
function directoryOf(cwd: string | undefined): string | undefined {
  if (!cwd?.startsWith('file://')) return cwd;
  return unescapeUrl(cwd.slice('file://'.length)).replace(/^\/(?=[A-Za-z]:)/, '');
}

/** What the user ran with `!`. It has no call event, which would count as the model's work. */
function userCommand({ command, exit_code, aggregated_output = '' }: Item, at: number, cwd: string): Event[] {
  const action = commandAction(commandLine(command), cwd);
  const call: Call = { kind: 'call', at, id: `!${at}`, name: 'shell', action, response: undefined, byUser: true };
  return resultWithLinks({ at, call, outcome: exit_code ? 'failed' : 'ok' }, aggregated_output);
}
