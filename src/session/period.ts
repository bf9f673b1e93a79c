import { EXIT, TsuzukiError } from '../core/errors.ts';
import type { Session } from '../core/model/session.ts';
import { DAY_MS, isWeekday, type Period, parseTime, startOfDay } from '../core/time.ts';
import type { Context } from './context.ts';
import { candidateFiles, probeIn } from './find.ts';
import { endText, periodWords, startText } from './period-words.ts';
import type { Project } from './project.ts';

export interface Bounds {
  since?: string | undefined;
  until?: string | undefined;
}

/** An end that is not given is infinite. */
export function periodBetween(context: Context, { since, until }: Bounds): Period {
  const from = since === undefined ? -Infinity : periodOf(context, since).from;
  if (until === undefined) return { from, to: Infinity };
  const { to } = periodOf(context, until);
  if (since === undefined || from < to) return { from, to };
  // On a Wednesday, "Monday to Friday" ends on the Friday to come.
  if (isWeekday(until) && from < startOfDay(to, 7)) return { from, to: startOfDay(to, 7) };
  const message = periodWords[context.view.lang].reversed(since, startText(from), until, endText(to));
  throw new TsuzukiError(EXIT.wrongCall, { message });
}

export function isIn({ from, to }: Period, time: number): boolean {
  return time >= from && time < to;
}

export function overlaps({ from, to }: Period, { started = -Infinity, lastActive }: Session): boolean {
  return lastActive >= from && Math.min(started, lastActive) < to;
}

/** Newest first. A file that was last written before `from` is not opened. */
export async function sessionsSince(context: Context, project: Project | undefined, from: number): Promise<Session[]> {
  const sessions = new Map<string, Session>();
  const files = candidateFiles(context, project).filter(({ modified }) => modified >= from);
  for (const [index, file] of files.entries()) {
    context.progress(index, files.length);
    const session = sessions.has(file.id) ? undefined : await probeIn(context, file, project);
    if (session && session.lastActive >= from) sessions.set(session.id, session);
  }
  return [...sessions.values()].sort((a, b) => b.lastActive - a.lastActive);
}

export function periodOf({ host, view }: Context, typed: string, now = host.now): Period {
  const period = parseTime(typed, now);
  if (typeof period === 'string') throw new TsuzukiError(EXIT.wrongCall, view.say.problems.badTime(typed, period));
  return period;
}

/** A time of day alone is the last such time in the session. */
export function timeIn(context: Context, { lastActive }: Session, typed: string): Period {
  if (!/^(?:午[前後])?\d\d?[:時]/.test(typed.normalize('NFKC').trim())) return periodOf(context, typed);
  const period = periodOf(context, typed, lastActive);
  return period.from > lastActive + DAY_MS / 2 ? periodOf(context, typed, lastActive - DAY_MS) : period;
}
