// A record alone does not show what became of it. Its conversation does.

import type { Session } from '../../core/model/session.ts';
import type { Context } from '../../session/context.ts';
import { markAt, messagesOf, userLineAt } from '../../session/lines.ts';
import { readTranscript, studySecrets } from '../../session/read.ts';
import type { Found } from './matches.ts';

/** The hits of one transcript, marked. One that only looked like the user's is dropped, and a copy gives way to its original. */
export async function settleHits(context: Context, session: Session, hits: Found[]): Promise<Found[]> {
  const isOwn = ({ source, entry }: Found): boolean => source.agentId === undefined && !entry.bySubagent;
  const conversation = hits.some(isOwn)
    ? await context.attempt(() => readTranscript(context, session, { agents: false }))
    : undefined;
  const messages = messagesOf(conversation?.turns ?? []);
  if (hits.length > 0) await studySecrets(context, session);
  return hits.flatMap((hit) => {
    if (!conversation || !isOwn(hit)) return [hit];
    if (hit.speaker !== 'user') return [{ ...hit, mark: markAt(conversation, hit.entry.at) }];
    const line = userLineAt(messages, hit.entry.at, hit.whole);
    return line ? [{ ...hit, entry: { ...hit.entry, at: line.at }, mark: line.mark }] : [];
  });
}
