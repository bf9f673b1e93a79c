import { EXIT, TsuzukiError } from '../core/errors.ts';
import type { Choice, Rival } from '../core/model/briefing.ts';
import type { Session, SessionFile } from '../core/model/session.ts';
import { isWithin } from '../core/paths.ts';
import { type Context, shellWord, speakOf } from './context.ts';
import {
  answersTo,
  filesNamed,
  goneSessions,
  namesPath,
  normalId,
  noSession,
  onlyOne,
  recentSessions,
} from './find.ts';
import { belongsTo, type Project } from './project.ts';

export interface Target {
  session?: string;
  query?: string;
  exact?: boolean;
}

export const MAX_RIVALS = 2;
const CLOSE_MS = 30 * 60_000;

/** The session that the user means, and why it is that one. */
export async function chooseSession(context: Context, target: Pick<Target, 'session'>): Promise<[Session, Choice]> {
  const scope = context.settings.all ? undefined : context.project;
  const choice = (session: Session, by: Choice['by'], rivals: Rival[]): [Session, Choice] => [
    session,
    choiceOf(context, session, { by, rivals }, target.session),
  ];
  if (target.session !== undefined) return choice(await namedSession(context, target.session), 'id', []);

  const { latest: found, sessions, drawback } = await latestSessions(context);
  const latest = found ?? (await lastTrace(context, scope));
  if (!latest) throw noSession(context, scope);
  const rivals = sessions.filter((session) => session !== latest && session.lastActive > latest.lastActive - CLOSE_MS);
  return choice(
    latest,
    'latest',
    rivals.map((session) => rival(session, drawback(session) ?? 'close')),
  );
}

/** `name` is how the user named the session, if they did. */
export function choiceOf(context: Context, session: Session, why: Omit<Choice, 'outside'>, name?: string): Choice {
  const outside = isOutside(context, name, session) ? shellWord(session.path) : undefined;
  return { ...why, rivals: why.rivals.slice(0, MAX_RIVALS), outside };
}

/** For a project with no session of its own: one that moved away from it, or what is left of a deleted one. */
async function lastTrace(context: Context, scope: Project | undefined): Promise<Session | undefined> {
  const [departed] = scope ? await recentSessions(context, { ...scope, withDeparted: true }, 1) : [];
  return departed ?? (await goneSessions(context, (session) => !scope || belongsTo(session, scope)))[0];
}

/** The recent sessions, the one of them to go on from, and what speaks against any other. */
export async function latestSessions(
  context: Context,
): Promise<{ latest: Session | undefined; sessions: Session[]; drawback(session: Session): Rival['why'] | undefined }> {
  const running = context.client.runningIds();
  const scope = context.settings.all ? undefined : context.project;
  const drawback = drawbacksIn(context, scope, running);
  const sessions = await recentSessions(context, scope, 2, (session) => !drawback(session));
  const latest =
    sessions.find((session) => !drawback(session)) ?? sessions.find(({ id }) => !running.has(id)) ?? sessions[0];
  return { latest, sessions, drawback };
}

/** What speaks against going on from a session, if anything does. */
export function drawbacksIn(
  context: Context,
  scope: Project | undefined,
  running = context.client.runningIds(),
): (session: Session) => Rival['why'] | undefined {
  return (session) => {
    if (running.has(session.id)) return 'running';
    if (session.machineStarted) return 'machine_started';
    if (session.exported) return undefined;
    // From the main checkout any worktree's session may be meant; from a worktree, its own is.
    const { checkout, mainCheckout } = scope?.repository ?? {};
    return checkout && checkout !== mainCheckout && !isWithin(session.cwd, checkout) ? 'other_checkout' : undefined;
  };
}

/** The transcripts that a name fits or, if there is none, what is left of such sessions. */
export async function sessionsNamed(
  context: Context,
  name: string,
  within?: string,
): Promise<(SessionFile | Session)[]> {
  try {
    return filesNamed(context, name, within);
  } catch (error) {
    const isMissing = error instanceof TsuzukiError && error.exitCode === EXIT.notFound;
    if (!isMissing) throw error;
    const isIt = (session: Session): boolean => answersTo(session, normalId(name));
    const retired = (await context.exportedSessions()).find(isIt);
    const left = retired ? [retired] : await goneSessions(context, isIt);
    if (left.length === 0) throw error;
    return left;
  }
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
