// The JSON output is a promise to users' scripts. Each feature's `json.ts` has its schemas, built of these parts.
// Parsing through a schema drops every internal field. A field may be added, but never removed or changed.
import * as z from 'zod/mini';
import type { Ending, SessionLabel } from '../../core/model/briefing.ts';
import { en } from '../../core/words/en.ts';

export const text = z.string();
export const maybeText = z.nullable(text);
export const texts = z.array(text);
export const quote = z.object({ text, ref: text });
export const session = {
  id: text,
  client: text,
  cwd: text,
  title: maybeText,
  branch: maybeText,
  lastActive: text,
  running: z.boolean(),
};
export const ending = z.object({
  reason: z.enum(['completed', 'interrupted', 'error_cascade', 'abandoned']),
  detail: text,
});

export const mark = z.optional(z.enum(['rewound', 'undelivered', 'doubtful']));

export const time = z.pipe(z.number(), z.transform(iso));
export const handoff = z.object({
  path: text,
  written: time,
  delivered: z.number(),
  text,
  branch: z.optional(text),
  worktree: z.optional(text),
  isForOther: z.boolean(),
});

export const message = z.object({ speaker: text, text, ref: text, mark });

export function iso(time: number): string {
  return new Date(time).toISOString();
}

export function maybeIso(time: number | undefined): string | null {
  return time === undefined ? null : iso(time);
}

export function shaped<Schema extends z.ZodMiniObject>(schema: Schema, value: z.input<Schema>): object {
  return schema.parse(value);
}

export function sessionJson(label: SessionLabel): Omit<SessionLabel, 'lastActive'> & { lastActive: string } {
  return { ...label, lastActive: iso(label.lastActive) };
}

export function endingJson({ reason, cause, error }: Ending): z.input<typeof ending> {
  return { reason, detail: error ? `${en.details[cause]}: ${error.text}` : en.details[cause] };
}
