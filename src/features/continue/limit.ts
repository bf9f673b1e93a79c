import { resetTimeIn } from '../../clients/reset-time.ts';
import type { Ending } from '../../core/model/briefing.ts';
import type { Session } from '../../core/model/session.ts';
import { parseRef } from '../../core/ref.ts';
import { DAY_MS } from '../../core/time.ts';
import type { Context } from '../../session/context.ts';

export interface Limit {
  /** Absent if the client did not say. */
  resetsAt: number | undefined;
}

/** The usage limit that the session ended on, unless it has reset. One with no reset time is mentioned for a day. */
export async function limitOf(
  context: Context,
  session: Session,
  { cause, error }: Ending,
): Promise<Limit | undefined> {
  // An imported session's limit was the sender's.
  if (cause !== 'usage_limit' || !error || session.exported?.isImported) return undefined;
  const at = parseRef(error.ref)?.at;
  const record = at === undefined ? undefined : await context.client.recordAt(session, session.path, at);
  const saidAt = record?.time ?? session.lastActive;
  const resetsAt = resetTimeIn(error.text, saidAt);
  return (resetsAt ?? saidAt + DAY_MS) > context.host.now ? { resetsAt } : undefined;
}
