// The one place that decides whether a session is still going on.
import type { Cause, Ending } from '../core/model/briefing.ts';
import type { Presence, Session } from '../core/model/session.ts';
import type { Context } from './context.ts';

/** Without evidence, a session that wrote within this time may be going on. */
const QUIET_MS = 3 * 60_000;
/** What a cut looks like, and so does work that is still going on. */
const NO_ENDING: Cause[] = ['in_tool', 'between_steps', 'agents_running', 'no_reply'];

/** The session that asks, by a command or a hook, is not open in another terminal. */
export function presenceOf({ client, settings, host }: Context, session: Session): Presence {
  const { id, exported, lastActive } = session;
  const isAsking = settings.exclude?.includes(id) || client.callers.some((caller) => caller.id === id);
  if (isAsking || exported) return 'closed';
  const isOpen = client.isOpen(session);
  if (isOpen !== undefined) return isOpen ? 'open' : 'closed';
  return Math.abs(host.now - lastActive) < QUIET_MS ? 'recent' : 'closed';
}

/** The ending that the records show, unless the work may still be going on. */
export function endingNow(recorded: Ending, presence: Presence): Ending {
  if (presence === 'closed' || !NO_ENDING.includes(recorded.cause)) return recorded;
  return { ...recorded, reason: 'interrupted', cause: presence === 'open' ? 'running' : 'maybe_running' };
}
