import { createContext } from '../app/context.ts';
import { INVALID_INPUT, recordHookRun } from '../app/hook-log.ts';
import { parseHookCall } from '../clients/claude-code/hook-input.ts';
import { defersToPlugin } from '../clients/claude-code/plugin.ts';
import { EXIT } from '../model/errors.ts';
import type { HookCall } from '../model/hook.ts';
import type { Host } from '../model/host.ts';

/** Never fails: the client would show the failure at every start. It is left for the doctor instead. */
export async function runHook(host: Host): Promise<number> {
  let event = INVALID_INPUT;
  let failure = '';
  try {
    const call = parseHookCall(await host.input());
    if (!call) throw new Error('stdin was not JSON with a hook_event_name');
    event = call.event;
    if (defersToPlugin(host)) return EXIT.done;
    const warn = (text: string): void => {
      failure += text;
    };
    host.out(await answer(Object.create(host, { err: { value: warn } }), call));
  } catch (error) {
    failure += error instanceof Error ? error.message : String(error);
  }
  recordHookRun(host, event, failure.trim());
  return EXIT.done;
}

async function answer(host: Host, call: HookCall): Promise<string> {
  const context = await createContext(host, { project: call.cwd, exclude: call.sessionId ? [call.sessionId] : [] });
  const { hooks } = context.config;
  context.view.budget = hooks.maxBytes;
  if (call.moment === 'startup' && hooks.startup.enabled) return (await import('../app/startup.ts')).startup(context);
  if (call.moment === 'compaction' && hooks.compact.enabled)
    return (await import('../app/compaction.ts')).compaction(context, call);
  if (call.moment === 'prompt' && hooks.prompt.enabled)
    return (await import('../app/prompt-clock.ts')).promptClock(context, call);
  return '';
}
