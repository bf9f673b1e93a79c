// Edits of a document's text, and the rules that writers are held to.
import { distance } from 'fastest-levenshtein';
import { MemoryError } from '../../../core/model/memory.ts';
import { fold } from '../../../core/text/fold.ts';
import { type Document, parseNote, type Section } from './document.ts';
import { withSecretsOf } from './kept-secrets.ts';
import { freeHeading, keepsEntries, keepsOtherRules, withAdditionsApart, withStatuses } from './statuses.ts';

export interface Edit {
  mode: 'write' | 'append';
  text: string;
  section?: string | undefined;
  /** The line that pins the text to a session. */
  anchor?: string | undefined;
  /** The user has agreed to the decisions in it. */
  confirmed?: boolean | undefined;
  /** Passes over the rules on duplicates and on what is undecided. */
  force?: boolean | undefined;
}

/** The edit has no place where it would leave the confirmed decisions as they are. */
export class RulesAtRisk extends Error {}

/** `TODO` marks open work where it begins a line or no word follows it. In "a TODO list" it is a word like any other. */
const UNDECIDED =
  /^[-*+>#\d.[\] \t]*TODO\b(?! ?\p{sc=Katakana}).*$|^.*(?:\b(?:TBD|TBC)\b|\bTODO\b(?![ -]?\p{L})|status[:：] *proposed|未定(?!義)|未決定|検討中|要検討|提案中).*$/mu;

/** The section with this heading, or the only one whose heading holds it. */
/** Those with this heading or, if there is none, with it as a part of theirs. */
export function sectionsCalled({ sections }: Document, typed: string, exactly = false): Section[] {
  const wanted = headingKey(typed);
  const same = sections.filter(({ heading }) => headingKey(heading) === wanted);
  return same.length > 0 || exactly ? same : sections.filter(({ heading }) => headingKey(heading).includes(wanted));
}

function findSection(document: Document, typed: string, exactly = false): Section | undefined {
  const found = sectionsCalled(document, typed, exactly);
  if (found.length > 1)
    throw new MemoryError({
      type: 'ambiguous_section',
      name: typed,
      headings: found.map(({ heading, line }) => `${heading} (${line})`),
    });
  return found[0];
}

export function requireSection(document: Document, typed: string, exactly = false): Section {
  const section = findSection(document, typed, exactly);
  if (!section)
    throw new MemoryError({
      type: 'no_section',
      name: typed,
      headings: document.sections.map(({ heading }) => heading),
    });
  return section;
}

function headingKey(heading: string): string {
  return fold(heading)
    .replace(/^\s*#+\s*|[`*]/g, '')
    .replace(/\s+/g, ' ')
    .trim();
}

/** The new text of the document `name`. */
export function applyEdit(name: string, old: string, edit: Edit): string {
  const before = parseNote(old);
  const eol = old.includes('\r\n') ? '\r\n' : '\n';
  const given = withSecretsOf(old, edit.text);
  const undecided = name === 'spec' && !edit.force ? UNDECIDED.exec(given)?.[0] : undefined;
  if (undecided && !old.includes(undecided)) throw new MemoryError({ type: 'undecided', line: undecided.trim() });
  const isPinned = !edit.anchor || parseNote(given).anchors.some(({ text }) => !old.includes(text));
  const text = `${given.trimEnd()}${isPinned ? '' : `\n\n${edit.anchor}`}\n`.replace(/\r?\n/g, eol);
  const edited = placed(before, edit, text, eol);
  if (!edit.force) refuseDuplicates(before, parseNote(edited), edit);
  if (name !== 'decisions') return edited;

  const value = edit.confirmed ? 'confirmed' : 'proposed';
  const isLoose = edit.mode === 'append' && edit.section === undefined;
  const settled = withStatuses(before, isLoose ? edited : withAdditionsApart(before, edited, value), value);
  if (edit.mode === 'write') {
    const section = edit.section === undefined ? undefined : findSection(before, edit.section, true);
    if (section && !keepsOtherRules(old, withoutSection(before, section), settled)) throw new RulesAtRisk();
    return settled;
  }
  if (keepsEntries(old, settled, value)) return settled;
  // It would become part of an entry of another status, so it gets one of its own.
  const section = freeHeading(before, 'Addition');
  const apart = withStatuses(before, placed(before, { ...edit, section }, text, eol), value);
  if (!keepsEntries(old, apart, value)) throw new RulesAtRisk();
  return apart;
}

function placed(document: Document, { mode, section: heading }: Edit, text: string, eol: string): string {
  const old = document.text;
  const after = (head: string, added: string): string => {
    // An item joins the list above it; anything else begins a block.
    const joinsList =
      /^[-*+] /.test(added) && /^\s*[-*+] .*\r?\n?$/.test(head.slice(head.lastIndexOf('\n', head.length - 2) + 1));
    const breaks = !head.trim() || /\n\r?\n$/.test(head) ? 0 : (joinsList ? 1 : 2) - Number(head.endsWith('\n'));
    return head + eol.repeat(breaks) + added;
  };
  if (heading === undefined)
    return mode === 'append' ? after(old, text) : `${old.startsWith('\ufeff') ? '\ufeff' : ''}${text}`;
  // The text may repeat its own heading, as it does when a section is read and written back.
  const [first] = parseNote(text).sections;
  const repeats = first && !text.slice(0, first.start).trim() && headingKey(first.heading) === headingKey(heading);
  const body = repeats ? text.slice(first.body).replace(/^\s*\n/, '') : text;
  const section = findSection(document, heading, true);
  if (!section) return after(after(old, `## ${heading.replace(/^\s*#+\s*/, '').replace(/\s+/g, ' ')}${eol}`), body);
  const end = mode === 'append' ? section.ownEnd : section.end;
  const kept =
    mode === 'append' ? old.slice(0, end).replace(/(?<![\r\n])(\r?\n)[\r\n]+$/, '$1') : old.slice(0, section.body);
  return after(kept, body) + (end < old.length ? eol + old.slice(end) : '');
}

export function withoutSection({ text }: Document, { start, end }: Section): string {
  return text.slice(0, start) + text.slice(end);
}

function refuseDuplicates(before: Document, after: Document, { mode, section }: Edit): void {
  if (mode === 'write' && section === undefined) return;
  // Only top sections: every decision may have its "Reasons".
  const tops = ({ sections }: Document): string[] =>
    sections.filter(({ depth }) => depth <= 2).map(({ heading }) => heading);
  const existing = tops(before);
  const unmatched = [...existing];
  for (const heading of tops(after)) {
    if (unmatched.includes(heading)) unmatched.splice(unmatched.indexOf(heading), 1);
    else {
      const similar = existing.find((other) => isSimilar(other, heading));
      if (similar) throw new MemoryError({ type: 'similar_section', name: heading, existing: similar });
    }
  }
}

/** The same words in another order, number or spelling. Names that differ in their digits are meant to. */
export function isSimilar(a: string, b: string): boolean {
  const wordsOf = (text: string): string[] =>
    (fold(text).match(/[\p{L}\p{N}]+/gu) ?? []).map((word) => word.replace(/(?<=..)s$|ー$/, ''));
  const [x = '', y = ''] = [a, b].map((text) => wordsOf(text).join(''));
  if (!x || x.replace(/\D/g, '') !== y.replace(/\D/g, '')) return false;
  return (
    wordsOf(a).sort().join() === wordsOf(b).sort().join() ||
    distance(x, y) <= Math.min(2, Math.max(x.length, y.length) / 8)
  );
}
