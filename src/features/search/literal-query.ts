import { Ranking } from '../../core/matching/ranking.ts';
import type { Term } from '../../core/matching/terms.ts';
import type { Session } from '../../core/model/session.ts';
import type { Context } from '../../session/context.ts';
import { type Found, findMatches, type Scope } from './matches.ts';

/** Sessions by their best hit. If no one message has every word, those in which each was said somewhere. */
export async function literalMatches(context: Context, terms: Term[], scope: Scope, count: number): Promise<Session[]> {
  const together = await bestOfEach(context, terms, scope, count);
  const matches = together.length > 0 || terms.length === 1 ? together : await scattered(context, terms, scope);
  return matches.slice(0, count).map(({ session }) => session);
}

function bestOfEach(context: Context, terms: Term[], scope: Scope, count: number): ReturnType<typeof findMatches> {
  return findMatches(context, terms, scope, new Ranking<Found>(count, (a, b) => a.source.session === b.source.session));
}

async function scattered(context: Context, terms: Term[], scope: Scope): Promise<{ session: Session }[]> {
  let { sources } = scope;
  let matches: (Found & { session: Session })[] = [];
  for (const term of terms) {
    const earlier = new Map(matches.map(({ source, score }) => [source.session, score]));
    matches = await bestOfEach(context, [term], { ...scope, sources }, Infinity);
    for (const match of matches) match.score += earlier.get(match.source.session) ?? 0;
    const left = new Set(matches.map(({ source }) => source.session));
    sources = sources.filter(({ session }) => left.has(session));
  }
  return matches.sort((a, b) => b.score - a.score || b.session.lastActive - a.session.lastActive);
}
