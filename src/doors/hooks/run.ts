import { callingClient, hookCallOf, hookOutput, isAnsweredElsewhere, isBorrowed } from '../../clients/hook-calls.ts';
import { EXIT } from '../../core/errors.ts';
import { hookName, INVALID_INPUT, recordHookRun } from '../../core/hook-log.ts';
import type { Host } from '../../core/host.ts';
import { parseJson } from '../../core/io/files.ts';
import type { HookAnswer, HookCall } from '../../core/model/hook.ts';
import { MemoryError } from '../../core/model/memory.ts';
import type { Context } from '../../session/context.ts';
import { withContext } from '../context.ts';

/** Never fails: the client would show the failure at every start. It is left for the doctor instead. */
export async function runHook(host: Host, args: string[]): Promise<number> {
  let client = callingClient(args);
  let event = INVALID_INPUT;
  let failure = '';
  try {
    const input = parseJson(await host.input().catch(refuseInput));
    client = callingClient(args, input);
    if (isBorrowed(client, input)) return EXIT.done;
    const call = hookCallOf(client, input);
    if (!call) throw new Error('stdin was not JSON that a hook is given');
    event = call.event;
    if (isAnsweredElsewhere(host, args, call)) return EXIT.done;
    const warn = (text: string): void => {
      failure += text;
    };
    const settings = { project: call.cwd, session: call.transcript, exclude: call.sessionId ? [call.sessionId] : [] };
    const quiet = Object.create(host, { err: { value: warn } });
    host.out(hookOutput(call, await withContext(quiet, settings, (context) => answer(context, call))));
  } catch (error) {
    failure += error instanceof Error ? error.message : String(error);
  }
  recordHookRun(host, hookName(client, event), failure.trim());
  return EXIT.done;
}

function refuseInput(error: unknown): never {
  throw error instanceof MemoryError ? new Error('stdin was not UTF-8') : error;
}

async function answer(context: Context, call: HookCall): Promise<HookAnswer> {
  const { hooks } = context.config;
  context.view.budget = hooks.maxBytes;
  if (call.moment === 'startup' && hooks.startup.enabled) return (await import('./startup.ts')).startup(context, call);
  if (call.moment === 'compaction' && hooks.compact.enabled)
    return { context: await (await import('./compaction.ts')).compaction(context, call) };
  if (call.moment === 'prompt' && hooks.prompt.enabled)
    return { context: await (await import('./prompt-clock.ts')).promptClock(context, call) };
  if (call.moment === 'turnEnd' || call.moment === 'sessionEnd')
    await (await import('./wrap-up.ts')).wrapUp(context, call);
  return { context: '' };
}
