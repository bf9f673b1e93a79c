// A session as every feature sees it: turns of entries, with each call tied to its result and each subagent to its call.

import type { Call, Event, Job, Link, Request } from '../core/model/event.ts';
import type { AgentFile, Presence, Session } from '../core/model/session.ts';
import type { RefMaker } from '../core/ref.ts';

/** One thing that was said or done. The other events only change entries: a result, for one, completes its call. */
export type Entry = Exclude<Event, { kind: 'result' | 'jobStart' | 'jobEnd' | 'rewind' | 'title' | 'damage' }>;

/** What opens a turn: the user's prompt, a timer's, or the task that a subagent was given. */
export type Opening = Request | Extract<Entry, { kind: 'scheduled' | 'assignment' }>;

export interface Turn {
  /** Counts from 1. Rewound turns keep their numbers, so that a number stays valid as the file grows. */
  number: number;
  /** The offset of its first record. */
  at: number;
  /** Absent where a transcript begins in mid-work, as a fork of a compacted session does. */
  request: Opening | undefined;
  /** In the order that they happened, with the request among them. */
  entries: Entry[];
  /** The user took it back. What it did to files and to git still happened. */
  rewound: boolean;
}

/** What was said and done by the session's own agent, or by one subagent. */
export interface Conversation {
  turns: Turn[];
  jobs: Job[];
  /** The file that holds its records. */
  path: string;
  /** Set if that file is a subagent's own. */
  agentId: string | undefined;
  ref: RefMaker;
  /** The offsets of damaged lines. Reading an entry's bulk later can add to them. */
  damaged: Set<number>;
}

/** A subagent as its parent started it, as its own records show it, or both. */
export interface Subagent {
  /** Absent if it left no records. */
  conversation: Conversation | undefined;
  /** What the client noted beside its records. */
  file: Omit<AgentFile, 'path'> | undefined;
  launch: Call | undefined;
  job: Job | undefined;
  /** The agent that started it, if the session did not. */
  parent: Subagent | undefined;
}

export interface Transcript extends Conversation {
  session: Session;
  title: string | undefined;
  agents: Subagent[];
  presence: Presence;
}

export type EntryOf<Kind extends Entry['kind']> = Entry & { kind: Kind };

/** The turns that the user did not take back. */
export function liveTurns({ turns }: Pick<Conversation, 'turns'>): Turn[] {
  return turns.filter(({ rewound }) => !rewound);
}

export function entriesOf<Kind extends Entry['kind']>(turns: Turn[], ...kinds: Kind[]): EntryOf<Kind>[] {
  const found: Entry[] = [];
  for (const { entries } of turns)
    for (const entry of entries) if (kinds.includes(entry.kind as Kind)) found.push(entry);
  return found as EntryOf<Kind>[];
}

/** Entries from the last backwards, for questions that the end of a session answers. */
export function* backwards(turns: Turn[]): Generator<Entry> {
  for (const { entries } of turns.toReversed()) yield* entries.toReversed();
}

/** The turn that the record at this offset belongs to. */
export function turnAt({ turns }: Pick<Conversation, 'turns'>, at: number): Turn | undefined {
  return turns.findLast((turn) => turn.at <= at) ?? turns[0];
}

/** The session's own conversation, then those of its subagents. */
export function conversationsOf(transcript: Transcript): Conversation[] {
  return [transcript, ...transcript.agents.flatMap(({ conversation }) => conversation ?? [])];
}

/** Whether the user typed it to begin a turn. */
export function isPrompt(entry: Entry): entry is Request {
  return entry.kind === 'request' && entry.source === 'prompt';
}

/** The other sessions that this one goes on from. */
export function linksOf({ turns, session }: Transcript): Link[] {
  const links = turns.flatMap((turn) => entriesOf([turn], 'link').filter(({ via }) => !turn.rewound || via === 'fork'));
  return links.filter(({ id }) => !session.id.startsWith(id) && !session.id.endsWith(id));
}

/** The transcript as it stood before the record at this offset. Subagents' files cannot be cut at the same moment. */
export function before(transcript: Transcript, at: number): Transcript {
  const turns = transcript.turns
    .filter((turn) => turn.at < at)
    .map((turn) => ({ ...turn, entries: turn.entries.filter((entry) => entry.at < at) }));
  return { ...transcript, turns, jobs: transcript.jobs.filter(({ start }) => start.at < at), agents: [] };
}
