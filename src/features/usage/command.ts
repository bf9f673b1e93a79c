import * as z from 'zod/mini';
import type { Session } from '../../core/model/session.ts';
import { TOKEN_KINDS, type Total } from '../../core/model/usage.ts';
import { localDay, startOfDay, weekdayOf } from '../../core/time.ts';
import { command } from '../../session/command/command.ts';
import type { Context } from '../../session/context.ts';
import { PRICE_LIST } from './prices.ts';
import { type Response, responsesSince } from './responses.ts';

export type Step = 'day' | 'week' | 'month';

export interface UsageReport {
  priceList: typeof PRICE_LIST;
  all: Total;
  step: Step;
  /** Oldest first, idle ones too. Each key is the first day that the step covers within the period. */
  byStep: Total[];
  byDay: Total[];
  byModel: Total[];
  bySession: (Total & { session: Session })[];
}

/** As many bars as a phone has room for. */
const MAX_STEPS = 31;

const START_OF: Record<Step, (time: number) => number> = {
  day: (time) => startOfDay(time),
  week: (time) => startOfDay(time, -weekdayOf(time)),
  month: (time) => startOfDay(time, 1 - new Date(time).getDate()),
};

/** For the viewer: tokens and estimated cost over the last days, today included. */
export default command({
  input: z.object({ days: z.number() }),
  run: ({ days }, context) => usageOver(context, days),
});

async function usageOver(context: Context, days: number): Promise<UsageReport> {
  const { settings, project, host } = context;
  const since = startOfDay(host.now, 1 - days);
  const responses = await responsesSince(context, since, settings.all ? undefined : project);

  const step = stepFor(days);
  const stepOf = (time: number): string => localDay(Math.max(since, START_OF[step](time)));
  const steps = new Set(Array.from({ length: days }, (_, day) => stepOf(startOfDay(since, day))));
  const byStep = totals(responses, ({ usage }) => stepOf(usage.time));
  const sessions = new Map(responses.map(({ session }) => [session.id, session]));
  return {
    priceList: PRICE_LIST,
    all: totals(responses, () => '')[0] ?? emptyTotal(''),
    step,
    byStep: [...steps].map((key) => byStep.find((total) => total.key === key) ?? emptyTotal(key)),
    byDay: totals(responses, ({ usage }) => localDay(usage.time)).sort((a, b) => (a.key < b.key ? 1 : -1)),
    byModel: totals(responses, ({ usage }) => usage.model),
    bySession: totals(responses, ({ session }) => session.id).flatMap((total) => {
      const session = sessions.get(total.key);
      return session ? [{ ...total, session }] : [];
    }),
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
