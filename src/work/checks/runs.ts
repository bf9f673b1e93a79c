// Calls that have ended, each with all that is recorded of its output.
import type { Call, Lazy } from '../../core/model/event.ts';
import { hasEnded } from '../../session/calls.ts';
import { backwards, type Conversation } from '../../session/transcript.ts';
import { type Plan, planOf } from './verdicts/plan.ts';

interface Output {
  at: number;
  output: Lazy<string>;
}

export interface Run {
  call: Call;
  /** Where the last of its output is recorded. */
  at: number;
  failed: boolean;
  /** It went to the background, and has not been seen to end. */
  isUnderWay: boolean;
  /** Its own output and the reads of its log, oldest first. */
  outputs: Output[];
}

export interface CommandRun extends Run {
  command: string;
  plan: Plan;
}

/** A log that is polled is read many times, and the verdict is at its end. */
const LAST_OUTPUTS = 3;

/** Undefined if nothing of the call's output is recorded. `logReads` are later calls that showed its log. */
export function runOf(call: Call, logReads: Output[] = []): Run | undefined {
  const result = hasEnded(call) && !call.result?.background ? call.result : undefined;
  const job = call.job?.start.type === 'command' ? call.job : undefined;
  const end = job?.end?.status === 'stopped' ? undefined : job?.end;
  if (!result && !job) return undefined;
  const all = [result ?? [], end ? { at: end.at, output: () => end.text } : [], logReads].flat();
  const outputs = all.sort((a, b) => a.at - b.at).slice(-LAST_OUTPUTS);
  const failed = result?.outcome === 'failed' || end?.status === 'failed';
  const last = outputs.at(-1);
  return last && { call, at: last.at, failed, isUnderWay: job !== undefined && !end, outputs };
}

/** The commands of a conversation, newest first. Each is parsed only when it is asked for. */
export function* commandRunsIn({ turns }: Conversation): Generator<CommandRun> {
  /** By path, the reads whose writer has not been met yet. */
  const reads = new Map<string, Output[]>();
  const noteRead = (paths: string[], call: Call): void => {
    const run = runOf(call);
    if (!run || run.failed) return;
    for (const path of paths) reads.set(path, [...run.outputs, ...(reads.get(path) ?? [])].slice(-LAST_OUTPUTS));
  };
  for (const call of backwards(turns)) {
    if (call.kind !== 'call') continue;
    if (call.action.type === 'read') noteRead([call.action.path], call);
    if (call.action.type !== 'command') continue;
    const { command } = call.action;
    const plan = planOf(command);
    const logs = mayRunChecks(plan) ? [...new Set(plan.logs.concat(call.job?.start.outputPath ?? []))] : [];
    const run = runOf(call, [...new Set(logs.flatMap((path) => reads.get(path) ?? []))]);
    for (const path of logs) reads.delete(path);
    if (plan.checks.length === 0 && !plan.hidesFailures) noteRead(plan.shown, call);
    if (run) yield { ...run, command, plan };
  }
}

export function mayRunChecks({ checks, unknown }: Plan): boolean {
  return checks.length + unknown.length > 0;
}

export function outputOf({ outputs }: Run): string {
  return outputs.map(({ output }) => output()).join('\n');
}
