import type { Choice } from '../../core/model/briefing.ts';
import type { Session } from '../../core/model/session.ts';
import type { Target } from '../../session/choose.ts';
import { choiceOf, chooseSession, MAX_RIVALS, rival } from '../../session/choose.ts';
import type { Context } from '../../session/context.ts';
import type { Matches, Query } from './query.ts';

/** The session that the user means, by its name, by a query, or as the latest. */
export async function chooseTarget(context: Context, target: Target): Promise<[Session, Choice]> {
  const { session: name, query, exact } = target;
  if (name !== undefined || query === undefined) return chooseSession(context, target);
  const project = context.settings.all ? undefined : context.project;
  const [best, ...others] = await matchingSessions(context, {
    query,
    exact,
    project,
    count: 1 + MAX_RIVALS,
    onlyClose: true,
  });
  const rivals = others.map(({ session }) => rival(session, 'match'));
  return [best.session, choiceOf(context, best.session, { by: 'query', rivals, evidence: await best.evidence?.() })];
}

/** Best first. Throws if there is none. The lookup is loaded only when it is used. */
export async function matchingSessions(call: Context, asked: Query): Promise<Matches> {
  const context = (await import('./speech.ts')).withOwnRedactor(call);
  const { whenIn } = await import('../../core/matching/when.ts');
  const when = asked.exact ? undefined : whenIn(asked.query, context.host.now);
  if (when) return (await import('./timed-query.ts')).timedMatches(context, asked, when);
  return (await import('./query.ts')).topicMatches(context, asked);
}
