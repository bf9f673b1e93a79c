// The literal search that `search` and `--query` share.

import { Sieve } from '../../core/io/sieve.ts';
import { bestScoreOf, matchText } from '../../core/matching/match.ts';
import { needleFor } from '../../core/matching/needle.ts';
import type { Ranked, Ranking } from '../../core/matching/ranking.ts';
import type { Term } from '../../core/matching/terms.ts';
import type { Entry } from '../../core/model/search.ts';
import type { Session } from '../../core/model/session.ts';
import type { Context } from '../../session/context.ts';
import { probeIn } from '../../session/find.ts';
import { scanRecords } from '../../session/records.ts';
import { type Scope, type SessionSources, withProgress } from './scope.ts';
import { type Said, type Speech, speakerOf, speechOf, withoutKnownSecrets } from './speech.ts';
import { toolTrafficOf } from './tool-traffic.ts';

export interface Found extends Said, Ranked {
  session: Session;
  from: SessionSources;
}

type Matchable = Pick<Said, 'text' | 'speaker' | 'time' | 'branch'>;

const CLOCK_SLACK_MS = 60_000;

/** Offers the ranking every passage that has all the terms, until no later one could be kept. */
export async function findMatches(
  context: Context,
  terms: Term[],
  scope: Scope,
  ranking: Ranking<Found>,
): Promise<Found[]> {
  const { speakers } = scope;
  const sieve = new Sieve(needleFor(terms));
  const best = Math.max(...speakers.map(bestScoreOf));
  /** Undefined unless it matches, and well enough to be kept. */
  const scoreOf = (said: Matchable, among = ranking): number | undefined => {
    const { text, speaker, time } = said;
    if (!speakers.includes(speaker) || scope.accepts?.(said) === false) return undefined;
    const isKept = (score: number): boolean => ranking.admits({ score, time }) && among.admits({ score, time });
    const score = isKept(bestScoreOf(speaker)) ? matchText(text, speaker, terms)?.score : undefined;
    return score !== undefined && isKept(score) ? score : undefined;
  };
  const isHit = (said: Matchable, among = ranking): boolean => scoreOf(said, among) !== undefined;

  for (const from of withProgress(context, scope)) {
    // No record is newer than its file.
    const time = from.modified + CLOCK_SLACK_MS;
    if (!ranking.admits({ score: best, time })) break;
    const tools = speakers.includes('tool') && ranking.admits({ score: bestScoreOf('tool'), time });
    if (!(await recordsShow(context, from, { sieve, tools, titles: scope.titles }, isHit))) continue;
    const session = await probeIn(context, from.file, scope.project);
    if (!session) continue;

    const offer = (said: Said, to: Ranking<Found>): void => {
      const score = scoreOf(said, to);
      if (score !== undefined) to.offer({ ...said, score, session, from });
    };
    for (const said of searched(await speechOf(context, from), scope, from))
      if (isHit(said)) offer({ ...said, text: withoutKnownSecrets(context, said.text) }, ranking);
    if (!tools) continue;
    const traffic = await toolTrafficOf(context, session, from);
    let hits = ranking.blank();
    // What matched may be a secret that only a later output gives away.
    for (let known = -1; known < context.redactor.size; ) {
      known = context.redactor.size;
      hits = ranking.blank();
      await traffic({ sieve, wants: (said) => isHit(said, hits), visit: (said) => offer(said, hits) });
    }
    for (const hit of hits.items) ranking.offer(hit);
  }
  return ranking.items;
}

function searched({ said, labels }: Speech, { titles }: Scope, { modified: time }: SessionSources): Said[] {
  const named = titles ? labels.filter(({ label }) => label === 'title') : [];
  return [...said, ...named.map(({ text }): Said => ({ text, speaker: 'summary', conversation: 0, at: 0, time }))];
}

/** Whether any record, taken alone, looks like a hit. It costs far less than reading the session. */
async function recordsShow(
  context: Context,
  { file, sources, modified }: SessionSources,
  { sieve, tools, titles }: { sieve: Sieve; tools: boolean; titles: boolean | undefined },
  isHit: (said: Matchable) => boolean,
): Promise<boolean> {
  const title = titles && context.client.indexedTitle(file);
  let isShown = !!title && isHit({ text: title, speaker: 'summary', time: modified });
  const look = ({ passages, bySubagent, branch, time = modified }: Entry): boolean => {
    isShown = passages.some(({ role, text }) => {
      const speaker = role === 'title' && titles ? 'summary' : speakerOf(role, bySubagent);
      return speaker && isHit({ text, speaker, time, branch });
    });
    return isShown;
  };
  for (const source of sources) if (!isShown) await scanRecords(context, source, sieve, tools, look);
  return isShown;
}

/** A fork copies records with their times. */
export function isCopy(a: Found, b: Found): boolean {
  return a.from !== b.from && a.time === b.time && a.speaker === b.speaker && a.text === b.text;
}
