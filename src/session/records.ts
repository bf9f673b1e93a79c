// Goes through a file's records one by one, without making turns of them.

import type { Sieve } from '../core/io/sieve.ts';
import type { Entry, Source } from '../core/model/search.ts';
import type { Context } from './context.ts';
import { readConversation } from './read.ts';
import { entriesOf } from './transcript.ts';

/** Visits at least the records that the sieve would let through, until `visit` returns true. See `Extras.scan`. */
export async function scanRecords(
  context: Context,
  source: Source,
  sieve: Sieve,
  tools: boolean,
  visit: (entry: Entry) => unknown,
): Promise<void> {
  const seen = new Set<string>();
  // A record written twice counts once, at its first place.
  const visitOnce = (entry: Entry): unknown =>
    (entry.id === undefined || seen.size < seen.add(entry.id).size) && visit(entry);
  await context.attempt(async () =>
    (await context.client.canScan(source.session))
      ? context.client.scan(source, sieve, tools, visitOnce)
      : scanConversation(context, source, visit),
  );
}

async function scanConversation(context: Context, source: Source, visit: (entry: Entry) => unknown): Promise<void> {
  const { client } = context;
  const { path, agentId } = source;
  const session = await client.probe(source.session);
  const { turns } = await readConversation(context, session, { agent: agentId, path });
  const offsets = turns.flatMap(({ entries }) => entries.map(({ at }) => at));
  const results = entriesOf(turns, 'call').flatMap(({ result }) => result?.at ?? []);
  for (const at of new Set([...offsets, ...results].sort((a, b) => a - b))) {
    const view = await client.recordAt(session, path, at);
    if (view && visit({ ...view, at, id: undefined, bySubagent: agentId !== undefined }) === true) return;
  }
}
