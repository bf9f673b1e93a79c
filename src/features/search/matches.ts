// The scan that `search` and `--query` share.

import { Sieve } from '../../core/io/sieve.ts';
import { bestScoreOf } from '../../core/matching/match.ts';
import { needleFor } from '../../core/matching/needle.ts';
import type { Ranked, Ranking } from '../../core/matching/ranking.ts';
import type { Term } from '../../core/matching/terms.ts';
import { matchVisible } from '../../core/matching/visible.ts';
import type { Mark } from '../../core/model/mark.ts';
import type { Entry, Source, Speaker } from '../../core/model/search.ts';
import type { Role, Session, SessionFile } from '../../core/model/session.ts';
import { withoutBriefings } from '../../core/own-output.ts';
import type { Context } from '../../session/context.ts';
import { probeIn } from '../../session/find.ts';
import type { Project } from '../../session/project.ts';
import { studySecrets } from '../../session/read.ts';

export interface Found extends Ranked {
  source: Source;
  entry: Omit<Entry, 'passages'>;
  speaker: Speaker;
  text: string;
  /** The text with any briefing that it quotes. */
  whole: string;
  mark?: Mark | undefined;
}

export interface Scope {
  /** Newest first. */
  sources: Source[];
  project: Project | undefined;
  speakers: Speaker[];
  /** Titles help to choose a session, but nobody said them. In a ranked lookup, so do branches and changed files. */
  titles?: boolean;
  accepts?(entry: Pick<Entry, 'branch'>, time: number): boolean;
  /** Holds one transcript's hits against its conversation, before they are ranked among the others. */
  settle?(session: Session, hits: Found[]): Promise<Found[]>;
  progress?(done: number, total: number): void;
}

const CLOCK_SLACK_MS = 60_000;

export const SPEECH: Speaker[] = ['user', 'assistant', 'subagent', 'summary'];

/** Offers the ranking every passage that has all the terms, until no later one could be kept. */
export async function findMatches(
  context: Context,
  terms: Term[],
  scope: Scope,
  ranking: Ranking<Found>,
): Promise<(Found & { session: Session })[]> {
  const { sources, speakers } = scope;
  const sieve = new Sieve(needleFor(terms));
  const best = Math.max(...speakers.map(bestScoreOf));
  const sessions = new Map<SessionFile, Session | undefined>();
  const total = sources.reduce((sum, { size }) => sum + size, 0);
  const matchesIn = async (source: Source): Promise<Found[]> => {
    const local = ranking.blank();
    const seen = new Set<string>();
    const visit = ({ passages, ...entry }: Entry): void => {
      // A record written twice counts once, at its first place.
      if (entry.id !== undefined && seen.size === seen.add(entry.id).size) return;
      const time = entry.time ?? source.modified;
      if (scope.accepts?.(entry, time) === false) return;
      for (const { role, text: whole } of passages) {
        const speaker = role === 'title' && scope.titles ? 'summary' : speakerOf(role, entry.bySubagent);
        if (!speaker || !speakers.includes(speaker) || !ranking.admits({ score: bestScoreOf(speaker), time })) continue;
        const text = withoutBriefings(whole);
        const match = matchVisible(text, speaker, terms, context.clean);
        if (match) local.offer({ score: match.score, time, source, entry, speaker, text, whole });
      }
    };
    await context.attempt(() => context.client.scan(source, sieve, speakers.includes('tool'), visit));
    return local.items.filter((item) => ranking.admits(item));
  };
  const settled = async (session: Session, hits: Found[]): Promise<Found[]> =>
    (await scope.settle?.(session, hits)) ?? hits;
  let done = 0;
  for (const source of sources) {
    // No record is newer than its file.
    if (!ranking.admits({ score: best, time: source.modified + CLOCK_SLACK_MS })) break;
    const local = await matchesIn(source);
    // Which project a session is of costs a read, so it is asked only of those with a match.
    if (local.length > 0 && !sessions.has(source.session))
      sessions.set(source.session, await probeIn(context, source.session, scope.project));
    const session = sessions.get(source.session);
    if (session && local.length > 0) {
      const known = context.redactor.size;
      let hits = await settled(session, local);
      await studySecrets(context, session);
      // What matched may be a secret that only another record gives away.
      if (context.redactor.size > known) hits = await settled(session, await matchesIn(source));
      for (const item of hits) ranking.offer(item);
    }
    done += source.size;
    scope.progress?.(done, total);
  }
  return ranking.items.flatMap((item) => {
    const session = sessions.get(item.source.session);
    return session ? [{ ...item, session }] : [];
  });
}

export function speakerOf(role: Role, bySubagent: boolean): Speaker | undefined {
  if (role === 'call' || role === 'result') return 'tool';
  if (role === 'client' || role === 'title') return undefined;
  return bySubagent ? 'subagent' : role;
}
