// The rollouts besides each session's current one: what a rewind left behind, and agents of every kind.
import type { SessionFile } from '../../core/model/session.ts';
import type { UsageSource } from '../../core/model/usage.ts';
import { reader, text } from '../fields.ts';
import { readLine } from './records.ts';
import { type Rollouts, sessionFileOf } from './rollouts.ts';

const readParent = reader({ parent_thread_id: text });

export async function usageSources(
  rollouts: Rollouts,
  sessions: SessionFile[],
  warn: (error: Error) => void,
): Promise<UsageSource[]> {
  const byId = new Map(sessions.map((session) => [session.id, session]));
  // Rollouts are in the order that they were made, so a parent's is known before its agents'.
  const rootIds = new Map<string, string>();
  const sources: UsageSource[] = [];
  for (const rollout of rollouts.all()) {
    const { id, path } = rollout;
    const owner = rollouts.ownerOf(rollout);
    if (!owner || byId.get(id)?.path === path) continue;
    // In 0.144 a review and the guardian of approvals name their parent outside `source`.
    const parent = owner.parent ?? (owner.isSubagent ? await namedParent(rollouts, path).catch(warn) : undefined);
    const rootId = parent ? (rootIds.get(parent) ?? parent) : id;
    rootIds.set(id, rootId);
    sources.push({
      session: byId.get(rootId) ?? sessionFileOf({ ...rollout, id: rootId }),
      agentId: owner.isSubagent ? id : undefined,
      path,
      ...owner.stats,
      cwd: owner.cwd,
    });
  }
  return sources;
}

async function namedParent(rollouts: Rollouts, path: string): Promise<string | undefined> {
  return readParent(readLine(await rollouts.firstRecord(path)).payload).parent_thread_id;
}
