// OpenCode cuts a tool's output by lines as well as by bytes, so a briefing of short lines needs smaller pages there.
import type { Briefing } from '../../core/model/briefing.ts';
import type { View } from '../../core/words/view.ts';
import type { Context } from '../../session/context.ts';
import { budgetFor } from './briefing-size.ts';
import { briefingPages } from './briefing-text.ts';

/** OpenCode passes 2,000, and may add some of its own. */
const OPENCODE_LINES = 1990;
/** Pasted logs come on later pages. To try every page would slow a long session's briefing. */
const TRIED_PAGES = 4;
const SHRINK = 0.8;

export type CalledBriefing = Briefing & { isForOpenCode: boolean };

/** Version 2 tells an MCP server only the id of the calling session, which is then excluded. */
export function isOpenCodeCalling({ client, settings }: Context): boolean {
  const isOpenCodeId = (id: string): boolean => id.startsWith('ses_');
  return client.callers.some((caller) => caller.client === 'opencode') || !!settings.exclude?.some(isOpenCodeId);
}

/** The briefing's pages, in a size that the calling client passes whole. A budget that somebody set is kept. */
export function pagesForCaller(briefing: CalledBriefing, view: View): Iterable<string> {
  if (!view.mayGrow || !briefing.isForOpenCode) return briefingPages(briefing, view);
  let fitted = view;
  for (let budget = budgetFor(briefing); hasLongPage(briefingPages(briefing, fitted)); ) {
    budget = Math.floor(budget * SHRINK);
    fitted = { ...view, budget, mayGrow: false, layout: `${view.layout} --budget ${budget}` };
  }
  return briefingPages(briefing, fitted);
}

function hasLongPage(pages: Iterable<string>): boolean {
  let tried = 0;
  for (const page of pages) {
    if (page.split('\n').length > OPENCODE_LINES) return true;
    if (++tried === TRIED_PAGES) break;
  }
  return false;
}
