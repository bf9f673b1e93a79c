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
  footer(cut: Section[] | undefined): Block;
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
  const filled = sections.filter((section) => section.entries.length > 0);
  const texts = new Texts();
  const offers = filled
    .flatMap((section) =>
      section.entries.flatMap((forms) => forms.map(({ rank }, index) => ({ section, forms, index, rank }))),
    )
    .sort((a, b) => a.rank - b.rank);
  // What the notes take is known only once the cut is, so an overrun is taken off the room for another try.
  for (let room = budget, withFooter = true; ; ) {
    const { chosen, isCut } = choose(offers, room, texts, notes.shares);
    const parts = filled.flatMap((section) => sectionText(section, chosen, texts, notes) ?? []);
    const dropped = filled.filter((section) => !section.entries.some((forms) => chosen.has(forms)));
    if (withFooter) parts.push(serialise(notes.footer(isCut ? dropped : undefined)));
    const text = withPathsSpelled(parts.join('\n'));
    const excess = byteLength(text) - budget;
    if (excess <= 0 && (chosen.size > 0 || !withFooter)) return text;
    if (chosen.size > 0) room -= excess + NOTE_BYTES;
    else [room, withFooter] = [withFooter ? budget : 0, false];
  }
}

/** Serialises each form once. */
class Texts {
  private readonly known = new Map<Form['block'] | Section, string>();

  heading(section: Section): string {
    return this.of(section, () => serialise(section.heading));
  }

  form(forms: Entry, index: number | undefined): string {
    const block = forms[index ?? -1]?.block;
    return block ? this.of(block, () => textOf(block(), forms)) : '';
  }

  private of(key: Form['block'] | Section, make: () => string): string {
    const text = this.known.get(key) ?? make();
    this.known.set(key, text);
    return text;
  }
}

function textOf(block: Block | undefined, { under }: Entry): string {
  const text = block ? serialise(block) : '';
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
): { chosen: Chosen; isCut: boolean } {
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
    isCut: [...refused].some(([forms, text]) => texts.form(forms, chosen.get(forms)).length < text.length),
  };
}

function sectionText(section: Section, chosen: Chosen, texts: Texts, notes: Notes): string | undefined {
  const { entries, withheld = 0, marksGaps } = section;
  const shown: string[] = [];
  let skipped: Entry[] = [];
  const markGap = (): void => {
    const [first] = skipped;
    const note = first?.gap?.(skipped.map(({ ref = '' }) => ref));
    if (first && note) shown.push(textOf(bullet(note), first));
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
