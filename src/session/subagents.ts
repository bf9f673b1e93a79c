// Ties each subagent's records to the call that started it.
import type { Call } from '../core/model/event.ts';
import type { AgentFile } from '../core/model/session.ts';
import { type Conversation, type EntryOf, entriesOf, type Subagent } from './transcript.ts';
import { findJob } from './turns.ts';

export interface AgentRecords {
  file: Omit<AgentFile, 'path'>;
  conversation: Conversation;
}

/** Damaged ids could make the chain of parents a loop. */
const MAX_NESTING = 100;

/** Pairs by the ids where the client records them, and else by the prompt (Claude Code 1.0 and 2.0). */
export function pairSubagents(main: Conversation, records: AgentRecords[]): Subagent[] {
  const recorded = records.map((own): Subagent => ({ ...own, launch: undefined, job: undefined, parent: undefined }));
  const byKey = new Map<string, Subagent[]>();
  for (const agent of recorded) {
    for (const key of [agent.file?.id, agent.file?.callId ?? assignmentOf(agent)?.text.trim()])
      if (key) byKey.set(key, [...(byKey.get(key) ?? []), agent]);
  }
  const launches = [undefined, ...recorded].flatMap((parent) =>
    launchesIn(parent?.conversation ?? main).map((launch) => {
      const known = byKey.get(launch.id)?.[0] ?? byKey.get(launch.result?.agentId ?? '')?.[0];
      return { launch, parent, known };
    }),
  );
  const claimed = new Set(launches.map(({ known }) => known));
  const agents = new Set<Subagent>();
  for (const { launch, parent, known } of launches) {
    const prompt = launch.action.type === 'agent' ? launch.action.prompt.trim() : '';
    const own = known ?? byKey.get(prompt)?.find((candidate) => !claimed.has(candidate));
    claimed.add(own);
    const id = own?.file?.id ?? launch.result?.agentId ?? launch.id;
    const job = (parent?.conversation ?? main).jobs.find(({ start }) => start.id === id);
    // A later launch of the same agent resumed it, and takes the earlier one's place.
    agents.add(Object.assign(own ?? { conversation: undefined, file: undefined }, { launch, job, parent }));
  }
  for (const agent of recorded.filter((own) => !claimed.has(own))) {
    agent.job = findJob(main, agent.file?.group ?? agent.file?.id ?? '');
    agents.add(agent);
  }
  return [...agents];
}

/** The calls that started an agent. One with invalid input started nothing. */
export function launchesIn({ turns }: Conversation): Call[] {
  const isRejected = ({ result }: Call): boolean =>
    result?.outcome === 'failed' && result.output().startsWith('<tool_use_error>');
  return entriesOf(turns, 'call').filter((call) => call.action.type === 'agent' && !isRejected(call));
}

export function assignmentOf({ conversation }: Subagent): EntryOf<'assignment'> | undefined {
  return conversation && entriesOf(conversation.turns, 'assignment').at(-1);
}

/** Where its parent's records have the agent's end. */
export function endOf({ job, launch }: Subagent): number | undefined {
  return job ? job.end?.at : launch?.result?.at;
}

/** The agent, then the one that started it, and so on up to one that the session started. */
export function ancestryOf(agent: Subagent): Subagent[] {
  const line = [agent];
  for (let { parent } = agent; parent && line.length < MAX_NESTING; parent = parent.parent) line.push(parent);
  return line;
}

/** Where the session's own records have the agent's end. One whose end they lack may have worked after everything else. */
export function endInSession(agent: Subagent): number {
  const top = ancestryOf(agent).at(-1) ?? agent;
  return (top.parent ? undefined : endOf(top)) ?? Number.MAX_SAFE_INTEGER;
}
