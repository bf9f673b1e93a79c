// The one pass over everything said, on which `--query` and `search --loose` both rank.
import { Sieve } from '../../core/io/sieve.ts';
import { type Counted, Relevance } from '../../core/matching/relevance.ts';
import { looseSnippetOf } from '../../core/matching/snippet.ts';
import type { Word } from '../../core/matching/tokens.ts';
import type { Counts, Topic } from '../../core/matching/topic.ts';
import { withMarksShown } from '../../core/matching/visible.ts';
import type { Label, Piece } from '../../core/model/search.ts';
import type { Session } from '../../core/model/session.ts';
import type { Context } from '../../session/context.ts';
import { probeIn } from '../../session/find.ts';
import { type Scope, type SessionSources, withProgress } from './scope.ts';
import { type Said, type Speech, speechOf, withoutKnownSecrets } from './speech.ts';
import { toolTrafficOf } from './tool-traffic.ts';

export interface Sighting extends Counted {
  /** It has the question word for word. */
  isExact: boolean;
}

/** A message with some of the words. Its text stays on disk, as there may be a million of these. */
export interface Mention extends Sighting, Pick<Said, 'agentId' | 'at' | 'time' | 'speaker'> {
  from: SessionSources;
}

/** A session as one text. */
export interface Tally extends Counted {
  from: SessionSources;
  /** Of its last message. */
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
  /** Most messages have the same few counts, and share one copy of them. */
  private readonly sharedCounts = new Map<string, Counts>();

  constructor(context: Context, topic: Topic) {
    this.context = context;
    this.topic = topic;
    this.messages = new Relevance(topic.shares);
    this.sessions = new Relevance(topic.shares);
  }

  async read(scope: Scope): Promise<void> {
    for (const from of withProgress(this.context, scope)) {
      // Another project's words must not count as found.
      if (!scope.project || (await this.sessionOf(from, scope))) await this.readSession(from, scope);
    }
  }

  /** Counts a text among the messages. It must be redacted, so that no rank confirms a guess at a secret. */
  sight(text: string): Sighting | undefined {
    const { topic, sharedCounts } = this;
    const own = topic.count(text);
    const visible = own ? withoutKnownSecrets(this.context, text) : text;
    const counts = visible === text ? own : topic.count(visible);
    this.messages.add(text.length, counts);
    if (!counts) return undefined;
    const key = counts.join();
    const shared = sharedCounts.get(key) ?? counts;
    sharedCounts.set(key, shared);
    return { counts: shared, length: text.length, isExact: topic.isSaidIn(visible, counts) };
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
    return looseSnippetOf(this.context.clean(withMarksShown(text)), this.topic, (clue) => this.messages.weightOf(clue));
  }

  sessionOf({ file }: SessionSources, { project }: Scope): Promise<Session | undefined> {
    return probeIn(this.context, file, project);
  }

  /** The messages that these mentions, all of one session, are of. */
  async fetch(from: SessionSources, mentions: Mention[], scope: Scope): Promise<Map<Mention, Said>> {
    const found = new Map<Mention, Said>();
    const wanted = new Map<number, Mention[]>();
    for (const mention of mentions) wanted.set(mention.at, [...(wanted.get(mention.at) ?? []), mention]);
    const speakers = mentions.map(({ speaker }) => speaker);
    await this.visitSession(from, { ...scope, speakers }, (said) => {
      const isIt = ({ agentId, speaker, length }: Mention): boolean =>
        agentId === said.agentId && speaker === said.speaker && length === said.text.length;
      // It may have turned out to hold a secret since it was counted.
      for (const mention of wanted.get(said.at) ?? [])
        if (isIt(mention) && this.topic.count(withoutKnownSecrets(this.context, said.text))) found.set(mention, said);
    });
    return found;
  }

  private async visitSession(from: SessionSources, scope: Scope, visit: (said: Said) => void): Promise<Speech> {
    const isInScope = (said: Said): boolean => scope.speakers.includes(said.speaker) && scope.accepts?.(said) !== false;
    const speech = await speechOf(this.context, from);
    for (const said of speech.said) if (isInScope(said)) visit(said);
    const session = scope.speakers.includes('tool') && (await this.sessionOf(from, scope));
    if (!session) return speech;
    const wants = (raw: Said): boolean => {
      if (!isInScope(raw)) return false;
      if (this.topic.count(raw.text)) return true;
      // With none of the words, it only adds its length to the count.
      visit(raw);
      return false;
    };
    const traffic = await toolTrafficOf(this.context, session, from);
    await traffic({ sieve: new Sieve(), wants, visit });
    return speech;
  }

  private async readSession(from: SessionSources, scope: Scope): Promise<void> {
    const counts = this.topic.shares.map(() => 0);
    const tally: Tally = { from, time: 0, counts, length: 0, mentions: [], labels: [] };
    const take = (text: string): Sighting | undefined => {
      const sighting = this.sight(text);
      tally.length += text.length;
      sighting?.counts.forEach((count, index) => {
        counts[index] = (counts[index] ?? 0) + count;
      });
      return sighting;
    };
    const { labels } = await this.visitSession(from, scope, ({ text, speaker, agentId, at, time }) => {
      const sighting = take(text);
      tally.time = Math.max(tally.time, time);
      if (speaker === 'user' && !('opening' in tally)) tally.opening = sighting;
      if (!sighting) return;
      const { counts, length, isExact } = sighting;
      tally.mentions.push({ counts, length, isExact, from, agentId, at, time, speaker });
    });
    const month: Speech['labels'] = tally.time > 0 ? [{ label: 'month', text: monthOf(tally.time) }] : [];
    for (const { label, text } of scope.titles ? [...labels, ...month] : []) {
      const sighting = take(text);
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
