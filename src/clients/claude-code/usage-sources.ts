// The files beside the listed transcripts that hold responses, whether or not their session is still there.
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { filesUnder, ifReadable, listNames } from '../../core/io/files.ts';
import { firstRecord } from '../../core/io/json-lines.ts';
import type { SessionFile } from '../../core/model/session.ts';
import type { UsageSource } from '../../core/model/usage.ts';
import { filesIn } from './agents.ts';
import { fileAt, isTranscript } from './folders.ts';
import type { Store } from './listing.ts';
import { readPlace } from './records.ts';

const AGENT_LOG = /[\\/](?:agent-([^\\/]+)\.jsonl|(calls)\.jsonl\.record)$/;

export async function usageSources({ projects, warn }: Store, sessions: SessionFile[]): Promise<UsageSource[]> {
  const byId = new Map(sessions.map((session) => [session.id, session]));
  const sources: UsageSource[] = [];
  const add = async (path: string, agentId: string | undefined, owner?: string): Promise<void> => {
    const stats = ifReadable(() => statSync(path), warn);
    if (!stats?.isFile() || stats.size === 0) return;
    const place = byId.has(owner ?? '') ? undefined : readPlace(await firstRecord(path).catch(warn));
    const id = owner ?? place?.sessionId ?? `agent-${agentId}`;
    const session = byId.get(id) ?? fileAt(path, id);
    sources.push({ session, agentId, path, modified: stats.mtimeMs, size: stats.size, cwd: place?.cwd });
  };

  for (const folder of (ifReadable(() => listNames(projects), warn) ?? []).map((name) => join(projects, name))) {
    const names = ifReadable(() => listNames(folder), warn) ?? [];
    for (const { id, path } of filesIn(folder, names)) await add(path, id);
    // A session's files in other folders are mostly stubs and copies, but may have gone their own way.
    for (const { id, path } of names.filter(isTranscript).map((name) => fileAt(join(folder, name)))) {
      if (byId.has(id) && byId.get(id)?.path !== path) await add(path, undefined, id);
    }
    for (const id of names.filter((name) => !name.endsWith('.jsonl'))) {
      for (const path of ifReadable(() => filesUnder(join(folder, id, 'subagents')), warn) ?? []) {
        const [isLog, agentId, calls] = AGENT_LOG.exec(path) ?? [];
        if (isLog) await add(path, agentId ?? calls, id);
      }
    }
  }
  return sources;
}
