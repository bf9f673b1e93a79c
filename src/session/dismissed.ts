// Work that the user has taken off the unfinished lists. It comes back when its session gets new turns.
import { join } from 'node:path';
import * as z from 'zod/mini';
import { stateDirectory } from '../core/hook-log.ts';
import { ifReadable, readSideFile } from '../core/io/files.ts';
import type { Session } from '../core/model/session.ts';
import { kept } from './cache.ts';
import type { Context } from './context.ts';
import { readTranscript } from './read.ts';
import { entriesOf } from './transcript.ts';

export interface Dismissal {
  /** The ref of the last request, reply or call when it was dismissed. */
  lastStep: string;
}

export function dismissalPath({ host }: Context, { client, id }: Session): string {
  return join(stateDirectory(host), 'dismissed', `${client}.${encodeURIComponent(id)}.json`);
}

export async function isDismissed(context: Context, session: Session): Promise<boolean> {
  const stored = ifReadable(() => readSideFile(dismissalPath(context, session)));
  if (!stored) return false;
  const { data } = z.object({ lastStep: z.string() }).safeParse(stored);
  return data?.lastStep === (await dismissalNow(context, session)).lastStep;
}

/** Opening, renaming or closing the session does not change it. */
export function dismissalNow(context: Context, session: Session): Promise<Dismissal> {
  return kept(context, 'step', session, async (own) => {
    const { turns, ref } = await readTranscript(own, session, { abridged: true });
    return { lastStep: ref(entriesOf(turns, 'request', 'reply', 'call').at(-1)?.at ?? 0) };
  });
}
