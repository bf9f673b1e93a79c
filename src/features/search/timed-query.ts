// A `--query` that names a time. Alone, the time filters. Beside a topic it only prefers, as it may be misremembered or be no time.

import { EXIT, TsuzukiError } from '../../core/errors.ts';
import { parseTerms } from '../../core/matching/terms.ts';
import type { When } from '../../core/matching/when.ts';
import type { Evidence, TimeReading } from '../../core/model/search.ts';
import type { Session } from '../../core/model/session.ts';
import { localTime, type Period } from '../../core/time.ts';
import type { Context } from '../../session/context.ts';
import { latestSessions } from '../../session/latest.ts';
import { isIn, overlaps, sessionsSince } from '../../session/period.ts';
import { periodText } from '../../session/period-words.ts';
import { literalMatches } from './literal-query.ts';
import { lookupWords } from './lookup-words.ts';
import { type Matches, type Query, type SessionMatch, topicMatches } from './query.ts';
import { queryScope, type Scope } from './scope.ts';
import { speechOf } from './speech.ts';

const ACTIVE_NAMED = 3;

export async function timedMatches(context: Context, asked: Query, when: When): Promise<Matches> {
  const { project, count } = asked;
  const { phrase, topic, name } = when;
  const say = lookupWords[context.view.lang].time;
  const period = periodText(when.period, context.view);
  const scope = await queryScope(context, project);
  const active = await activeIn(context, scope, when.period);
  const lastActiveThen = new Map(active.map(({ session, time }) => [session.id, time]));
  const read = (use: TimeReading['use'], matches: SessionMatch[]): SessionMatch[] =>
    matches.map(({ session, evidence }) => ({
      session,
      async evidence(): Promise<Evidence | undefined> {
        const date = localTime(lastActiveThen.get(session.id) ?? session.lastActive);
        const found = evidence ? await evidence() : evidenceOfDate(date);
        return found && { ...found, time: { phrase, period, use } };
      },
    }));
  const orNone = (matches: SessionMatch[], problem: TsuzukiError): Matches => {
    const [best, ...others] = matches.slice(0, count);
    if (!best) throw problem;
    return [best, ...others];
  };
  const ids = active.slice(0, ACTIVE_NAMED).map(({ session }) => session.shortId);
  const message = ids.length > 0 ? say.noneFits(phrase, period, ids) : say.idle(phrase, period);
  const none = new TsuzukiError(EXIT.notFound, { message, hint: say.hint });

  if (topic === undefined) {
    const sessions = active.map(({ session }) => session);
    const { latest } = await latestSessions(context, { among: sessions });
    const ordered = [...new Set(latest ? [latest, ...sessions] : sessions)].map((session) => ({ session }));
    return orNone(read('latest', ordered), none);
  }

  const lookUp = (query: string, sessions = scope.sessions): Promise<SessionMatch[]> =>
    topicMatches(context, { ...asked, query }, { ...scope, sessions }).catch((error: unknown) => {
      if (error instanceof TsuzukiError && error.exitCode === EXIT.notFound) return [];
      throw error;
    });
  const anyTime = await lookUp(topic);
  const activeThen = scope.sessions.filter(({ file }) => lastActiveThen.has(file.id));
  const then = active.length > 0 ? await lookUp(topic, activeThen) : [];
  const fitsThen = then.length > 0 && (await wordsLacked(then)) <= (await wordsLacked(anyTime));
  const named = name !== undefined && (await isSaid(context, scope, name));
  const asWords = named || anyTime.length + then.length === 0 ? read('words', await lookUp(asked.query)) : [];
  const during = read('during', then);
  const elsewhere = anyTime.filter(({ session }) => !lastActiveThen.has(session.id));
  if (asWords.length > 0 && (when.isModifier || !fitsThen)) return orNone(distinct(asWords, during), none);
  if (fitsThen) return orNone(distinct(during, asWords), none);
  return orNone(distinct(read(active.length > 0 ? 'outside' : 'idle', elsewhere), during), none);
}

function evidenceOfDate(text: string): Evidence {
  return { passage: { source: 'month', text }, matched: [], missing: [], isWeak: false };
}

async function wordsLacked([best]: SessionMatch[]): Promise<number> {
  return best ? ((await best.evidence?.())?.missing.length ?? 0) : Infinity;
}

/** The sessions that spoke or ended in the period, each with the last time that it did. The latest first. */
async function activeIn(context: Context, scope: Scope, period: Period): Promise<{ session: Session; time: number }[]> {
  const byPath = new Map(scope.sessions.map((from) => [from.file.path, from]));
  const active = [];
  for (const session of await sessionsSince(context, scope.project, period.from)) {
    const from = byPath.get(session.path);
    if (!from || !overlaps(period, session)) continue;
    // One that went on afterwards may have rested all through the period.
    const moments = isIn(period, session.lastActive)
      ? [{ time: session.lastActive }]
      : (await speechOf(context, from)).said;
    const time = moments.reduce((last, { time }) => (isIn(period, time) ? Math.max(last, time) : last), -Infinity);
    if (time > -Infinity) active.push({ session, time });
  }
  return active.sort((a, b) => b.time - a.time);
}

async function isSaid(context: Context, scope: Scope, phrase: string): Promise<boolean> {
  return (await literalMatches(context, parseTerms(`"${phrase}"`), scope, 1)).length > 0;
}

function distinct(first: SessionMatch[], second: SessionMatch[]): SessionMatch[] {
  const ids = new Set(first.map(({ session }) => session.id));
  return [...first, ...second.filter(({ session }) => !ids.has(session.id))];
}
