import type { Agent, Briefing } from '../../model/briefing.ts';
import { clipMiddle, oneLine } from '../../model/text.ts';
import { type Entry, entry, type Section } from '../budget.ts';
import { bullet, heading, type Inline, joined, quoted, ref, words } from '../markdown.ts';
import { byRecency, RANK } from '../ranks.ts';
import type { View } from '../view.ts';
import { callLabel, pathList } from './parts.ts';

/** Results that the parent already used are history: a few show what was covered. */
const DELIVERED_SHOWN = 5;

export function agentsSection({ agents, session }: Briefing, view: View): Section {
  const { say } = view;
  const unfinished = agents.filter(({ state }) => state !== 'completed');
  const unread = agents.filter(({ state, delivered }) => state === 'completed' && !delivered);
  const used = agents.filter(({ state, delivered }) => state === 'completed' && delivered);
  const shown = used.slice(-DELIVERED_SHOWN);
  const entries = [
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
  return (['interrupted', 'failed', 'completed'] as const)
    .flatMap((state) => {
      const { length } = agents.filter((agent) => agent.state === state);
      return length > 0 ? [say.agentCount(length, say.agentStates[state])] : [];
    })
    .join(say.comma);
}

function agentEntry(agent: Agent, rank: number, outputBytes: number, cwd: string, view: View): Entry {
  const { say } = view;
  const isDone = agent.state === 'completed';
  const state = isDone && !agent.delivered ? say.undeliveredResult : say.agentStates[agent.state];
  const line = (): Inline => [
    words(agent.description, 100),
    agent.type && [' (', words(agent.type, 60), ')'],
    ': ',
    state,
    ' ',
    ref(agent.ref),
  ];
  const details = (): Inline => {
    const [cutOff] = agent.openCalls;
    const output = agent.result ?? agent.lastOutput;
    const parts = [
      cutOff && [say.agentAt, callLabel(cutOff, cwd, 100)],
      !isDone && agent.changed.length > 0 && [say.agentChanged, pathList(agent.changed, 3, cwd, view)],
      output && quoted(clipMiddle(oneLine(output), outputBytes, 0.5)),
    ];
    return parts.some(Boolean) && [' ', joined(parts, '; ')];
  };
  return [...entry(rank, () => bullet(line())), ...entry(rank + 1.6, () => bullet([line(), details()]))];
}
