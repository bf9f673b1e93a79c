import * as z from 'zod/mini';
import { shaped, text } from '../../../session/command/json.ts';
import type { Diagnosis } from './types.ts';

const unknownNames = z.object({ types: z.array(text), tools: z.array(text), fields: z.array(text) });
const diagnosisSchema = z.object({
  version: text,
  ok: z.boolean(),
  paths: z.record(text, text),
  config: z.unknown(),
  findings: z.array(
    z.object({
      id: text,
      client: z.optional(text),
      unknown: z.optional(unknownNames),
      message: text,
      fix: z.optional(text),
    }),
  ),
});

export function diagnosisJson(diagnosis: Diagnosis): object {
  return shaped(diagnosisSchema, { ...diagnosis, ok: diagnosis.findings.every(({ fix }) => !fix) });
}
