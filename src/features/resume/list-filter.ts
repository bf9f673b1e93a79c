// `--since`, `--until` and `--unfinished` for a list of sessions.

import { EXIT, TsuzukiError } from '../../core/errors.ts';
import type { Session } from '../../core/model/session.ts';
import type { Period } from '../../core/time.ts';
import type { Context } from '../../session/context.ts';
import { candidateFiles } from '../../session/find.ts';
import { readListing } from '../../session/glance.ts';
import { isLeftToUser, isUnfinished } from '../../session/listing.ts';
import { type Bounds, isIn, overlaps, periodBetween } from '../../session/period.ts';
import { periodText } from '../../session/period-words.ts';
import type { Project } from '../../session/project.ts';
import { History } from '../log/index.ts';
import { listWords } from './list-words.ts';

interface Filter extends Bounds {
  unfinished?: boolean | undefined;
  leftToUser?: boolean | undefined;
  query?: string | undefined;
  limit: number;
}

/** The first `limit` sessions that pass: of the `matches` of a query, or else of the newest. Throws if none does. */
export async function filteredSessions(
  context: Context,
  project: Project | undefined,
  filter: Filter,
  matches?: Session[],
): Promise<{ sessions: Session[]; period: string | undefined }> {
  const { since, until, unfinished, query, limit } = filter;
  const period = periodBetween(context, filter);
  const history = await History.since(context, project, period.from);
  const listable = new Set(candidateFiles(context, project).map(({ id }) => id));
  const sessions: Session[] = [];
  const candidates = matches ?? history.sessions;
  for (const [index, session] of candidates.entries()) {
    if (sessions.length === limit) break;
    context.progress(index, candidates.length);
    if (!listable.has(session.id) || !(await wasActive(history, session, period))) continue;
    if (!unfinished || (await isLeftUnfinished(context, history, session, filter))) sessions.push(session);
  }
  const shown = (since ?? until) === undefined ? undefined : periodText(period, context.view);
  if (sessions.length > 0) return { sessions, period: shown };
  const sought = { project: project?.directory, period: shown, query, unfinished };
  throw new TsuzukiError(EXIT.notFound, { message: listWords[context.view.lang].noneLeft(sought) });
}

/** A session that began before the period and ended after it may have rested all through it. */
async function wasActive(history: History, session: Session, period: Period): Promise<boolean> {
  if (!overlaps(period, session)) return false;
  if (isIn(period, session.lastActive) || isIn(period, session.started ?? -Infinity)) return true;
  const { requests = [], replies = [], made = [] } = (await history.activityOf(session)) ?? {};
  return [...requests, ...replies, ...made].some(({ time }) => isIn(period, time));
}

async function isLeftUnfinished(
  context: Context,
  history: History,
  session: Session,
  { leftToUser }: Filter,
): Promise<boolean> {
  const isLeft = leftToUser ? isLeftToUser : isUnfinished;
  const listing = await context.attempt(() => readListing(context, session));
  const activity = listing && isLeft(listing) ? await history.activityOf(session) : undefined;
  return !!activity && !(await history.successorOf(activity));
}
