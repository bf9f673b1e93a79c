import type { Call, Lazy } from '../../core/model/event.ts';
import { type Plan, planOf } from './verdicts/plan.ts';

/** A call that has ended, or whose log was read. */
export interface Run {
  call: Call;
  /** Where the last of its output is recorded. */
  at: number;
  failed: boolean;
  /** It went to the background, and has not been seen to end. */
  isUnderWay?: boolean;
  /** Its own output, then the latest reads of its log. */
  outputs: Lazy<string>[];
}

export interface CommandRun extends Run {
  plan: Plan;
  /** The same for every run of the same checks or programs. */
  key: string;
}

/** How far back a failure is looked for behind runs that printed no verdict. */
const KEPT_RUNS = 4;
const KEPT_KEYS = 40;
const KEPT_LOGS = 20;
const KEPT_OUTPUTS = 3;

/** The latest commands that may have run a check. No output is read here: most runs are overtaken. */
export class Runs {
  // Apart, so that a stream of one-off commands does not push out the last test run.
  private readonly named = new Map<string, CommandRun[]>();
  private readonly unknown = new Map<string, CommandRun[]>();
  private readonly plans = new Map<string, Plan>();
  private readonly byLog = new Map<string, CommandRun>();

  /** `log` is where the client writes the output of a command that goes on in the background. */
  add(run: Run, log?: string): void {
    const { action } = run.call;
    if (action.type === 'read') this.addReading(action.path, run);
    if (action.type !== 'command') return;
    // A job is reported as it starts and as it ends, and agents repeat their lines.
    const plan = this.plans.get(action.command) ?? planOf(action.command);
    setLatest(this.plans, action.command, plan, KEPT_KEYS);
    const names = plan.checks.length > 0 ? plan.checks.map(({ name }) => name) : plan.unknown;
    if (plan.checks.length === 0 && !plan.hidesFailures) for (const path of plan.shown) this.addReading(path, run);
    if (names.length === 0) return;

    const key = names.join('\n');
    const byKey = plan.checks.length > 0 ? this.named : this.unknown;
    const runs = byKey.get(key) ?? [];
    const begun = runs.find(({ call }) => call === run.call);
    const kept = begun ?? { ...run, plan, key };
    kept.isUnderWay = run.isUnderWay ?? false;
    if (begun) extend(begun, run, run.failed);
    else setLatest(byKey, key, [...runs.slice(1 - KEPT_RUNS), kept], KEPT_KEYS);
    for (const path of log ? [log, ...plan.logs] : plan.logs) setLatest(this.byLog, path, kept, KEPT_LOGS);
  }

  /** In the order that they began. One that is still in the background counts once its log was read. */
  all(): CommandRun[] {
    const runs = [...this.named.values(), ...this.unknown.values()].flat();
    return runs.filter(({ outputs }) => outputs.length > 0).sort((a, b) => a.call.at - b.call.at || a.at - b.at);
  }

  private addReading(path: string, reading: Run): void {
    const writer = this.byLog.get(path);
    if (writer && !reading.failed) extend(writer, reading, false);
  }
}

function extend(run: Run, { at, outputs }: Run, failed: boolean): void {
  run.failed ||= failed;
  // The end of a job is reported more than once.
  if (at <= run.at && run.outputs.length > 0) return;
  run.at = at;
  run.outputs = [...run.outputs, ...outputs].slice(-KEPT_OUTPUTS);
}

function setLatest<T>(map: Map<string, T>, key: string, value: T, limit: number): void {
  map.delete(key);
  map.set(key, value);
  if (map.size > limit) map.delete(map.keys().next().value ?? key);
}

export function outputOf({ outputs }: Run): string {
  return outputs.map((output) => output()).join('\n');
}
