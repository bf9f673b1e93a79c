// What a search reads: which files, and which of the lines that the sieve lets through.
import { statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { ifReadable, listNames } from '../../core/io/files.ts';
import { type Located, parseChunk, readRecords } from '../../core/io/json-lines.ts';
import type { Sieve } from '../../core/io/sieve.ts';
import type { Entry, Source } from '../../core/model/search.ts';
import type { AgentFile, SessionFile } from '../../core/model/session.ts';
import { filesBelow, filesIn, INTERNAL_ID, ownerOf } from './agents.ts';
import { viewOf } from './passages.ts';
import { readEnvelope } from './records.ts';
import { isWordless } from './shapes.ts';

const SUGGESTION = 'aprompt_suggestion-';

export async function agentSources(sessions: SessionFile[], warn: (error: Error) => void): Promise<Source[]> {
  const byFolder = new Map<string, Map<string, SessionFile>>();
  for (const session of sessions) {
    const folder = dirname(session.path);
    byFolder.set(folder, (byFolder.get(folder) ?? new Map()).set(session.id, session));
  }
  const sources: Source[] = [];
  const add = (session: SessionFile | undefined, { id, path }: AgentFile): void => {
    const stats = session && ifReadable(() => statSync(path), warn);
    if (session && stats?.isFile())
      sources.push({ session, agentId: id, path, modified: stats.mtimeMs, size: stats.size });
  };
  for (const [folder, byId] of byFolder) {
    const names = listNames(folder);
    for (const name of names.filter((name) => byId.has(name))) {
      const agents = ifReadable(() => filesBelow(join(folder, name, 'subagents')), warn) ?? [];
      for (const agent of agents)
        if (!INTERNAL_ID.test(agent.id) || agent.id.startsWith(SUGGESTION)) add(byId.get(name), agent);
    }
    for (const agent of filesIn(folder, names)) add(byId.get((await ownerOf(agent).catch(warn)) ?? ''), agent);
  }
  return sources;
}

export async function scan(
  { path, agentId }: Source,
  sieve: Sieve,
  tools: boolean,
  visit: (entry: Entry) => unknown,
): Promise<void> {
  const isSuggestion = agentId?.startsWith(SUGGESTION) ?? false;
  const take = ({ value, at }: Located): unknown => {
    // A call's start is recorded again with its response.
    if (!value || value.type === 'call-started') return false;
    const { uuid: id, isSidechain = false } = readEnvelope(value);
    const bySubagent = !isSuggestion && (isSidechain || agentId !== undefined);
    return visit({ ...viewOf(value), at, id, bySubagent });
  };
  // Only the replies that open such a file are the session's; see `strandedReplies`.
  if (isSuggestion) return readRecords(path, {}, (record) => record.value?.type !== 'assistant' || take(record), 4096);
  for await (const chunk of sieve.lines(path))
    if (await parseChunk(chunk, take, (line) => isWordless(line, tools))) return;
}
