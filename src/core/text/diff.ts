import { diffArrays } from 'diff';
import type { Change } from '../model/event.ts';

/** Bounds the work. Texts that differ by more are shown as one replaced by the other. */
const MAX_EDITS = 500;

/** The lines that an edit removes and adds. */
export function describeChange(change: Change): string | undefined {
  if (change.type === 'opaque' || change.type === 'delete') return undefined;
  if (change.type === 'write') return marked('+', change.content.trimEnd().split('\n'));
  return change.replacements
    .map(({ before, after }) => differingLines(before.split('\n'), after.split('\n')))
    .join('\n');
}

// An edit repeats lines around its change to find its place; those are left out.
function differingLines(before: string[], after: string[]): string {
  const parts = diffArrays(before, after, { maxEditLength: MAX_EDITS });
  if (!parts) return `${marked('-', before)}\n${marked('+', after)}`;
  return parts
    .flatMap(({ added, removed, value }, index) => {
      if (added || removed) return marked(added ? '+' : '-', value);
      if (index === 0 || index === parts.length - 1) return [];
      return value.length === 1 ? marked(' ', value) : ' …';
    })
    .join('\n');
}

function marked(sign: string, lines: string[]): string {
  return lines.map((line) => sign + line).join('\n');
}
