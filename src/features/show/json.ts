import * as z from 'zod/mini';
import type { ListedSession } from '../../core/model/briefing.ts';
import type { Mark } from '../../core/model/mark.ts';
import type { RecordView } from '../../core/model/session.ts';
import { clipEnd, oneLine } from '../../core/text/text.ts';
import {
  ending,
  endingJson,
  mark,
  maybeIso,
  maybeText,
  session,
  sessionJson,
  shaped,
  text,
} from '../../session/command/json.ts';
import type { ShownTurn } from './text.ts';
import type { Counterparts } from './types.ts';

const GIST_BYTES = 200;

const namedCall = { name: text, subject: text, ref: text };

const recordSchema = z.object({
  ref: text,
  time: maybeText,
  mark,
  passages: z.array(z.object({ role: text, label: z.optional(text), text })),
  calls: z.array(z.object({ ...namedCall, result: z.nullable(z.object({ outcome: text, text, ref: text })) })),
  answers: z.array(z.object(namedCall)),
});

const metaSchema = z.object({ session: z.object({ ...session, started: maybeText }), ending, gist: text });

const turn = { number: z.number(), rewound: z.boolean() };

const outlineSchema = z.object({
  sessionId: text,
  turns: z.array(z.object({ ...turn, ref: text, time: maybeText, text, compacted: z.boolean() })),
});

const line = z.object({ speaker: text, text, ref: text, mark, tool: z.optional(text), resultRef: z.optional(text) });

const turnsSchema = z.object({ sessionId: text, turns: z.array(z.object({ ...turn, lines: z.array(line) })) });

export function recordJson({
  ref,
  time,
  mark,
  passages,
  calls,
  answers,
}: RecordView & Counterparts & { ref: string; mark: Mark | undefined }): object {
  return shaped(recordSchema, { ref, time: maybeIso(time), mark, passages, calls, answers });
}

export function metaJson(listed: ListedSession, started: number | undefined): object {
  const session = { ...sessionJson(listed), started: maybeIso(started) };
  return shaped(metaSchema, { session, ending: endingJson(listed.ending), gist: gistOf(listed.firstRequest) });
}

export function outlineJson(
  sessionId: string,
  turns: (Omit<ShownTurn, 'time'> & { time: number | undefined })[],
): object {
  const outline = turns.map((turn) => {
    const { number, rewound, time } = turn;
    const lines = turn.lines();
    const compacted = lines.some(({ speaker }) => speaker === 'summary');
    return {
      number,
      rewound,
      ref: lines[0]?.ref ?? '',
      time: maybeIso(time),
      text: gistOf(lines[0]?.text() ?? ''),
      compacted,
    };
  });
  return shaped(outlineSchema, { sessionId, turns: outline });
}

export function turnsJson(sessionId: string, turns: ShownTurn[]): object {
  const read = turns.map((turn) => ({ ...turn, lines: turn.lines().map((line) => ({ ...line, text: line.text() })) }));
  return shaped(turnsSchema, { sessionId, turns: read });
}

function gistOf(said: string): string {
  return clipEnd(oneLine(said), GIST_BYTES);
}
