import type { Heading } from 'mdast';
import { type Block, bullet, type Inline, serialise } from './markdown.ts';
import { pathsIn, withPathsShort, withPathsSpelled } from './path-names.ts';
import { byteLength } from './text.ts';

/** One way to show an entry. The lowest ranks get their room first. It may turn out to have nothing to show. */
export interface Form {
  rank: number;
  block(): Block | undefined;
}

/** An entry's forms, shortest first. A longer one replaces a shorter one if there is room. */
export type Entry = Form[] & {
  /** It is shown indented below this entry, and never without it. */
  under?: Entry | undefined;
  /** Says, in place, that such entries in a row were left out. */
  gap?: ((refs: string[]) => Inline) | undefined;
  /** For that note. */
  ref?: string | undefined;
  /** What is left for a later page once the form at `index` is shown. Without this, nothing is. */
  rest?: ((index: number) => Entry) | undefined;
  /** Stands for it on a later page, above the entries that are under it. */
  reminder?: Form['block'] | undefined;
};

export interface Section {
  heading: Heading;
  entries: Entry[];
  /** Entries that were never offered, as the section holds them not worth their room. */
  withheld?: number;
  /** Its entries say for themselves what was left out. */
  marksGaps?: boolean;
}

export interface Notes {
  more(count: number): Inline;
  /** The last lines. If the budget cut anything, they get the sections that were dropped whole. */
  footer(cut: Section[] | undefined, page: number): Block | undefined;
  /** By the whole part of a rank: the most of the budget that the forms of that rank may take together. */
  shares?: Map<number, number>;
}

export function entry(rank: number, block: Form['block']): Entry {
  return [{ rank, block }];
}

/** Taken off the room beyond an overrun, since cutting more can add an "N more" line. */
const NOTE_BYTES = 32;
/** Once little room is left, this many misses end the search for something smaller. */
const MAX_MISSES = 8;
const LITTLE_ROOM = 400;

type Chosen = Map<Entry, number>;

/** The most needed entries that fit `budget` bytes, in their sections' order. */
export function withinBudget(sections: Section[], budget: number, notes: Notes): string {
  return fill(sections, budget, notes, new Texts()).text;
}

/** Like `withinBudget`, and then page by page the most needed of what is left. Nothing is on two pages. */
export function* pagesWithin(sections: Section[], budget: number, notes: Notes): Generator<string> {
  const texts = new Texts();
  for (let left = sections, page = 1; ; page++) {
    const { text, chosen, isCut } = fill(left, budget, notes, texts, page);
    yield text;
    if (!isCut || chosen.size === 0) return;
    left = left.map((section) => restOf(section, chosen));
  }
}

function fill(
  sections: Section[],
  budget: number,
  notes: Notes,
  texts: Texts,
  page?: number,
): { text: string; chosen: Chosen; isCut: boolean } {
  const filled = sections.filter((section) => section.entries.length > 0);
  const offers = filled
    .flatMap((section) =>
      section.entries.flatMap((forms) => forms.map(({ rank }, index) => ({ section, forms, index, rank }))),
    )
    .filter(({ rank }) => rank < Infinity)
    .sort((a, b) => a.rank - b.rank);
  // What the notes take is known only once the cut is, so an overrun is taken off the room for another try.
  for (let room = budget, withFooter = true; ; ) {
    const { chosen, isShort } = choose(offers, room, texts, notes.shares);
    const isCut = page ? offers.some((offer) => isLeft(offer, chosen, texts)) : isShort;
    const parts = filled.flatMap((section) => sectionText(section, chosen, texts, notes) ?? []);
    const dropped = filled.filter((section) => !section.entries.some((forms) => chosen.has(forms)));
    const footer = withFooter && notes.footer(isCut ? dropped : undefined, page ?? 1);
    if (footer) parts.push(serialise(footer));
    const text = withPathsSpelled(parts.join('\n'));
    const excess = byteLength(text) - budget;
    if (excess <= 0 && (chosen.size > 0 || !withFooter)) return { text, chosen, isCut };
    if (chosen.size > 0) room -= excess + NOTE_BYTES;
    else if (withFooter) [room, withFooter] = [budget, false];
    else return { text: '', chosen, isCut };
  }
}

function isLeft({ forms, index }: Offer, chosen: Chosen, texts: Texts): boolean {
  const shown = chosen.get(forms);
  if (shown === undefined) return texts.form(forms, index) !== '';
  return index === shown && !!forms.rest?.(shown).length;
}

function restOf(section: Section, chosen: Chosen): Section {
  const successors = new Map<Entry | undefined, Entry>();
  const entries = section.entries.flatMap((forms) => {
    const shown = chosen.get(forms);
    const left = shown === undefined ? forms : (forms.rest?.(shown) ?? []);
    const next = shown !== undefined && forms.reminder ? remindedOf(left, forms.reminder) : left;
    successors.set(forms, Object.assign(next, { under: successors.get(forms.under) }));
    return next.length > 0 || next.gap ? [next] : [];
  });
  return { ...section, entries, withheld: 0, marksGaps: true };
}

/** The reminder is its shortest form, and is shown only for the sake of an entry under it. */
function remindedOf(left: Entry, reminder: Form['block']): Entry {
  const rest: Entry['rest'] = (index) => (index === 0 ? left : (left.rest?.(index - 1) ?? []));
  return Object.assign([{ rank: Infinity, block: reminder }, ...left], { reminder, rest });
}

/** Serialises each form once. */
class Texts {
  private readonly known = new Map<Form['block'] | Block, string>();

  heading(section: Section): string {
    return this.of(section.heading, () => serialise(section.heading));
  }

  form(forms: Entry, index: number | undefined): string {
    const block = forms[index ?? -1]?.block;
    if (!block) return '';
    const text = this.of(block, () => {
      const made = block();
      return made ? this.of(made, () => serialise(made)) : '';
    });
    return indented(text, forms);
  }

  private of(key: Form['block'] | Block, make: () => string): string {
    const text = this.known.get(key) ?? make();
    this.known.set(key, text);
    return text;
  }
}

function indented(text: string, { under }: Entry): string {
  return under ? text.replace(/^(?=.)/gm, '  ') : text;
}

interface Offer {
  section: Section;
  forms: Entry;
  index: number;
  rank: number;
}

function choose(
  offers: Offer[],
  room: number,
  texts: Texts,
  shares: Notes['shares'],
): { chosen: Chosen; isShort: boolean } {
  const chosen: Chosen = new Map();
  const opened = new Set<Section>();
  const spelled = new Set<string>();
  const spent = new Map<number, number>();
  const refused = new Map<Entry, string>();
  const sizeOf = (text: string): number => byteLength(withPathsShort(text));
  let left = room;
  let misses = 0;
  for (const { section, forms, index, rank } of offers) {
    if (misses > MAX_MISSES) break;
    const tier = Math.floor(rank);
    const allowed = room * (shares?.get(tier) ?? 1) - (spent.get(tier) ?? 0);
    const text = index > (chosen.get(forms) ?? -1) && allowed > NOTE_BYTES && texts.form(forms, index);
    if (!text) continue;
    const head = forms.under && !chosen.has(forms.under) ? forms.under : undefined;
    const added = head ? texts.form(head, 0) + text : text;
    const paths = pathsIn(added).filter(({ path }) => !spelled.has(path));
    const opening = opened.has(section) ? 0 : byteLength(texts.heading(section)) + 1;
    const spelling = paths.reduce((sum, { saving }) => sum + saving, 0);
    const cost = opening + sizeOf(added) + spelling - sizeOf(texts.form(forms, chosen.get(forms)));
    if (cost > Math.min(left, allowed)) {
      refused.set(forms, text);
      if (left < LITTLE_ROOM) misses++;
      continue;
    }
    left -= cost;
    spent.set(tier, (spent.get(tier) ?? 0) + cost);
    if (head) chosen.set(head, 0);
    chosen.set(forms, index);
    opened.add(section);
    for (const { path } of paths) spelled.add(path);
  }
  return {
    chosen,
    isShort: [...refused].some(([forms, text]) => texts.form(forms, chosen.get(forms)).length < text.length),
  };
}

function sectionText(section: Section, chosen: Chosen, texts: Texts, notes: Notes): string | undefined {
  const { entries, withheld = 0, marksGaps } = section;
  const shown: string[] = [];
  let skipped: Entry[] = [];
  const markGap = (): void => {
    const [first] = skipped;
    const note = first?.gap?.(skipped.map(({ ref = '' }) => ref));
    if (first && note) shown.push(indented(serialise(bullet(note)), first));
    skipped = [];
  };
  for (const forms of entries) {
    const isMissed = !chosen.has(forms) && forms.gap && (!forms.under || chosen.has(forms.under));
    if (chosen.has(forms) || (isMissed && skipped[0]?.gap !== forms.gap)) markGap();
    if (chosen.has(forms)) shown.push(texts.form(forms, chosen.get(forms)));
    else if (isMissed) skipped.push(forms);
  }
  const count = entries.filter((forms) => chosen.has(forms)).length;
  if (count === 0) return undefined;
  markGap();
  const missing = marksGaps ? 0 : entries.length - count + withheld;
  if (missing > 0) shown.push(serialise(bullet(notes.more(missing))));
  // Only a bullet may follow another block without a blank line and still begin a block of its own.
  const body = shown.map((text, index) => (index === 0 || /^ *- /.test(text) ? text : `\n${text}`));
  return texts.heading(section) + body.join('');
}

export type Size = [rank: number, size: number];

/** A form for each size, smallest first. A size that is offered at two ranks is made once. */
export function sizes(steps: (Size | false)[], block: (size: number) => ReturnType<Form['block']>): Entry {
  const blocks = new Map<number, Form['block']>();
  return steps
    .filter((step) => step !== false)
    .sort((a, b) => a[1] - b[1])
    .map(([rank, size]) => {
      const made = blocks.get(size) ?? (() => block(size));
      blocks.set(size, made);
      return { rank, block: made };
    });
}
