import type { Change } from '../model/event.ts';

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
  const most = Math.min(before.length, after.length);
  let head = 0;
  while (head < most && before[head] === after[head]) head++;
  let tail = 0;
  while (head + tail < most && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  const removed = marked('-', before.slice(head, before.length - tail));
  return [removed, marked('+', after.slice(head, after.length - tail))].filter(Boolean).join('\n');
}

function marked(sign: string, lines: string[]): string {
  return lines.map((line) => sign + line).join('\n');
}
