// One reading of a session gives its facts and the conversation that was asked for.

import type { Agent, Briefing, Choice, Facts } from '../../../core/model/briefing.ts';
import { parseRef } from '../../../core/ref.ts';
import { briefingFrom } from '../../../features/resume/briefing.ts';
import type { Place } from '../../../features/show/target.ts';
import { needsRetry } from '../../../session/agents.ts';
import type { Context } from '../../../session/context.ts';
import { conversationAt, readSubagent, readTranscript } from '../../../session/read.ts';
import { type Conversation, conversationsOf } from '../../../session/transcript.ts';
import { readingOf } from '../../../work/facts.ts';
import type { AgentLink } from './types.ts';

export type Activity = 'running' | 'presumed' | 'stopped';

export interface Chat {
  conversation: Conversation;
  facts: Facts;
  briefing: Briefing | undefined;
  activity: Activity;
  /** Set if the conversation is a subagent's. `id` is absent for an agent of the client's own. */
  subagent: { id: string | undefined } | undefined;
}

export async function readChat(context: Context, place: Place, withBriefing: boolean): Promise<Chat> {
  const { session, record, path, agent = '' } = place;
  const transcript = await readTranscript(context, session);
  const choice: Choice = { by: 'id', rivals: [], outside: undefined };
  const briefing = withBriefing ? await briefingFrom(context, session, choice, transcript) : undefined;
  const facts = briefing ?? readingOf(transcript).facts;
  let conversation = record ? conversationAt(transcript, record.at) : transcript;
  if (path !== session.path)
    conversation =
      conversationsOf(transcript).find((each) => each.path === path) ??
      (await readSubagent(context, session, { id: agent, path }));
  const id = transcript.agents.find((each) => each.conversation === conversation)?.file?.id;
  const subagent = conversation === transcript ? undefined : { id };
  return { conversation, facts, briefing, activity: activityOf(facts), subagent };
}

function activityOf({ ending }: Facts): Activity {
  if (ending.cause === 'running') return 'running';
  return ending.cause === 'maybe_running' ? 'presumed' : 'stopped';
}

export function agentLinkOf(agent: Agent, { activity }: Chat): AgentLink {
  const { id, description, type, ref, parentId: parent } = agent;
  const isRunning = agent.leftRunning && activity !== 'stopped';
  const endState = agent.relaunched ? 'relaunched' : agent.state;
  const { session, agent: file } = parseRef(ref) ?? {};
  const address = file === undefined ? ref : `${session}.${file}`;
  return {
    id,
    description,
    type,
    state: isRunning ? 'running' : endState,
    needsRetry: !isRunning && needsRetry(agent),
    parent,
    address: agent.hasRecords ? address : undefined,
  };
}
