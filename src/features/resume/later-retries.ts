// Agents that a later session has launched again are no longer the earlier one's open work.

import type { Agent, ListedSession } from '../../core/model/briefing.ts';
import type { Session } from '../../core/model/session.ts';
import { agentsOf, type Launch, needsRetry, stillWaiting, withoutRetried } from '../../session/agents.ts';
import { kept } from '../../session/cache.ts';
import type { Context } from '../../session/context.ts';
import { recentSessions } from '../../session/find.ts';
import { type Glance, goesOnFrom, readGlance } from '../../session/glance.ts';
import { projectAt } from '../../session/project.ts';
import { readTranscript } from '../../session/read.ts';

/** How many of a project's latest sessions are searched for retries. */
const LOOK_AHEAD = 30;

/** `others` are the sessions that may have gone on from it. */
export async function afterRetries(context: Context, own: Glance, others: Session[]): Promise<ListedSession> {
  const { session } = own;
  const listing = own.listing();
  if (listing.open.agents === 0) return listing;
  const launched = await laterLaunches(context, session, others);
  if (launched.length === 0) return listing;

  const unfinished = (await launchesOf(context, session)).filter(({ isOpen }) => isOpen);
  const agents = withoutRetried(unfinished, launched).length;
  const isCarriedOn = agents === 0 && listing.ending.cause === 'agents_running';
  const ending = isCarriedOn ? { ...listing.ending, cause: 'continued' as const } : listing.ending;
  return { ...listing, ending, open: { ...listing.open, agents } };
}

/** A session's agents, with those that a later one launched again marked so. */
export async function withLaterRetries(context: Context, session: Session, agents: Agent[]): Promise<Agent[]> {
  if (!agents.some(needsRetry)) return agents;
  const others = await recentSessions(context, projectAt(context.host, session.cwd), LOOK_AHEAD);
  const waiting = stillWaiting(agents, await laterLaunches(context, session, others));
  return agents.map((agent) =>
    needsRetry(agent) && !waiting.includes(agent) ? { ...agent, relaunched: true } : agent,
  );
}

async function laterLaunches(context: Context, session: Session, others: Session[]): Promise<Launch[]> {
  const launched: Launch[] = [];
  for (const other of others.filter(({ lastActive }) => lastActive > session.lastActive)) {
    const later = await context.attempt(() => readGlance(context, other));
    if (later?.hasAgents && goesOnFrom(later, session)) launched.push(...(await launchesOf(context, other)));
  }
  return launched;
}

function launchesOf(context: Context, session: Session): Promise<(Launch & { isOpen: boolean })[]> {
  return kept(context, 'agents', session, async (own) =>
    agentsOf(await readTranscript(own, session, { abridged: true })).map((agent) => {
      return { description: agent.description, prompt: agent.prompt, isOpen: needsRetry(agent) };
    }),
  );
}
