import type { Call } from '../../core/model/event.ts';
import { readShell, simpleCommands } from '../../core/shell/commands.ts';
import { type Conversation, entriesOf, isPrompt } from '../../session/transcript.ts';
import { outputOf, type Run, runOf } from './runs.ts';

const NO_WORK = ['agent', 'housekeeping'];
const PROGRAM = /^(?:(?:git|gh|npm|docker|mix|go|cargo|uv) )?\S*/;
const FILLER_PROGRAM = /^(?:cd|echo|sleep|head|tail|true|source|export|git add|git status)$/;

const LOOK = /^(?:cd|echo|ls|cat|head|tail|wc|find|stat|file|which|command|type|test|\[|[ef]?grep|rg|sort|pwd|true)$/;
const CANCELLED = /^<tool_use_error>(?:Sibling tool call errored|Cancelled: parallel tool call)/;
const SLIP = /^<tool_use_error>(?:InputValidationError|Unknown skill|Error: No such tool)/;
const SEARCH = /^(?:[ef]?grep|rg|pgrep|lsof|git grep)(?: |$)/;

/** The calls since the last prompt that failed, and that no like call has succeeded after. Older ones were probes. */
export function failedCallsIn({ turns }: Conversation): Run[] {
  const since = entriesOf(turns, 'request').findLast(isPrompt)?.at ?? -1;
  const runs = entriesOf(turns, 'call')
    .filter(({ action, result, job }) => !NO_WORK.includes(action.type) && ((job?.end ?? result)?.at ?? -1) > since)
    .flatMap((call) => runOf(call) ?? [])
    .sort((a, b) => a.at - b.at);
  /** By what a retry would have in common with them. */
  const failures = new Map<string, Run>();
  for (const run of runs) {
    if (run.failed) failures.set(telling(retryKeys(run.call)).join('\n'), run);
    if (run.failed || failures.size === 0) continue;
    const succeeded = retryKeys(run.call);
    for (const [key, failure] of failures) {
      // A look that found nothing, or a malformed call, stood in nobody's way if the work went on.
      const isPassedOver =
        run.call.at > failure.at && ((run.call.action.type === 'edit' && isLook(failure.call)) || isSlip(failure));
      if (isPassedOver || key.split('\n').some((part) => succeeded.includes(part))) failures.delete(key);
    }
  }
  return [...failures.values()].filter((run) => !isNoFailure(run.call, outputOf(run)));
}

/** The client cancelled it for another call's error, or its status is an answer: no match, or CI still pending. */
function isNoFailure({ action }: Call, output: string): boolean {
  if (CANCELLED.test(output)) return true;
  if (action.type !== 'command') return false;
  const last = simpleCommands(action.command).at(-1) ?? '';
  if (last.startsWith('gh pr checks')) return /\tpending\t/.test(output) && !/\tfail\t/.test(output);
  return SEARCH.test(last) && /^(?:Exit code 1|Error)?\s*(?:0\s*)?$/.test(output);
}

/** The client knew no such tool or skill, or did not take its input. A refused edit still leaves work undone. */
function isSlip(run: Run): boolean {
  return run.call.action.type === 'other' && SLIP.test(outputOf(run));
}

function isLook({ action }: Call): boolean {
  if (action.type !== 'command') return action.type === 'read';
  return readShell(action.command).every(
    ({ program, redirections }) =>
      LOOK.test(program) && redirections.every(({ operator }) => !/^1?>>?$/.test(operator)),
  );
}

function retryKeys({ name, action }: Call): string[] {
  if (action.type === 'edit') return [`edit ${action.path}`];
  if (action.type !== 'command') return [name];
  return simpleCommands(action.command).map((command) => PROGRAM.exec(command)?.[0] ?? '');
}

/** In a line of several commands, those likely to be the one that failed. */
function telling(keys: string[]): string[] {
  const likely = keys.filter((key) => !FILLER_PROGRAM.test(key));
  return likely.length > 0 ? likely : keys;
}
