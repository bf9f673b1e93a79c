import type { Carried, Facts } from '../core/model/briefing.ts';
import { launchOf, needsRetry, stillWaiting } from '../session/agents.ts';

/** A ticket that was read before this many turns is probably done. */
const SOURCE_TURNS = 4;

/** A session's facts, with the requests and open work of one that it goes on from. */
export function carryForward(
  own: Facts,
  earlier: Facts,
  { via, imported }: Pick<Facts['chain'][number], 'via' | 'imported'>,
): Facts {
  const { shortId } = earlier.session;
  const marked = <Item extends Carried>(items: Item[]): Item[] =>
    items.map((item) => ({ ...item, from: item.from ?? shortId }));
  // A fork copies the last messages before its summary too.
  const copied = new Set(via === 'fork' ? own.requests.slice(0, 3).map(({ text }) => text) : []);
  const requests = earlier.requests.filter(({ text }, index, { length }) => index < length - 3 || !copied.has(text));
  // A session with a task list of its own may have reworded the old tasks, so they go no further than it.
  const tasks = earlier.openTasks.filter(
    ({ subject, from }) => !own.taskSubjects.includes(subject) && !(from && own.taskSubjects.length > 0),
  );
  const [plan] = marked(earlier.plan && via !== 'plan' ? [earlier.plan] : []);
  const prompts = own.requests.filter(({ source, from }) => source === 'prompt' && !from).length;
  const didWork = own.files.changed.length + own.checks.length + own.effects.length + own.agents.length > 0;
  return {
    ...own,
    chain: [...earlier.chain, { shortId, via, ending: earlier.ending, imported }, ...own.chain],
    requests: [...marked(requests), ...own.requests],
    openTasks: [...own.openTasks, ...marked(tasks)],
    plan: own.plan ?? (plan && { ...plan, promptsSince: plan.promptsSince + prompts }),
    earlierSource: own.earlierSource ?? lastSourceOf(earlier),
    agents: [...marked(pipelineOf(earlier, own)), ...own.agents],
    effects: [...marked(earlier.effects), ...own.effects],
    earlierCalls: via === 'briefing' && !didWork ? marked([...earlier.earlierCalls, ...earlier.openCalls]) : [],
    files: {
      ...own.files,
      swept: [...earlier.files.swept, ...own.files.swept],
      changedEarlier: [...earlier.files.changedEarlier, ...earlier.files.changed, ...own.files.changedEarlier],
    },
  };
}

/** The earlier agents while their work is still to be gathered, without those that were launched again. */
function pipelineOf(earlier: Facts, own: Facts): Facts['agents'] {
  if (earlier.ending.reason === 'completed' && !earlier.agents.some(needsRetry)) return [];
  const others = earlier.agents.filter((agent) => !agent.relaunched && !own.agents.some(({ id }) => id === agent.id));
  const waiting = stillWaiting(others, own.agents.map(launchOf));
  const left = others.filter((agent) => !needsRetry(agent) || waiting.includes(agent));
  return own.ending.reason === 'completed' ? left.filter(needsRetry) : left;
}

function lastSourceOf({ thread, earlierSource }: Facts): Facts['earlierSource'] {
  const source = thread
    .slice(-SOURCE_TURNS)
    .flatMap(({ moments }) => moments())
    .findLast((moment) => moment.type === 'step' && moment.isSource);
  return source?.type === 'step' ? source.step : earlierSource;
}
