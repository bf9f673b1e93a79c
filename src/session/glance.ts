// What lists, the start-up hook and the choice of a session need to know of one.
import type { ListedSession, UserWords } from '../core/model/briefing.ts';
import type { Link } from '../core/model/event.ts';
import type { Session } from '../core/model/session.ts';
import { kept } from './cache.ts';
import { openCallsIn } from './calls.ts';
import type { Context } from './context.ts';
import { isDismissed } from './dismissed.ts';
import { answersTo } from './find.ts';
import { labelOf, listingOf } from './listing.ts';
import { readAbridged, readTranscript } from './read.ts';
import { endingNow, presenceOf } from './running.ts';
import { userWordsOf } from './speech.ts';
import { entriesOf, linksOf, type Transcript } from './transcript.ts';
import { isUnanswered } from './unanswered.ts';

export interface Glance {
  session: Session;
  listing(): ListedSession;
  links: Pick<Link, 'id' | 'via'>[];
  /** What the user said, if the model never answered. */
  unanswered: UserWords[] | undefined;
  hasAgents: boolean;
  /** A file tool changed something. */
  hasEdits: boolean;
  /** A command that was cut off speaks of a commit. */
  mayBeCutInCommit: boolean;
}

export function glanceOf(transcript: Transcript): Glance {
  const calls = entriesOf(transcript.turns, 'call');
  return {
    session: transcript.session,
    listing: () => listingOf(transcript),
    links: linksOf(transcript).map(({ id, via }) => ({ id, via })),
    unanswered: isUnanswered(transcript) ? [...userWordsOf(transcript).values()] : undefined,
    hasAgents: transcript.agents.length > 0,
    hasEdits: calls.some(({ action, result }) => action.type === 'edit' && result?.outcome === 'ok'),
    mayBeCutInCommit: openCallsIn(transcript).some(
      ({ action }) => action.type === 'command' && action.command.includes('commit'),
    ),
  };
}

const glances = new WeakMap<Session, Glance>();

/** From the cache, if the session is unchanged. */
export async function readGlance(context: Context, session: Session): Promise<Glance> {
  const known = glances.get(session);
  if (known) return known;
  const derive = async (own: Context) => {
    const { session: _, listing, ...plain } = glanceOf(await readTranscript(own, session, { abridged: true }));
    const { title, ending, firstRequest, lastRequest, open } = listing();
    return { ...plain, listed: { title, ending, firstRequest, lastRequest, open } };
  };
  const { listed, ...rest } = await kept(context, 'glance', session, derive, { isPrinted: true });
  const presence = presenceOf(context, session);
  const label = labelOf({ session, title: listed.title ?? undefined, presence });
  const listing = { ...label, ...listed, ending: endingNow(listed.ending, presence) };
  const glance = await withDismissal(context, { ...rest, session, listing: () => listing });
  glances.set(session, glance);
  return glance;
}

/** For a session that is likely to be briefed, and so has to be read anyway. */
export async function glanceByReading(context: Context, session: Session): Promise<Glance> {
  return withDismissal(context, glanceOf(await readAbridged(context, session)));
}

async function withDismissal(context: Context, glance: Glance): Promise<Glance> {
  if (!(await isDismissed(context, glance.session))) return glance;
  return { ...glance, listing: () => ({ ...glance.listing(), dismissed: true }) };
}

export async function readListing(context: Context, session: Session): Promise<ListedSession> {
  return (await readGlance(context, session)).listing();
}

/** Whether it read the other's briefing, forked it or took its plan. */
export function goesOnFrom({ links }: Glance, other: Pick<Session, 'id'>): boolean {
  return links.some(({ id }) => answersTo(other, id.toLowerCase()));
}
