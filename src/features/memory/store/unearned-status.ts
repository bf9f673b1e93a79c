import type { Decision } from '../../../core/model/memory.ts';
import { decisionsIn } from './decisions.ts';
import { parseNote } from './document.ts';

const CONFIRMED = /confirmed|確定|承認済み/i;

/** A merged decision stays confirmed only if one of the `sides` has it confirmed, word for word. Lines end in LF. */
export function withoutUnearnedStatus(merged: string, sides: string[]): string {
  const earned = new Set(sides.flatMap(confirmedIn).map(wordsOf));
  const unearnedIn = (text: string): Decision[] => confirmedIn(text).filter((entry) => !earned.has(wordsOf(entry)));
  const headings = new Set(unearnedIn(merged).map(({ heading }) => heading));
  if (headings.size === 0) return merged;

  const { sections, statuses } = parseNote(merged);
  const lines = merged.split('\n');
  const headingAt = new Map(sections.map(({ line, heading }) => [line, heading]));
  const isStatus = new Set(statuses.map(({ line }) => line));
  const propose = (line: string): string => line.replace(CONFIRMED, 'proposed');
  // A section's entry lasts to the next heading. One with no heading lasts from its first line to its status.
  let isInSection = false;
  let isInText = false;
  const mended = lines.map((line, index) => {
    const heading = headingAt.get(index + 1);
    if (heading !== undefined) [isInSection, isInText] = [headings.has(heading), false];
    else isInText ||= headings.has(line.replace(/^ *(?:[-*+]|\d+\.) +/, '').trim());
    if (!isStatus.has(index + 1)) return line;
    const isUnearned = isInSection || isInText;
    isInText = false;
    return isUnearned ? propose(line) : line;
  });
  const text = mended.join('\n');
  // Where the entry's own status cannot be told, asking again for all is better than a rule that nobody made.
  if (unearnedIn(text).length === 0) return text;
  return lines.map((line, index) => (isStatus.has(index + 1) ? propose(line) : line)).join('\n');
}

function confirmedIn(text: string): Decision[] {
  return decisionsIn(text).filter(({ status }) => status === 'confirmed');
}

function wordsOf({ heading, text }: Decision): string {
  return `${heading}\n${text.replace(/\s+/g, ' ')}`;
}
