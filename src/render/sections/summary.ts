import type { Briefing } from '../../model/briefing.ts';
import { byteLength, clipEnd, clipMiddle } from '../../model/text.ts';
import { entry, type Section } from '../budget.ts';
import { fence, heading, paragraph, ref } from '../markdown.ts';
import { RANK } from '../ranks.ts';
import { age, type View } from '../view.ts';

/** Each step is a rank and the bytes given to one of the summary's weightier parts. */
const STEPS = [
  [RANK.state + 0.5, 250],
  [RANK.history + 0.5, 600],
  [RANK.background, 1100],
] as const;
/** After this many calls, what the summary says of the work in hand is history. */
const OVERTAKEN_CALLS = 30;
/** A summary this short is shown whole. */
const SHORT_BYTES = 1500;

export function summarySection({ compactSummary: summary }: Briefing, view: View): Section {
  const title = heading(2, view.say.headings.summary);
  if (!summary) return { heading: title, entries: [] };
  const written = summary.time === undefined ? undefined : age(summary.time, view);
  const note = paragraph(
    ref(summary.ref),
    ' ',
    view.say.summaryAge(written, summary.requestsSince, summary.callsSince),
  );
  const steps = summary.callsSince > OVERTAKEN_CALLS ? STEPS.slice(0, 2) : STEPS;
  const forms = steps.map(([rank, bytes]) => ({ rank, block: () => fence(abridged(summary.text, bytes)) }));
  return { heading: title, entries: [entry(RANK.state, () => note), forms] };
}

// The parts are told by their place, since the model may write their titles in any language: the goal
// comes first, and pending tasks, current work and the next step come last.
function abridged(text: string, bytes: number): string {
  if (byteLength(text) <= Math.min(SHORT_BYTES, bytes * 4)) return text;
  const parts = partsOf(text);
  if (parts.length < 3) return clipMiddle(text, bytes * 4, 0.4);
  const isWeighty = (index: number): boolean => index === 0 || index >= parts.length - 3;
  return parts
    .map((part, index) => (isWeighty(index) ? clipEnd(part, bytes) : `${clipEnd(part.split('\n', 1)[0] ?? '', 60)} …`))
    .join('\n');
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
