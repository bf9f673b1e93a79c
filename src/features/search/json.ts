import * as z from 'zod/mini';
import type { Hit } from '../../core/model/search.ts';
import { iso, mark, maybeText, message, shaped, text, texts } from '../../session/command/json.ts';
import { textOf } from './text.ts';

const hitsSchema = z.object({
  hits: z.array(
    z.object({
      sessionId: text,
      client: text,
      cwd: text,
      branch: maybeText,
      time: text,
      speaker: text,
      mark,
      ref: text,
      text,
      matched: z.optional(texts),
      before: z.array(message),
      after: z.array(message),
    }),
  ),
  hasMore: z.boolean(),
  missing: z.optional(texts),
});

export function hitsJson(hits: Hit[], hasMore: boolean, missing?: string[]): object {
  return shaped(hitsSchema, {
    hits: hits.map((hit) => ({ ...hit, time: iso(hit.time), text: textOf(hit) })),
    hasMore,
    missing,
  });
}
