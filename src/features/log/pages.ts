import { type Block, bullet, code, heading, joined, paragraph, serialise, words } from '../../core/text/markdown.ts';
import { byteLength } from '../../core/text/text.ts';
import { weekdayOf } from '../../core/time.ts';
import type { View } from '../../core/words/view.ts';
import { periodText } from '../../session/period-words.ts';
import { dayItem, type Item, isRoutineRun, openItem, SHOWN_SCRIPTED } from './items.ts';
import type { Log, LogEntry } from './types.ts';
import { logWords } from './words.ts';

/** A bullet, with the headings that it stands under. */
interface Placed {
  headings: string[];
  item: Item;
}

/** Every page of the log. `again` is the command that printed it. */
export function renderLog(log: Log, again: string, view: View): string[] {
  const { title, totals, placed } = outlineOf(log, view);
  const footer = (page: number): string =>
    spaced(paragraph(view.say.nextPage, code(view.command(`${again} --page ${page + 1}${view.layout}`))));
  const bodies = paged(totals, placed, view.budget - byteLength(title + footer(9998)));
  return bodies.map((body, index) => title + body + (index + 1 < bodies.length ? footer(index + 1) : ''));
}

export function outlineOf(log: Log, view: View): { title: string; totals: string; placed: Placed[] } {
  const say = logWords[view.lang];
  const { entries, project, period } = log;
  const open = entries.filter((entry) => entry.open && !entry.scripted);
  const section = (title: string, members: LogEntry[], itemsOf: (group: LogEntry[]) => Item[]): Placed[] =>
    [...grouped(members, (entry) => entry.project)].flatMap(([path, group]) => {
      const headings = [heading(2, title), ...(project ? [] : [heading(3, words(path, 200))])].map(spaced);
      return itemsOf(group).map((item) => ({ headings, item }));
    });
  const placed = [
    ...[...grouped(entries, ({ day }) => day)].flatMap(([day, members]) =>
      section(say.day(day, weekdayOf(members[0]?.time ?? 0)), members, (group) => dayItems(group, view)),
    ),
    ...section(say.stillOpen, open, (group) => group.map((entry) => openItem(entry, view))),
  ];

  const made = entries.flatMap((entry) => entry.made);
  const commits = made.filter(({ kind }) => kind === 'commit').length;
  const sessions = new Set(entries.map(({ id }) => id)).size;
  const totals = say.totals({ sessions, commits, pullRequests: made.length - commits, open: open.length });
  const title = serialise(
    heading(1, joined([say.heading, project && words(project, 200), periodText(period, view)], ' · ')),
  );
  return { title, totals: spaced(paragraph(totals)), placed };
}

/** The headings from the first that differs from those of the bullet above. */
export function newHeadings(headings: string[], above: string[]): string[] {
  const changed = headings.findIndex((text, depth) => text !== above[depth]);
  return changed < 0 ? [] : headings.slice(changed);
}

function dayItems(entries: LogEntry[], view: View): Item[] {
  const runs = entries.filter(isRoutineRun);
  if (runs.length <= SHOWN_SCRIPTED) return entries.map((entry) => dayItem(entry, view));
  const line = logWords[view.lang].scriptedRuns(runs.length);
  return [
    ...entries.filter((entry) => !runs.includes(entry)).map((entry) => dayItem(entry, view)),
    { line, cells: [{ text: '' }, { text: line, style: 'faint' }], below: [] },
  ];
}

function linesOf({ line, below }: Item): string[] {
  return [serialise(bullet(line)), ...below.map((inner) => `  ${serialise(bullet(inner))}`)];
}

/** A bullet is split only if no page could hold it. A new page repeats the headings, and the first line of a split bullet. */
function paged(opening: string, placed: Placed[], room: number): string[] {
  const pages: string[] = [];
  let page = opening;
  let above: string[] = [];
  for (const { headings, item } of placed) {
    const lines = linesOf(item);
    const changed = newHeadings(headings, above).join('');
    const lead = changed && `${changed}\n`;
    const top = `${headings.join('')}\n`;
    const kept = byteLength(top + lines.join('')) <= room && above.length > 0 ? lines.length : 2;
    const first = lines.slice(0, kept).join('');
    if (byteLength(page + lead + first) <= room) page += lead + first;
    else {
      pages.push(page);
      page = top + first;
    }
    for (const line of lines.slice(kept)) {
      if (byteLength(page + line) > room) {
        pages.push(page);
        page = top + lines[0];
      }
      page += line;
    }
    above = headings;
  }
  return [...pages, page];
}

function spaced(block: Block): string {
  return `\n${serialise(block)}`;
}

function grouped<Member>(members: Member[], keyOf: (member: Member) => string): Map<string, Member[]> {
  const groups = new Map<string, Member[]>();
  for (const member of members) {
    const group = groups.get(keyOf(member)) ?? [];
    group.push(member);
    groups.set(keyOf(member), group);
  }
  return groups;
}
