// Which days the viewer's log shows on one page: the latest that have work, however long ago they were.
import * as z from 'zod/mini';
import { localDay, startOfDay } from '../../core/time.ts';
import { command } from '../../session/command/command.ts';
import { periodBetween, sessionsSince } from '../../session/period.ts';

const PAGE_DAYS = 7;
/** Once a page has this many sessions, it takes no further day. */
const PAGE_SESSIONS = 30;

interface WorkDays {
  /** The page's first day. Absent if there is no work up to `until`. */
  since: string | undefined;
  /** The last day of the page before it. */
  older: string | undefined;
}

export default command({
  input: z.object({ until: z.optional(z.string()) }),
  async run({ until }, context): Promise<WorkDays> {
    const { to } = periodBetween(context, { until });
    const sessions = await sessionsSince(context, context.settings.all ? undefined : context.project, -Infinity);
    // Only a session's two ends are known without reading it. The log finds the days between them.
    const counts = new Map<number, number>();
    for (const { started, lastActive } of sessions) {
      const ends = [started ?? lastActive, lastActive].filter((time) => time < to);
      for (const day of new Set(ends.map((time) => startOfDay(time)))) counts.set(day, (counts.get(day) ?? 0) + 1);
    }
    const days = [...counts.keys()].sort((a, b) => b - a);
    let first: number | undefined;
    let shown = 0;
    for (const day of days.slice(0, PAGE_DAYS)) {
      if (shown >= PAGE_SESSIONS) break;
      first = day;
      shown += counts.get(day) ?? 0;
    }
    if (first === undefined) return { since: undefined, older: undefined };
    return { since: localDay(first), older: first === days.at(-1) ? undefined : localDay(startOfDay(first, -1)) };
  },
});
