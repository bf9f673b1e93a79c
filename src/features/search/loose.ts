// `search --loose`: the messages that a topic or a question is about.

import { Topic } from '../../core/matching/topic.ts';
import type { Piece } from '../../core/model/search.ts';
import type { Session } from '../../core/model/session.ts';
import type { Context } from '../../session/context.ts';
import type { MemoryMatch } from '../memory/index.ts';
import { settleHits } from './marks.ts';
import type { Found, Scope } from './matches.ts';
import { byRank, type Mention, Survey } from './word-counts.ts';

export type Match = ((Found & { session: Session }) | MemoryMatch) & { matched?: string[] };

export interface Matches {
  /** Best first. */
  matches: Match[];
  snippetOf(text: string): Piece[];
  /** The telling words that nothing has. */
  missing?: string[];
  /** They are half or more. */
  isWeak?: boolean;
}

interface Wanted {
  query: string;
  scope: Scope;
  /** Every passage of memory that may be a hit. */
  memory: MemoryMatch[];
  count: number;
}

export async function looseMatches(context: Context, { query, scope, memory, count }: Wanted): Promise<Matches> {
  const survey = new Survey(context, new Topic(query));
  if (survey.tellingWords > 0) await survey.read(scope);
  const remembered = memory.flatMap((note) => {
    const sighting = survey.sight(note.text);
    return sighting ? [{ ...sighting, time: note.time, note }] : [];
  });
  const ranked = [...survey.tallies.flatMap(({ mentions }) => mentions), ...remembered]
    .map((item) => ({ item, isExact: item.isExact, score: survey.messages.score(item), time: item.time }))
    .sort(byRank);
  const matches: Match[] = [];
  // Some turn out to be copies or nobody's words, so they are taken a page at a time.
  for (let next = 0; next < ranked.length && matches.length < count; next += count) {
    const page = ranked.slice(next, next + count).map(({ item }) => item);
    const settled = await settle(
      context,
      survey,
      scope,
      page.flatMap((item) => ('note' in item ? [] : [item])),
    );
    for (const item of page) {
      const match = 'note' in item ? item.note : settled.get(item);
      if (match && !matches.some((kept) => isCopy(kept, match)))
        matches.push({ ...match, matched: survey.matched(item.counts) });
    }
  }
  const snippetOf = (text: string): Piece[] => survey.snippetOf(text);
  return { matches, snippetOf, missing: survey.missing(), isWeak: survey.lacksHalf() };
}

/** Reads each transcript's conversation once, for all its mentions. */
async function settle(
  context: Context,
  survey: Survey,
  scope: Scope,
  mentions: Mention[],
): Promise<Map<Mention | undefined, Match>> {
  const settled = new Map<Mention | undefined, Match>();
  for (const file of new Set(mentions.map(({ source }) => source.session))) {
    const session = await survey.sessionOf(file, scope);
    if (!session) continue;
    const hits: Found[] = [];
    for (const [index, mention] of mentions.entries()) {
      const found = mention.source.session === file && (await survey.fetch(mention));
      if (found) hits.push({ ...found, score: -index });
    }
    for (const hit of await settleHits(context, session, hits))
      if (survey.stillMatches(hit.text)) settled.set(mentions[-hit.score], { ...hit, session });
  }
  return settled;
}

/** A fork copies records with their times, and the client records a queued message two or three times. */
function isCopy(a: Match, b: Match): boolean {
  if (!('session' in a && 'session' in b) || a.text !== b.text) return false;
  return a.time === b.time || (a.source === b.source && a.entry.at === b.entry.at);
}
