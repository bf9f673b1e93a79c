import { LEAST_BUDGET } from '../../core/config/types.ts';
import type { Briefing } from '../../core/model/briefing.ts';
import { pagesWithin, type Section, withinBudget } from '../../core/text/budget.ts';
import { code, heading, paragraph, serialise, words } from '../../core/text/markdown.ts';
import { byteLength } from '../../core/text/text.ts';
import { receivedWords } from '../../core/words/received.ts';
import type { View } from '../../core/words/view.ts';
import { budgetFor } from './briefing-size.ts';
import { memorySection } from './sections/memory.ts';
import { type Scene, sceneOf } from './sections/parts.ts';
import { SHARES } from './sections/ranks.ts';
import { sessionSection } from './sections/session.ts';
import { standingSection } from './sections/standing.ts';
import { stateSection } from './sections/state.ts';
import { stoppedSection } from './sections/stopped.ts';
import { threadSection } from './sections/thread.ts';
import { type ResumeView, resumeView } from './words.ts';

const SECTIONS: ((briefing: Briefing, scene: Scene) => Section)[] = [
  stoppedSection,
  standingSection,
  threadSection,
  stateSection,
  memorySection,
];

/** On a page of some size, the notes on the session count as at least so long: then their wording moves no page break. */
const USUAL_HEAD_BYTES = 500;
const SMALL_PAGE_BYTES = 5000;
/** They may take half of a page, or so much of a small one, but always leave some of it. */
const MOST_HEAD_BYTES = 800;
const LEAST_BODY_BYTES = 200;

export function renderBriefing(briefing: Briefing, view: View): string {
  const [first = ''] = briefingPages(briefing, view);
  return first;
}

/** The briefing, and then what it left out, the most needed first. */
export function* briefingPages(briefing: Briefing, general: View): Generator<string> {
  const view = resumeView({ ...general, budget: general.mayGrow ? budgetFor(briefing) : general.budget });
  const { say, budget, command } = view;
  const { outside } = briefing.choice;
  const head = headOf(briefing, view);
  const laterHead = (page: number): string =>
    [heading(1, words(briefing.session.shortId), ' · ', say.page(page)), paragraph(say.preamble)]
      .map(serialise)
      .join('\n');
  const roomOf = (text: string, pageBytes = budget): number =>
    Math.max(byteLength(text), byteLength(laterHead(999)), pageBytes > SMALL_PAGE_BYTES ? USUAL_HEAD_BYTES : 0) + 1;
  const bodyBytes = budget - roomOf(head);
  // The next page is asked for by id, so without the notes on how the session was chosen. A budget that is
  // smaller by their size breaks the pages at the same places.
  const byId = headOf({ ...briefing, choice: { by: 'id', rivals: [], outside }, unfinished: [] }, view);
  const sameBudget = Math.max(LEAST_BUDGET, bodyBytes + roomOf(byId, bodyBytes + roomOf(byId)));
  const layout =
    sameBudget === budget ? view.layout : `${view.layout.replace(/ --budget \d+/, '')} --budget ${sameBudget}`;
  const same = outside ? outside + view.projectOption : briefing.session.shortId;
  const show = [say.showHow, code(command(outside ? `show REF --session ${outside}` : 'show REF'))];

  const scene = sceneOf(briefing, { ...view, budget: bodyBytes });
  const sections = SECTIONS.map((section) => section(briefing, scene));
  const bodies = pagesWithin(sections, bodyBytes, {
    more: say.more,
    shares: SHARES,
    footer: (cut, page) => {
      if (!cut) return paragraph(show);
      const dropped = page === 1 && cut.map((section) => headingName(section.heading)).join(say.comma);
      // The least budget drops even the preamble.
      const mark = view.isImported && receivedWords[view.lang].cut;
      const next = code(command(`--session ${same} --page ${page + 1}${layout}`));
      return paragraph(say.cut, mark, dropped && say.dropped(dropped), say.cutHow, next, '\n', show);
    },
  });
  let page = 0;
  for (const body of bodies) yield [++page === 1 ? head : laterHead(page), body].filter(Boolean).join('\n');
}

function headOf(briefing: Briefing, view: ResumeView): string {
  const room = Math.min(view.budget - LEAST_BODY_BYTES, Math.max(MOST_HEAD_BYTES, view.budget / 2));
  return withinBudget([sessionSection(briefing, view)], room, { more: view.say.more, footer: () => undefined });
}

function headingName({ children: [first] }: Section['heading']): string {
  return first?.type === 'text' ? first.value.replace(/[:·].*/, '').trim() : '';
}
