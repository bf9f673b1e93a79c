import type { HookCall } from '../../core/model/hook.ts';
import { withoutBriefings } from '../../core/own-output.ts';
import { briefedMemory, identityOf } from '../../features/memory/deliver.ts';
import { renderCompaction } from '../../features/resume/compaction-text.ts';
import type { Context } from '../../session/context.ts';
import { withChain } from '../../work/chain.ts';
import { readFacts } from '../../work/facts.ts';

/** What the summary that is about to replace the conversation may lose. */
export async function compaction(context: Context, { transcript }: HookCall): Promise<string> {
  const { client, config, project, view } = context;
  if (!transcript) throw new Error('the input has no transcript_path');
  const session = await client.probe(client.fileAt(transcript));
  const facts = await withChain(context, await readFacts(context, session, { abridged: true }));
  const { decisions } = await briefedMemory(context, project, { session, isCounted: false });
  const kept = { ...facts, decisions, identity: await identityOf(context) };
  return context.shown(kept, withoutBriefings, (fit) => renderCompaction(fit, config.hooks.compact, view));
}
