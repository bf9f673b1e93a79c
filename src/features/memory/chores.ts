import type { Config } from '../../core/config/types.ts';
import { recordHookRun } from '../../core/hook-log.ts';
import type { Context } from '../../session/context.ts';
import { worded } from './refusals.ts';

/** The commands that can run by themselves after a session. In order: a summary should be there before the sync. */
export const CHORES: { name: string; isOn(config: Config): boolean }[] = [
  { name: 'archive', isOn: ({ archive }) => archive.auto },
  { name: 'memory condense', isOn: ({ journal }) => journal.summarizer !== 'off' },
  { name: 'memory sync', isOn: ({ memory }) => memory.autoSync },
];

/** Does a chore and leaves its outcome for the doctor, so that a run by hand clears a failure too. */
export async function asChore<T>(context: Context, name: string, work: (context: Context) => Promise<T>): Promise<T> {
  try {
    const result = await work(context);
    recordHookRun(context.host, name, '');
    return result;
  } catch (thrown) {
    const error = worded(context, thrown);
    recordHookRun(context.host, name, context.clean(error instanceof Error ? error.message : String(error)));
    throw error;
  }
}
