// Shortens text where a person would: at the end of a line or a sentence.
import { linesOf, withoutTimestamp } from './output-lines.ts';
import { byteLength, clipEnd, clipStart } from './text.ts';

export const GAP = '[…]';
/** A line, or a sentence with the space after it. */
export const UNIT = /(?<=\n)|(?<=[^\d\s][.!?] )(?=\S)|(?<=[。！？])(?![\n」）])/;
const CODE_BLOCK = /^ *```[^\n]*\n[^`]{240,}?\n *```$/gm;
/** Lines without words are dropped, so these join the line above. */
const LONE_BRACKETS = /\n[ \t]{0,40}([[\]{}()]{1,5}[;,]?)(?=\n|$)/g;

/** Keeps both ends: a question may come before or after a paste, and a reply's conclusion comes last. */
export function clipText(whole: string, bytes: number, headShare = 0.6): string {
  if (fits(whole, bytes)) return whole;
  // No more than this can be kept of either end.
  const ends = whole.length > 8 * bytes ? `${whole.slice(0, 4 * bytes)}\n${whole.slice(-4 * bytes)}` : whole;
  const text = ends.replace(CODE_BLOCK, GAP).replace(/\n\s*\n/g, '\n');
  if (ends === whole && fits(text, bytes)) return text;
  const units = text.split(UNIT);
  const head = takeUnits(units, bytes * headShare, (unit, room) => atWordEnd(clipEnd(unit, room)));
  const rest = units.slice(head.whole).reverse();
  const tail = takeUnits(rest, bytes - byteLength(head.kept.join('')), (unit, room) =>
    atWordStart(clipStart(unit, room)),
  );
  const [start, end] = [head.kept.join(''), tail.kept.reverse().join('')];
  const gap = start.endsWith('\n') ? `${GAP}\n` : `${start.endsWith(' ') ? '' : ' '}${GAP} `;
  return `${start.replace(/…$/, '')}${gap}${end.replace(/^…/, '')}`.replace(/\[…\](?:\s+\[…\])+/g, GAP).trim();
}

/** The agent's prose without what only lays it out, and without the project's directory before each path. */
export function plainProse(text: string, cwd: string): string {
  const lines = withoutDirectory(text, cwd)
    .replace(/\[([^\]\n]{1,200})\]\(([^)\s]{1,400})\)/g, (link, label, target) =>
      target.includes(label.replaceAll('`', '').replace(/:\d+$/, '')) ? target : link,
    )
    .split('\n');
  let isCode = false;
  return lines
    .flatMap((line) => {
      if (line.trimStart().startsWith('```')) isCode = !isCode;
      if (isCode) return line.trim() ? line : [];
      // Rules, a table's ruling, and directives to an app such as `::git-push{…}`.
      if (/^[\s|:*_=─━-]*$|^::[\w-]+\{.*\}$/.test(line)) return [];
      const unpadded = line.startsWith('|') ? line.replace(/ {2,}/g, ' ') : line;
      return unpadded.replace(/(?<![\w`/*])\*\*([^*\n]{1,300})\*\*(?![/*])/g, '$1').trimEnd();
    })
    .join('\n');
}

/** An output's lines that hold words, each once in a row, without colour, timestamps, line numbers or padding. */
export function plainOutput(output: string, cwd: string): string {
  const text = withoutDirectory(output, cwd);
  // In a diff, a bracket that joined the line above would seem to be added or removed with it.
  const lines = linesOf(/^@@ -\d/m.test(text) ? text : text.replace(LONE_BRACKETS, ' $1')).map((line) =>
    withoutTimestamp(line)
      .replace(/^ *\d+(?:→|\t)/, '')
      .replace(/(?<=\S)[ \t]{2,}/g, '  ')
      .trimEnd(),
  );
  return lines.filter((line, index) => line !== lines[index - 1]).join('\n');
}

export function withoutDirectory(text: string, cwd: string): string {
  if (cwd.length < 2) return text;
  const prefix = `${cwd}${cwd.includes('\\') ? '\\' : '/'}`;
  // Where the directory itself is named, nothing would be left of it.
  return text.replaceAll(prefix, (_, at: number) => (/[\s`'")]/.test(text[at + prefix.length] ?? ' ') ? prefix : ''));
}

// The mark of a cut takes room too, so a slight excess is kept whole.
function fits(text: string, bytes: number): boolean {
  return text.length <= bytes * 1.1 && byteLength(text) <= bytes * 1.1;
}

/** The units that fit. The next is cut only if that would leave most of the room unused. */
function takeUnits(
  units: string[],
  room: number,
  cut: (unit: string, room: number) => string,
): { kept: string[]; whole: number } {
  const kept: string[] = [];
  let left = room;
  for (const unit of units) {
    if (byteLength(unit) > left) {
      const isWorthCutting = left > room * 0.6 && left > 50;
      return { kept: isWorthCutting ? [...kept, cut(unit, Math.floor(left))] : kept, whole: kept.length };
    }
    left -= byteLength(unit);
    kept.push(unit);
  }
  return { kept, whole: kept.length };
}

function atWordEnd(text: string): string {
  return text.replace(/(?<=[\s、,])[^\s、,]{1,24}$/, '');
}

function atWordStart(text: string): string {
  return text.replace(/^[^\s、,]{1,24}[\s、,]+/, '');
}
