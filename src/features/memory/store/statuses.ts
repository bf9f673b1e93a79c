// Keeps `confirmed` to the very words that the user confirmed, whatever a writer does to `decisions`.
import { type Entry, entriesIn } from './decisions.ts';
import { type Document, LINE_END, parseNote, type Section, type Status, withStatusLines } from './document.ts';

const MAX_DEPTH = 6;

export function withStatus({ text }: Document, { status, body }: Section, value: Status): string {
  return status
    ? text.slice(0, status.from) + value + text.slice(status.to)
    : `${text.slice(0, body)}${eolOf(text)}status: ${value}${text.slice(body)}`;
}

/** Undefined if a status for this entry would change another, as that of a heading does for what lies below it. */
export function withEntryConfirmed(old: string, index: number): string | undefined {
  const entries = entriesIn(old);
  const entry = entries[index];
  if (!entry) return undefined;
  const edited = entry.statusLine
    ? withStatusLines(old, new Set([entry.statusLine]), 'confirmed')
    : withLineAfter(old, entry.statusAfter, 'status: confirmed');
  const after = entriesIn(edited);
  const others = (all: Entry[]): string =>
    JSON.stringify(all.toSpliced(index, 1).map((other) => [other.status, wordsOf(other)]));
  return after[index]?.status === 'confirmed' && others(after) === others(entries) ? edited : undefined;
}

function withLineAfter(text: string, line: number, added: string): string {
  const at = text.split(LINE_END).slice(0, line).join('').trimEnd().length;
  return text.slice(0, at) + eolOf(text) + added + text.slice(at);
}

/** Gives each new or reworded decision the status `value`. */
export function withStatuses(before: Document, edited: string, value: Status): string {
  const untouched = new Set(before.sections.map((section) => ownText(before, section)));
  const after = parseNote(edited);
  const hasTitle = after.sections[0]?.depth === 1 && (after.sections.length > 1 || before.sections.length > 0);
  const owners = ownersOf(after.sections.slice(Number(hasTitle)));
  const isClosed = after.statuses.length > before.statuses.length || edited.trim() === before.text.trim();
  let text = owners.size > 0 || isClosed ? edited : `${edited}status: ${value}${eolOf(edited)}`;
  for (const [section, owner] of [...owners].reverse()) {
    // What lies under a decision, such as its reasons, shares its status if it was written with it.
    const shares = owner !== section && (!untouched.has(ownText(after, owner)) || owner.status?.value === value);
    if (shares || untouched.has(ownText(after, section)) || section.status?.value === value) continue;
    if (value === 'proposed' && section.status) continue;
    text = withStatus({ ...after, text }, section, value);
  }
  return value === 'confirmed' ? text : withoutNewRules(before.text, text);
}

/** Marks as proposed each entry that reads as confirmed but was not, word for word, in `old`. */
export function withoutNewRules(old: string, edited: string): string {
  const known = new Set(rulesIn(old).map(wordsOf));
  const lines = rulesIn(edited).flatMap((rule) => (known.has(wordsOf(rule)) ? [] : (rule.statusLine ?? [])));
  return withStatusLines(edited, new Set(lines), 'proposed');
}

/** Where words were added to the end of a decision of another status, gives them a subsection of their own. */
export function withAdditionsApart(before: Document, edited: string, value: Status): string {
  const after = parseNote(edited);
  const present = new Set(after.sections.map((section) => ownText(after, section)));
  const grown = new Map<string, string>();
  for (const [section, owner] of ownersOf(before.sections.slice(Number(before.sections[0]?.depth === 1)))) {
    const own = ownText(before, section);
    const isBare = section === owner && !before.text.slice(section.body, section.end).trim();
    if ((owner.status?.value ?? 'proposed') !== value && !isBare && !present.has(own)) grown.set(section.heading, own);
  }
  const eol = eolOf(edited);
  let text = edited;
  for (const section of after.sections.toReversed()) {
    const old = grown.get(section.heading);
    if (old === undefined || !ownText(after, section).startsWith(old + eol)) continue;
    const at = section.start + old.length;
    if (entriesIn(edited.slice(at, section.ownEnd)).length === 0) continue;
    const heading = freeHeading(after, `${section.heading.replace(/\s+/g, ' ')}: addition`);
    const marks = '#'.repeat(Math.min(section.depth + 1, MAX_DEPTH));
    text = [
      text.slice(0, at),
      '',
      `${marks} ${heading}`,
      `status: ${value}`,
      '',
      text.slice(at).replace(/^[\r\n]+/, ''),
    ].join(eol);
  }
  return text;
}

export function freeHeading({ sections }: Document, stem: string): string {
  const taken = new Set(sections.map(({ heading }) => heading));
  let number = 1;
  while (taken.has(`${stem} ${number}`)) number++;
  return `${stem} ${number}`;
}

/** Whether an addition has left each earlier entry its status, and each rule its words. */
export function keepsEntries(old: string, edited: string, value: Status): boolean {
  if (value === 'proposed') return keepsRules(rulesIn(old), edited);
  const [earlier, later] = [headingsOf(rulesIn(old)), headingsOf(rulesIn(edited))];
  const isPromoted = ({ heading, status, isBare }: Entry): boolean =>
    status === 'proposed' && !isBare && later.has(heading) && !earlier.has(heading);
  return [...earlier].every((heading) => later.has(heading)) && !entriesIn(old).some(isPromoted);
}

/** Whether a section was replaced without harm to the rules outside it. `rest` is `old` without that section. */
export function keepsOtherRules(old: string, rest: string, edited: string): boolean {
  const outside = new Set(rulesIn(rest).map(wordsOf));
  const headings = headingsOf(entriesIn(edited));
  return rulesIn(old).every((rule) => !outside.has(wordsOf(rule)) || headings.has(rule.heading));
}

function keepsRules(rules: Entry[], text: string): boolean {
  const present = new Set(rulesIn(text).map(wordsOf));
  return rules.every((rule) => present.has(wordsOf(rule)));
}

/** For each section, the one whose status it has: itself, or the nearest above it that has a status or is at the top. */
function ownersOf(sections: Section[]): Map<Section, Section> {
  const owners = new Map<Section, Section>();
  const open: Section[] = [];
  for (const section of sections) {
    while ((open.at(-1)?.end ?? Infinity) <= section.start) open.pop();
    if (section.status || open.length === 0) open.push(section);
    owners.set(section, open.at(-1) ?? section);
  }
  return owners;
}

function rulesIn(text: string): Entry[] {
  return entriesIn(text).filter(({ status }) => status === 'confirmed');
}

function headingsOf(entries: Entry[]): Set<string> {
  return new Set(entries.map(({ heading }) => heading));
}

export function wordsOf({ heading, text }: Entry): string {
  return `${heading}\n${text}`;
}

function ownText({ text }: Document, { start, ownEnd }: Section): string {
  return text.slice(start, ownEnd).trim();
}

function eolOf(text: string): string {
  return text.includes('\r\n') ? '\r\n' : '\n';
}
