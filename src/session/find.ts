// Finding sessions: by id, or the recent ones of a project.

import { resolve } from 'node:path';
import { EXIT, TsuzukiError } from '../core/errors.ts';
import { statsOf } from '../core/io/files.ts';
import { keepHeapLean } from '../core/io/v8-flags.ts';
import type { Source } from '../core/model/search.ts';
import type { Session, SessionFile } from '../core/model/session.ts';
import { kept } from './cache.ts';
import { type Context, requireDataDirectory } from './context.ts';
import { belongsTo, type Project } from './project.ts';

/** Inside an agent that does not name its session, a file this fresh is taken for that session. */
const OWN_SESSION_MS = 60_000;
/** Scripts can leave a folder full of sessions that nobody wants. Past this many, the search for a better one ends. */
const MAX_UNWANTED = 200;
/** Copying a folder gives every file a new time, and then only their records can order them. */
const MAX_EXTRA_PROBES = 20_000;
const CLOCK_SLACK_MS = 5 * 60_000;

export interface DatedFile extends SessionFile {
  modified: number;
  size: number;
}

export function normalId(id: string): string {
  return id.normalize('NFKC').trim().toLowerCase();
}

export function answersTo(file: Pick<SessionFile, 'id'>, id: string): boolean {
  const own = file.id.toLowerCase();
  return id !== '' && (own.startsWith(id) || own.endsWith(id));
}

export function namesPath(name: string): boolean {
  return /[\\/]|\.(?:jsonl|tsuzuki)$/i.test(name);
}

/** An archived copy is listed beside a live file only when that is a stub of it. */
export function withoutStubs(files: SessionFile[]): SessionFile[] {
  const archived = new Set(files.flatMap(({ archive, id }) => (archive ? [id] : [])));
  return archived.size === 0 ? files : files.filter(({ archive, id }) => archive || !archived.has(id));
}

function newestFirst(files: SessionFile[]): DatedFile[] {
  const dated: DatedFile[] = [];
  for (const { client, id, shortId, path, archive, exported, stats: given } of withoutStubs(files)) {
    keepHeapLean();
    const stats = given ?? statsOf(path);
    if (!stats || stats.size === 0) continue;
    const { modified, size } = stats;
    dated.push({ client, id, shortId, path, archive, exported, stats: given, modified, size });
  }
  return dated.sort((a, b) => b.modified - a.modified);
}

/**
 * The transcripts that an id, a part of one or a path names. Of copies of one session, the newest.
 * An export stands for its first session, unless `within` is the id of another in it.
 */
export function filesNamed(context: Context, name: string, within = ''): DatedFile[] {
  const { client, host, view, named } = context;
  let files: SessionFile[];
  if (name === named?.name) {
    const member = named.sessions.find((session) => answersTo(session, normalId(within)));
    files = member ? [member] : named.sessions.slice(0, 1);
  } else if (namesPath(name)) files = [client.fileAt(resolve(host.cwd, name))];
  else {
    requireDataDirectory(context);
    const id = normalId(name);
    const matches = client.listFiles().filter((file) => answersTo(file, id));
    const exact = matches.filter((file) => file.id.toLowerCase() === id);
    files = exact.length > 0 ? exact : matches;
  }
  const found = [
    ...new Map(
      newestFirst(files)
        .reverse()
        .map((file) => [file.id, file]),
    ).values(),
  ];
  if (found.length > 0) return found;
  const empty = files.find(({ path }) => statsOf(path));
  const { emptySession, unknownSession } = view.say.problems;
  throw new TsuzukiError(EXIT.notFound, empty ? emptySession(empty.path) : unknownSession(name, client.dataDirectory));
}

export function onlyOne<File extends { id: string }>({ view }: Context, name: string, [file, ...others]: File[]): File {
  if (file && others.length === 0) return file;
  const ids = [file, ...others].flatMap((candidate) => candidate?.id ?? []);
  throw new TsuzukiError(EXIT.wrongCall, view.say.problems.ambiguousSession(name, ids));
}

function excludedIds({ settings, client }: Context): string[] {
  return [...(settings.exclude ?? []), ...client.callers.map(({ id }) => id ?? '')].map(normalId).filter(Boolean);
}

/** Sessions that only the client's log of typed input still knows, newest first. */
export async function goneSessions(context: Context, isWanted: (session: Session) => boolean): Promise<Session[]> {
  const excluded = excludedIds(context);
  const remnants = (await context.attempt(() => context.client.remnants())) ?? [];
  // A session's first input is logged before its transcript is created.
  const isNew = ({ lastActive }: Session): boolean => context.host.now - lastActive < OWN_SESSION_MS;
  return remnants.filter(
    (session) => isWanted(session) && !isNew(session) && !excluded.some((id) => answersTo(session, id)),
  );
}

/** The transcripts that may be the project's, or all of them, without the calling session's. */
export function candidateFiles(context: Context, project: Project | undefined): DatedFile[] {
  requireDataDirectory(context);
  const { client, host } = context;
  const excluded = excludedIds(context);
  const files = newestFirst(
    client.listFiles(project?.roots).filter((file) => !excluded.some((id) => answersTo(file, id))),
  );
  const isNamed = context.settings.exclude?.some(Boolean);
  const own = client.callers.flatMap((caller) =>
    caller.id || isNamed ? [] : (files.find((file) => file.client === caller.client) ?? []),
  );
  return files.filter((file) => !own.includes(file) || host.now - file.modified >= OWN_SESSION_MS);
}

/** A compressed file is unpacked whole to be probed, so its probe is kept. Any other costs no more than an entry would. */
export async function probe(context: Context, file: SessionFile): Promise<Session> {
  if (!file.path.endsWith('.zst') || file.archive) return context.client.probe(file);
  return { ...(await kept(context, 'probe', { ...file }, ({ client }) => client.probe(file))), ...file };
}

/** A call may look through the sessions more than once. Its contexts share the client's `probe`. */
const probesByCall = new WeakMap<object, Map<string, Session>>();

async function probeOnce(context: Context, file: SessionFile | DatedFile): Promise<Session> {
  if (!('modified' in file) || file.archive) return probe(context, file);
  const probes = probesByCall.get(context.client.probe) ?? new Map<string, Session>();
  probesByCall.set(context.client.probe, probes);
  const key = `${file.path} ${file.modified} ${file.size}`;
  const session = probes.get(key) ?? (await probe(context, file));
  probes.set(key, session);
  return { ...session };
}

export async function probeIn(
  context: Context,
  file: SessionFile,
  project: Project | undefined,
): Promise<Session | undefined> {
  const session = await context.attempt(() => probeOnce(context, file));
  return session?.hasRequest && (!project || belongsTo(session, project)) ? session : undefined;
}

/**
 * Sessions by last activity, newest first: at least the newest `count` that are `wanted`, and any met on the way.
 * A file's time only bounds its activity, since opening and closing a session touches it.
 */
export async function recentSessions(
  context: Context,
  project: Project | undefined,
  count: number,
  wanted: (session: Session) => boolean = () => true,
): Promise<Session[]> {
  const sessions: Session[] = [];
  const times: number[] = [];
  let unwanted = 0;
  let isBounded = true;
  for (const file of candidateFiles(context, project)) {
    if (isBounded && file.modified < (times[count - 1] ?? -Infinity)) break;
    if (unwanted >= count + MAX_UNWANTED || sessions.length >= count + MAX_EXTRA_PROBES) break;
    const session = await probeIn(context, file, project);
    if (!session) continue;
    sessions.push(session);
    // Some copies set every file's time back.
    if (session.lastActive > file.modified + CLOCK_SLACK_MS) isBounded = false;
    if (wanted(session)) {
      times.splice(times.findLastIndex((time) => time >= session.lastActive) + 1, 0, session.lastActive);
      times.length = Math.min(times.length, count);
    } else if (Math.abs(file.modified - session.lastActive) < CLOCK_SLACK_MS) unwanted++;
  }
  return sessions.sort((a, b) => b.lastActive - a.lastActive);
}

export function noSession({ view, client }: Context, project: Project | undefined): TsuzukiError {
  return new TsuzukiError(EXIT.notFound, view.say.problems.noSession(project?.directory, client.dataDirectory));
}

/** For work in which the calling session counts like any other. */
export function withCaller(context: Context): Context {
  return {
    ...context,
    settings: { ...context.settings, exclude: [] },
    client: { ...context.client, callers: [] },
  };
}

export async function sourcesOf({ client }: Context, files: DatedFile[]): Promise<Source[]> {
  const own = files.map(
    (session): Source => ({
      session,
      agentId: undefined,
      path: session.path,
      modified: session.modified,
      size: session.size,
    }),
  );
  return [...own, ...(await client.agentSources(files))].sort((a, b) => b.modified - a.modified);
}
