import { structuredPatch } from 'diff';
import type { Change } from '../../../core/model/event.ts';
import { clipEnd } from '../../../core/text/text.ts';
import { applyChange } from '../../../work/files/changes.ts';
import type { Diff, DiffLine } from './types.ts';

const MAX_LINES = 300;
const LINE_BYTES = 1000;
/** Bounds the work. Texts that differ by more are shown as one replaced by the other. */
const MAX_EDITS = 4000;
const LINE_TYPES: Record<string, DiffLine['type']> = { '+': 'added', '-': 'removed', ' ': 'same' };

/** `known` is the whole file before the change. Both sides are cleaned whole, since a secret may span lines. */
export function diffOf(change: Change, known: string | undefined, clean: (text: string) => string): Diff | undefined {
  const pairs = sidesOf(change, known);
  if (!pairs) return undefined;
  const lines = pairs
    .flatMap(([before, after]) => hunksOf(clean(before), clean(after)))
    .flatMap((hunk): DiffLine[] => [{ type: 'gap', text: '' }, ...hunk])
    .slice(1);
  const count = (wanted: DiffLine['type']): number => lines.filter(({ type }) => type === wanted).length;
  return {
    added: count('added'),
    removed: change.type === 'replace' || known !== undefined ? count('removed') : undefined,
    lines: lines.slice(0, MAX_LINES).map(({ type, text }) => ({ type, text: clipEnd(text, LINE_BYTES) })),
    omittedLines: Math.max(0, lines.length - MAX_LINES),
  };
}

function sidesOf(change: Change, known: string | undefined): [string, string][] | undefined {
  switch (change.type) {
    case 'opaque':
      return undefined;
    case 'delete':
      return known === undefined ? undefined : [[known, '']];
    case 'write':
      return [[known ?? '', change.content]];
    case 'replace': {
      const changed = known === undefined ? undefined : applyChange(known, change);
      if (known !== undefined && changed !== undefined) return [[known, changed]];
      return change.replacements.map(({ before, after }) => [before, after]);
    }
  }
}

function hunksOf(before: string, after: string): DiffLine[][] {
  const [old, next] = [ended(before), ended(after)];
  const patch = structuredPatch('', '', old, next, '', '', { context: 3, maxEditLength: MAX_EDITS });
  if (!patch) return [[...allAs('removed', old), ...allAs('added', next)]];
  return patch.hunks.map(({ lines }) =>
    lines.map((line) => ({ type: LINE_TYPES[line.charAt(0)] ?? 'same', text: line.slice(1) })),
  );
}

/** An edit's last line has no line break, and is the same line for all that. */
function ended(text: string): string {
  return text === '' || text.endsWith('\n') ? text : `${text}\n`;
}

function allAs(type: DiffLine['type'], text: string): DiffLine[] {
  return text
    .split('\n')
    .slice(0, -1)
    .map((line) => ({ type, text: line }));
}
