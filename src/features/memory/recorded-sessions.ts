// The sessions that the memory itself tells of, which need not have run on this machine.
import { join } from 'node:path';
import { stateDirectory } from '../../core/hook-log.ts';
import { ifReadable, listNames } from '../../core/io/files.ts';
import type { Context } from '../../session/context.ts';
import { normalId } from '../../session/find.ts';
import { handoffFiles } from './store/handoff.ts';
import { dayText, ENTRY_HEADING, journalDays } from './store/journal.ts';
import { storeOf } from './stores.ts';
import { warner } from './unreadable.ts';

/** Either may be a short id, which is a beginning or an end of the whole one. */
export function isSameSession(one: string, other: string): boolean {
  const [short = '', long = ''] = [one, other].map(normalId).sort((a, b) => a.length - b.length);
  return short.length >= 4 && (long.startsWith(short) || long.endsWith(short));
}

/** The short ids in the journal's newest `days`. */
export async function journalSessions(context: Context, days = Infinity): Promise<string[]> {
  const ids = new Set<string>();
  for (const day of journalDays(storeOf(context)).slice(0, days)) {
    const text = dayText(day, warner(context));
    for (const line of text.split('\n')) ids.add(ENTRY_HEADING.exec(line)?.[2] ?? '');
  }
  return [...ids].filter(Boolean);
}

/** A session that ran here and was cleaned up left a mark of the journal's, which is never synced, or its typed input. */
export async function sessionsElsewhere(context: Context): Promise<string[]> {
  const { client, host, attempt } = context;
  const marks = ifReadable(() => listNames(join(stateDirectory(host), 'journal'))) ?? [];
  const remnants = (client.hasData() && (await attempt(() => client.remnants()))) || [];
  const ranHere = [...marks, ...remnants.map(({ id }) => id)];
  const writers = handoffFiles(storeOf(context)).flatMap(({ writer }) => writer ?? []);
  return [...writers, ...(await journalSessions(context))].filter(
    (id) => !ranHere.some((own) => isSameSession(own, id)),
  );
}
