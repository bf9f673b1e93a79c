// `search --loose`: the messages that a topic or a question is about.

import { Topic } from '../../core/matching/topic.ts';
import { visibleText } from '../../core/matching/visible.ts';
import type { Piece } from '../../core/model/search.ts';
import type { Context } from '../../session/context.ts';
import type { MemoryMatch } from '../memory/index.ts';
import { type Found, isCopy } from './matches.ts';
import type { Scope } from './scope.ts';
import { byRank, type Mention, Survey } from './word-counts.ts';

export type Match = (Found | MemoryMatch) & { matched?: string[] };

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
    const sighting = survey.sight(survey.topic.count(note.text) ? visibleText(note.text, context.clean) : note.text);
    return sighting ? [{ ...sighting, time: note.time, note }] : [];
  });
  const ranked = [...survey.tallies.flatMap(({ mentions }) => mentions), ...remembered]
    .map((item) => ({ item, isExact: item.isExact, score: survey.messages.score(item), time: item.time }))
    .sort(byRank);
  const matches: Match[] = [];
  // Some turn out to be copies, so they are taken a page at a time.
  for (let next = 0; next < ranked.length && matches.length < count; next += count) {
    const page = ranked.slice(next, next + count).map(({ item }) => item);
    const mentions = page.flatMap((item) => ('note' in item ? [] : [item]));
    const found = await foundOf(survey, scope, mentions);
    for (const item of page) {
      const match = 'note' in item ? item.note : found.get(item);
      if (match && !matches.some((kept) => 'session' in kept && 'session' in match && isCopy(kept, match)))
        matches.push({ ...match, matched: survey.matched(item.counts) });
    }
  }
  const snippetOf = (text: string): Piece[] => survey.snippetOf(text);
  return { matches, snippetOf, missing: survey.missing(), isWeak: survey.lacksHalf() };
}

async function foundOf(survey: Survey, scope: Scope, mentions: Mention[]): Promise<Map<Mention, Found>> {
  const found = new Map<Mention, Found>();
  for (const from of new Set(mentions.map((mention) => mention.from))) {
    const session = await survey.sessionOf(from, scope);
    if (!session) continue;
    const own = mentions.filter((mention) => mention.from === from);
    for (const [mention, said] of await survey.fetch(from, own, scope))
      found.set(mention, { ...said, score: 0, session, from });
  }
  return found;
}
