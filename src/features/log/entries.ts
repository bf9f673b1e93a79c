// Splits sessions into days, and gives each request and commit to one session only.

import type { Ending } from '../../core/model/briefing.ts';
import { localDay, type Period } from '../../core/time.ts';
import { isUnderWay } from '../../core/words/labels.ts';
import { forgetGone } from '../../session/cache.ts';
import type { Context } from '../../session/context.ts';
import { isDismissed } from '../../session/dismissed.ts';
import { candidateFiles } from '../../session/find.ts';
import { isIn, overlaps } from '../../session/period.ts';
import type { Project } from '../../session/project.ts';
import { withChain } from '../../work/chain.ts';
import { cutCommitOf } from '../../work/commits/cut-commit.ts';
import { readFacts } from '../../work/facts.ts';
import { type Activity, copyKey, hasWorkLeft, latestOf } from './activity.ts';
import { History } from './history.ts';
import { type Asked, isTelling, type Left, type LogEntry } from './types.ts';

const UNDER_WAY: Ending = { reason: 'interrupted', cause: 'running', error: undefined, retries: 0 };

/** Oldest first. */
export async function logEntries(context: Context, project: Project | undefined, period: Period): Promise<LogEntry[]> {
  forgetGone(context);
  const history = await History.since(context, project, period.from);
  const others = context.client.callers.length > 0 && new Set(candidateFiles(context, project).map(({ id }) => id));
  const activities: Activity[] = [];
  const sessions = history.sessions.filter((session) => overlaps(period, session));
  for (const [index, session] of sessions.entries()) {
    context.progress(index, sessions.length);
    const activity = await history.activityOf(session);
    if (activity) activities.push(others && !others.has(session.id) ? asCaller(activity) : activity);
  }
  const told = new Set<string>();
  const entries: LogEntry[] = [];
  for (const activity of activities.sort(sourcesFirst)) {
    const days = daysOf(withoutCopies(activity, told), period, history.projectOf(activity.session));
    if (days.length === 0) continue;
    const inherited = lazyInheritance(context, activity);
    for (const day of days) day.topic = await topicOf(activity, day, inherited);
    const last = days.at(-1);
    if (last && isIn(period, activity.end) && last.day === localDay(activity.end))
      Object.assign(last, await outcomeOf(context, activity, history, inherited));
    entries.push(...days);
  }
  return entries.sort((a, b) => a.time - b.time);
}

/** The calling session is in the middle of a turn, and asking for this log is no work to report. */
function asCaller(activity: Activity): Activity {
  const { requests, replies, label, left, lastTurnDidWork } = activity;
  const running = { ...activity, label: { ...label, running: true }, ending: UNDER_WAY, left: { ...left, calls: 0 } };
  const asking = requests.findLastIndex(({ source }) => source === 'prompt');
  if (lastTurnDidWork || asking < 0) return running;
  const before = requests.slice(0, asking);
  const answered = replies.filter(({ time }) => time <= (requests[asking]?.time ?? 0));
  const end = latestOf([...before, ...answered, ...activity.made]);
  return { ...running, requests: before, replies: answered, end };
}

/** A fork keeps the times of what it copied. Where it does not name its source, the one that stopped first is taken for that. */
function sourcesFirst(a: Activity, b: Activity): number {
  const isFork = ({ links }: Activity): number => Number(links.some(({ via }) => via === 'fork'));
  return isFork(a) - isFork(b) || (a.session.started ?? 0) - (b.session.started ?? 0) || a.end - b.end;
}

/** Leaves out what is in `told`, and adds the rest to it. */
function withoutCopies(activity: Activity, told: Set<string>): Activity {
  const fresh = <Item>(items: Item[], keyOf: (item: Item) => string): Item[] => {
    const kept = items.filter((item) => !told.has(keyOf(item)));
    for (const item of kept) told.add(keyOf(item));
    return kept;
  };
  // Scripts send one prompt to many sessions at once.
  if (activity.session.machineStarted && activity.links.length === 0) return activity;
  const requests = fresh(activity.requests, copyKey);
  const isOnlyCopy = requests.length === 0 && activity.requests.length > 0 && told.has(String(activity.end));
  told.add(String(activity.end));
  return {
    ...activity,
    requests,
    replies: fresh(activity.replies, copyKey),
    made: fresh(activity.made, (made) => (made.id ? `${made.id} ${made.text}` : copyKey(made))),
    end: isOnlyCopy ? -Infinity : activity.end,
  };
}

function daysOf(activity: Activity, period: Period, project: string): LogEntry[] {
  const scripted = activity.session.machineStarted;
  const days = new Map<string, LogEntry>();
  const entryAt = (time: number): LogEntry | undefined => {
    if (!isIn(period, time)) return undefined;
    const day = localDay(time);
    const entry = days.get(day) ?? { ...activity.label, day, time, project, scripted, requests: [], made: [] };
    entry.time = Math.min(entry.time, time);
    days.set(day, entry);
    return entry;
  };
  for (const request of activity.requests) {
    const entry = entryAt(request.time);
    if (!scripted) entry?.requests.push(request);
  }
  for (const made of activity.made) entryAt(made.time)?.made.push(made);
  for (const { text, ref, time } of activity.replies) {
    const entry = entryAt(time);
    if (entry && time >= (entry.requests.at(-1)?.time ?? 0)) entry.reply = { text, ref };
  }
  entryAt(activity.end);
  return [...days.values()].sort((a, b) => a.time - b.time);
}

type Inheritance = () => Promise<{ requests: Asked[]; tasks: string[] }>;

/** The sessions that this one continues may lie before the period, so they are read only if they are needed. */
function lazyInheritance(context: Context, { session, links }: Activity): Inheritance {
  const read: Inheritance = async () => {
    const chained = async () => withChain(context, await readFacts(context, session));
    const { requests = [], openTasks = [] } = (links.length > 0 && (await context.attempt(chained))) || {};
    return {
      requests: requests.filter(({ from, imported }) => from && !imported),
      tasks: openTasks.flatMap(({ from, subject }) => (from ? subject : [])),
    };
  };
  let inherited: ReturnType<Inheritance> | undefined;
  return () => (inherited ??= read());
}

/** The day's first telling request, or else the last before it. Failing that, what began the work, however short. */
async function topicOf({ requests }: Activity, entry: LogEntry, inherited: Inheritance): Promise<Asked | undefined> {
  const before = requests.filter(({ time }) => time <= entry.time);
  const own = entry.requests.find(isTelling) ?? before.findLast(isTelling);
  if (own) return own;
  const earlier = (await inherited()).requests;
  return earlier.findLast(isTelling) ?? [...earlier, ...requests].find(({ mark, resumes }) => !mark && !resumes);
}

async function outcomeOf(
  context: Context,
  activity: Activity,
  history: History,
  inherited: Inheritance,
): Promise<Pick<LogEntry, 'ending' | 'continuedIn' | 'open' | 'awaitsAnswer'>> {
  const { ending, left } = activity;
  const onlyAsks = !hasWorkLeft(activity) && ending.cause === 'waiting_on_user';
  if (!(hasWorkLeft(activity) || onlyAsks) || ending.cause === 'continued') return { ending };
  if (await isDismissed(context, activity.session)) return { ending };
  // Of work that is under way, only what is noted down is known to be left.
  const successor = isUnderWay(ending) ? undefined : await history.successorOf(activity);
  if (onlyAsks) return { ending, awaitsAnswer: !successor };
  if (successor) return { ending, continuedIn: { id: successor.id, shortId: successor.shortId } };
  const cutCommit = left.calls > 0 ? await context.attempt(() => cutCommitOf(context, activity.session)) : undefined;
  const open: Left = { ...left, cutCommit, tasks: [...left.tasks, ...(await inherited()).tasks] };
  return isUnderWay(ending) && open.tasks.length + open.agents.length === 0 ? { ending } : { ending, open };
}
