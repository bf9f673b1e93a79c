import type { Briefing } from '../../core/model/briefing.ts';
import { type Section, withinBudget } from '../../core/text/budget.ts';
import { code, paragraph } from '../../core/text/markdown.ts';
import { receivedWords } from '../../core/words/received.ts';
import type { View } from '../../core/words/view.ts';
import { memorySection } from './sections/memory.ts';
import { type Scene, sceneOf } from './sections/parts.ts';
import { SHARES } from './sections/ranks.ts';
import { sessionSection } from './sections/session.ts';
import { standingSection } from './sections/standing.ts';
import { stateSection } from './sections/state.ts';
import { stoppedSection } from './sections/stopped.ts';
import { threadSection } from './sections/thread.ts';
import { resumeView } from './words.ts';

const SECTIONS: ((briefing: Briefing, scene: Scene) => Section)[] = [
  sessionSection,
  stoppedSection,
  standingSection,
  threadSection,
  stateSection,
  memorySection,
];

export function renderBriefing(briefing: Briefing, general: View): string {
  const view = resumeView(general);
  const { say, budget, command } = view;
  const scene = sceneOf(briefing, view);
  const sections = SECTIONS.map((section) => section(briefing, scene));
  const { outside } = briefing.choice;
  const show = [say.showHow, code(command(outside ? `show REF --session ${outside}` : 'show REF'))];
  const same = outside ? outside + view.projectOption : briefing.session.shortId;
  const larger = code(command(`--session ${same} --budget ${budget * 3}`));
  return withinBudget(sections, budget, {
    more: say.more,
    shares: SHARES,
    footer: (cut) => {
      if (!cut) return paragraph(show);
      const dropped = cut.map(({ heading }) => headingName(heading)).join(say.comma);
      // The least budget drops even the preamble.
      const mark = view.isImported && receivedWords[view.lang].cut;
      return paragraph(say.cut, mark, dropped && say.dropped(dropped), say.cutHow, larger, '\n', show);
    },
  });
}

function headingName({ children: [first] }: Section['heading']): string {
  return first?.type === 'text' ? first.value.replace(/[:·].*/, '').trim() : '';
}
