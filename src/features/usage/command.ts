import * as z from 'zod/mini';
import type { ListedSession } from '../../core/model/briefing.ts';
import type { Session } from '../../core/model/session.ts';
import { TOKEN_KINDS, type Total } from '../../core/model/usage.ts';
import { DAY_MS, localDay, type Period, startOfDay, weekdayOf } from '../../core/time.ts';
import { command } from '../../session/command/command.ts';
import type { Context } from '../../session/context.ts';
import { readListing } from '../../session/glance.ts';
import { periodBetween } from '../../session/period.ts';
import { History } from '../log/index.ts';
import { PRICE_LIST } from './prices.ts';
import { type Response, responsesSince } from './responses.ts';

export type Step = 'day' | 'week' | 'month';

/** Local days such as `2026-03-01`, both included. */
export interface Days {
  since: string;
  until: string;
}

export interface UsageReport extends Days {
  /** When the oldest session began, whatever the period. */
  began: number;
  priceList: typeof PRICE_LIST;
  all: Total;
  step: Step;
  /** Oldest first, idle ones too, each with the days that it covers within the period. */
  byStep: (Total & Days)[];
  byDay: Total[];
  byModel: Total[];
  /** A repository's worktrees count as one. */
  byProject: Total[];
  /** A session with no request has no listing. */
  bySession: (Total & { session: Session; listing: ListedSession | undefined })[];
}

/** As many bars as a phone has room for. */
const MAX_STEPS = 31;

const START_OF: Record<Step, (time: number) => number> = {
  day: (time) => startOfDay(time),
  week: (time) => startOfDay(time, -weekdayOf(time)),
  month: (time) => startOfDay(time, 1 - new Date(time).getDate()),
};

/** For the viewer: tokens and estimated cost over whole days, up to today at most. */
export default command({
  input: z.object({ since: z.string(), until: z.optional(z.string()) }),
  run: (bounds, context) => usageOver(context, periodBetween(context, bounds)),
});

async function usageOver(context: Context, { from, to }: Period): Promise<UsageReport> {
  const { settings, host } = context;
  const project = settings.all ? undefined : context.project;
  const first = startOfDay(from);
  const last = Math.max(first, startOfDay(Math.min(to - 1, host.now)));
  const end = startOfDay(last, 1);
  const responses = (await responsesSince(context, first, project)).filter(({ usage }) => usage.time < end);
  const history = await History.since(context, project, -Infinity);

  const days = Array.from({ length: Math.round((end - first) / DAY_MS) }, (_, day) => startOfDay(first, day));
  const step = stepFor(days.length);
  const stepOf = (time: number): string => localDay(Math.max(first, START_OF[step](time)));
  const lastDays = new Map(days.map((day) => [stepOf(day), localDay(day)]));
  const byStep = new Map(totals(responses, ({ usage }) => stepOf(usage.time)).map((total) => [total.key, total]));
  const sessions = new Map(responses.map(({ session }) => [session.id, session]));
  const projects = new Map([...sessions].map(([id, session]) => [id, session.cwd && history.projectOf(session)]));
  const bySession: UsageReport['bySession'] = [];
  for (const total of totals(responses, ({ session }) => session.id)) {
    const session = sessions.get(total.key);
    if (!session) continue;
    const listing = session.hasRequest ? await context.attempt(() => readListing(context, session)) : undefined;
    bySession.push({ ...total, session, listing });
  }
  return {
    since: localDay(first),
    until: localDay(last),
    began: history.sessions.reduce((time, { started, lastActive }) => Math.min(time, started || lastActive), host.now),
    priceList: PRICE_LIST,
    all: totals(responses, () => '')[0] ?? emptyTotal(''),
    step,
    byStep: [...lastDays].map(([since, until]) => ({ ...(byStep.get(since) ?? emptyTotal(since)), since, until })),
    byDay: totals(responses, ({ usage }) => localDay(usage.time)).sort((a, b) => (a.key < b.key ? 1 : -1)),
    byModel: totals(responses, ({ usage }) => usage.model),
    byProject: totals(responses, ({ session }) => projects.get(session.id) ?? ''),
    bySession,
  };
}

function stepFor(days: number): Step {
  if (days <= MAX_STEPS) return 'day';
  return days / 7 < MAX_STEPS ? 'week' : 'month';
}

/** The dearest first. */
function totals(responses: Response[], keyOf: (response: Response) => string): Total[] {
  const byKey = new Map<string, Total>();
  for (const response of responses) {
    const key = keyOf(response);
    const total = byKey.get(key) ?? emptyTotal(key);
    add(total, response);
    byKey.set(key, total);
  }
  return [...byKey.values()].sort(
    (a, b) => (b.cost ?? 0) - (a.cost ?? 0) || b.output - a.output || (a.key < b.key ? -1 : 1),
  );
}

function emptyTotal(key: string): Total {
  const tokens = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0, cacheWrite1h: 0 };
  return { key, responses: 0, cost: undefined, unpriced: { responses: 0, models: [] }, ...tokens };
}

function add(total: Total, { usage, cost }: Response): void {
  total.responses++;
  for (const kind of TOKEN_KINDS) total[kind] += usage[kind];
  if (cost !== undefined) {
    total.cost = (total.cost ?? 0) + cost;
    return;
  }
  total.unpriced.responses++;
  total.unpriced.models = [...new Set([...total.unpriced.models, usage.model])].sort();
}
