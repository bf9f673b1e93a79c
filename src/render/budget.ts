import type { Heading } from 'mdast';
import { byteLength } from '../model/text.ts';
import { type Block, bullet, type Inline, serialise } from './markdown.ts';

/** One way to show an entry. The lowest ranks get their room first. */
interface Form {
  rank: number;
  block(): Block;
}

/** An entry's forms, shortest first. A longer one replaces a shorter one if there is room. */
export type Entry = Form[];

export interface Section {
  heading: Heading;
  entries: Entry[];
  /** Entries that were never offered, as the section holds them not worth their room. */
  withheld?: number;
}

export interface Notes {
  more(count: number): Inline;
  /** The last lines. If the budget cut anything, they get the sections that were dropped whole. */
  footer(cut: Section[] | undefined): Block;
}

export function entry(rank: number, block: () => Block): Entry {
  return [{ rank, block }];
}

/** Taken off the room beyond an overrun, since cutting more can add an "N more" line. */
const NOTE_BYTES = 32;
/** Once little room is left, this many misses end the search for something smaller. */
const MAX_MISSES = 4;
const LITTLE_ROOM = 250;

/** The most needed entries that fit `budget` bytes, in their sections' order. */
export function withinBudget(sections: Section[], budget: number, notes: Notes): string {
  const filled = sections.filter((section) => section.entries.length > 0);
  const texts = new Map<Form | Section, string>();
  const textOf = (key: Form | Section): string => {
    const text = texts.get(key) ?? serialise('heading' in key ? key.heading : key.block());
    texts.set(key, text);
    return text;
  };
  // What the notes take is known only once the cut is, so an overrun is taken off the room for another try.
  for (let room = budget, withFooter = true; ; ) {
    const { chosen, isCut } = choose(filled, room, textOf);
    const parts = filled.flatMap((section) => sectionText(section, chosen, textOf, notes) ?? []);
    const dropped = filled.filter((section) => !section.entries.some((forms) => chosen.has(forms)));
    if (withFooter) parts.push(serialise(notes.footer(isCut ? dropped : undefined)));
    const text = parts.join('\n');
    const excess = byteLength(text) - budget;
    if (excess <= 0 && (chosen.size > 0 || !withFooter)) return text;
    if (chosen.size > 0) room -= excess + NOTE_BYTES;
    else [room, withFooter] = [withFooter ? budget : 0, false];
  }
}

function choose(
  sections: Section[],
  room: number,
  textOf: (key: Form | Section) => string,
): { chosen: Map<Entry, Form>; isCut: boolean } {
  const offers = sections
    .flatMap((section) => section.entries.flatMap((forms) => forms.map((form) => ({ section, forms, form }))))
    .sort((a, b) => a.form.rank - b.form.rank);
  const chosen = new Map<Entry, Form>();
  const opened = new Set<Section>();
  let isCut = false;
  let left = room;
  let misses = 0;
  for (const { section, forms, form } of offers) {
    if (misses > MAX_MISSES) break;
    const shorter = chosen.get(forms);
    const opening = opened.has(section) ? 0 : byteLength(textOf(section)) + 1;
    const cost = opening + byteLength(textOf(form)) - (shorter ? byteLength(textOf(shorter)) : 0);
    if (cost > left) {
      isCut = true;
      if (left < LITTLE_ROOM) misses++;
      continue;
    }
    left -= cost;
    chosen.set(forms, form);
    opened.add(section);
  }
  return { chosen, isCut };
}

function sectionText(
  section: Section,
  chosen: Map<Entry, Form>,
  textOf: (key: Form | Section) => string,
  notes: Notes,
): string | undefined {
  const shown = section.entries.flatMap((forms) => chosen.get(forms) ?? []).map(textOf);
  if (shown.length === 0) return undefined;
  const missing = section.entries.length - shown.length + (section.withheld ?? 0);
  if (missing > 0) shown.push(serialise(bullet(notes.more(missing))));
  // Only a bullet may follow another block without a blank line and still begin a block of its own.
  const body = shown.map((text, index) => (index === 0 || text.startsWith('- ') ? text : `\n${text}`));
  return textOf(section) + body.join('');
}
