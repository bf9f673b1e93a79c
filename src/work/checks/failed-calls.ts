import type { Call } from '../../core/model/event.ts';
import { readShell, simpleCommands } from '../../core/shell/commands.ts';
import { outputOf, type Run } from './runs.ts';

const PROGRAM = /^(?:(?:git|gh|npm|docker|mix|go|cargo|uv) )?\S*/;
const FILLER_PROGRAM = /^(?:cd|echo|sleep|head|tail|true|source|export|git add|git status)$/;

const LOOK = /^(?:cd|echo|ls|cat|head|tail|wc|find|stat|file|which|command|type|test|\[|[ef]?grep|rg|sort|pwd|true)$/;
const CANCELLED = /^<tool_use_error>(?:Sibling tool call errored|Cancelled: parallel tool call)/;
const SLIP = /^<tool_use_error>(?:InputValidationError|Unknown skill|Error: No such tool)/;
const SEARCH = /^(?:[ef]?grep|rg|pgrep|lsof|git grep)(?: |$)/;

/** Calls that failed and that no like call has succeeded after. */
export class FailedCalls {
  /** By what a retry would have in common with them. */
  private readonly byKeys = new Map<string, Run>();

  take(run: Run): void {
    if (run.failed) this.byKeys.set(telling(retryKeys(run.call)).join('\n'), run);
    if (run.failed || this.byKeys.size === 0) return;
    const succeeded = retryKeys(run.call);
    for (const [key, failure] of this.byKeys) {
      // A look that found nothing, or a malformed call, stood in nobody's way if the work went on.
      const isPassedOver =
        run.call.at > failure.at && ((run.call.action.type === 'edit' && isLook(failure.call)) || isSlip(failure));
      if (isPassedOver || key.split('\n').some((part) => succeeded.includes(part))) this.byKeys.delete(key);
    }
  }

  clear(): void {
    this.byKeys.clear();
  }

  runs(): Run[] {
    return [...this.byKeys.values()];
  }
}

/** The client cancelled it for another call's error, or its status is an answer: no match, or CI still pending. */
export function isNoFailure({ action }: Call, output: string): boolean {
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
