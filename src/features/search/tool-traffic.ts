// Calls and their results are too bulky to keep, so a search reads them from the records each time.

import type { Sieve } from '../../core/io/sieve.ts';
import { visibleText } from '../../core/matching/visible.ts';
import type { Session } from '../../core/model/session.ts';
import { withoutBriefings } from '../../core/own-output.ts';
import type { Context } from '../../session/context.ts';
import { markAt } from '../../session/lines.ts';
import { readTranscript } from '../../session/read.ts';
import { scanRecords } from '../../session/records.ts';
import { conversationsOf, entriesOf } from '../../session/transcript.ts';
import type { SessionSources } from './scope.ts';
import type { Said } from './speech.ts';

export interface TrafficVisitor {
  sieve: Sieve;
  /** Few texts are wanted, and only those are worth redacting. */
  wants(raw: Said): boolean;
  visit(redacted: Said): void;
}

/** Reads the session, for its secrets and its rewinds, and gives a function that goes through its traffic. */
export async function toolTrafficOf(
  context: Context,
  session: Session,
  { sources }: SessionSources,
): Promise<(visitor: TrafficVisitor) => Promise<void>> {
  const transcript = await context.attempt(() => readTranscript(context, session));
  if (!transcript) return async () => {};
  const conversations = conversationsOf(transcript);
  // Older clients write subagents into the session's own file.
  const inline = new Map<number | undefined, number>();
  for (const [index, { turns, agentId }] of conversations.entries()) {
    for (const { at, result } of index > 0 && agentId === undefined ? entriesOf(turns, 'call') : [])
      inline.set(at, index).set(result?.at, index);
  }
  return async ({ sieve, wants, visit }) => {
    for (const source of sources) {
      const { agentId, modified } = source;
      const own = conversations.findIndex((conversation) => conversation.agentId === agentId);
      await scanRecords(context, source, sieve, true, ({ at, time = modified, branch, passages }) => {
        for (const { role, text } of passages) {
          if (role !== 'call' && role !== 'result') continue;
          const conversation = own === 0 ? (inline.get(at) ?? own) : own;
          const raw: Said = { text: withoutBriefings(text), speaker: 'tool', conversation, agentId, at, time, branch };
          if (!wants(raw)) continue;
          const mark = conversation === 0 ? markAt(transcript, at) : undefined;
          visit({ ...raw, mark, text: visibleText(raw.text, context.clean) });
        }
      });
    }
  };
}
