// What stands in for a briefing on a machine that has the project's memory and none of its sessions.

import { TsuzukiError } from '../../core/errors.ts';
import type { Remembered } from '../../core/model/memory.ts';
import type { Context } from '../../session/context.ts';
import { noSession } from '../../session/find.ts';
import { remembered } from './deliver.ts';
import { isSameSession, journalSessions } from './recorded-sessions.ts';
import { unlessRefused } from './refusals.ts';

export interface MemoryOnly {
  memory: Remembered;
  /** The same as without memory, since scripts take 0 to mean that a session was found. */
  exitCode: number;
}

/** Throws `error` again, unless it says that there is no session and the memory has something to go on from. */
export async function memoryInstead(context: Context, error: unknown): Promise<MemoryOnly> {
  if (!(error instanceof TsuzukiError && meansNoSession(context, error))) throw error;
  const all = await remembered(context, await callerInJournal(context));
  const memory = { ...all, identity: '', journal: all.journal.filter(({ layer }) => layer === 'now') };
  if ([memory.handoffs, memory.decisions, memory.journal, memory.context].every(({ length }) => length === 0))
    throw error;
  context.warn(error.message);
  return { memory, exitCode: error.exitCode };
}

function meansNoSession(context: Context, { message }: TsuzukiError): boolean {
  const { client, settings, project } = context;
  if (settings.all) return false;
  // A folder that was named and is not there is a mistake in the call.
  return client.hasData() ? message === noSession(context, project).message : settings.projectsDir === undefined;
}

/** The session that asks may be in the journal already, and is not the one to go on from. */
async function callerInJournal(context: Context): Promise<string | undefined> {
  const callers = [...(context.settings.exclude ?? []), ...context.client.callers.flatMap(({ id }) => id ?? [])];
  const recent = await unlessRefused(context, () => journalSessions(context, 1));
  return recent?.find((id) => callers.some((caller) => isSameSession(caller, id)));
}
