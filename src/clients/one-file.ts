// What is the same for every client that keeps a session, or a subagent, in one file of JSON lines.
import { statSync } from 'node:fs';
import { stateOfFiles, statsOf } from '../core/io/files.ts';
import { type JsonObject, readRecords, recordAtOffset, recordsFromEnd } from '../core/io/json-lines.ts';
import type { AgentFile, FileNote, RecordView, SessionFile } from '../core/model/session.ts';
import type { Usage } from '../core/model/usage.ts';
import type { Reader } from './client.ts';

export const MAX_TAIL_BYTES = 4 * 1024 * 1024;
const SURVEYED_BYTES = 1024 * 1024;

export interface OneFileFormat {
  /** One record, as `show` prints it. */
  viewOf(record: JsonObject): RecordView;
  /** The name of one of the session's files in an archive or an export. `partNames` must match it. */
  partName(path: string, session: SessionFile): string;
  /** The model response that a record accounts for. */
  usageOf(record: JsonObject, session: SessionFile): Usage | undefined;
  /** What a call's result shows of the file that it read or edited. */
  fileNoteOf?(record: JsonObject, callId: string, path: string): Omit<FileNote, 'time'>;
  /** The record that a ref's number names, where that is not its byte offset. */
  recordAt?(path: string, at: number): Promise<JsonObject | undefined>;
  /** Other files that reading the session needs. They may be absent. */
  sideFiles?(session: SessionFile): string[];
  /** For subagents that have files of their own. */
  agents?: { filesOf(session: SessionFile): AgentFile[]; read: Reader['readAgent'] };
}

/** All of a reader but finding, probing and reading a session. */
export function oneFileReader(format: OneFileFormat): Omit<Reader, 'listFiles' | 'probe' | 'read'> {
  const { viewOf, recordAt = recordAtOffset } = format;
  const agentsOf = (session: SessionFile): AgentFile[] => format.agents?.filesOf(session) ?? [];
  const filesOf = (session: SessionFile): string[] => [
    session.path,
    ...agentsOf(session).map(({ path }) => path),
    ...(format.sideFiles?.(session) ?? []).filter(statsOf),
  ];
  return {
    agentFiles: async (session) => agentsOf(session),
    readAgent: async (session, agent, visit) => format.agents?.read(session, agent, visit),
    agentPath: async (session, idEnd) => agentsOf(session).find(({ id }) => id.endsWith(idEnd))?.path,
    agentSources: async (sessions) =>
      sessions.flatMap((session) =>
        agentsOf(session).flatMap(({ id, path }) => {
          const stats = statsOf(path);
          return stats ? [{ session, agentId: id, path, ...stats }] : [];
        }),
      ),
    async recordAt(_, path, at) {
      const record = await recordAt(path, at);
      return record && viewOf(record);
    },
    async fileNote(_, transcript, at, callId, path) {
      const record = await recordAt(transcript, at);
      return { time: record && viewOf(record).time, ...(record && format.fileNoteOf?.(record, callId, path)) };
    },
    usage: ({ path, session }, visit) =>
      readRecords(path, {}, ({ value }) => {
        const usage = value && format.usageOf(value, session);
        if (usage) visit(usage);
      }),
    stateOf: async (session) => stateOfFiles(filesOf(session)),
    parts: async (session) => filesOf(session).map((path) => ({ name: format.partName(path, session), path })),
  };
}

/** Whether any record passes the test. It reads no further than the first that does. */
export async function someRecord(path: string, test: (record: JsonObject) => boolean): Promise<boolean> {
  let isFound = false;
  await readRecords(path, {}, ({ value }) => {
    isFound = value !== undefined && test(value);
    return isFound;
  });
  return isFound;
}

/** When somebody last spoke or a tool ran. What a client notes on merely opening a session does not count. */
export async function lastActivity(path: string, viewOf: OneFileFormat['viewOf']): Promise<number> {
  for await (const record of recordsFromEnd(path, MAX_TAIL_BYTES)) {
    const { time, passages } = viewOf(record);
    if (time && passages.some(({ role }) => role !== 'client' && role !== 'title')) return time;
  }
  return statSync(path).mtimeMs;
}

/** The records that the doctor's survey looks at. */
export async function* latestRecords(sessions: SessionFile[]): AsyncGenerator<JsonObject> {
  for (const { path } of sessions) yield* recordsFromEnd(path, SURVEYED_BYTES);
}
