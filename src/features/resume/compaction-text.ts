import type { Config } from '../../core/config/types.ts';
import type { Briefing, Facts, Moment } from '../../core/model/briefing.ts';
import { entry, type Section, sizes, withinBudget } from '../../core/text/budget.ts';
import { clipText } from '../../core/text/clip.ts';
import { bullet, fence, heading, paragraph, words } from '../../core/text/markdown.ts';
import { byteLength } from '../../core/text/text.ts';
import type { View } from '../../core/words/view.ts';
import { noticeWords } from './hook-words.ts';
import { type Scene, sceneOf, stateRanks } from './sections/parts.ts';
import { inHistory, rank, SHARES } from './sections/ranks.ts';
import { standingSection } from './sections/standing.ts';
import { taskEntries } from './sections/state.ts';
import { threadSection } from './sections/thread.ts';
import { resumeView } from './words.ts';

export type BeforeCompaction = Facts & Pick<Briefing, 'decisions'> & { identity: string };

/** The briefing's thread, for a session that goes on. The client gives the new summary itself, and an older one is stale. */
export function renderCompaction(facts: BeforeCompaction, limits: Config['hooks']['compact'], general: View): string {
  const view = resumeView(general);
  const { say } = view;
  const { identity, requests, openTasks, decisions } = facts;
  const agents = facts.agents.filter(({ leftRunning, from }) => leftRunning && !from);
  if (identity.length + requests.length + openTasks.length + agents.length + decisions.length === 0) return '';
  const told = toldSince(facts, limits.messages);
  const scene: Scene = {
    ...sceneOf(facts, view),
    tells: ({ ref }) => told.has(ref),
    messageBytes: (text) => (text.length > limits.characters ? byteLength(text.slice(0, limits.characters)) : Infinity),
  };
  const identitySizes = sizes(
    [
      [rank('goal', 1), 600],
      [inHistory('reply'), 3000],
    ],
    (bytes) => fence(clipText(identity, bytes, 1)),
  );
  const running = agents.map(({ description, id }, index) =>
    sizes(stateRanks(index / 4), () => bullet([say.runningAgent, words(description, 100), ' (', words(id, 60), ')'])),
  );
  const sections: Section[] = [
    {
      heading: heading(1, noticeWords[view.lang].compactionTitle),
      entries: [entry(-1, () => paragraph(say.compactionLead))],
    },
    { heading: heading(2, 'identity.md'), entries: identity ? [identitySizes] : [] },
    standingSection(facts, scene),
    threadSection({ ...facts, compactSummary: null }, scene),
    { heading: heading(2, say.headings.state), entries: [...taskEntries(facts, scene), ...running] },
  ];
  return withinBudget(sections, view.budget, {
    more: say.more,
    shares: SHARES,
    footer: () => paragraph(noticeWords[view.lang].refsHow),
  });
}

/** The refs of the last `count` messages, and of the steps among them. */
function toldSince({ thread }: Facts, count: number): Set<string> {
  const refs = new Set<string>();
  const moments: Moment[] = thread.slice(-count - 1).flatMap((turn) => turn.moments());
  for (let left = count, moment = moments.pop(); moment && left > 0; moment = moments.pop()) {
    if (moment.type === 'step') refs.add(moment.step.ref);
    if (moment.type === 'remark') refs.add(moment.ref);
    if (moment.type === 'remark' || moment.type === 'user') left--;
  }
  return refs;
}
