import { ifReadable } from '../../core/io/files.ts';
import type { HookCall } from '../../core/model/hook.ts';
import type { Session } from '../../core/model/session.ts';
import { withoutBriefings } from '../../core/own-output.ts';
import { remembered } from '../../features/memory/deliver.ts';
import { catchUp, markOf, setMark } from '../../features/memory/journal/save.ts';
import { unfinishedBehind } from '../../features/resume/unfinished.ts';
import { latestSessions } from '../../session/choose.ts';
import type { Context } from '../../session/context.ts';
import { isUnfinished, listingOf } from '../../session/listing.ts';
import { readTranscript } from '../../session/read.ts';

/** What a new session should know at once: unfinished work, and the project's memory. */
export async function startup(context: Context, { sessionId }: HookCall): Promise<string> {
  const { client, config, host } = context;
  const { latest, sessions = [], drawback } = client.hasData() ? await latestSessions(context) : {};
  // Work that is open in another terminal has not stopped.
  const hasStopped = (session: Session): boolean => drawback?.(session) !== 'running';
  const transcript =
    latest && hasStopped(latest) ? await readTranscript(context, latest, { abridged: true }) : undefined;
  const listing = transcript && listingOf(transcript);
  const last = listing && isUnfinished(listing) ? listing : undefined;
  const earlier = transcript ? await unfinishedBehind(context, transcript) : [];
  const unfinished = last ?? earlier[0];

  await catchUp(context, sessions.filter(hasStopped), unfinished?.id);
  if (config.journal.enabled && sessionId && !markOf(context, sessionId))
    ifReadable(() => setMark(context, sessionId, { at: -1, size: 0, time: host.now }));
  const memory = await remembered(context, unfinished?.shortId);
  if (!unfinished && Object.values(memory).every(({ length }) => length === 0)) return '';
  const { renderStartup } = await import('../../features/resume/startup-text.ts');
  return context.shown({ last, earlier }, withoutBriefings, (work) =>
    context.shown(memory, undefined, (notes) => renderStartup(work, notes, context.view)),
  );
}
