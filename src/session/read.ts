// The one place where a session is read. Every reading teaches the redactor the session's secrets.
// The text in what it returns is raw: clean it before it is shown.

import type { Audience } from '../clients/client.ts';
import { compileLess } from '../core/io/v8-flags.ts';
import type { Visit } from '../core/model/event.ts';
import type { AgentFile, Session } from '../core/model/session.ts';
import { INPUT_LOG, refMaker } from '../core/ref.ts';
import type { Context } from './context.ts';
import { learnFromJobs } from './job-secrets.ts';
import { presenceOf } from './running.ts';
import { learnFrom } from './secrets.ts';
import { type AgentRecords, launchesIn, pairSubagents } from './subagents.ts';
import { type Conversation, conversationsOf, type Transcript } from './transcript.ts';
import { TurnBuilder } from './turns.ts';

export interface ReadOptions {
  /** False leaves subagents' own files unread. */
  agents?: boolean;
  /** For a briefing or a list: a very long session comes without its old entries that have expired. */
  abridged?: boolean;
}

export async function readTranscript(
  context: Context,
  session: Session,
  { agents = true, abridged = false }: ReadOptions = {},
): Promise<Transcript> {
  const { client } = context;
  const ref = refMaker(session.shortId, session.gone ? INPUT_LOG : undefined);
  const source = { path: session.path, agentId: undefined, ref };
  const main = new TurnBuilder(source, abridged);
  const records: AgentRecords[] = [];
  const inlineAgent = (id: string): Visit => {
    const agent = new TurnBuilder(source);
    records.push({ file: { id }, conversation: agent.conversation });
    return (event) => agent.take(event);
  };
  await visitSession(context, session, { main: (event) => main.take(event), inlineAgent });

  if (agents && !session.gone) {
    const expectsFiles = records.length === 0 && launchesIn(main.conversation).length > 0;
    for (const file of (await context.attempt(() => client.agentFiles(session, expectsFiles))) ?? []) {
      const conversation = await context.attempt(() => readSubagent(context, session, file));
      if (conversation) records.push({ file, conversation });
    }
  }
  const transcript: Transcript = {
    ...main.conversation,
    session,
    title: main.title?.text ?? client.indexedTitle(session),
    agents: pairSubagents(main.conversation, records),
    presence: presenceOf(context, session),
  };
  learnFromJobs(transcript, context.redactor);
  return transcript;
}

const abridgedReadings = new WeakMap<Session, Promise<Transcript>>();

/** Choosing a session and then telling of it take one reading between them. */
export function readAbridged(context: Context, session: Session): Promise<Transcript> {
  compileLess();
  const reading = abridgedReadings.get(session) ?? readTranscript(context, session, { abridged: true });
  abridgedReadings.set(session, reading);
  return reading;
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

export async function readSubagent(context: Context, session: Session, file: AgentFile): Promise<Conversation> {
  const agent = new TurnBuilder({ path: file.path, agentId: file.id, ref: refMaker(session.shortId, file.id) });
  await visitAgent(context, session, file, (event) => agent.take(event));
  return agent.conversation;
}

/** Lets the redactor learn from whichever of the session's files this call has not read, before a part of them is shown. */
export async function studySecrets(context: Context, session: Session): Promise<void> {
  const { client, settings, studied } = context;
  if (!settings.redact || session.gone) return;
  const ignore = (): void => {};
  await context.attempt(async () => {
    if (!studied.has(session.path)) await readTranscript(context, session, { agents: false, abridged: true });
    for (const file of await client.agentFiles(session, false))
      if (!studied.has(file.path)) await visitAgent(context, session, file, ignore);
  });
}

function visitSession(context: Context, session: Session, { main, inlineAgent }: Audience): Promise<void> {
  context.studied.add(session.path);
  for (const id of [session.id, session.shortId]) context.redactor.spare(id);
  return context.client.read(session, {
    main: teaching(context, main),
    inlineAgent: (id) => teaching(context, inlineAgent(id)),
  });
}

function visitAgent(context: Context, session: Session, file: AgentFile, visit: Visit): Promise<void> {
  context.studied.add(file.path);
  return context.client.readAgent(session, file, teaching(context, visit));
}

function teaching({ redactor }: Context, visit: Visit): Visit {
  return (event) => {
    visit(event);
    learnFrom(event, redactor);
  };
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
