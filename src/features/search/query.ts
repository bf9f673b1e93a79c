// `--query`: the sessions that a topic or a question is about.

import { EXIT, TsuzukiError } from '../../core/errors.ts';
import { parseTerms } from '../../core/matching/terms.ts';
import { Topic } from '../../core/matching/topic.ts';
import type { Evidence, Piece } from '../../core/model/search.ts';
import type { Session } from '../../core/model/session.ts';
import { refMaker } from '../../core/ref.ts';
import type { Context } from '../../session/context.ts';
import type { Project } from '../../session/project.ts';
import { literalMatches } from './literal-query.ts';
import { lookupWords } from './lookup-words.ts';
import { queryScope, type Scope } from './scope.ts';
import { byRank, type Rank, type Sighting, Survey, type Tally } from './word-counts.ts';

export interface Query {
  query: string;
  /** Every word must be there as it is written. */
  exact?: boolean | undefined;
  project: Project | undefined;
  count: number;
  /** Leaves out the sessions that are far behind the best. */
  onlyClose?: boolean;
}

export type Matches = [SessionMatch, ...SessionMatch[]];

export interface SessionMatch {
  session: Session;
  /** A literal match has none. */
  evidence?(): Promise<Evidence | undefined>;
}

interface Candidate extends Rank {
  tally: Tally;
}

const OPENING_SHARE = 0.25;
/** A runner-up is close if it has this share of the best score. */
const CLOSE_SHARE = 0.7;
const CLOSEST_NAMED = 3;

/** Best first. Throws if there is none, or none good enough. */
export async function topicMatches(context: Context, asked: Query, within?: Scope): Promise<Matches> {
  const { client, view } = context;
  const { query, project, count, exact } = asked;
  const terms = parseTerms(query);
  if (terms.length === 0) throw new TsuzukiError(EXIT.wrongCall, view.say.problems.emptyQuery());
  const scope = within ?? (await queryScope(context, project));
  const survey = new Survey(context, new Topic(query));
  if (!exact && survey.tellingWords > 0) await survey.read(scope);
  const candidates = ranked(survey);
  const fitting = survey.lacksHalf() ? [] : candidates.filter(({ tally }) => survey.isMoreThanChance(tally.counts));
  const [best, ...others] = await confirmed({ survey, scope, candidates: fitting }, asked);
  if (best) return [best, ...others];

  // This also finds what is no word to the ranking: signs, hiragana, a piece of a longer word.
  const [literal, ...rest] = (await literalMatches(context, terms, scope, count)).map((session) => ({ session }));
  if (literal) return [literal, ...rest];
  const problem = view.say.problems.noMatch(query, project?.directory, client.dataDirectory);
  if (exact) throw new TsuzukiError(EXIT.notFound, problem);
  const closest = await confirmed({ survey, scope, candidates }, { count: CLOSEST_NAMED });
  const hint = lookupWords[view.lang].tooWeak({
    missing: survey.missing(),
    closest: closest.map(({ session, matched }) => ({ id: session.shortId, words: matched })),
    isOneProject: project !== undefined,
  });
  throw new TsuzukiError(EXIT.notFound, { message: problem.message, hint });
}

/** A session's score is that of all its words as one text, that of its best message, and some of its first request's. */
function ranked({ tallies, sessions, messages }: Survey): Candidate[] {
  const candidates = tallies.map((tally) => {
    const sightings: Sighting[] = [...tally.mentions, ...tally.labels];
    const best = sightings.reduce((most, sighting) => Math.max(most, messages.score(sighting)), 0);
    const isExact =
      tally.mentions.some(({ isExact }) => isExact) ||
      tally.labels.some(({ label, isExact }) => isExact && label === 'title');
    const opening = tally.opening ? OPENING_SHARE * messages.score(tally.opening) : 0;
    return { tally, isExact, score: sessions.score(tally) + best + opening, time: tally.time };
  });
  return candidates.sort(byRank);
}

/** The first candidates. The very first is sure to have a passage to show. */
async function confirmed(
  { survey, scope, candidates }: { survey: Survey; scope: Scope; candidates: Candidate[] },
  { count, onlyClose }: Pick<Query, 'count' | 'onlyClose'>,
): Promise<(SessionMatch & { matched: string[] })[]> {
  const matches = [];
  let least = 0;
  for (const { tally, score, isExact } of candidates) {
    if (matches.length === count || (score < least && !isExact)) break;
    const session = await survey.sessionOf(tally.from, scope);
    if (!session) continue;
    const { counts } = tally;
    const words = {
      matched: survey.matched(counts),
      missing: survey.missing(counts),
      isWeak: survey.lacksHalf(counts),
    };
    let passage: Evidence['passage'] | undefined;
    const evidence = async (): Promise<Evidence | undefined> => {
      passage ??= await passageOf(survey, scope, session, tally);
      return passage && { passage, ...words };
    };
    if (matches.length === 0 && !(await evidence())) continue;
    matches.push({ session, evidence, matched: words.matched });
    if (onlyClose) least ||= CLOSE_SHARE * score;
  }
  return matches;
}

async function passageOf(
  survey: Survey,
  scope: Scope,
  session: Session,
  { from, mentions, labels }: Tally,
): Promise<Evidence['passage'] | undefined> {
  const textOf = (text: string): string => joined(survey.snippetOf(text));
  const [best] = [...mentions, ...labels]
    .map((item) => ({ item, isExact: item.isExact, score: survey.messages.score(item), time: 0 }))
    .sort(byRank)
    .map(({ item }) => item);
  if (!best) return undefined;
  if ('label' in best) return { source: best.label, text: textOf(best.text) };
  const said = (await survey.fetch(from, [best], scope)).get(best);
  if (!said) return undefined;
  const ref = refMaker(session.shortId, said.agentId)(said.at);
  return { source: said.speaker, mark: said.mark, ref, text: textOf(said.text) };
}

function joined(pieces: Piece[]): string {
  return pieces.map(({ text }) => text).join('');
}
