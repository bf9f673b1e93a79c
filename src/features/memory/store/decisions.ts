// The entries of the `decisions` document.
import type { Decision } from '../../../core/model/memory.ts';
import { type Document, LINE_END, parseNote, type Section, type StatusLine } from './document.ts';
import { FRONT_MATTER } from './front-matter.ts';

const LIST_MARKER = /^ *(?:[-*+]|\d+\.) +/m;

export interface Entry extends Decision {
  /** The line that gives it its status, counted from 1. */
  statusLine: number | undefined;
  /** The line after which a status of its own would go. */
  statusAfter: number;
  /** A heading with nothing below it yet. */
  isBare: boolean;
}

export function decisionsIn(source: string): Decision[] {
  return entriesIn(source).map(({ heading, text, status }) => ({ heading, text, status }));
}

/** In the document's order. Nothing shows that the user agreed to an entry with no status, so it is only proposed. */
export function entriesIn(source: string): Entry[] {
  const keepingLines = (matter: string, lead: string): string =>
    lead + matter.slice(lead.length).replace(/[^\r\n]/g, '');
  const note = parseNote(source.replace(FRONT_MATTER, keepingLines));
  const { sections, statuses } = note;
  const textOf = proseReader(note);
  const ownEnd = (index: number): number => sections[index + 1]?.line ?? Infinity;
  const statusesIn = (from: number, to: number): StatusLine[] =>
    statuses.filter(({ line }) => line >= from && line < to);

  // Text that was added with no heading is closed by its status line, and its first line stands for a heading.
  const headless = (from: number, to: number): Entry[] => {
    const closings = statusesIn(from, to);
    const [first] = closings;
    if (first && closings.length === 1 && !textOf(from, first.line)) return untitled(textOf(from, to), first, to);
    const closed = closings.flatMap((closing, index) =>
      untitled(textOf((closings[index - 1]?.line ?? from - 1) + 1, closing.line + 1), closing, closing.line + 1),
    );
    const rest = textOf((closings.at(-1)?.line ?? from - 1) + 1, to);
    return to === Infinity || LIST_MARKER.test(rest) ? [...closed, ...untitled(rest, undefined, to)] : closed;
  };

  const decisions = headless(1, ownEnd(-1));
  const parents: { end: number; decision: Entry }[] = [];
  for (const [index, section] of sections.entries()) {
    const { heading, status, line, start, body, end } = section;
    while ((parents.at(-1)?.end ?? Infinity) <= start) parents.pop();
    const parent = parents.at(-1)?.decision;
    const bodyLine = line + note.text.slice(start, body).split(LINE_END).length;
    const isTitle = index === 0 && section.depth === 1;
    // What lies under a decision, such as its reasons, is part of it unless it has a status of its own.
    if (parent && !status) parent.text = `${parent.text}\n\n${textOf(line, ownEnd(index))}`.trim();
    else if (
      isTitle ? !status || statusesIn(bodyLine, ownEnd(index)).length > 1 : isGroup(section, sections[index + 1])
    )
      decisions.push(...headless(bodyLine, ownEnd(index)));
    else {
      const text = textOf(bodyLine, ownEnd(index));
      const statusLine = status && statusesIn(bodyLine, ownEnd(index))[0]?.line;
      const place = { statusLine, statusAfter: bodyLine - 1 };
      const decision = { heading, text, status: status?.value ?? 'proposed', ...place, isBare: !text && !status };
      decisions.push(decision);
      // A title's status is not that of the entries below it.
      if (!isTitle) parents.push({ end, decision });
    }
  }
  return decisions;
}

/** The entries that wait for the user, each with its place among all. Outside `decisions`, only those that say so. */
export function proposedIn(name: string, { text, statuses }: Document): (Entry & { index: number })[] {
  const isDecisions = name === 'decisions';
  if (!isDecisions && statuses.length === 0) return [];
  return entriesIn(text)
    .map((entry, index) => ({ ...entry, index }))
    .filter(({ status, statusLine }) => status === 'proposed' && (isDecisions || statusLine !== undefined));
}

/** A heading that only gathers decisions, such as a month or a topic. */
function isGroup({ status, depth }: Section, next: Section | undefined): boolean {
  return !status && next?.status !== undefined && next.depth > depth;
}

function untitled(whole: string, closing: StatusLine | undefined, to: number): Entry[] {
  const [first = '', ...rest] = whole.split('\n');
  const status = {
    status: closing?.value ?? 'proposed',
    statusLine: closing?.line,
    statusAfter: to - 1,
    isBare: false,
  };
  return first ? [{ heading: first.replace(LIST_MARKER, '').trim(), text: rest.join('\n').trim(), ...status }] : [];
}

/** Reads the lines from `from` up to `to`, counted from 1, without those of status and lineage. */
function proseReader({ text, statuses, anchors }: Document): (from: number, to: number) => string {
  const lines = text.split(LINE_END);
  for (const { line } of [...statuses.filter(({ isAlone }) => isAlone), ...anchors]) lines[line - 1] = '';
  return (from, to) =>
    lines
      .slice(from - 1, to - 1)
      .join('')
      .replace(/\r\n?/g, '\n')
      .replace(/\n{3,}/g, '\n\n')
      .trim();
}
