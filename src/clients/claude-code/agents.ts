import { basename, dirname, join } from 'node:path';
import { filesUnder, listEntries, listNames, readSideFile, stateOfFiles } from '../../core/io/files.ts';
import { firstRecord, type Located, readRecords } from '../../core/io/json-lines.ts';
import type { Reply } from '../../core/model/event.ts';
import type { AgentFile, SessionFile } from '../../core/model/session.ts';
import { anything, asText, reader, text } from '../fields.ts';
import { assistantParts } from './assistant.ts';
import { readMessage, readPlace, textOf } from './records.ts';

const AGENT_FILE = /^agent-(.+)\.jsonl$/;
export const INTERNAL_ID = /^a(?:compact|prompt_suggestion|side_question)-/;
const FIRST_LINE_STEP = 4096;

const readMeta = reader({ agentType: text, spawnedAgentType: text, description: text, toolUseId: text });
const readJournalEntry = reader({ type: text, agentId: text, result: anything });

export function sessionFolder(session: SessionFile): string {
  return join(dirname(session.path), session.id);
}

export async function agentFiles(session: SessionFile, thorough: boolean): Promise<AgentFile[]> {
  const agents = filesBelow(join(sessionFolder(session), 'subagents')).filter(({ id }) => !INTERNAL_ID.test(id));
  const verdicts = new Map<string, AgentFile['verdict']>();
  for (const folder of new Set(agents.flatMap((agent) => (agent.group ? [dirname(agent.path)] : [])))) {
    if (listNames(folder).includes('journal.jsonl')) await readJournal(join(folder, 'journal.jsonl'), verdicts);
  }
  const described = agents.map((agent): AgentFile => {
    const meta = readMeta(readSideFile(agent.path.replace(/\.jsonl$/, '.meta.json')));
    const { description, toolUseId: callId, spawnedAgentType: type = meta.agentType } = meta;
    return { ...agent, type, description, callId, verdict: verdicts.get(agent.id) };
  });
  return thorough && agents.length === 0 ? agentsBeside(session) : described;
}

/** Whose an agent beside the sessions is shows only when it is read, so each counts for the whole folder. */
export function sessionStates(): (session: SessionFile) => string {
  const beside = new Map<string, string>();
  return (session) => {
    const folder = dirname(session.path);
    const shared = beside.get(folder) ?? stateOfFiles(filesIn(folder).map(({ path }) => path));
    beside.set(folder, shared);
    return stateOfFiles([session.path, ...filesUnder(join(sessionFolder(session), 'subagents'))]) + shared;
  };
}

export function agentPath(session: SessionFile, idEnd: string): string | undefined {
  const matches = ({ id }: AgentFile): boolean => id.toLowerCase().endsWith(idEnd);
  const below = filesBelow(join(sessionFolder(session), 'subagents'));
  return (below.find(matches) ?? filesIn(dirname(session.path)).find(matches))?.path;
}

export function filesIn(folder: string, names = listNames(folder)): AgentFile[] {
  const group = basename(dirname(folder)) === 'workflows' ? basename(folder) : undefined;
  return names.flatMap((name) => {
    const id = AGENT_FILE.exec(name)?.[1];
    return id ? [{ id, path: join(folder, name), group }] : [];
  });
}

export function filesBelow(folder: string): AgentFile[] {
  const entries = listEntries(folder);
  const deeper = entries.flatMap((entry) => (entry.isDirectory() ? filesBelow(join(folder, entry.name)) : []));
  const names = entries.map((entry) => entry.name);
  return [...filesIn(folder, names), ...deeper];
}

// 2.0 keeps the agents of all sessions beside them, tied by a field of each record.
async function agentsBeside(session: SessionFile): Promise<AgentFile[]> {
  const agents = [];
  for (const agent of filesIn(dirname(session.path))) {
    if ((await ownerOf(agent)) === session.id) agents.push(agent);
  }
  return agents;
}

/** A file's first record never changes, and each session of a folder asks about all of its agents. */
const owners = new Map<string, string | undefined>();

/** The id of the session that an agent beside it worked for. A warm-up worked for none. */
export async function ownerOf(agent: AgentFile): Promise<string | undefined> {
  if (owners.has(agent.path)) return owners.get(agent.path);
  const first = await firstRecord(agent.path);
  const isWarmUp = first?.type !== 'user' || textOf(readMessage(first.message).content) === 'Warmup';
  const owner = isWarmUp ? undefined : readPlace(first).sessionId;
  if (first) owners.set(agent.path, owner);
  return owner;
}

function readJournal(path: string, verdicts: Map<string, AgentFile['verdict']>): Promise<void> {
  return readRecords(path, {}, ({ value }) => {
    const { type, agentId = '', result } = readJournalEntry(value);
    if (type === 'failed') verdicts.set(agentId, { state: 'failed', result: undefined });
    if (type !== 'result') return;
    verdicts.set(agentId, { state: 'completed', result: asText(result) });
  });
}

/**
 * 2.1.29 can write a turn's final answer only at the top of its prompt-suggestion agent's file.
 * Gives such answers by the record of `recentIds` that they follow.
 */
export async function strandedReplies(session: SessionFile, recentIds: Set<unknown>): Promise<Map<unknown, Reply[]>> {
  const stranded = new Map<unknown, Reply[]>();
  const folder = join(sessionFolder(session), 'subagents');
  for (const { id, path } of filesIn(
    folder,
    listNames(folder).filter((name) => name.includes('prompt_suggestion')),
  )) {
    const replies: Reply[] = [];
    const take = ({ value, at }: Located): boolean => {
      if (value?.type !== 'assistant' || recentIds.has(value.uuid)) return true;
      if (at === 0 && !recentIds.has(value.parentUuid)) return true;
      if (at === 0) stranded.set(value.parentUuid, replies);
      for (const part of assistantParts(value, at, true)) {
        // A suggestion is asked for only once the turn is over.
        if ('body' in part) replies.push({ ...part, agentId: id, body: () => ({ ...part.body(), final: true }) });
      }
      return false;
    };
    await readRecords(path, {}, take, FIRST_LINE_STEP);
  }
  return stranded;
}
