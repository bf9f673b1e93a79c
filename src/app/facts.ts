import { AgentTrace } from '../briefing/agent-trace.ts';
import { SessionTrace } from '../briefing/session-trace.ts';
import type { Facts, ListedSession } from '../model/briefing.ts';
import { refMaker } from '../model/ref.ts';
import type { Session } from '../model/session.ts';
import type { Context } from './context.ts';

// The text in what these return is raw: `context.clean` it before it is shown.

export async function readFacts(context: Context, session: Session): Promise<Facts> {
  const [trace, agents] = await readTraces(context, session, false);
  const facts = trace.facts(session, agents);
  facts.session.title ??= context.client.indexedTitle(session) ?? null;
  return facts;
}

export async function readListing(context: Context, session: Session, running: boolean): Promise<ListedSession> {
  const [trace, agents] = await readTraces(context, session, true);
  const listing = trace.listing(session, agents);
  return { ...listing, title: listing.title ?? context.client.indexedTitle(session) ?? null, running };
}

async function readTraces(context: Context, session: Session, glance: boolean): Promise<[SessionTrace, AgentTrace[]]> {
  const { client } = context;
  const trace = new SessionTrace();
  const agents: AgentTrace[] = [];
  await client.read(
    session,
    {
      main: (event) => trace.take(event),
      inlineAgent: (id) => {
        const agent = new AgentTrace({ id }, refMaker(session.shortId));
        agents.push(agent);
        return (event) => agent.take(event);
      },
    },
    glance,
  );
  const expectsFiles = trace.jobs.launches.size > 0 && agents.length === 0;
  for (const file of (await context.attempt(() => client.agentFiles(session, expectsFiles))) ?? []) {
    const agent = new AgentTrace(file, refMaker(session.shortId, file.id));
    const read = async (): Promise<void> => {
      await client.readAgent(file, (event) => agent.take(event));
      agents.push(agent);
    };
    await context.attempt(read);
  }
  return [trace, agents];
}
