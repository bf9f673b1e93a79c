// Reads a project's conversations, and keeps what they did to files.

import type { Session } from '../../core/model/session.ts';
import type { RefMaker } from '../../core/ref.ts';
import type { Context } from '../../session/context.ts';
import { candidateFiles, type DatedFile, probeIn, withCaller } from '../../session/find.ts';
import { happeningsIn } from '../../session/outcomes.ts';
import { readTranscript } from '../../session/read.ts';
import { type Conversation, conversationsOf, entriesOf, type Turn, turnAt } from '../../session/transcript.ts';
import { Effects } from '../../work/commits/effects.ts';
import { Checkouts } from '../../work/paths/checkouts.ts';
import { type Deed, Deeds } from './authorship/deeds.ts';

/** One conversation: a session's, or a subagent's. */
export interface Strand {
  session: Session;
  transcript: string;
  ref: RefMaker;
  /** For a subagent, the session's own conversation. */
  parent: Strand | undefined;
  checkouts: Checkouts;
  dialogue: Conversation;
  deeds: Deeds;
  effects: Effects;
  /** The sessions whose records it may have copied. */
  forkedFrom: string[];
  /** The offsets of requests that are the agent's own plan, which the user approved. */
  plans: number[];
  /** By offset, the times that were looked up. */
  times: Map<number, number | undefined>;
}

export interface Act {
  strand: Strand;
  deed: Deed;
}

export class Strands {
  readonly all: Strand[] = [];
  private readonly context: Context;
  private unread: DatedFile[];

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
    for (const file of files) {
      const session = await probeIn(context, file, { ...context.project, withDeparted: true });
      if (session) await context.attempt(() => this.read(session));
    }
    return files.length > 0;
  }

  private async read(session: Session): Promise<void> {
    const { project } = this.context;
    const checkouts = new Checkouts(session, () => (project.repository ? project.roots : []));
    let parent: Strand | undefined;
    for (const conversation of conversationsOf(await readTranscript(this.context, session))) {
      const { turns } = conversation;
      const strand: Strand = {
        session,
        transcript: conversation.path,
        ref: conversation.ref,
        parent,
        checkouts,
        dialogue: conversation,
        deeds: new Deeds(checkouts),
        effects: new Effects(checkouts),
        forkedFrom: entriesOf(turns, 'link').flatMap(({ via, id }) => (via === 'fork' && id !== session.id ? id : [])),
        plans: entriesOf(turns, 'request').flatMap(({ isPlan, at }) => (isPlan ? at : [])),
        times: new Map(),
      };
      parent ??= strand;
      this.all.push(strand);
      for (const event of happeningsIn(conversation))
        for (const fold of [strand.deeds, strand.effects]) fold.take(event);
    }
  }
}

/** Sorts a session before the forks that copied its records. */
export function originalsFirst(strands: Strand[]): Strand[] {
  const sources = new Map(
    strands.flatMap(({ session, parent, forkedFrom }) => (parent ? [] : [[session.id, forkedFrom]])),
  );
  const depthOf = (id: string, seen: string[]): number => {
    const source = sources.get(id)?.findLast((other) => other !== id && !seen.includes(other));
    return source === undefined ? 0 : 1 + depthOf(source, [...seen, id]);
  };
  const depths = new Map(strands.map(({ session }) => [session, depthOf(session.id, [])]));
  return strands.toSorted(
    ({ session: a }, { session: b }) =>
      (depths.get(a) ?? 0) - (depths.get(b) ?? 0) || (a.started ?? 0) - (b.started ?? 0) || a.lastActive - b.lastActive,
  );
}

export async function timeAt({ client }: Context, strand: Strand, at: number): Promise<number | undefined> {
  const time = strand.times.get(at) ?? (await client.recordAt(strand.session, strand.transcript, at))?.time;
  strand.times.set(at, time);
  return time;
}

/** The session's turn that a record belongs to. For a subagent's, that is the turn during which it got its prompt. */
export async function mainTurnOf(context: Context, strand: Strand, at: number): Promise<Turn | undefined> {
  const { parent, dialogue } = strand;
  const own = turnAt(dialogue, at);
  if (!parent) return own;
  const time = (await timeAt(context, strand, own?.at ?? at)) ?? 0;
  for (const turn of parent.dialogue.turns.toReversed())
    if (((await timeAt(context, parent, turn.at)) ?? Infinity) <= time) return turn;
  return undefined;
}
