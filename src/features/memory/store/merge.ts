// Merges two versions of a note three ways, section by section, so that no line ends up under another heading.
import { parseNote } from './document.ts';
import { mergeSection } from './merge-section.ts';
import { withoutUnearnedStatus } from './unearned-status.ts';

export interface Merged {
  text: string;
  /** Places that the sides changed in different ways, where both versions are kept, and decisions that are proposed again. */
  conflicts: number;
}

interface Line {
  text: string;
  /** Of the heading that begins here. */
  depth: number | undefined;
}

interface Part {
  lines: Line[];
  /** The blank lines after it, which are no change to it. Undefined for the last. */
  gap: string[] | undefined;
}

/** The key of what stands above the first heading. */
const LEAD = '';
const DEEPEST = 6;

/** `base` is the text that both began from, or empty if there is none. */
export function mergeTexts(base: string, ours: string, theirs: string): Merged {
  if (ours === theirs || theirs === base) return { text: ours, conflicts: 0 };
  if (ours === base) return { text: theirs, conflicts: 0 };
  const tally = { conflicts: 0 };
  // A title and the sections below it are merged as equals, so that a new title moves nothing.
  const lines = mergeAt(2, [linesOf(base), linesOf(ours), linesOf(theirs)], tally);
  const merged = lines.map((line) => `${line}\n`).join('');
  const text = withoutUnearnedStatus(merged, [ours, theirs].map(plain));
  return {
    text: (ours.startsWith('\ufeff') ? '\ufeff' : '') + (ours.includes('\r\n') ? text.replaceAll('\n', '\r\n') : text),
    conflicts: tally.conflicts + Number(text !== merged),
  };
}

function plain(text: string): string {
  return text.replace(/^\ufeff/, '').replace(/\r\n?/g, '\n');
}

function linesOf(source: string): Line[] {
  const text = plain(source);
  const depths = new Map(parseNote(text).sections.map(({ line, depth }) => [line - 1, depth]));
  return text.split('\n').map((line, index) => ({ text: line, depth: depths.get(index) }));
}

const textsOf = (lines: Line[]): string[] => lines.map(({ text }) => text);
const isSame = (a: Line[], b: Line[]): boolean => textsOf(a).join('\n') === textsOf(b).join('\n');

function mergeAt(depth: number, versions: [Line[], Line[], Line[]], tally: { conflicts: number }): string[] {
  const [wholeBase, wholeOurs, wholeTheirs] = versions;
  if (depth > DEEPEST) {
    const merged = mergeSection(textsOf(wholeBase), textsOf(wholeOurs), textsOf(wholeTheirs));
    tally.conflicts += merged.conflicts;
    // With no common past, two texts under one heading may disagree. A heading alone cannot.
    const isNews = (side: Line[]): boolean =>
      !isSame(
        side,
        merged.lines.map((text) => ({ text, depth: undefined })),
      );
    if (wholeBase.length === 0 && isNews(wholeOurs) && isNews(wholeTheirs)) tally.conflicts++;
    return merged.lines;
  }
  const [base, ours, theirs] = [partsOf(wholeBase, depth), partsOf(wholeOurs, depth), partsOf(wholeTheirs, depth)];
  const mergePart = (key: string): string[] => {
    const [old = [], mine = [], other = []] = [base, ours, theirs].map((parts) => parts.get(key)?.lines);
    if (isSame(mine, other) || isSame(old, other)) return textsOf(mine);
    if (isSame(old, mine)) return textsOf(other);
    if (mine.length > 0 && other.length > 0) return mergeAt(depth + 1, [old, mine, other], tally);
    // One side deleted what the other changed.
    tally.conflicts++;
    return textsOf([...mine, ...other]);
  };
  const kept = orderOf([...base.keys()], [...ours.keys()], [...theirs.keys()])
    .map((key) => ({ lines: mergePart(key), gap: ours.get(key)?.gap ?? theirs.get(key)?.gap ?? [''] }))
    .filter(({ lines }) => lines.length > 0);
  return kept.flatMap(({ lines, gap }, index) => (index < kept.length - 1 ? [...lines, ...gap] : lines));
}

/** Cut at each heading of this depth, and named by the heading and how often it came before. */
function partsOf(lines: Line[], depth: number): Map<string, Part> {
  const parts = new Map<string, Part>();
  const seen = new Map<string, number>();
  let part: Part = { lines: [], gap: undefined };
  let blanks: Line[] = [];
  parts.set(LEAD, part);
  for (const line of lines) {
    if (!line.text.trim()) {
      blanks.push(line);
      continue;
    }
    if (line.depth === depth || (line.depth === 1 && depth === 2)) {
      const heading = line.text.trim();
      seen.set(heading, (seen.get(heading) ?? 0) + 1);
      part.gap = part.lines.length > 0 ? textsOf(blanks) : undefined;
      part = { lines: [], gap: undefined };
      parts.set(`${seen.get(heading)} ${heading}`, part);
    } else for (const blank of blanks) part.lines.push(blank);
    part.lines.push(line);
    blanks = [];
  }
  return parts;
}

/** The order of the side that moved sections, or else ours. The other side's new ones come before the next that both have. */
function orderOf(base: string[], ours: string[], theirs: string[]): string[] {
  const [inBase, inOurs] = [new Set(base), new Set(ours)];
  const isUnmoved =
    ours.filter((key) => inBase.has(key)).join('\n') === base.filter((key) => inOurs.has(key)).join('\n');
  const inTheirs = new Set(theirs);
  const shared = (keys: string[]): string => keys.filter((key) => inOurs.has(key) && inTheirs.has(key)).join('\n');
  const [first, second] = isUnmoved && shared(ours) !== shared(theirs) ? [theirs, ours] : [ours, theirs];
  const before = new Map<string, string[]>();
  let waiting: string[] = [];
  for (const key of second) {
    if (inOurs.has(key) && inTheirs.has(key)) {
      before.set(key, waiting);
      waiting = [];
    } else waiting.push(key);
  }
  return [...first.flatMap((key) => [...(before.get(key) ?? []), key]), ...waiting];
}
