// The session that a person means by "go on": this checkout's latest work.
import { existsSync } from 'node:fs';
import { findRepository } from '../core/git/repository.ts';
import { statsOf } from '../core/io/files.ts';
import type { ListedSession, Rival } from '../core/model/briefing.ts';
import type { Session } from '../core/model/session.ts';
import { isWithin, localSpelling, samePath } from '../core/paths.ts';
import { DAY_MS } from '../core/time.ts';
import type { Context } from './context.ts';
import { answersTo, recentSessions } from './find.ts';
import { type Glance, glanceByReading, goesOnFrom, readGlance } from './glance.ts';
import { isUnfinished } from './listing.ts';
import { belongsTo, homeOf, type Project, projectAt } from './project.ts';
import { presenceOf } from './running.ts';

/** The worst first. */
const DRAWBACKS = ['other_checkout', 'machine_started', 'running'] as const;
type Drawback = (typeof DRAWBACKS)[number];

const FIRST_LOOK = 4;
const CLOSE_MS = 30 * 60_000;
const WORKTREE_MS = 7 * DAY_MS;
/** Each rival costs a reading of its transcript. Past either limit, the rest are only named. */
const MAX_READ_RIVALS = 4;
const RIVAL_BYTES = 2e6;

export interface Latest {
  latest: Session | undefined;
  /** The later sessions that were passed over because the model never answered, newest first. */
  unanswered: Glance[];
  /** The recent sessions, newest first. */
  sessions: Session[];
}

interface Search {
  count?: number;
  /** Takes the place of the recent sessions. */
  among?: Session[];
  /** A caller that will not brief the latest session can do with `readGlance`. */
  glanceAt?: typeof readGlance;
}

export async function latestSessions(context: Context, search: Search = {}): Promise<Latest> {
  const { among, count = among?.length ?? FIRST_LOOK, glanceAt = glanceByReading } = search;
  const look = (session: Session): Promise<Glance | undefined> => context.attempt(() => glanceAt(context, session));
  const scope = scopeOf(context);
  const isFirstChoice = (session: Session): boolean =>
    !session.continuedIn && drawbacksOf(context, scope, session).length === 0;
  const sessions = among ?? (await recentSessions(context, scope, count, isFirstChoice));
  const [first, ...others] = await ranked(context, scope, sessions, look);
  if (!first) return { latest: undefined, unanswered: [], sessions };

  const project = scope ?? projectAt(context.host, homeOf(first));
  const isBefore = (session: Session): boolean =>
    session.lastActive <= first.lastActive &&
    (first.machineStarted || !session.machineStarted) &&
    (scope !== undefined || belongsTo(session, project));
  const line = [first, ...others.filter(isBefore)];
  const unanswered: Glance[] = [];
  // A session by itself can hide nothing, and is left unread.
  const hasMore = !among && sessions.filter(isFirstChoice).length >= count;
  if (line.length === 1 && !hasMore) return { latest: first, unanswered, sessions };
  for (const session of line) {
    const glance = await look(session);
    if (!glance) continue;
    if (glance.unanswered) {
      unanswered.push(glance);
      // It had already read the briefing of the work that it was meant to go on with.
      const meant = glance.links.findLast(({ via }) => via === 'briefing');
      if (!meant) continue;
      const target = line.find((other) => answersTo(other, meant.id.toLowerCase()));
      const work = target && (await look(target));
      if (work?.unanswered) continue;
      return settle(work, unanswered, sessions);
    }
    return unanswered.length === 0 ? { latest: session, unanswered, sessions } : settle(glance, unanswered, sessions);
  }
  if (unanswered.length === 0) return { latest: first, unanswered, sessions };
  return hasMore ? latestSessions(context, { count: count * 4, glanceAt }) : settle(undefined, unanswered, sessions);
}

/** Where the work before them is over, the first of the unanswered sessions is the work that waits. */
function settle(before: Glance | undefined, unanswered: Glance[], sessions: Session[]): Latest {
  if (before && waits(before.listing())) return { latest: before.session, unanswered, sessions };
  return { latest: unanswered.at(-1)?.session, unanswered: unanswered.slice(0, -1), sessions };
}

/** Unfinished, and nobody is at work on it. */
export function waits(listing: ListedSession): boolean {
  const { ending, running } = listing;
  return isUnfinished(listing) && ending.cause !== 'running' && !(running && ending.reason === 'completed');
}

function scopeOf({ settings, project }: Context): Project | undefined {
  return settings.all ? undefined : project;
}

/** The best first. A frozen session is left out, and its copy takes its place even while that is open. */
async function ranked(
  context: Context,
  scope: Project | undefined,
  sessions: Session[],
  look: (session: Session) => Promise<Glance | undefined>,
): Promise<Session[]> {
  const copies = new Set(sessions.map(({ continuedIn }) => continuedIn));
  const weights = new Map<Session, number>();
  let best = Infinity;
  for (const session of sessions.filter(({ continuedIn }) => !continuedIn)) {
    const drawbacks = drawbacksOf(context, scope, session);
    let weight = drawbacks.reduce((sum, drawback) => sum + 2 ** DRAWBACKS.toReversed().indexOf(drawback), 0);
    if (drawbacks.includes('running')) {
      // A terminal that was left open at a usage limit, or after Esc, has stopped all the same.
      const glance = !copies.has(session.id) && weight - 1 <= best && (await look(session));
      if (copies.has(session.id) || (glance && waits(glance.listing()))) weight--;
    }
    best = Math.min(best, weight);
    weights.set(session, weight);
  }
  return [...weights].sort(([, a], [, b]) => a - b).map(([session]) => session);
}

/** What speaks against going on from a session, the worst first. */
export function drawbacksOf(context: Context, scope: Project | undefined, session: Session): Drawback[] {
  const checkout = scope?.repository?.checkout;
  const applies: Record<Drawback, boolean> = {
    other_checkout: checkout !== undefined && !session.exported && !isOfCheckout(session, checkout),
    machine_started: session.machineStarted,
    running: presenceOf(context, session) === 'open',
  };
  return DRAWBACKS.filter((drawback) => applies[drawback]);
}

/** A worktree may lie below the main checkout. A session that began here and then entered one is of both. */
function isOfCheckout({ cwd, startCwd }: Session, checkout: string): boolean {
  return [cwd, startCwd].filter(Boolean).some((recorded) => {
    if (samePath(recorded, checkout)) return true;
    const directory = localSpelling(recorded);
    if (!existsSync(directory)) return isWithin(directory, checkout);
    const own = findRepository(directory);
    // A submodule has no worktrees of the project's.
    const isWorktree = own !== undefined && own.checkout !== own.mainCheckout;
    return own !== undefined && (isWorktree ? samePath(own.checkout, checkout) : isWithin(own.checkout, checkout));
  });
}

/** The other sessions that the user may have meant: newer or close in time, or the last of another worktree. */
export async function rivalsOf(
  context: Context,
  { latest, unanswered, sessions }: Latest,
  { only, glanceAt = glanceByReading }: { only?: Drawback } & Pick<Search, 'glanceAt'> = {},
): Promise<Rival[]> {
  if (!latest) return [];
  const told = new Set([latest.id, ...unanswered.map(({ session }) => session.id)]);
  const places = new Set<string>();
  const read: Glance[] = [];
  const rivals: Rival[] = [];
  let bytesRead = 0;
  for (const session of sessions.filter(({ id, continuedIn }) => !told.has(id) && !continuedIn)) {
    const { shortId, lastActive, machineStarted, cwd } = session;
    const [why = 'close'] = drawbacksOf(context, scopeOf(context), session);
    const isClose = lastActive > latest.lastActive - CLOSE_MS;
    const isLastThere = why === 'other_checkout' && !places.has(cwd) && lastActive > latest.lastActive - WORKTREE_MS;
    if (!machineStarted) places.add(cwd);
    if ((!isClose && !isLastThere) || why !== (only ?? why)) continue;
    const isRead = !machineStarted && read.length < MAX_READ_RIVALS && bytesRead < RIVAL_BYTES;
    if (isRead) bytesRead += (session.stats ?? statsOf(session.path))?.size ?? 0;
    const glance = isRead ? await context.attempt(() => readGlance(context, session)) : undefined;
    if (glance) read.push(glance);
    const listing = glance?.listing();
    const left = listing && isUnfinished(listing) ? listing : undefined;
    if (isClose || left) rivals.push({ shortId, lastActive, why, left });
  }
  if (!rivals.some(({ left }) => left)) return rivals;
  // What another session has taken up is no longer left.
  const own = await context.attempt(() => glanceAt(context, latest));
  const takers = [own ?? [], read].flat();
  return rivals.filter(({ left }) => !left || !takers.some((glance) => goesOnFrom(glance, left)));
}
