// The one place where a session is read. The text in what it returns is raw: clean it before it is shown.
import type { Visit } from '../core/model/event.ts';
import type { AgentFile, Session } from '../core/model/session.ts';
import { INPUT_LOG, refMaker } from '../core/ref.ts';
import type { Context } from './context.ts';
import { type AgentRecords, launchesIn, pairSubagents } from './subagents.ts';
import { type Conversation, conversationsOf, type Transcript } from './transcript.ts';
import { TurnBuilder } from './turns.ts';

export interface ReadOptions {
  /** False leaves subagents' own files unread. */
  agents?: boolean;
}

export async function readTranscript(
  context: Context,
  session: Session,
  { agents = true }: ReadOptions = {},
): Promise<Transcript> {
  const { client } = context;
  const ref = refMaker(session.shortId, session.gone ? INPUT_LOG : undefined);
  const source = { path: session.path, agentId: undefined, ref };
  const main = new TurnBuilder(source);
  const records: AgentRecords[] = [];
  const inlineAgent = (id: string): Visit => {
    const agent = new TurnBuilder(source);
    records.push({ file: { id }, conversation: agent.conversation });
    return (event) => agent.take(event);
  };
  await client.read(session, { main: (event) => main.take(event), inlineAgent });

  if (agents && !session.gone) {
    const expectsFiles = records.length === 0 && launchesIn(main.conversation).length > 0;
    for (const file of (await context.attempt(() => client.agentFiles(session, expectsFiles))) ?? []) {
      const conversation = await context.attempt(() => readSubagent(context, session, file));
      if (conversation) records.push({ file, conversation });
    }
  }
  return {
    ...main.conversation,
    session,
    title: main.title?.text ?? client.indexedTitle(session),
    agents: pairSubagents(main.conversation, records),
    running: isRunning(context, session),
  };
}

/** One conversation: the subagent's that a file of its own holds, or else the one in the session's file that has this record. */
export async function readConversation(
  context: Context,
  session: Session,
  { agent, path, at }: { agent: string | undefined; path: string; at?: number | undefined },
): Promise<Conversation> {
  if (agent !== undefined && path !== session.path) return readSubagent(context, session, { id: agent, path });
  const transcript = await readTranscript(context, session, { agents: false });
  return at === undefined ? transcript : conversationAt(transcript, at);
}

export async function readSubagent({ client }: Context, session: Session, file: AgentFile): Promise<Conversation> {
  const agent = new TurnBuilder({ path: file.path, agentId: file.id, ref: refMaker(session.shortId, file.id) });
  await client.readAgent(session, file, (event) => agent.take(event));
  return agent.conversation;
}

/** Of the conversations in the session's own file, the one that has the record at this offset. Older clients write subagents there. */
export function conversationAt(transcript: Transcript, at: number): Conversation {
  const hasRecord = ({ agentId, turns }: Conversation): boolean =>
    agentId === undefined &&
    turns.some(({ entries }) =>
      entries.some((entry) => entry.at === at || (entry.kind === 'call' && entry.result?.at === at)),
    );
  return conversationsOf(transcript).slice(1).find(hasRecord) ?? transcript;
}

/** The session that asks, by a command or a hook, is not open in another terminal. */
function isRunning({ client, settings }: Context, { id, exported }: Session): boolean {
  const isAsking = settings.exclude?.includes(id) || client.callers.some((caller) => caller.id === id);
  return !isAsking && !exported && client.runningIds().has(id);
}
