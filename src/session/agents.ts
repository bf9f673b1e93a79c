// What became of each subagent.
import type { Agent, AgentState, Cause } from '../core/model/briefing.ts';
import type { Reply } from '../core/model/event.ts';
import type { RefMaker } from '../core/ref.ts';
import { hasEnded, lastSteps, openCallsOf } from './calls.ts';
import { lastAnsweredAt, turnEndingOf } from './ending.ts';
import { ancestryOf, assignmentOf, endOf } from './subagents.ts';
import { type Conversation, entriesOf, type Subagent, type Transcript } from './transcript.ts';

interface Account {
  state: AgentState['state'];
  cause: Cause;
  text: string;
  ref: string;
}

/** In the order of `transcript.agents`. */
export function agentsOf(transcript: Transcript): AgentState[] {
  if (transcript.agents.length === 0) return [];
  const answeredAt = lastAnsweredAt(transcript);
  return transcript.agents.map((subagent): AgentState => {
    const { conversation, file, launch, job, parent } = subagent;
    const action = launch?.action.type === 'agent' ? launch.action : undefined;
    const prompt = promptOf(subagent);
    const { state, cause, text, ref } = conversation
      ? ownAccount(subagent, conversation)
      : parentsAccount(subagent, (parent?.conversation ?? transcript).ref);
    const cut = state === 'completed' ? undefined : conversation;
    return {
      id: file?.id ?? launch?.result?.agentId ?? launch?.id ?? '',
      callId: launch?.id,
      description: file?.description || action?.description || prompt?.split('\n', 1)[0] || file?.id || '',
      type: file?.type ?? action?.agentType ?? null,
      state,
      cause,
      prompt,
      followUps: entriesOf(conversation?.turns ?? [], 'request').map((request) => request.text),
      hasRecords: conversation !== undefined,
      parentId: parent?.file?.id,
      inWorkflow: file?.group !== undefined,
      relaunched: state !== 'completed' && wasRelaunched(subagent, transcript.agents),
      dismissed: !parent && state === 'interrupted' && isStoppedBefore(subagent, answeredAt),
      result: state === 'completed' ? text || null : null,
      lastOutput: state === 'completed' ? null : text || null,
      delivered: job ? (job.end?.delivered ?? false) : launch !== undefined && hasEnded(launch),
      // An agent ends with the one that started it.
      leftRunning: state === 'interrupted' && ancestryOf(subagent).every((each) => endOf(each) === undefined),
      steps: cut ? lastSteps(cut) : { last: [], count: 0 },
      openCalls: cut ? openCallsOf(cut) : [],
      ref,
    };
  });
}

export function needsRetry({
  state,
  relaunched,
  dismissed,
}: Pick<AgentState, 'state' | 'relaunched' | 'dismissed'>): boolean {
  return state !== 'completed' && !relaunched && !dismissed;
}

/** A relaunch from a packet holds the first prompt whole. */
export function holdsPrompt(later: string | null, earlier: string | null): boolean {
  return !!earlier?.trim() && !!later?.includes(earlier.trim());
}

export type Launch = Pick<AgentState, 'description' | 'prompt'>;

/** The agents that none of a later session's `launches` tries again. Each launch answers for one agent. */
export function withoutRetried<Earlier extends Launch>(agents: Earlier[], launches: Launch[]): Earlier[] {
  const unclaimed = new Set(launches);
  return agents.filter(({ description, prompt }) => {
    const sameName = [...unclaimed].filter((later) => later.description === description);
    const retry = [...sameName, ...unclaimed].find((later) => holdsPrompt(later.prompt, prompt)) ?? sameName[0];
    return !(retry && unclaimed.delete(retry));
  });
}

export function launchOf(agent: Agent): Launch & { agent: Agent } {
  return { agent, description: agent.description, prompt: agent.assignment().prompt };
}

/** Those of a briefing's agents that need a retry, and get none from `launches`. */
export function stillWaiting(agents: Agent[], launches: Launch[]): Agent[] {
  return withoutRetried(agents.filter(needsRetry).map(launchOf), launches).map(({ agent }) => agent);
}

function promptOf(agent: Subagent): string | null {
  const action = agent.launch?.action;
  return assignmentOf(agent)?.text || (action?.type === 'agent' && action.prompt) || null;
}

/** Parallel agents may be given one prompt on purpose, so only a launch after the end is a second try. */
function wasRelaunched(agent: Subagent, all: Subagent[]): boolean {
  const end = endOf(agent) ?? Infinity;
  const prompt = promptOf(agent);
  return all.some(
    (other) => other.parent === agent.parent && (other.launch?.at ?? -1) > end && holdsPrompt(promptOf(other), prompt),
  );
}

function isStoppedBefore({ launch }: Subagent, at: number): boolean {
  const { outcome, at: stoppedAt = Infinity } = launch?.result ?? {};
  return (outcome === 'stopped' || outcome === 'refused') && stoppedAt < at;
}

/** The agent's own records decide: Claude Code 2.0 and 2.1.29 tell the parent "completed" of an agent that failed. */
function ownAccount(agent: Subagent, conversation: Conversation): Account {
  const { reason, cause, error } = turnEndingOf(conversation);
  const verdict = agent.file?.verdict;
  const replies = lastReplies(conversation);
  const text = replies.map((reply) => reply.body().text).join('\n\n');
  const ref = conversation.ref(replies.at(-1)?.at ?? assignmentOf(agent)?.at ?? 0);
  if (verdict?.state === 'completed')
    return { state: 'completed', cause: 'finished', text: verdict.result ?? text, ref };
  if (reason === 'error_cascade' || verdict)
    return { state: 'failed', cause, text: error?.text ?? text, ref: error?.ref ?? ref };
  if (reason !== 'completed') return { state: 'interrupted', cause, text, ref };
  if (missedFollowUp(agent, conversation)) return { state: 'interrupted', cause: 'no_reply', text, ref };
  return { state: 'completed', cause, text, ref };
}

/** The report that it handed over since it was last given work, or else the texts of its last response that had any. */
function lastReplies({ turns }: Conversation): Reply[] {
  const last = entriesOf(turns, 'reply', 'request', 'wake').findLast(
    (entry) => entry.kind !== 'reply' || entry.isReport,
  );
  if (last?.kind === 'reply') return [last];
  const replies = entriesOf(turns, 'reply');
  const response = replies.at(-1)?.response;
  return response === undefined ? replies.slice(-1) : replies.filter((reply) => reply.response === response);
}

/** It was given more work after it had ended, and its records do not show that. */
function missedFollowUp({ job }: Subagent, { turns }: Conversation): boolean {
  const isRestarted = job?.start.type === 'agent' && job.start.call.action.type !== 'agent';
  return isRestarted && !job.end && entriesOf(turns, 'request', 'wake').length === 0;
}

function parentsAccount(agent: Subagent, refOf: RefMaker): Account {
  const { job, launch } = agent;
  const ref = refOf(endOf(agent) ?? launch?.at ?? 0);
  const status = job ? job.end?.status : launch?.result?.outcome;
  const text = (job ? job.end?.text : launch?.result?.output()) ?? '';
  if (status === 'failed' || text.startsWith('API Error')) return { state: 'failed', cause: 'api_error', text, ref };
  if (status === 'ok' || status === 'completed') return { state: 'completed', cause: 'finished', text, ref };
  const cause = status === 'stopped' || status === 'refused' ? 'stopped_by_user' : 'between_steps';
  return { state: 'interrupted', cause, text: '', ref };
}
