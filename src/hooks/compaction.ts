import type { HookCall } from '../model/hook.ts';
import { withoutBriefings } from '../model/own-output.ts';
import { renderCompaction } from '../render/compaction.ts';
import { withChain } from '../sessions/chain.ts';
import type { Context } from '../sessions/context.ts';
import { readFacts } from '../sessions/facts.ts';
import { briefedMemory, identityOf } from '../sessions/memory/deliver.ts';

/** What the summary that is about to replace the conversation may lose. */
export async function compaction(context: Context, { transcript }: HookCall): Promise<string> {
  const { client, config, project, view } = context;
  if (!transcript) throw new Error('the input has no transcript_path');
  const session = await client.probe(client.fileAt(transcript));
  const facts = await withChain(context, await readFacts(context, session));
  const { decisions } = await briefedMemory(context, project, { session, isCounted: false });
  const kept = { ...facts, decisions, identity: await identityOf(context) };
  return context.shown(kept, withoutBriefings, (fit) => renderCompaction(fit, config.hooks.compact, view));
}
