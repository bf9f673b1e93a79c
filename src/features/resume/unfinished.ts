// A side question in a newer session must not hide the work that was left before it.

import type { ListedSession } from '../../core/model/briefing.ts';
import type { Session } from '../../core/model/session.ts';
import type { Context } from '../../session/context.ts';
import { answersTo, recentSessions } from '../../session/find.ts';
import { drawbacksOf } from '../../session/latest.ts';
import { isUnfinished, listingOf } from '../../session/listing.ts';
import { projectAt } from '../../session/project.ts';
import { readTranscript } from '../../session/read.ts';
import { presenceOf } from '../../session/running.ts';
import { entriesOf, linksOf, type Transcript } from '../../session/transcript.ts';
import { workOf } from '../../work/work.ts';

/** How many earlier sessions are looked at, and how many running or scripted ones are asked what they continue. */
const LOOK_BACK = 5;

/** If the latest session was only a side question or did no work yet, the sessions that were left unfinished behind it, newest first. */
export async function unfinishedBehind(context: Context, transcript: Transcript): Promise<ListedSession[]> {
  const latest = transcript.session;
  if (didWork(transcript)) return [];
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
    const seen = await context.attempt(() => readTranscript(context, session, { abridged: true }));
    if (!seen) continue;
    const listing = listingOf(seen);
    if (isUnfinished(listing) && !(await isContinued(context, session, sessions.filter(drawback))))
      unfinished.push(listing);
    // Work hides what came before it, as it would with no side question after it.
    if (didWork(seen)) break;
  }
  return unfinished;
}

/** Going on from another session counts as work. */
function didWork(transcript: Transcript): boolean {
  if (transcript.agents.length + linksOf(transcript).length > 0) return true;
  const calls = entriesOf(transcript.turns, 'call');
  if (calls.some(({ action, result }) => action.type === 'edit' && result?.outcome === 'ok')) return true;
  const { files, effects } = workOf(transcript);
  return files.changedSince().length + effects.length > 0;
}

/** Whether one of the sessions that were passed over has since read its briefing, forked it or taken its plan. */
async function isContinued(context: Context, session: Session, passedOver: Session[]): Promise<boolean> {
  const later = passedOver.filter(({ lastActive }) => lastActive >= session.lastActive);
  const isOpen = (other: Session): boolean => presenceOf(context, other) === 'open';
  for (const other of later.filter((one, index) => isOpen(one) || index >= later.length - LOOK_BACK)) {
    const seen = await context.attempt(() => readTranscript(context, other, { agents: false, abridged: true }));
    if (seen && linksOf(seen).some(({ id }) => answersTo(session, id.toLowerCase()))) return true;
  }
  return false;
}
