import { Ranking } from '../../core/matching/ranking.ts';
import type { Term } from '../../core/matching/terms.ts';
import type { Session } from '../../core/model/session.ts';
import type { Context } from '../../session/context.ts';
import { type Found, findMatches } from './matches.ts';
import type { Scope } from './scope.ts';

/** Sessions by their best hit. If no one message has every word, those in which each was said somewhere. */
export async function literalMatches(context: Context, terms: Term[], scope: Scope, count: number): Promise<Session[]> {
  const together = await bestOfEach(context, terms, scope, count);
  const matches = together.length > 0 || terms.length === 1 ? together : await scattered(context, terms, scope);
  return matches.slice(0, count).map(({ session }) => session);
}

function bestOfEach(context: Context, terms: Term[], scope: Scope, count: number): Promise<Found[]> {
  return findMatches(context, terms, scope, new Ranking<Found>(count, (a, b) => a.from === b.from));
}

async function scattered(context: Context, terms: Term[], scope: Scope): Promise<Found[]> {
  let { sessions } = scope;
  let matches: Found[] = [];
  for (const term of terms) {
    const earlier = new Map(matches.map(({ from, score }) => [from, score]));
    matches = await bestOfEach(context, [term], { ...scope, sessions }, Infinity);
    for (const match of matches) match.score += earlier.get(match.from) ?? 0;
    sessions = matches.map(({ from }) => from).sort((a, b) => b.modified - a.modified);
  }
  return matches.sort((a, b) => b.score - a.score || b.session.lastActive - a.session.lastActive);
}
