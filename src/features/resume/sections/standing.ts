import type { Briefing } from '../../../core/model/briefing.ts';
import { type Entry, entry, type Section } from '../../../core/text/budget.ts';
import { bullet, heading, quotingBullet, words } from '../../../core/text/markdown.ts';
import { byEnds, passage } from '../../../core/text/passage.ts';
import { receivedWords } from '../../../core/words/received.ts';
import type { Scene } from './parts.ts';
import { planEntry } from './plan.ts';
import { inHistory, rank } from './ranks.ts';
import { requestEntry } from './requests.ts';
import { sourceEntry } from './steps.ts';

/** What binds the work from outside this session: decisions in memory, and the sessions that it continues. */
export function standingSection(
  facts: Pick<Briefing, 'decisions' | 'requests' | 'plan' | 'earlierSource' | 'thread'>,
  scene: Scene,
): Section {
  const { decisions, plan, earlierSource, thread } = facts;
  const inherited = facts.requests.filter(({ from }) => from);
  const most = scene.mostEntries;
  const offered =
    inherited.length > most ? [...inherited.slice(0, most / 2), ...inherited.slice(-most / 2)] : inherited;
  const hasImported = inherited.some(({ imported }) => imported) && !scene.view.isImported;
  const entries = [
    ...(hasImported ? [entry(rank('essential'), () => bullet(receivedWords[scene.view.lang].senderHolds))] : []),
    ...decisions.slice(-most).map((decision, index, { length }) => decisionEntry(decision, length - index, scene)),
    ...offered.map((request, index) => requestEntry(request, thread.length + offered.length - 1 - index, scene)),
    ...(earlierSource ? [sourceEntry(earlierSource, thread.length, scene)] : []),
    ...(plan?.from ? [planEntry(plan, scene)] : []),
  ];
  const withheld = inherited.length - offered.length + Math.max(0, decisions.length - most);
  return { heading: heading(2, scene.view.say.headings.standing), entries, withheld };
}

function decisionEntry(
  { heading: title, text, status }: Briefing['decisions'][number],
  age: number,
  { view, pageBytes }: Scene,
): Entry {
  const lead = [view.say.decisionStatus[status], words(title, 120), text && title && ':'];
  const isRule = status === 'confirmed';
  const name = isRule ? rank('state', 2 + age / 4) : rank('rules', 100 + age * 10);
  return passage(
    [
      !!title && [name, 0],
      [isRule ? rank('rules', age * 10) : inHistory('step', age / 4), 300],
      [isRule ? rank('typed') : inHistory('output', age / 4), 300],
      [inHistory(isRule ? 'longReply' : 'whole', age / 4), Infinity],
    ],
    {
      text: () => text,
      order: byEnds(0.8),
      pageBytes,
      block: (shown) => (shown ? quotingBullet(lead, shown) : bullet(lead)),
    },
  );
}
