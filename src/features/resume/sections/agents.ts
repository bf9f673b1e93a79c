import type { Agent, Briefing } from '../../../core/model/briefing.ts';
import { type Entry, entry, sizes } from '../../../core/text/budget.ts';
import { clipText } from '../../../core/text/clip.ts';
import { bullet, code, type Inline, joined, quoted, ref, words } from '../../../core/text/markdown.ts';
import { oneLine } from '../../../core/text/text.ts';
import { pathList } from '../../../core/words/labels.ts';
import { needsRetry } from '../../../session/agents.ts';
import type { ResumeView } from '../words.ts';
import { callLabel, origin, type Scene, stateRanks } from './parts.ts';
import { inHistory, rank } from './ranks.ts';

/** The subagents that still need something. One whose result was used is told in the thread. */
export function agentEntries({ agents, session, choice }: Briefing, scene: Scene): Entry[] {
  const { view } = scene;
  const { say } = view;
  const unfinished = agents.filter(needsRetry);
  const unread = agents.filter(({ state, delivered, from }) => state === 'completed' && (!delivered || from));
  if (agents.length === 0) return [];
  const counts = [say.headings.agents, ': ', agentCounts(agents, view), say.stop];
  if (unfinished.length + unread.length === 0) return [entry(inHistory('step'), () => bullet(counts))];
  const command = view.command(
    `agents --session ${choice.outside ?? session.shortId}${unfinished.length > 0 ? ' --retry' : ''} --out DIR`,
  );
  const how = [unfinished.length > 0 ? say.collectAndRetryHow : say.collectHow, code(command)];
  const head = entry(rank('goal'), () => bullet([counts, ' ', how]));
  const listed = [...unfinished, ...unread].map((agent, index) => agentEntry(agent, index / 4, scene));
  return [head, ...listed.map((forms) => Object.assign(forms, { under: head }))];
}

export function agentCounts(agents: Agent[], { say }: ResumeView): string {
  return (['interrupted', 'failed', 'relaunched', 'completed'] as const)
    .flatMap((state) => {
      const { length } = agents.filter((agent) => (agent.relaunched ? 'relaunched' : agent.state) === state);
      return length > 0 ? [say.agentCount(length, say.agentStates[state])] : [];
    })
    .join(say.comma);
}

export function agentLine(agent: Agent, view: ResumeView): Inline {
  const { say } = view;
  const { description, type, state, delivered, relaunched } = agent;
  return [
    [words(description, 100), type && [' (', words(type, 60), ')'], ': '],
    state === 'completed' && !delivered ? say.undeliveredResult : say.agentStates[state],
    relaunched && [say.comma, say.agentStates.relaunched],
    [' ', ref(agent.ref), origin(agent, view)],
  ];
}

function agentEntry(agent: Agent, order: number, scene: Scene): Entry {
  const { say } = scene.view;
  const details = (bytes: number): Inline => {
    const [cutOff] = agent.openCalls;
    const { result, lastOutput } = agent.report();
    const output = result ?? lastOutput;
    const parts = [
      cutOff && [say.agentAt, callLabel(cutOff, 100, scene), cutOff.onDisk && [' ', say.onDisk[cutOff.onDisk]]],
      agent.changed.length > 0 && [say.agentChanged, pathList(agent.changed, 3, scene)],
      output && quoted(oneLine(clipText(output, bytes, 0.5))),
    ];
    return parts.some(Boolean) && [' ', joined(parts, '; ')];
  };
  return sizes(
    [...stateRanks(order), [inHistory('gist', order), 300], [inHistory('longReply', order), 1000]],
    (bytes) => bullet([agentLine(agent, scene.view), bytes > 0 && details(bytes)]),
  );
}
