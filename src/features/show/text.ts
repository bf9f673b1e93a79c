// The views of `show`. Each is a title, a body in pages, and the step that goes deeper.

import type { ListedSession } from '../../core/model/briefing.ts';
import type { RecordView } from '../../core/model/session.ts';
import { relativeTo } from '../../core/paths.ts';
import {
  type Block,
  bullet,
  code,
  heading,
  type Inline,
  joined,
  paragraph,
  ref,
  serialise,
  words,
} from '../../core/text/markdown.ts';
import { type Labelled, sizeOf } from '../../core/text/pages.ts';
import { byteLength } from '../../core/text/text.ts';
import { localTime } from '../../core/time.ts';
import { endingLabel } from '../../core/words/labels.ts';
import { markLabel, type View } from '../../core/words/view.ts';
import type { Line } from '../../session/lines.ts';
import type { Turn } from '../../session/transcript.ts';
import type { Counterparts, NamedCall } from './types.ts';
import { exchangeWords } from './words.ts';

export interface Frame {
  /** The bytes that the title and the footer leave for a page's body. */
  room: number;
  around(body: string, page: number, isLast: boolean): string;
}

/** `again` is the command that printed the view, and `deeper` a lead-in and the command to go on with. */
export function frameOf(title: Inline[], again: string, deeper: [string, string], view: View): Frame {
  const { say, command, layout } = view;
  const top = heading(1, joined(title, ' · '));
  const footer = (page: number, isLast: boolean): Block =>
    isLast
      ? paragraph(deeper[0], code(command(deeper[1])))
      : paragraph(say.nextPage, code(command(`${again} --page ${page + 1}${layout}`)));
  return {
    room: view.budget - sizeOf(top) - Math.max(sizeOf(footer(99_998, false)), sizeOf(footer(1, true))),
    around: (body, page, isLast) => `${serialise(top)}${body}\n${serialise(footer(page, isLast))}`,
  };
}

/** Each body as a whole page. One is held back, to learn whether it is the last. */
export async function* framed(frame: Frame, bodies: Iterable<string> | AsyncIterable<string>): AsyncGenerator<string> {
  let held: string | undefined;
  let page = 0;
  for await (const body of bodies) {
    if (held !== undefined) yield frame.around(held, page, false);
    held = body;
    page++;
  }
  if (held !== undefined) yield frame.around(held, page, true);
}

/** A record's passages, after the calls that it answers and before the results of those that it makes. */
export function recordParts(
  { passages, calls, answers }: RecordView & Counterparts,
  { say, lang, budget }: View,
): Labelled[] {
  const { resultOf, noResult, noOutput, outcomes } = exchangeWords[lang];
  const named = ({ name, subject }: NamedCall): Inline =>
    joined([words(name, 40), code(subject, Math.min(160, budget / 10))], ' ');
  return [
    ...answers.map((call) => ({ label: [resultOf, named(call), ' ', ref(call.ref)], text: undefined })),
    ...passages.map(({ role, label, text }) => ({
      label: [say.roles[role], label && [' ', words(label, 100)], ':'],
      text,
    })),
    ...calls.map(({ result, ...call }) => {
      if (!result) return { label: [noResult, named(call)], text: undefined };
      const lead = [calls.length > 1 ? [resultOf, named(call)] : say.roles.result, ' ', ref(result.ref)];
      const label = joined([lead, outcomes[result.outcome], !result.text && noOutput], ' · ');
      return result.text ? { label: [label, ':'], text: result.text } : { label, text: undefined };
    }),
  ];
}

export function metaBody(session: ListedSession, started: number | undefined, view: View): string {
  const { cwd, branch, lastActive, ending, firstRequest } = session;
  const dates = [...new Set([started ?? lastActive, lastActive].map(localTime))].join(' – ');
  const place = [words(cwd, view.budget / 8), branch && [' (', words(branch, 40), ')']];
  return (
    serialise(bullet(joined([dates, place], ' · '))) +
    serialise(
      bullet([endingLabel(ending, view), session.running && ending.cause !== 'running' && [' · ', view.say.running]]),
    ) +
    serialise(bullet(words(firstRequest, Math.min(160, view.budget / 8))))
  );
}

export interface ShownLine extends Pick<Line, 'speaker' | 'mark' | 'text'> {
  ref: string;
  tool: string | undefined;
  resultRef: string | undefined;
  failed: boolean;
}

/** Its time and its texts each take a read, so ask only for those that are printed. */
export interface ShownTurn extends Pick<Turn, 'number' | 'at' | 'rewound'> {
  time(): Promise<number | undefined>;
  lines(): ShownLine[];
}

export function outlineLine(turn: ShownTurn, time: number | undefined, room: number, { say }: View): string {
  const lines = turn.lines();
  const [first] = lines;
  const reply = lines.findLast(({ speaker }) => speaker === 'assistant' || speaker === 'client');
  const calls = lines.filter(({ speaker }) => speaker === 'call').length;
  const summary = lines.findLast(({ speaker }) => speaker === 'summary');
  const lead = joined(
    [
      say.turn(turn.number),
      first && ref(first.ref),
      time !== undefined && localTime(time).slice(5),
      first && markLabel(first, { say }),
    ],
    ' ',
  );
  const compaction = summary && [' ', say.compacted, ' ', ref(summary.ref)];
  const full = serialise(
    bullet([
      lead,
      first?.speaker === 'user' && [' ', words(first.text(), 120)],
      calls > 0 && say.callCount(calls),
      reply && [' → ', words(reply.text(), 90)],
      compaction,
    ]),
  );
  return byteLength(full) <= room ? full : serialise(bullet([lead, compaction]));
}

export function* turnParts(turns: Iterable<ShownTurn>, cwd: string, { say, budget }: View): Generator<Labelled> {
  for (const { number, lines, rewound } of turns) {
    for (const [index, { speaker, text, ref: at, tool = '', resultRef, failed, mark }] of lines().entries()) {
      const lead = index === 0 && [say.turn(number), rewound && [' ', say.marks.rewound], ' · '];
      if (speaker !== 'call')
        yield {
          label: [lead, say.roles[speaker], ' ', ref(at), mark && !rewound && [' ', say.marks[mark]], ':'],
          text: text(),
        };
      else {
        const result = resultRef && [' → ', failed && [say.unresolved, ' '], ref(resultRef)];
        yield {
          label: [
            lead,
            joined([words(tool, 40), code(relativeTo(cwd, text()), Math.min(160, budget / 10)), ref(at)], ' '),
            result,
          ],
          text: undefined,
        };
      }
    }
  }
}
