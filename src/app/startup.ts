import { isDirectory } from '../io/files.ts';
import type { ListedSession } from '../model/briefing.ts';
import { withoutBriefings } from '../model/own-output.ts';
import { latestSessions } from './choose.ts';
import type { Context } from './context.ts';
import { readListing } from './facts.ts';

/** What a new session should know at once. Usually nothing. */
export async function startup(context: Context): Promise<string> {
  const unfinished = await unfinishedSession(context);
  return unfinished
    ? (await import('../render/startup.ts')).renderUnfinished(context.clean(unfinished, withoutBriefings), context.view)
    : '';
}

async function unfinishedSession(context: Context): Promise<ListedSession | undefined> {
  if (!isDirectory(context.client.dataDirectory)) return undefined;
  const { latest, drawback } = await latestSessions(context);
  // Work that is open in another terminal has not stopped.
  if (!latest || drawback(latest) === 'running') return undefined;
  const listing = await readListing(context, latest, false);
  return listing.ending.reason !== 'completed' || listing.open.tasks + listing.open.agents > 0 ? listing : undefined;
}
