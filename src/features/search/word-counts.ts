// The one pass over everything said, on which `--query` and `search --loose` both rank.
import { Sieve } from '../../core/io/sieve.ts';
import { type Counted, Relevance } from '../../core/matching/relevance.ts';
import { looseSnippetOf } from '../../core/matching/snippet.ts';
import type { Word } from '../../core/matching/tokens.ts';
import type { Counts, Topic } from '../../core/matching/topic.ts';
import { visibleText } from '../../core/matching/visible.ts';
import type { Entry, Label, Piece, Source, Speaker } from '../../core/model/search.ts';
import type { Session, SessionFile } from '../../core/model/session.ts';
import { withoutBriefings } from '../../core/own-output.ts';
import type { Context } from '../../session/context.ts';
import { probeIn } from '../../session/find.ts';
import { type Found, type Scope, speakerOf } from './matches.ts';

export interface Sighting extends Counted {
  /** It has the question word for word. */
  isExact: boolean;
}

/** A message with some of the words. Its text stays on disk, as there may be a million of these. */
export interface Mention extends Sighting {
  source: Source;
  at: number;
  time: number;
  speaker: Speaker;
  bySubagent: boolean;
  branch: string | undefined;
  /** Tells it from the other passages of its record. */
  wholeLength: number;
}

/** A session as one text. */
export interface Tally extends Counted {
  file: SessionFile;
  /** Of its last record. */
  time: number;
  mentions: Mention[];
  /** The user's first message, which most often says what the session is for. */
  opening?: Sighting | undefined;
  labels: (Sighting & { label: Label; text: string })[];
}

export class Survey {
  readonly topic: Topic;
  readonly messages: Relevance;
  readonly sessions: Relevance;
  readonly tallies: Tally[] = [];
  private readonly context: Context;
  private readonly probed = new Map<SessionFile, Session | undefined>();
  /** Most messages have the same few counts, and share one copy of them. */
  private readonly sharedCounts = new Map<string, Counts>();

  constructor(context: Context, topic: Topic) {
    this.context = context;
    this.topic = topic;
    this.messages = new Relevance(topic.shares);
    this.sessions = new Relevance(topic.shares);
  }

  async read(scope: Scope): Promise<void> {
    const families = new Map<SessionFile, Source[]>();
    for (const source of scope.sources) families.set(source.session, [...(families.get(source.session) ?? []), source]);
    const total = scope.sources.reduce((sum, { size }) => sum + size, 0);
    let done = 0;
    for (const [file, sources] of families) {
      // Another project's words must not count as found.
      if (!scope.project || (await this.sessionOf(file, scope))) await this.readSession(file, sources, scope);
      done += sources.reduce((sum, { size }) => sum + size, 0);
      scope.progress?.(done, total);
    }
  }

  /** Counts a text among the messages. Only what can be seen of it matches, so that no rank confirms a guess at a secret. */
  sight(text: string): Sighting | undefined {
    const { topic, sharedCounts } = this;
    const raw = topic.count(text);
    const visible = raw ? visibleText(text, this.context.clean) : text;
    const counts = visible === text ? raw : topic.count(visible);
    this.messages.add(text.length, counts);
    if (!counts) return undefined;
    const key = counts.join();
    const shared = sharedCounts.get(key) ?? counts;
    sharedCounts.set(key, shared);
    return { counts: shared, length: text.length, isExact: topic.isSaidIn(visible, counts) };
  }

  /** Once its session is read, what matched in a text may turn out to be a secret. */
  stillMatches(text: string): boolean {
    return this.topic.count(visibleText(text, this.context.clean)) !== undefined;
  }

  /** The telling words that these counts lack; by default, that everything lacks. */
  missing(counts = this.messages.spread): string[] {
    const found = this.topic.wordsIn(counts);
    return textsOf(this.topic.words.filter((word) => word.isTelling && !found.includes(word)));
  }

  matched(counts: Counts): string[] {
    return textsOf(this.topic.wordsIn(counts));
  }

  get tellingWords(): number {
    return this.topic.words.filter(({ isTelling }) => isTelling).length;
  }

  lacksHalf(counts?: Counts): boolean {
    return 2 * this.missing(counts).length >= this.tellingWords;
  }

  /** One word out of several is chance, unless it is far rarer than all the others together. */
  isMoreThanChance(counts: Counts): boolean {
    const telling = this.topic.words.filter(({ isTelling }) => isTelling);
    const [only, second] = this.topic.wordsIn(counts).filter(({ isTelling }) => isTelling);
    if (!only || second) return only !== undefined;
    const weightOf = (word: Word): number => this.sessions.weightOf(this.topic.clueOf(word));
    return weightOf(only) > 2 * telling.reduce((sum, word) => (word === only ? sum : sum + weightOf(word)), 0);
  }

  snippetOf(text: string): Piece[] {
    return looseSnippetOf(this.context.clean(text), this.topic, (clue) => this.messages.weightOf(clue));
  }

  async sessionOf(file: SessionFile, { project }: Scope): Promise<Session | undefined> {
    if (!this.probed.has(file)) this.probed.set(file, await probeIn(this.context, file, project));
    return this.probed.get(file);
  }

  /** Reads a mention's text again. */
  async fetch({ source, at, time, speaker, bySubagent, branch, wholeLength }: Mention): Promise<Found | undefined> {
    const { client, attempt } = this.context;
    const record = await attempt(() => client.recordAt(source.session, source.path, at));
    const whole = record?.passages.find(
      ({ role, text }) => text.length === wholeLength && speakerOf(role, bySubagent) === speaker,
    )?.text;
    if (whole === undefined) return undefined;
    const entry = { at, id: undefined, time, branch, bySubagent };
    return { score: 0, time, source, entry, speaker, text: withoutBriefings(whole), whole };
  }

  private async readSession(file: SessionFile, sources: Source[], scope: Scope): Promise<void> {
    const { client, attempt } = this.context;
    const counts = this.topic.shares.map(() => 0);
    const tally: Tally = { file, time: 0, counts, length: 0, mentions: [], labels: [] };
    const take = (text: string): Sighting | undefined => {
      const sighting = this.sight(text);
      tally.length += text.length;
      sighting?.counts.forEach((count, index) => {
        counts[index] = (counts[index] ?? 0) + count;
      });
      return sighting;
    };
    const labels = new Map<string | undefined, Label>();
    const seen = new Set<string>();
    for (const source of sources) {
      const visit = (entry: Entry): void => {
        const { at, id, branch, bySubagent } = entry;
        const time = entry.time ?? source.modified;
        // A record written twice counts once.
        if ((id !== undefined && seen.size === seen.add(id).size) || scope.accepts?.(entry, time) === false) return;
        tally.time = Math.max(tally.time, entry.time ?? 0);
        labels.set(branch, 'branch');
        for (const path of entry.changed ?? []) labels.set(path, 'file');
        for (const { role, text: whole } of entry.passages) {
          if (role === 'title') labels.set(whole, 'title');
          const speaker = speakerOf(role, bySubagent);
          const sighting = speaker && scope.speakers.includes(speaker) && take(withoutBriefings(whole));
          if (speaker === 'user' && !('opening' in tally)) tally.opening = sighting || undefined;
          if (!sighting) continue;
          const { counts, length, isExact } = sighting;
          const wholeLength = whole.length;
          tally.mentions.push({ counts, length, isExact, source, at, time, speaker, bySubagent, branch, wholeLength });
        }
      };
      await attempt(() => client.scan(source, new Sieve(), scope.speakers.includes('tool'), visit));
      seen.clear();
    }
    if (tally.time > 0) labels.set(monthOf(tally.time), 'month');
    for (const [text, label] of scope.titles ? labels.set(client.indexedTitle(file), 'title') : []) {
      const sighting = text && take(text);
      if (sighting) tally.labels.push({ ...sighting, label, text });
    }
    if (tally.length > 0) this.sessions.add(tally.length, counts);
    if (counts.some(Boolean)) this.tallies.push(tally);
  }
}

const MONTHS = 'January February March April May June July August September October November December'.split(' ');

function monthOf(time: number): string {
  const date = new Date(time);
  return `${MONTHS[date.getMonth()]} ${date.getFullYear()}`;
}

function textsOf(words: Word[]): string[] {
  return words.map(({ text }) => text);
}

/** Exact ones first, then the best, then the newest. */
export function byRank(a: Rank, b: Rank): number {
  return Number(b.isExact) - Number(a.isExact) || b.score - a.score || b.time - a.time;
}

export interface Rank {
  isExact: boolean;
  score: number;
  time: number;
}
