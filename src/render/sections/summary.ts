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

export function summarySection({ compactSummary: summary, ending }: Briefing, view: View): Section {
  const { say } = view;
  const title = heading(2, say.headings.summary);
  if (!summary) return { heading: title, entries: [] };
  const { time, requestsSince, callsSince } = summary;
  const isOvertaken = callsSince > OVERTAKEN_CALLS;
  const since = say.summaryAge(time === undefined ? undefined : age(time, view), requestsSince, callsSince);
  const note = paragraph(ref(summary.ref), ' ', since, callsSince > 0 && say.summaryOvertaken);
  const steps = isOvertaken ? STEPS.slice(0, ending.reason === 'completed' ? 1 : 2) : STEPS;
  const forms = steps.map(([rank, bytes]) => ({ rank, block: () => fence(abridged(summary.text, bytes)) }));
  return { heading: title, entries: [entry(RANK.state, () => note), forms] };
}

// The parts are told by their place, since the model may write their titles in any language: the goal
// comes first, and pending tasks, current work and the next step come last.
function abridged(text: string, bytes: number): string {
  if (byteLength(text) <= Math.min(SHORT_BYTES, bytes * 4)) return text;
  const parts = partsOf(text);
  if (parts.length < 3) return clipMiddle(text, bytes * 4, 0.4);
  const [goal = '', ...rest] = parts.map((part) => clipEnd(part, bytes));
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
