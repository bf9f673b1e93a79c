// Agents that a later session has launched again are no longer the earlier one's open work.

import type { ListedSession } from '../../core/model/briefing.ts';
import type { Session } from '../../core/model/session.ts';
import { agentsOf, type Launch, needsRetry, withoutRetried } from '../../session/agents.ts';
import { kept } from '../../session/cache.ts';
import type { Context } from '../../session/context.ts';
import { type Glance, goesOnFrom, readGlance } from '../../session/glance.ts';
import { readTranscript } from '../../session/read.ts';

/** `others` are the sessions that may have gone on from it. */
export async function afterRetries(context: Context, own: Glance, others: Session[]): Promise<ListedSession> {
  const { session } = own;
  const listing = own.listing();
  if (listing.open.agents === 0) return listing;
  const launched: Launch[][] = [];
  for (const other of others.filter(({ lastActive }) => lastActive > session.lastActive)) {
    const later = await context.attempt(() => readGlance(context, other));
    if (later?.hasAgents && goesOnFrom(later, session)) launched.push(await launchesOf(context, other));
  }
  if (launched.length === 0) return listing;

  const unfinished = (await launchesOf(context, session)).filter(({ isOpen }) => isOpen);
  const agents = withoutRetried(unfinished, launched.flat()).length;
  const isCarriedOn = agents === 0 && listing.ending.cause === 'agents_running';
  const ending = isCarriedOn ? { ...listing.ending, cause: 'continued' as const } : listing.ending;
  return { ...listing, ending, open: { ...listing.open, agents } };
}

function launchesOf(context: Context, session: Session): Promise<(Launch & { isOpen: boolean })[]> {
  return kept(context, 'agents', session, async (own) =>
    agentsOf(await readTranscript(own, session, { abridged: true })).map((agent) => {
      return { description: agent.description, prompt: agent.prompt, isOpen: needsRetry(agent) };
    }),
  );
}
