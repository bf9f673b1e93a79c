import { statSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import type { Host } from '../../core/host.ts';
import { ifReadable, stateOfFiles } from '../../core/io/files.ts';
import type { JsonObject } from '../../core/io/json-lines.ts';
import type { Visit } from '../../core/model/event.ts';
import type { RecordView, Session, SessionFile } from '../../core/model/session.ts';
import type { Client } from '../client.ts';
import { listOf } from '../fields.ts';
import { keptOutputIn } from '../kept-output.ts';
import { lastActivity, oneFileReader } from '../one-file.ts';
import { agentsOf, directoryHashedAs, Folders, sessionAt } from './folders.ts';
import { Log, type Piece } from './log.ts';
import { Parser, passagesOf } from './parse.ts';
import { callsIn, eachStored, isDocument, readHeader, readMessage, timeOf, usageOf } from './records.ts';
import { retentionMs } from './retention.ts';
import { saidIn } from './speakers.ts';
import { fileNoteOf, readDisplay } from './tools.ts';

/** Enough for a command that goes back and forth between a session and its subagents. */
const KEPT_LOGS = 8;

export function gemini(host: Host, home: string, warn: (error: Error) => void): Client {
  const folders = new Folders(home, warn);
  const logs = new Map<string, Promise<Log>>();

  // What a record adds shows only against those before it, so even one record takes a replay.
  function logOf(path: string): Promise<Log> {
    const key = `${path} ${stateOfFiles([path])}`;
    const log = logs.get(key) ?? Log.of(path);
    logs.set(key, log);
    if (logs.size > KEPT_LOGS) logs.delete([...logs.keys()][0] ?? '');
    return log;
  }

  const piecesAt = async (path: string, at: number): Promise<Piece[]> => (await logOf(path)).piecesAt(at);

  async function play(path: string, cwd: string, isAgent: boolean, visit: Visit): Promise<void> {
    for (const event of new Parser(await logOf(path), cwd, isAgent).events()) visit(event);
  }

  async function rootOf(path: string): Promise<string> {
    const root = folders.rootOf(dirname(dirname(path)));
    if (root) return root;
    const { header, pieces } = await logOf(path);
    const edited = pieces.flatMap((piece) => ('call' in piece && readDisplay(piece.call.resultDisplay).filePath) || []);
    return directoryHashedAs(header.projectHash ?? '', [host.cwd, ...new Set(edited)]) ?? '';
  }

  async function probe(file: SessionFile): Promise<Session> {
    const { path } = file;
    let started: number | undefined;
    let lastTime: number | undefined;
    let hasRequest = false;
    await eachStored(path, ({ value = {} }) => {
      started ??= timeOf(readHeader(value).startTime);
      lastTime = activityIn(value).time ?? lastTime;
      hasRequest ||= saidIn(readMessage(value))?.type === 'typed';
      return hasRequest && !isDocument(path);
    });
    const lastActive = isDocument(path) ? (lastTime ?? statSync(path).mtimeMs) : await lastActivity(path, activityIn);
    const cwd = await rootOf(path);
    const place = { cwd, startCwd: cwd, lastCwd: cwd, branch: undefined };
    return { ...file, ...place, started, lastActive, hasRequest, machineStarted: false };
  }

  return {
    ...oneFileReader({
      viewOf: activityIn,
      usageOf,
      partName: (path, session) => join('chats', relative(dirname(session.path), path)),
      agents: {
        filesOf: agentsOf,
        async read(session, { path }, visit) {
          const [directory] = listOf((await logOf(path)).header.directories);
          return play(path, typeof directory === 'string' ? directory : await rootOf(session.path), true, visit);
        },
      },
    }),
    listFiles: (directories) => folders.sessions(directories),
    fileAt: (path) => ifReadable(() => sessionAt(path)),
    probe,
    read: ({ path, startCwd }, { main }) => play(path, startCwd, false, main),
    async recordAt(_, path, at) {
      const pieces = await piecesAt(path, at);
      return { time: pieces.at(-1)?.time, passages: pieces.flatMap(passagesOf) };
    },
    async fileNote(_, path, at, callId) {
      const pieces = await piecesAt(path, at);
      const piece = pieces.findLast((own) => 'call' in own && own.call.id === callId);
      return { time: (piece ?? pieces[0])?.time, ...(piece?.type === 'result' && fileNoteOf(piece.call)) };
    },
    // The shared one reads only lines, and not a document.
    usage: ({ path }, visit) =>
      eachStored(path, ({ value }) => {
        const usage = value && usageOf(value);
        if (usage) visit(usage);
      }),
    expiry({ lastActive }) {
      const kept = retentionMs(home);
      return kept && lastActive + kept;
    },
    keptOutput: async ({ id, path }, output) =>
      keptOutputIn(join(dirname(dirname(path)), 'tool-outputs', `session-${basename(id)}`), output),
  };
}

/** A record's time and a stand-in for its text, if somebody spoke in it or a tool ran. */
function activityIn(record: JsonObject): RecordView {
  const message = readMessage(record);
  const calls = callsIn(message);
  const type = saidIn(message)?.type;
  if (calls.length === 0 && (!type || type === 'context' || type === 'notice'))
    return { time: undefined, passages: [] };
  const times = [message, ...calls].map(({ timestamp }) => timeOf(timestamp) ?? 0);
  return { time: Math.max(...times) || undefined, passages: [{ role: 'call', text: '' }] };
}
