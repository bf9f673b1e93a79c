// A side question in a newer session must not hide the work that was left before it.

import type { ListedSession } from '../../core/model/briefing.ts';
import type { Session } from '../../core/model/session.ts';
import { kept } from '../../session/cache.ts';
import type { Context } from '../../session/context.ts';
import { recentSessions } from '../../session/find.ts';
import { type Glance, glanceOf, goesOnFrom, readGlance } from '../../session/glance.ts';
import { drawbacksOf } from '../../session/latest.ts';
import { isUnfinished } from '../../session/listing.ts';
import { checkoutsOnDisk, projectAt } from '../../session/project.ts';
import { readTranscript } from '../../session/read.ts';
import { presenceOf } from '../../session/running.ts';
import type { Transcript } from '../../session/transcript.ts';

/** How many earlier sessions are looked at, and how many running or scripted ones are asked what they continue. */
const LOOK_BACK = 5;

/** If the latest session was only a side question or did no work yet, the sessions that were left unfinished behind it, newest first. */
export async function unfinishedBehind(context: Context, last: Glance | Transcript): Promise<ListedSession[]> {
  const latest = last.session;
  if (await didWork(context, last)) return [];
  const project = context.settings.all ? projectAt(context.host, latest.cwd) : context.project;
  const own = drawbacksOf(context, project, latest).filter((drawback) => drawback !== 'running');
  // Where a scripted session or another worktree's was chosen, there is no better kind.
  const drawback = (session: Session): boolean =>
    drawbacksOf(context, project, session).some((one) => one === 'running' || !own.includes(one));
  const sessions = await recentSessions(context, project, 1 + LOOK_BACK, (session) => !drawback(session));
  const earlier = sessions.filter(
    (session) => !drawback(session) && session.id !== latest.id && session.lastActive <= latest.lastActive,
  );
  const unfinished: ListedSession[] = [];
  for (const session of earlier.slice(0, LOOK_BACK)) {
    const seen = await context.attempt(() => readGlance(context, session));
    if (!seen) continue;
    const listing = seen.listing();
    if (isUnfinished(listing) && !(await isContinued(context, session, sessions.filter(drawback))))
      unfinished.push(listing);
    // Work hides what came before it, as it would with no side question after it.
    if (await didWork(context, seen)) break;
  }
  return unfinished;
}

/** Going on from another session counts as work. */
async function didWork(context: Context, seen: Glance | Transcript): Promise<boolean> {
  const { session, hasAgents, hasEdits, links } = 'turns' in seen ? glanceOf(seen) : seen;
  if (hasAgents || hasEdits || links.length > 0) return true;
  if ('turns' in seen) return hasEffects(seen);
  const derive = async (own: Context): Promise<boolean> =>
    hasEffects(await readTranscript(own, session, { abridged: true }));
  const alsoOn = checkoutsOnDisk(session);
  return (await context.attempt(() => kept(context, 'effects', session, derive, { alsoOn }))) ?? false;
}

async function hasEffects(transcript: Transcript): Promise<boolean> {
  // The start-up hook seldom gets here, and so does without loading it.
  const { workOf } = await import('../../work/work.ts');
  const { files, effects } = workOf(transcript);
  return files.changedSince().length + effects.length > 0;
}

/** Whether one of the sessions that were passed over has since read its briefing, forked it or taken its plan. */
async function isContinued(context: Context, session: Session, passedOver: Session[]): Promise<boolean> {
  const later = passedOver.filter(({ lastActive }) => lastActive >= session.lastActive);
  const isOpen = (other: Session): boolean => presenceOf(context, other) === 'open';
  for (const other of later.filter((one, index) => isOpen(one) || index >= later.length - LOOK_BACK)) {
    const seen = await context.attempt(() => readGlance(context, other));
    if (seen && goesOnFrom(seen, session)) return true;
  }
  return false;
}
