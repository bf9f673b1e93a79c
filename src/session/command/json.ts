// The JSON output is a promise to users' scripts. These schemas are that promise: parsing through them
// drops every internal field, and a field may be added but never removed or changed.
import * as z from 'zod/mini';
import type { Agent, Briefing, Ending, ListedSession, SessionLabel } from '../../core/model/briefing.ts';
import type { Mark } from '../../core/model/mark.ts';
import type { Evidence, Hit } from '../../core/model/search.ts';
import type { ProjectSummary, RecordView } from '../../core/model/session.ts';
import { clipEnd, clipMiddle, mapStrings, oneLine } from '../../core/text/text.ts';
import { en } from '../../core/words/en.ts';
import { textOf } from '../../features/search/text.ts';
import type { Diagnosis } from '../../features/setup/doctor/types.ts';
import type { ShownTurn } from '../../features/show/text.ts';
import type { Counterparts } from '../../features/show/types.ts';

const MAX_TEXT_BYTES = 100_000;

const GIST_BYTES = 200;

const text = z.string();
const maybeText = z.nullable(text);
const texts = z.array(text);
const quote = z.object({ text, ref: text });
const session = {
  id: text,
  client: text,
  cwd: text,
  title: maybeText,
  branch: maybeText,
  lastActive: text,
  running: z.boolean(),
};
const ending = z.object({ reason: z.enum(['completed', 'interrupted', 'error_cascade', 'abandoned']), detail: text });

const from = z.optional(text);
const mark = z.optional(z.enum(['rewound', 'undelivered', 'doubtful']));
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

const time = z.pipe(z.number(), z.transform(iso));
const handoff = z.object({
  path: text,
  written: time,
  delivered: z.number(),
  text,
  branch: z.optional(text),
  worktree: z.optional(text),
  isForOther: z.boolean(),
});

const evidence = z.object({
  passage: z.object({ source: text, mark, ref: z.optional(text), text }),
  matched: texts,
  isWeak: z.boolean(),
});
/** Only with `--query`. */
const lookup = { missing: z.optional(texts), match: z.optional(evidence) };

const listed = z.object({
  ...session,
  ending,
  open: z.object({ calls: z.number(), tasks: z.number(), agents: z.number() }),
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
  checks: z.array(z.object({ kind: text, command: text, status: text, verdict: text, editedSince: texts, ref: text })),
  failures: z.array(quote),
  files: z.object({ changed: texts, removed: texts, read: texts }),
  effects: z.array(z.object({ kind: text, id: text, text, ref: text, from })),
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
  skippedLines: z.number(),
  ...lookup,
  runnersUp: z.optional(texts),
});

const listSchema = z.object({ sessions: z.array(z.extend(listed, lookup)), missing: lookup.missing });

const agentsSchema = z.object({ session: z.object(session), agents: z.array(agent), saved: z.optional(texts) });

const recoveredSchema = z.object({
  path: text,
  content: text,
  holes: z.array(z.object({ cause: text, ref: text })),
  redacted: z.boolean(),
});

const message = z.object({ speaker: text, text, ref: text, mark });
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
  missing: lookup.missing,
});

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
const projectsSchema = z.object({
  projects: z.array(z.object({ path: text, sessions: z.number(), lastActive: text })),
});

const diagnosisSchema = z.object({
  version: text,
  ok: z.boolean(),
  paths: z.record(text, text),
  config: z.unknown(),
  findings: z.array(z.object({ id: text, message: text, fix: z.optional(text) })),
});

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
    archived: z.object({ directory: text, copied: count, unchanged: count }),
    hasSecret: z.boolean(),
    synced: z.object({
      committed: z.boolean(),
      pulled: count,
      pushed: count,
      merged: texts,
      conflicts: texts,
      sent: texts,
      redacted: texts,
      held: texts,
      ignored: texts,
      setAside: maybeText,
    }),
  }),
);

export function briefingJson(briefing: Briefing): object {
  const { session, ending, plan, workspace, chain, expires, files, choice } = briefing;
  return clipped(briefingSchema, {
    ...briefing,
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

export function agentsJson(label: SessionLabel, agents: Agent[], saved: string[] | undefined): object {
  return shaped(agentsSchema, { session: sessionJson(label), agents, saved });
}

export function recoveredJson(file: z.input<typeof recoveredSchema>): object {
  return shaped(recoveredSchema, file);
}

export function hitsJson(hits: Hit[], hasMore: boolean, missing?: string[]): object {
  return shaped(hitsSchema, {
    hits: hits.map((hit) => ({ ...hit, time: iso(hit.time), text: textOf(hit) })),
    hasMore,
    missing,
  });
}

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

export function outlineJson(sessionId: string, turns: (ShownTurn & { time: number | undefined })[]): object {
  const outline = turns.map(({ number, rewound, time, lines }) => {
    const compacted = lines.some(({ speaker }) => speaker === 'summary');
    return {
      number,
      rewound,
      ref: lines[0]?.ref ?? '',
      time: maybeIso(time),
      text: gistOf(lines[0]?.text ?? ''),
      compacted,
    };
  });
  return shaped(outlineSchema, { sessionId, turns: outline });
}

export function turnsJson(sessionId: string, turns: ShownTurn[]): object {
  return shaped(turnsSchema, { sessionId, turns });
}

export function projectsJson(projects: ProjectSummary[]): object {
  return shaped(projectsSchema, {
    projects: projects.map((project) => ({ ...project, lastActive: iso(project.lastActive) })),
  });
}

export function diagnosisJson(diagnosis: Diagnosis): object {
  return shaped(diagnosisSchema, { ...diagnosis, ok: diagnosis.findings.every(({ fix }) => !fix) });
}

export function memoryJson(value: z.input<typeof memorySchema>): object {
  return shaped(memorySchema, value);
}

function gistOf(said: string): string {
  return clipEnd(oneLine(said), GIST_BYTES);
}

function iso(time: number): string {
  return new Date(time).toISOString();
}

function maybeIso(time: number | undefined): string | null {
  return time === undefined ? null : iso(time);
}

function shaped<Schema extends z.ZodMiniObject>(schema: Schema, value: z.input<Schema>): object {
  return schema.parse(value);
}

function clipped<Schema extends z.ZodMiniObject>(schema: Schema, value: z.input<Schema>): object {
  return shaped(
    schema,
    mapStrings(value, (string) => clipMiddle(string, MAX_TEXT_BYTES)),
  );
}

function sessionJson(label: SessionLabel): Omit<SessionLabel, 'lastActive'> & { lastActive: string } {
  return { ...label, lastActive: iso(label.lastActive) };
}

function listedJson(
  label: ListedSession,
): z.input<typeof listed> & Pick<ListedSession, 'firstRequest' | 'lastRequest'> {
  return { ...label, ...sessionJson(label), ending: endingJson(label.ending) };
}

function endingJson({ reason, cause, error }: Ending): z.input<typeof ending> {
  return { reason, detail: error ? `${en.details[cause]}: ${error.text}` : en.details[cause] };
}
