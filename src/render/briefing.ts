import type { Briefing } from '../model/briefing.ts';
import { type Section, withinBudget } from './budget.ts';
import { code, paragraph } from './markdown.ts';
import { agentsSection } from './sections/agents.ts';
import { checksSection } from './sections/checks.ts';
import { filesSection } from './sections/files.ts';
import { memorySection } from './sections/memory.ts';
import { openWorkSection } from './sections/open-work.ts';
import { repliesSection } from './sections/replies.ts';
import { sessionSection } from './sections/session.ts';
import { stoppedSection } from './sections/stopped.ts';
import { summarySection } from './sections/summary.ts';
import { userWordsSection } from './sections/user-words.ts';
import type { View } from './view.ts';

const SECTIONS: ((briefing: Briefing, view: View) => Section)[] = [
  sessionSection,
  stoppedSection,
  userWordsSection,
  openWorkSection,
  agentsSection,
  checksSection,
  filesSection,
  repliesSection,
  summarySection,
  memorySection,
];

export function renderBriefing(briefing: Briefing, view: View): string {
  const { say, budget, command } = view;
  const sections = SECTIONS.map((section) => section(briefing, view));
  const { outside } = briefing.choice;
  const show = [say.showHow, code(command(outside ? `show REF --session ${outside}` : 'show REF'))];
  const larger = code(command(`--session ${outside ?? briefing.session.shortId} --budget ${budget * 3}`));
  return withinBudget(sections, budget, {
    more: say.more,
    footer: (cut) => {
      if (!cut) return paragraph(show);
      const dropped = cut.map(({ heading }) => headingName(heading)).join(say.comma);
      return paragraph(say.cut, dropped && say.dropped(dropped), say.cutHow, larger, '\n', show);
    },
  });
}

function headingName({ children: [first] }: Section['heading']): string {
  return first?.type === 'text' ? first.value.replace(/[:·].*/, '').trim() : '';
}
