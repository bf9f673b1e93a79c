import { needsRetry } from '../../briefing/agents.ts';
import type { Agent, Briefing } from '../../model/briefing.ts';
import { byteLength, clipMiddle, oneLine } from '../../model/text.ts';
import { type Entry, entry, type Section } from '../budget.ts';
import { bullet, code, heading, type Inline, joined, quoted, ref, words } from '../markdown.ts';
import { byRecency, RANK } from '../ranks.ts';
import type { View } from '../view.ts';
import { callLabel, origin, pathList } from './parts.ts';

/** Results that the parent already used are history: a few show what was covered. */
const DELIVERED_SHOWN = 5;

export function agentsSection({ agents, session, choice }: Briefing, view: View): Section {
  const { say } = view;
  const unfinished = agents.filter(needsRetry);
  const unread = agents.filter(({ state, delivered }) => state === 'completed' && !delivered);
  const used = agents.filter(({ state, delivered }) => state === 'completed' && delivered);
  const shown = used.slice(-DELIVERED_SHOWN);
  const command = view.command(
    `agents --session ${choice.outside ?? session.shortId}${unfinished.length > 0 ? ' --retry' : ''} --out DIR`,
  );
  const how = [unfinished.length > 0 ? say.collectAndRetryHow : say.collectHow, code(command)];
  const entries = [
    ...(unfinished.length + unread.length > 0 ? [entry(RANK.goal, () => bullet(how))] : []),
    ...unfinished.map((agent, index) =>
      agentEntry(agent, RANK.state + Math.min(index * 0.02, 1.5), 200, session.cwd, view),
    ),
    ...unread.map((agent, index) =>
      agentEntry(agent, RANK.history + 0.6 + Math.min(index * 0.02, 0.3), 400, session.cwd, view),
    ),
    ...shown.map((agent, index) =>
      agentEntry(agent, byRecency(RANK.detail, index, shown.length), 100, session.cwd, view),
    ),
  ];
  return {
    heading: heading(2, say.headings.agents, ': ', agentCounts(agents, view)),
    entries,
    withheld: used.length - shown.length,
  };
}

export function agentCounts(agents: Agent[], { say }: View): string {
  return (['interrupted', 'failed', 'relaunched', 'completed'] as const)
    .flatMap((state) => {
      const { length } = agents.filter((agent) => (agent.relaunched ? 'relaunched' : agent.state) === state);
      return length > 0 ? [say.agentCount(length, say.agentStates[state])] : [];
    })
    .join(say.comma);
}

export function agentLine(agent: Agent, view: View): Inline {
  const { say } = view;
  const { description, type, state, delivered, relaunched } = agent;
  return [
    [words(description, 100), type && [' (', words(type, 60), ')'], ': '],
    state === 'completed' && !delivered ? say.undeliveredResult : say.agentStates[state],
    relaunched && [say.comma, say.agentStates.relaunched],
    [' ', ref(agent.ref), origin(agent, view)],
  ];
}

function agentEntry(agent: Agent, rank: number, outputBytes: number, cwd: string, view: View): Entry {
  const { say } = view;
  const isDone = agent.state === 'completed';
  const line = (): Inline => agentLine(agent, view);
  const details = (): Inline => {
    const [cutOff] = agent.openCalls;
    const said = agent.result ?? agent.lastOutput;
    // The two ends of a long report that the parent has used are a greeting and a farewell.
    const output = isDone && agent.delivered && byteLength(said ?? '') > outputBytes * 3 ? undefined : said;
    const parts = [
      cutOff && [say.agentAt, callLabel(cutOff, cwd, 100), cutOff.onDisk && [' ', say.onDisk[cutOff.onDisk]]],
      !isDone && agent.changed.length > 0 && [say.agentChanged, pathList(agent.changed, 3, cwd, view)],
      output && quoted(clipMiddle(oneLine(output), outputBytes, 0.5)),
    ];
    return parts.some(Boolean) && [' ', joined(parts, '; ')];
  };
  return [...entry(rank, () => bullet(line())), ...entry(rank + 1.6, () => bullet([line(), details()]))];
}
