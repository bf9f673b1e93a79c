import { ifReadable } from '../../core/io/files.ts';
import type { HookAnswer, HookCall } from '../../core/model/hook.ts';
import type { Session } from '../../core/model/session.ts';
import { withoutBriefings } from '../../core/own-output.ts';
import { remembered } from '../../features/memory/deliver.ts';
import { catchUp, markOf, setMark } from '../../features/memory/journal/save.ts';
import { unfinishedBehind } from '../../features/resume/unfinished.ts';
import type { Context } from '../../session/context.ts';
import { readGlance } from '../../session/glance.ts';
import { latestSessions, rivalsOf, waits } from '../../session/latest.ts';
import { presenceOf } from '../../session/running.ts';
import { cutCommitOf } from '../../work/commits/cut-commit.ts';

/** What a new session should know at once: unfinished work, and the project's memory. */
export async function startup(context: Context, { client: caller, sessionId }: HookCall): Promise<HookAnswer> {
  const { client, config, host } = context;
  const found = client.hasData()
    ? await latestSessions(context, { glanceAt: readGlance })
    : { latest: undefined, unanswered: [], sessions: [] };
  const { latest, sessions } = found;
  const glance = latest && (await readGlance(context, latest));
  const listing = glance?.listing();
  const last =
    latest && listing && waits(listing) ? { ...listing, cutCommit: await cutCommitOf(context, latest) } : undefined;
  const unanswered = last ? found.unanswered.map((one) => one.listing()) : [];
  const behind = glance && (last || !listing?.running) ? await unfinishedBehind(context, glance) : [];
  // Within this checkout, later work hides earlier work from the hook, which speaks at every start.
  const rivals = (await rivalsOf(context, found, { only: 'other_checkout', glanceAt: readGlance })).flatMap(
    ({ left }) => (left && waits(left) ? left : []),
  );
  const earlier = [...behind, ...rivals.filter(({ id }) => !behind.some((one) => one.id === id))];
  const unfinished = last ?? earlier[0];
  const hasStopped = (session: Session): boolean => presenceOf(context, session) !== 'open';

  await catchUp(context, sessions.filter(hasStopped), unfinished?.id);
  // Another client's sessions are all saved by the catch-up, and need no mark that they began.
  if (config.journal.enabled && caller === 'claude-code' && sessionId && !markOf(context, sessionId))
    ifReadable(() => setMark(context, sessionId, { at: -1, size: 0, time: host.now }));
  // The journal's entry would bring dismissed work back.
  const leftOut = unfinished ?? (listing?.dismissed ? listing : undefined);
  const memory = await remembered(context, leftOut?.shortId);
  if (!unfinished && Object.values(memory).every(({ length }) => length === 0)) return { context: '' };
  const { renderNotice, renderStartup } = await import('../../features/resume/startup-text.ts');
  return context.shown({ last, earlier, unanswered }, withoutBriefings, async (work) => ({
    context: await context.shown(memory, undefined, (notes) => renderStartup(work, notes, context.view)),
    notice: renderNotice(work, context.view),
  }));
}
