// The JSON output is a promise to users' scripts. These schemas are that promise: parsing through them
// drops every internal field, and a field may be added but never removed or changed.
import * as z from 'zod/mini';
import type { Agent, Briefing, Ending, ListedSession, SessionLabel } from '../model/briefing.ts';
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

const from = z.optional(text);
const openCall = z.object({
  name: text,
  subject: text,
  ref: text,
  onDisk: z.optional(z.enum(['applied', 'not_applied', 'unknown'])),
});
const change = z.object({ status: text, path: text });
const commit = z.object({ hash: text, subject: text });
const agent = z.object({
  id: text,
  description: text,
  type: maybeText,
  state: z.enum(['completed', 'failed', 'interrupted']),
  prompt: maybeText,
  result: maybeText,
  lastOutput: maybeText,
  delivered: z.boolean(),
  relaunched: z.boolean(),
  changed: texts,
  openCalls: z.array(openCall),
  ref: text,
  from,
});

const briefingSchema = z.object({
  session: z.object(session),
  partial: z.boolean(),
  ending,
  continues: texts,
  requests: z.array(z.object({ text, ref: text, from })),
  replies: z.array(quote),
  compactSummary: z.nullable(quote),
  openCalls: z.array(openCall),
  openTasks: z.array(z.object({ subject: text, status: z.enum(['pending', 'in_progress']), from })),
  plan: z.nullable(z.object({ text, status: text, path: maybeText, ref: text, from })),
  agents: z.array(agent),
  checks: z.array(z.object({ kind: text, command: text, status: text, verdict: text, editedSince: texts, ref: text })),
  failures: z.array(quote),
  files: z.object({ changed: texts, read: texts }),
  effects: z.array(z.object({ kind: text, id: text, text, ref: text, from })),
  git: z.nullable(z.object({ branch: maybeText, changes: z.array(change), log: z.array(commit) })),
  drift: z.object({
    directory: maybeText,
    branch: maybeText,
    commits: z.array(commit),
    files: z.array(z.object({ path: text, state: z.enum(['changed', 'reverted', 'deleted']) })),
    otherChanges: z.array(change),
  }),
  expires: maybeText,
  memory: z.array(z.object({ path: text, text })),
  skippedLines: z.number(),
});

const listSchema = z.object({
  sessions: z.array(
    z.object({ ...session, ending, open: z.object({ calls: z.number(), tasks: z.number(), agents: z.number() }) }),
  ),
});

const agentsSchema = z.object({ session: z.object(session), agents: z.array(agent), saved: z.optional(texts) });

const recoveredSchema = z.object({
  path: text,
  content: text,
  holes: z.array(z.object({ cause: text, ref: text })),
  redacted: z.boolean(),
});

export function briefingJson(briefing: Briefing): string {
  const { session, ending, plan, workspace, chain, expires } = briefing;
  return clipped(briefingSchema, {
    ...briefing,
    session: sessionJson(session),
    ending: endingJson(ending),
    plan: plan ? { ...plan, path: plan.path ?? null } : null,
    git: workspace.git ?? null,
    partial: session.gone,
    continues: chain.map(({ shortId }) => shortId),
    expires: expires === undefined ? null : new Date(expires).toISOString(),
  });
}

export function listJson(sessions: ListedSession[]): string {
  return stringify(listSchema, {
    sessions: sessions.map((listed) => ({ ...listed, ...sessionJson(listed), ending: endingJson(listed.ending) })),
  });
}

export function agentsJson(label: SessionLabel, agents: Agent[], saved: string[] | undefined): string {
  return stringify(agentsSchema, { session: sessionJson(label), agents, saved });
}

export function recoveredJson(file: z.input<typeof recoveredSchema>): string {
  return stringify(recoveredSchema, file);
}

function stringify<Schema extends z.ZodMiniObject>(schema: Schema, value: z.input<Schema>): string {
  return `${JSON.stringify({ schemaVersion: SCHEMA_VERSION, ...schema.parse(value) })}\n`;
}

function clipped<Schema extends z.ZodMiniObject>(schema: Schema, value: z.input<Schema>): string {
  return stringify(
    schema,
    mapStrings(value, (string) => clipMiddle(string, MAX_TEXT_BYTES)),
  );
}

function sessionJson(label: SessionLabel): Omit<SessionLabel, 'lastActive'> & { lastActive: string } {
  return { ...label, lastActive: new Date(label.lastActive).toISOString() };
}

function endingJson({ reason, cause, error }: Ending): z.input<typeof ending> {
  return { reason, detail: error ? `${en.details[cause]}: ${error.text}` : en.details[cause] };
}
