import type { Facts } from '../../../core/model/briefing.ts';
import type { Entry } from '../../../core/text/budget.ts';
import { sizes } from '../../../core/text/budget.ts';
import { clipText, plainProse } from '../../../core/text/clip.ts';
import { bullet, fence, ref } from '../../../core/text/markdown.ts';
import { byteLength, clipEnd } from '../../../core/text/text.ts';
import type { Scene } from './parts.ts';
import { inHistory, rank } from './ranks.ts';

/** After this many calls, what the summary says of the work in hand is history. */
const OVERTAKEN_CALLS = 30;
/** A summary this short is shown whole. */
const SHORT_BYTES = 1500;

/** Each size is the bytes given to one of the summary's weightier parts. */
export function summaryEntry(summary: Facts['compactSummary'], turns: number, { view, cwd }: Scene): Entry {
  if (!summary) return [];
  const { say } = view;
  const { text, callsSince, isOpening } = summary;
  // Where the transcript begins with it, nothing else tells of the earlier work.
  const distance = isOpening ? 0 : turns + callsSince / OVERTAKEN_CALLS;
  const lead = [say.summary, ' ', ref(summary.ref), callsSince > 0 && say.summaryOvertaken];
  return sizes(
    [
      [distance < 1.5 ? rank('basis', 2) : inHistory('gist', distance), 250],
      [inHistory('reply', distance), 600],
      [inHistory('longReply', distance), 1100],
      [inHistory('whole', distance), 2000],
    ],
    (bytes) => bullet(lead, fence(abridged(plainProse(text, cwd), bytes))),
  );
}

// The parts are told by their place, since the model may write their titles in any language: the goal
// comes first, and pending tasks, current work and the next step come last.
function abridged(text: string, bytes: number): string {
  if (byteLength(text) <= Math.min(SHORT_BYTES, bytes * 4)) return text;
  const parts = partsOf(text);
  if (parts.length < 3) return clipText(text, bytes * 4, 0.4);
  const [goal = '', ...rest] = parts.map((part) => clipText(part, bytes, 1));
  const skipped = rest.slice(0, -3).map((part) => clipEnd(part.split('\n', 1)[0] ?? '', 60).replace(/:\**$/, ''));
  return [goal, skipped.length > 0 && `[… ${skipped.join(' / ')} …]`, ...rest.slice(-3)].filter(Boolean).join('\n');
}

/** Splits at numbered titles whose numbers rise, so that a list inside a part stays in it. */
function partsOf(text: string): string[] {
  const parts: string[][] = [[]];
  let last = 1;
  for (const line of text.split('\n')) {
    const number = Number(/^(?:#+ |\*\*)?(\d+)\. /.exec(line)?.[1]);
    if (number > last) {
      last = number;
      parts.push([]);
    }
    if (line.trim()) parts.at(-1)?.push(line);
  }
  return parts.map((lines) => lines.join('\n'));
}
