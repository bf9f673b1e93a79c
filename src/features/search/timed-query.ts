// A `--query` that names a time. Alone, the time filters. Beside a topic it only prefers, as it may be misremembered or be no time.

import { EXIT, TsuzukiError } from '../../core/errors.ts';
import { parseTerms } from '../../core/matching/terms.ts';
import type { When } from '../../core/matching/when.ts';
import type { Evidence, TimeReading } from '../../core/model/search.ts';
import { localTime } from '../../core/time.ts';
import type { Context } from '../../session/context.ts';
import { candidateFiles, sourcesOf } from '../../session/find.ts';
import { latestSessions } from '../../session/latest.ts';
import { activeIn } from '../../session/period.ts';
import { periodText } from '../../session/period-words.ts';
import { literalMatches } from './literal-query.ts';
import { lookupWords } from './lookup-words.ts';
import { SPEECH } from './matches.ts';
import { type Matches, type Query, type SessionMatch, topicMatches } from './query.ts';

const ACTIVE_NAMED = 3;

export async function timedMatches(context: Context, asked: Query, when: When): Promise<Matches> {
  const { project, count } = asked;
  const { phrase, topic, name } = when;
  const say = lookupWords[context.view.lang].time;
  const period = periodText(when.period, context.view);
  const active = await activeIn(context, project, when.period);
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

  const lookUp = (query: Partial<Query>): Promise<SessionMatch[]> =>
    topicMatches(context, { ...asked, ...query }).catch((error: unknown) => {
      if (error instanceof TsuzukiError && error.exitCode === EXIT.notFound) return [];
      throw error;
    });
  const anyTime = await lookUp({ query: topic });
  const then = active.length > 0 ? await lookUp({ query: topic, among: new Set(lastActiveThen.keys()) }) : [];
  const fitsThen = then.length > 0 && (await wordsLacked(then)) <= (await wordsLacked(anyTime));
  const named = name !== undefined && (await isSaid(context, asked, name));
  const asWords = named || anyTime.length + then.length === 0 ? read('words', await lookUp({})) : [];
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

async function isSaid(context: Context, { project }: Query, phrase: string): Promise<boolean> {
  const sources = await sourcesOf(context, candidateFiles(context, project));
  const scope = { sources, project, speakers: SPEECH, titles: true };
  return (await literalMatches(context, parseTerms(`"${phrase}"`), scope, 1)).length > 0;
}

function distinct(first: SessionMatch[], second: SessionMatch[]): SessionMatch[] {
  const ids = new Set(first.map(({ session }) => session.id));
  return [...first, ...second.filter(({ session }) => !ids.has(session.id))];
}
