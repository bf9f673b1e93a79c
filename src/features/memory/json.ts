import * as z from 'zod/mini';
import { handoff, maybeText, message, shaped, text, texts, time } from '../../session/command/json.ts';

const count = z.number();

/** Each command of the memory gives one or two of these. */
const memorySchema = z.partial(
  z.object({
    documents: z.array(
      z.object({
        name: text,
        project: text,
        bytes: count,
        modified: time,
        gist: text,
        sections: count,
        proposed: count,
      }),
    ),
    sections: z.array(z.object({ heading: text, depth: count, line: count, bytes: count, status: maybeText })),
    name: text,
    text,
    path: text,
    handoffs: z.array(handoff),
    layers: z.array(z.object({ layer: text, lines: texts })),
    versions: z.array(z.object({ number: count, path: text, bytes: count, modified: time })),
    anchors: z.array(
      z.object({
        file: text,
        line: count,
        anchor: text,
        ref: maybeText,
        problem: maybeText,
        isElsewhere: z.boolean(),
        quotes: z.array(message),
      }),
    ),
    findings: z.array(z.object({ kind: text, file: text, line: count, detail: text })),
    counts: z.record(text, count),
    hasSecret: z.boolean(),
  }),
);

export function memoryJson(value: z.input<typeof memorySchema>): object {
  return shaped(memorySchema, value);
}
