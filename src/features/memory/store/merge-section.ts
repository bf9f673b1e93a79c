// Merges the lines of one section three ways. Where diff3 finds a conflict, both versions are kept, with no markers.
import { diff3Merge, diffIndices } from 'node-diff3';

/** diff3 weighs each pair of equal lines. Past this many, the section counts as rewritten whole. It bounds the time. */
const MAX_PAIRS = 2e7;

export function mergeSection(base: string[], ours: string[], theirs: string[]): { lines: string[]; conflicts: number } {
  if ([ours, theirs].some((side) => equalPairs(base, side) > MAX_PAIRS))
    return { lines: both(ours, theirs), conflicts: 1 };
  let conflicts = 0;
  const lines = diff3Merge(ours, base, theirs).flatMap(({ ok = [], conflict }) => {
    if (!conflict) return ok;
    const { a, o, b } = conflict;
    if (o.length === 0) return both(a, b);
    const joined = neighbours(o, a, b);
    if (!joined) conflicts++;
    return joined ?? both(a, b);
  });
  return { lines, conflicts };
}

/** Past the lines that both begin with, which cost nothing. */
function equalPairs(base: string[], side: string[]): number {
  const start = base.findIndex((line, index) => line !== side[index]);
  if (start < 0) return 0;
  const counts = new Map<string, number>();
  for (const line of base.slice(start)) counts.set(line, (counts.get(line) ?? 0) + 1);
  return side.slice(start).reduce((sum, line) => sum + (counts.get(line) ?? 0), 0);
}

/** To diff3, changes conflict if they only touch, but in a note each line stands alone. Undefined if they overlap. */
function neighbours(base: string[], ours: string[], theirs: string[]): string[] | undefined {
  const changes = [...diffIndices(base, ours), ...diffIndices(base, theirs)]
    .map(({ buffer1: [from, length], buffer2Content: lines }) => ({ from, to: from + length, lines }))
    .sort((a, b) => a.from - b.from || a.to - b.to);
  const parts: string[][] = [];
  let last: (typeof changes)[number] | undefined;
  for (const change of changes) {
    if (last && change.from < last.to) return undefined;
    if (change.to === last?.from) parts.push(both(parts.pop() ?? [], change.lines));
    else parts.push(base.slice(last?.to, change.from), change.lines);
    last = change;
  }
  return [...parts.flat(), ...base.slice(last?.to)];
}

/** Each side whole, so that a line they have in common stays in both. Only the paragraphs that open both are given once. */
function both(ours: string[], theirs: string[]): string[] {
  if (holds(ours, theirs)) return ours;
  if (holds(theirs, ours)) return theirs;
  let shared = 0;
  let isCode = false;
  for (let index = 0; index < ours.length && ours[index] === theirs[index]; index++) {
    if (/^ {0,3}(?:```|~~~)/.test(ours[index] ?? '')) isCode = !isCode;
    if (!isCode && ours[index] === '') shared = index;
  }
  return [...ours, ...theirs.slice(shared)];
}

function holds(whole: string[], part: string[]): boolean {
  return part.length === 0 || `\n${whole.join('\n')}\n`.includes(`\n${part.join('\n')}\n`);
}
