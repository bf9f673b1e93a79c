// A long path is spelled out once, and called by its end after that. Which mention comes first is known only when the
// budget has chosen, so until then a path carries both names, between control characters that no cleaned text holds.

import { relativeTo } from '../paths.ts';
import { code, type Inline } from './markdown.ts';
import { byteLength } from './text.ts';

const [OPEN, MIDDLE, CLOSE] = ['\x01', '\x02', '\x03'];
const MARKED = new RegExp(`${OPEN}([^${MIDDLE}]*)${MIDDLE}([^${CLOSE}]*)${CLOSE}`, 'g');
const LEAST_SAVING = 10;
const LONGEST_PATH = 200;

export type PathNamer = (path: string) => Inline;

/** Names paths from the session's directory. An end is used only if it fits no other of the `known` paths. */
export function pathNamer(cwd: string, known: string[] = []): PathNamer {
  const counts = new Map<string, number>();
  const paths = new Set(known);
  for (const end of [...paths].flatMap(endsOf)) counts.set(end, (counts.get(end) ?? 0) + 1);
  return (path) => {
    const full = nearName(cwd, path);
    const end = paths.has(path) ? endsOf(path).find((candidate) => counts.get(candidate) === 1) : undefined;
    if (!end || full.length - end.length < LEAST_SAVING || full.length > LONGEST_PATH || /[`\s]/.test(full))
      return code(full, LONGEST_PATH);
    return { type: 'inlineCode', value: `${OPEN}${full}${MIDDLE}…/${end}${CLOSE}` };
  };
}

export function pathsIn(text: string): { path: string; saving: number }[] {
  if (!text.includes(OPEN)) return [];
  const shorts = new Map([...text.matchAll(MARKED)].map(([, path = '', short = '']) => [path, short]));
  return [...shorts].map(([path, short]) => ({ path, saving: byteLength(path) - byteLength(short) }));
}

export function withPathsShort(text: string): string {
  return text.replace(MARKED, '$2');
}

export function withPathsSpelled(text: string): string {
  const spelled = new Set<string>();
  return text.replace(MARKED, (_, path, short) => (spelled.size < spelled.add(path).size ? path : short));
}

export function nearName(cwd: string, path: string): string {
  const [own, beside] = [relativeTo(cwd, path), relativeTo(cwd.replace(/[\\/][^\\/]*$/, ''), path)];
  return own === path && beside !== path ? `../${beside}` : own;
}

function endsOf(path: string): string[] {
  const parts = path.split(/[\\/]/);
  return [...new Set([1, 2].map((count) => parts.slice(-count).join('/')))];
}
