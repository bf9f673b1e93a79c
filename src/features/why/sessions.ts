// The project's sessions, read only as far back as a question needs.
import type { Context } from '../../session/context.ts';
import { candidateFiles, type DatedFile, probeIn, withCaller } from '../../session/find.ts';
import { readTranscript } from '../../session/read.ts';
import { type Conversation, linksOf, type Transcript, type Turn, turnAt } from '../../session/transcript.ts';
import { type Ledger, ledgerOf } from '../../work/files/ledger.ts';
import { cached } from './cached.ts';

/** The call that did something, in the session's own conversation or in a subagent's. */
export interface Author {
  transcript: Transcript;
  conversation: Conversation;
  at: number;
}

export class ProjectSessions {
  /** Oldest first, but a session comes before the forks that copied its records. */
  ledgers: Ledger[] = [];
  private readonly context: Context;
  private unread: DatedFile[];
  private readonly times = new Map<Conversation, Map<number, Promise<number | undefined>>>();
  private readonly turns = new Map<Author, Promise<Turn | undefined>>();

  /** The calling session counts too, since it may be the one that wrote the line. */
  constructor(context: Context) {
    this.context = context;
    this.unread = candidateFiles(withCaller(context), context.project);
  }

  /** Reads the sessions that were active since then. False if there was no new one. */
  async readSince(time: number): Promise<boolean> {
    const { context } = this;
    const files = this.unread.filter(({ modified }) => modified >= time);
    this.unread = this.unread.slice(files.length);
    for (const [index, file] of files.entries()) {
      context.progress(index, files.length);
      const session = await probeIn(context, file, { ...context.project, withDeparted: true });
      const transcript = session && (await context.attempt(() => readTranscript(context, session)));
      if (transcript) this.ledgers.push(ledgerOf(transcript));
    }
    this.ledgers = originalsFirst(this.ledgers);
    return files.length > 0;
  }

  timeOf({ transcript, conversation, at }: Author): Promise<number | undefined> {
    const read = async (): Promise<number | undefined> =>
      (await this.context.client.recordAt(transcript.session, conversation.path, at))?.time;
    const times = cached(this.times, conversation, () => new Map());
    return cached(times, at, read);
  }

  /** The session's turn that a call belongs to. For a subagent's, that is the turn during which it got its prompt. */
  turnOf(author: Author): Promise<Turn | undefined> {
    return cached(this.turns, author, async () => {
      const { transcript, conversation, at } = author;
      const own = turnAt(conversation, at);
      if (conversation === transcript) return own;
      const prompted = (await this.timeOf({ ...author, at: own?.at ?? at })) ?? 0;
      for (const turn of transcript.turns.toReversed()) {
        const began = await this.timeOf({ transcript, conversation: transcript, at: turn.at });
        if (began !== undefined && began <= prompted) return turn;
      }
      return undefined;
    });
  }
}

/** The ids of the sessions whose records this one may have copied. */
export function forkSourcesOf(transcript: Transcript): string[] {
  return linksOf(transcript).flatMap(({ via, id }) => (via === 'fork' ? id : []));
}

function originalsFirst(ledgers: Ledger[]): Ledger[] {
  const transcripts = ledgers.map(({ transcript }) => transcript);
  const sources = new Map(transcripts.map((transcript) => [transcript.session.id, forkSourcesOf(transcript)]));
  const depthOf = (id: string, seen: string[]): number => {
    const source = sources.get(id)?.findLast((other) => !seen.includes(other));
    return source === undefined ? 0 : 1 + depthOf(source, [...seen, id]);
  };
  const depths = new Map(transcripts.map(({ session }) => [session, depthOf(session.id, [])]));
  return ledgers.toSorted(
    ({ transcript: { session: a } }, { transcript: { session: b } }) =>
      (depths.get(a) ?? 0) - (depths.get(b) ?? 0) || (a.started ?? 0) - (b.started ?? 0) || a.lastActive - b.lastActive,
  );
}
