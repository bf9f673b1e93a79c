import { EXIT, TsuzukiError } from '../core/errors.ts';
import type { Choice, Rival } from '../core/model/briefing.ts';
import type { Session, SessionFile } from '../core/model/session.ts';
import { type Context, shellWord, speakOf } from './context.ts';
import {
  answersTo,
  type DatedFile,
  filesNamed,
  goneSessions,
  namesPath,
  normalId,
  noSession,
  onlyOne,
  recentSessions,
} from './find.ts';
import { latestSessions, rivalsOf } from './latest.ts';
import { sessionCalled } from './names.ts';
import { belongsTo, type Project } from './project.ts';

export interface Target {
  session?: string;
  query?: string;
  exact?: boolean;
}

export const MAX_RIVALS = 2;
/** Less than a short id could be a word that some id happens to begin or end with. */
const SURE_ID_LENGTH = 8;

/** The session that the user means, and why it is that one. */
export async function chooseSession(context: Context, target: Pick<Target, 'session'>): Promise<[Session, Choice]> {
  const scope = context.settings.all ? undefined : context.project;
  if (target.session !== undefined) {
    const named = await namedSession(context, target.session);
    return [named, choiceOf(context, named, { by: 'id', rivals: [] }, target.session)];
  }

  const found = await latestSessions(context);
  const latest = found.latest ?? found.sessions[0] ?? (await lastTrace(context, scope));
  if (!latest) throw noSession(context, scope);
  const rivals = await rivalsOf(context, found);
  const unanswered = found.unanswered.map(({ listing, unanswered: said = [] }) => ({ ...listing(), said }));
  return [latest, choiceOf(context, latest, { by: 'latest', rivals, unanswered })];
}

/** `name` is how the user named the session, if they did. */
export function choiceOf(context: Context, session: Session, why: Omit<Choice, 'outside'>, name?: string): Choice {
  const outside = isOutside(context, name, session) ? shellWord(session.path) : undefined;
  const others = why.rivals.filter(({ left }) => !left).slice(0, MAX_RIVALS);
  return { ...why, rivals: [...why.rivals.filter(({ left }) => left), ...others], outside };
}

/** For a project with no session of its own: one that moved away from it, or what is left of a deleted one. */
async function lastTrace(context: Context, scope: Project | undefined): Promise<Session | undefined> {
  const [departed] = scope ? await recentSessions(context, { ...scope, withDeparted: true }, 1) : [];
  return departed ?? (await goneSessions(context, (session) => !scope || belongsTo(session, scope)))[0];
}

/** The transcripts that an id, a path or a session's name fits or, if there is none, what is left of such sessions. */
export async function sessionsNamed(
  context: Context,
  name: string,
  within?: string,
): Promise<(SessionFile | Session)[]> {
  const isWord = name.trim().length < SURE_ID_LENGTH && !namesPath(name);
  const own = isWord ? await sessionCalled(context, name, context.project) : undefined;
  if (own) return [own];
  try {
    return filesNamed(context, name, within);
  } catch (error) {
    const isMissing = error instanceof TsuzukiError && error.exitCode === EXIT.notFound;
    if (!isMissing) throw error;
    const isIt = (session: Session): boolean => answersTo(session, normalId(name));
    const retired = (await context.exportedSessions()).find(isIt);
    const left = retired ? [retired] : await goneSessions(context, isIt);
    if (left.length > 0) return left;
    const called =
      (await sessionCalled(context, name, context.project)) ?? (await sessionCalled(context, name, undefined));
    if (!called) throw error;
    return [called];
  }
}

/** The files of `sessionsNamed`, for work that needs a transcript. */
export async function filesCalled(context: Context, name: string): Promise<DatedFile[]> {
  const [only, ...others] = await sessionsNamed(context, name);
  const isByName = only && others.length === 0 && 'cwd' in only && !only.gone;
  return filesNamed(context, isByName ? only.id : name);
}

export async function namedSession(context: Context, name: string, within?: string): Promise<Session> {
  const file = onlyOne(context, name, await sessionsNamed(context, name, within));
  const session = await openNamed(context, file);
  if (!session.hasRequest) throw new TsuzukiError(EXIT.notFound, context.view.say.problems.emptySession(session.path));
  return session;
}

/** Opens one of `sessionsNamed` as the session that the call is about. */
export async function openNamed(context: Context, file: SessionFile | Session): Promise<Session> {
  const session = 'gone' in file ? file : await context.client.probe(file);
  speakOf(context, session);
  return session;
}

function isOutside({ client }: Context, name: string | undefined, { path, exported }: Session): boolean {
  if (exported) return !exported.isListed;
  return namesPath(name ?? '') && !client.listFiles().some((file) => file.path === path);
}

export function rival({ shortId, lastActive }: Session, why: Rival['why']): Rival {
  return { shortId, lastActive, why };
}
