// The JSON output is a promise to users' scripts. These schemas are that promise: parsing through them
// drops every internal field, and a field may be added but never removed or changed.
import * as z from 'zod/mini';
import type { Briefing, Ending, ListedSession, SessionLabel } from '../model/briefing.ts';
import { clipMiddle, mapStrings } from '../model/text.ts';
import { en } from './messages/en.ts';

const SCHEMA_VERSION = 1;
const MAX_TEXT_BYTES = 100_000;

const text = z.string();
const maybeText = z.nullable(text);
const texts = z.array(text);
const quote = z.object({ text, ref: text });
const session = { id: text, client: text, cwd: text, title: maybeText, branch: maybeText, lastActive: text };
const ending = z.object({ reason: z.enum(['completed', 'interrupted', 'error_cascade', 'abandoned']), detail: text });

const briefingSchema = z.object({
  session: z.object(session),
  ending,
  requests: z.array(quote),
  replies: z.array(quote),
  compactSummary: z.nullable(quote),
  openCalls: z.array(z.object({ name: text, subject: text, ref: text })),
  openTasks: z.array(z.object({ subject: text, status: z.enum(['pending', 'in_progress']) })),
  plan: z.nullable(z.object({ text, status: text, path: maybeText, ref: text })),
  agents: z.array(
    z.object({
      description: text,
      type: maybeText,
      state: z.enum(['completed', 'failed', 'interrupted']),
      prompt: maybeText,
      result: maybeText,
      lastOutput: maybeText,
      ref: text,
    }),
  ),
  checks: z.array(z.object({ kind: text, command: text, status: text, verdict: text, editedSince: texts, ref: text })),
  failures: z.array(quote),
  files: z.object({ changed: texts, read: texts }),
  git: z.nullable(
    z.object({
      branch: maybeText,
      changes: z.array(z.object({ status: text, path: text })),
      log: z.array(z.object({ hash: text, subject: text })),
    }),
  ),
  memory: z.array(z.object({ path: text, text })),
  skippedLines: z.number(),
});

const listSchema = z.object({
  sessions: z.array(
    z.object({ ...session, ending, open: z.object({ calls: z.number(), tasks: z.number(), agents: z.number() }) }),
  ),
});

export function briefingJson(briefing: Briefing): string {
  const { session, ending, plan, workspace } = briefing;
  return stringify(briefingSchema, {
    ...briefing,
    session: sessionJson(session),
    ending: endingJson(ending),
    plan: plan ? { ...plan, path: plan.path ?? null } : null,
    git: workspace.git ?? null,
  });
}

export function listJson(sessions: ListedSession[]): string {
  return stringify(listSchema, {
    sessions: sessions.map((listed) => ({ ...listed, ...sessionJson(listed), ending: endingJson(listed.ending) })),
  });
}

function stringify<Schema extends z.ZodMiniObject>(schema: Schema, value: z.input<Schema>): string {
  const clipped = mapStrings(schema.parse(value), (string) => clipMiddle(string, MAX_TEXT_BYTES));
  return `${JSON.stringify({ schemaVersion: SCHEMA_VERSION, ...clipped })}\n`;
}

function sessionJson(label: SessionLabel): Omit<SessionLabel, 'lastActive'> & { lastActive: string } {
  return { ...label, lastActive: new Date(label.lastActive).toISOString() };
}

function endingJson({ reason, cause, error }: Ending): z.input<typeof ending> {
  return { reason, detail: error ? `${en.details[cause]}: ${error.text}` : en.details[cause] };
}
