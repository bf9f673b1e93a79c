import * as z from 'zod/mini';
import { shaped, text } from '../../session/command/json.ts';

const recoveredSchema = z.object({
  path: text,
  content: text,
  holes: z.array(z.object({ cause: text, ref: text })),
  redacted: z.boolean(),
  saved: z.optional(text),
});

export function recoveredJson(file: z.input<typeof recoveredSchema>): object {
  return shaped(recoveredSchema, file);
}
