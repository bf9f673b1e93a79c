import { AgentTrace } from '../briefing/agent-trace.ts';
import { SessionTrace } from '../briefing/session-trace.ts';
import type { Facts } from '../model/briefing.ts';
import { refMaker } from '../model/ref.ts';
import type { Session } from '../model/session.ts';
import type { Context } from './context.ts';

/** Reads a session and its subagents. The text in the result is raw: `context.clean` it before it is shown. */
export async function readFacts(context: Context, session: Session): Promise<Facts> {
  const { client } = context;
  const trace = new SessionTrace();
  const agents: AgentTrace[] = [];
  await client.read(session, {
    main: (event) => trace.take(event),
    inlineAgent: (id) => {
      const agent = new AgentTrace({ id }, refMaker(session.shortId));
      agents.push(agent);
      return (event) => agent.take(event);
    },
  });
  const expectsFiles = trace.jobs.launches.size > 0 && agents.length === 0;
  for (const file of (await context.attempt(() => client.agentFiles(session, expectsFiles))) ?? []) {
    const agent = new AgentTrace(file, refMaker(session.shortId, file.id));
    const read = async (): Promise<void> => {
      await client.readAgent(file, (event) => agent.take(event));
      agents.push(agent);
    };
    await context.attempt(read);
  }
  const facts = trace.facts(session, agents);
  facts.session.title ??= client.indexedTitle(session) ?? null;
  return facts;
}
