// Commands from their start to their end, which may come many calls later.
import type { Call, Outcome, Visit } from '../../core/model/event.ts';
import { samePath } from '../../core/paths.ts';
import { resultWithLinks } from '../tools.ts';
import type { Chunk } from './outputs.ts';

export interface Run {
  call: Call;
  output: string;
  /** `quiet`: the last poll showed neither an end nor that it goes on. `presumed`: ended, but no status was printed. */
  state: 'begun' | 'running' | 'quiet' | 'presumed' | 'ended';
  process?: string | undefined;
  /** The model pressed Ctrl+C in it. */
  isCancelled?: boolean;
  /** Where it was last heard of. */
  at: number;
  /** How many results it has had. */
  reports: number;
}

/** What the time that a call took shows of a command that printed no status. */
export type Guess = 'running' | 'quiet' | 'presumed';

const KEPT_RUNS = 50;
/** Codex kills what is left running when it exits, and records one of these. */
const KILLED = new Set([-1, 137]);

export class RunParser {
  private readonly emit: Visit;
  private recent: Run[] = [];
  private lastTurnEnd = -1;

  constructor(emit: Visit) {
    this.emit = emit;
  }

  begin(call: Call): Run {
    const run: Run = { call, output: '', state: 'begun', at: call.at, reports: 0 };
    // A run that the model left, and then began again, is not work that goes on.
    const left = this.find((earlier) => earlier.state === 'running' && isSameCommand(earlier, run));
    if (left) this.giveUp(left, call.at);
    const from = this.recent.length - KEPT_RUNS;
    this.recent = this.recent.filter(
      ({ state }, index) => index > from || (state === 'running' && index > from - KEPT_RUNS),
    );
    this.recent.push(run);
    return run;
  }

  find(isIt: (run: Run) => boolean): Run | undefined {
    return this.recent.findLast(isIt);
  }

  /** A script may have printed the number in a way that we do not know, or may keep it in a variable. */
  polled(process: string | undefined): Run | undefined {
    if (process === undefined) return this.find(({ state }) => state !== 'ended' && state !== 'presumed');
    const isUnnamed = (run: Run): boolean => run.process === undefined && run.state !== 'ended';
    const run =
      this.find((known) => known.process === process) ??
      this.find((known) => isUnnamed(known) && known.output.slice(-200).includes(process));
    if (run) run.process = process;
    return run;
  }

  /** A command that a poll finds alive after all is running again. */
  add(run: Run, { text, exitCode, process }: Chunk, guess: Guess, at: number): void {
    if (run.state === 'ended') return;
    run.output += text;
    run.process ??= process;
    run.at = at;
    if (exitCode !== undefined) this.exit(run, exitCode, at);
    else if (process === undefined && guess === 'presumed') this.close(run, 'ok', at, 'presumed');
    else {
      this.leaveRunning(run, at);
      if (process === undefined) run.state = guess;
    }
  }

  leaveRunning(run: Run, at: number): void {
    if (run.state === 'begun' || run.state === 'presumed') {
      this.report(run, { at, outcome: 'ok', background: true });
      this.emit({ kind: 'jobStart', at, id: run.call.id, type: 'command', call: run.call });
    }
    if (run.state !== 'ended') run.state = 'running';
  }

  exit(run: Run, code: number, at: number): void {
    const isStopped = run.state !== 'begun' && (KILLED.has(code) || (run.isCancelled && code !== 0));
    this.close(run, isStopped ? 'stopped' : code === 0 ? 'ok' : 'failed', at);
  }

  /** The model stops polling a command once it has seen its end, or has cancelled it. */
  moveOn(): void {
    for (const run of this.recent) {
      if (run.isCancelled && (run.state === 'running' || run.state === 'quiet'))
        this.close(run, 'stopped', run.at, 'presumed');
      else if (run.state === 'quiet') this.close(run, 'ok', run.at, 'presumed');
    }
  }

  /** Codex tells of an end only when it is asked, so a run that a whole turn did not ask about was given up. */
  endTurn(at: number): void {
    this.moveOn();
    for (const run of this.recent) {
      if (run.state === 'running' && run.at < this.lastTurnEnd) this.giveUp(run, run.at);
    }
    this.lastTurnEnd = at;
  }

  close(run: Run, outcome: Outcome, at: number, state: 'presumed' | 'ended' = 'ended'): void {
    if (run.state === 'ended') return;
    const isJob = run.state === 'running' || run.state === 'quiet';
    const status = outcome === 'ok' ? 'completed' : outcome === 'failed' ? 'failed' : 'stopped';
    if (isJob) this.emit({ kind: 'jobEnd', at, id: run.call.id, status, delivered: true, text: run.output });
    // A job that was stopped is no call cut off.
    if (!isJob || status !== 'stopped') this.report(run, { at, outcome });
    run.state = state;
  }

  private giveUp(run: Run, at: number): void {
    const { call, output: text } = run;
    this.emit({ kind: 'jobEnd', at, id: call.id, status: 'stopped', isPresumed: true, delivered: true, text });
    run.state = 'presumed';
  }

  /** Only the latest result of a command has its output, so that what it did counts once. */
  private report(run: Run, result: { at: number; outcome: Outcome; background?: boolean }): void {
    const number = ++run.reports;
    for (const event of resultWithLinks({ ...result, call: run.call }, run.output)) {
      if (event.kind !== 'result') this.emit(event);
      else {
        const latest = result.background ? (): string => run.output : event.output;
        this.emit({ ...event, output: () => (run.reports === number ? latest() : '') });
      }
    }
  }
}

export function commandOf(run: Run | undefined): string {
  return run?.call.action.type === 'command' ? run.call.action.command : '';
}

function isSameCommand(a: Run, b: Run): boolean {
  const directoryOf = ({ call: { action } }: Run): string => (action.type === 'command' && action.directory?.()) || '';
  return commandOf(a) === commandOf(b) && samePath(directoryOf(a), directoryOf(b));
}
