import * as z from 'zod/mini';
import type { Agent, Briefing, ListedSession, SessionLabel } from '../../core/model/briefing.ts';
import type { Evidence } from '../../core/model/search.ts';
import type { ProjectSummary } from '../../core/model/session.ts';
import { mapStrings } from '../../core/text/map-strings.ts';
import { clipMiddle } from '../../core/text/text.ts';
import {
  ending,
  endingJson,
  handoff,
  iso,
  mark,
  maybeIso,
  maybeText,
  quote,
  session,
  sessionJson,
  shaped,
  text,
  texts,
} from '../../session/command/json.ts';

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
  dismissed: z.boolean(),
  changed: texts,
  openCalls: z.array(openCall),
  ref: text,
  from,
});

const evidence = z.object({
  passage: z.object({ source: text, mark, ref: z.optional(text), text }),
  matched: texts,
  isWeak: z.boolean(),
  time: z.optional(z.object({ phrase: text, period: text, use: text })),
});

/** Only with `--query`. */
const lookup = { missing: z.optional(texts), match: z.optional(evidence) };

const listed = z.object({
  ...session,
  ending,
  open: z.object({ calls: z.number(), tasks: z.number(), agents: z.number() }),
  dismissed: z.optional(z.boolean()),
  cutCommit: z.optional(text),
});

const briefingSchema = z.object({
  session: z.object(session),
  partial: z.boolean(),
  ending,
  continues: texts,
  requests: z.array(z.object({ text, ref: text, from, mark, imported: z.optional(z.boolean()) })),
  replies: z.array(quote),
  compactSummary: z.nullable(quote),
  openCalls: z.array(openCall),
  openTasks: z.array(z.object({ subject: text, status: z.enum(['pending', 'in_progress']), from })),
  plan: z.nullable(z.object({ text, status: text, path: maybeText, ref: text, from })),
  agents: z.array(agent),
  checks: z.array(
    z.object({ kind: text, tool: text, command: text, status: text, verdict: text, editedSince: texts, ref: text }),
  ),
  failures: z.array(quote),
  files: z.object({ changed: texts, removed: texts, read: texts }),
  effects: z.array(z.object({ kind: text, id: text, text, place: z.optional(text), ref: text, from })),
  git: z.nullable(z.object({ branch: maybeText, changes: z.array(change), log: z.array(commit) })),
  drift: z.object({
    directory: maybeText,
    branch: maybeText,
    commits: z.array(commit),
    files: z.array(z.object({ path: text, state: z.enum(['changed', 'reverted', 'deleted']) })),
    otherChanges: z.array(change),
    clone: z.optional(
      z.object({
        unrelated: z.boolean(),
        missingBranch: maybeText,
        missingCommits: z.array(z.object({ hash: text, subject: text, state: text })),
        runThere: texts,
        runHere: texts,
        lacks: texts,
        unchecked: texts,
      }),
    ),
  }),
  expires: maybeText,
  export: z.optional(
    z.object({
      file: text,
      imported: z.boolean(),
      redacted: z.boolean(),
      changes: z.nullable(
        z.object({
          files: z.number(),
          base: maybeText,
          applied: z.boolean(),
          leftOut: z.array(z.object({ path: text, why: z.string() })),
        }),
      ),
    }),
  ),
  memory: z.array(z.object({ path: text, text })),
  handoffs: z.array(handoff),
  decisions: z.array(z.object({ heading: text, text, status: z.enum(['confirmed', 'proposed']) })),
  unfinished: z.array(z.extend(listed, { firstRequest: text, lastRequest: text })),
  unanswered: z.array(z.extend(listed, { firstRequest: text, lastRequest: text })),
  rivals: z.array(z.extend(listed, { firstRequest: text, lastRequest: text })),
  skippedLines: z.number(),
  ...lookup,
  runnersUp: z.optional(texts),
});

const listSchema = z.object({ sessions: z.array(z.extend(listed, lookup)), missing: lookup.missing });

const agentsSchema = z.object({ session: z.object(session), agents: z.array(agent), saved: z.optional(texts) });

const projectsSchema = z.object({
  projects: z.array(z.object({ path: text, sessions: z.number(), lastActive: text })),
});

export function briefingJson(briefing: Briefing): object {
  const { session, ending, plan, workspace, chain, expires, files, choice } = briefing;
  return clipped(briefingSchema, {
    ...briefing,
    agents: briefing.agents.map(agentJson),
    session: sessionJson(session),
    ending: endingJson(ending),
    plan: plan ? { ...plan, path: plan.path ?? null } : null,
    files: { ...files, changed: [...files.vanished, ...files.changed], removed: [...files.vanished, ...files.removed] },
    git: workspace.git ?? null,
    partial: session.gone,
    continues: chain.map(({ shortId }) => shortId),
    expires: maybeIso(expires),
    export: briefing.received && exportJson(briefing.received),
    unfinished: briefing.unfinished.map(listedJson),
    unanswered: (choice.unanswered ?? []).map(listedJson),
    rivals: choice.rivals.flatMap(({ left }) => (left ? listedJson(left) : [])),
    ...(choice.by === 'query' && {
      ...lookupJson(choice.evidence),
      runnersUp: choice.rivals.map(({ shortId }) => shortId),
    }),
  });
}

function exportJson(received: NonNullable<Briefing['received']>): z.input<typeof briefingSchema>['export'] {
  const { file, isImported, isRedacted, changes, changesState } = received;
  const carried = changes && {
    files: changes.count,
    base: changes.base ?? null,
    applied: changesState === 'applied',
    leftOut: changes.leftOut,
  };
  return { file, imported: isImported, redacted: isRedacted, changes: carried ?? null };
}

export function listJson(sessions: ListedSession[]): object {
  return shaped(listSchema, {
    sessions: sessions.map((one) => ({ ...listedJson(one), ...(one.evidence && lookupJson(one.evidence)) })),
    missing: sessions[0]?.evidence?.missing,
  });
}

function lookupJson(match: Evidence | undefined): { missing: string[]; match: Evidence | undefined } {
  return { missing: match?.missing ?? [], match };
}

function agentJson(one: Agent): z.input<typeof agent> {
  return { ...one, ...one.assignment(), ...one.report() };
}

export function agentsJson(label: SessionLabel, agents: Agent[], saved: string[] | undefined): object {
  return shaped(agentsSchema, { session: sessionJson(label), agents: agents.map(agentJson), saved });
}

export function projectsJson(projects: ProjectSummary[]): object {
  return shaped(projectsSchema, {
    projects: projects.map((project) => ({ ...project, lastActive: iso(project.lastActive) })),
  });
}

function listedJson(
  label: ListedSession,
): z.input<typeof listed> & Pick<ListedSession, 'firstRequest' | 'lastRequest'> {
  return { ...label, ...sessionJson(label), ending: endingJson(label.ending) };
}

function clipped<Schema extends z.ZodMiniObject>(schema: Schema, value: z.input<Schema>): object {
  return mapStrings(shaped(schema, value), (string) => clipMiddle(string, MAX_TEXT_BYTES));
}

const MAX_TEXT_BYTES = 100_000;
