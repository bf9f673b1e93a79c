import { statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { ifReadable, parseJson, readText } from '../../io/files.ts';
import {
  firstRecord,
  isObject,
  type JsonObject,
  type Located,
  parseChunk,
  readRecords,
  recordAtOffset,
  recordsFromEnd,
} from '../../io/json-lines.ts';
import type { Visit } from '../../model/event.ts';
import { isWithin } from '../../model/paths.ts';
import type { Session, SessionFile } from '../../model/session.ts';
import type { Client } from '../client.ts';
import { fileNoteOf, passagesOf, timeOf } from './passages.ts';
import { readGit, readItem, readLine, readMeta, readPayload } from './records.ts';
import { Rollouts, rolloutAt, SEGMENT_SPAN, sessionFileOf } from './rollouts.ts';
import { Thread } from './thread.ts';
import { usageReader } from './usage.ts';

const MAX_TAIL_BYTES = 4 * 1024 * 1024;

export function codex(home: string, warn: (error: Error) => void): Client {
  const rollouts = new Rollouts(home, warn);
  let titles: Map<unknown, unknown> | undefined;

  /** Until `visit` returns true. */
  async function eachRecord(path: string, visit: (record: Located) => unknown): Promise<void> {
    let isDone = false;
    for (const { path: file, to, base } of await rollouts.segments(path)) {
      const take = ({ at, value }: Located): boolean => {
        isDone = visit({ at: base + at, value }) === true;
        return isDone;
      };
      if (!isDone) await readRecords(file, { to }, take);
    }
  }

  function readThread(path: string, visit: Visit, isAgent: boolean): Promise<void> {
    const thread = new Thread(visit, isAgent);
    return eachRecord(path, ({ at, value }) => (value ? thread.take(value, at) : visit({ kind: 'damage', at })));
  }

  async function recordAt(path: string, at: number): Promise<JsonObject | undefined> {
    const segment = (await rollouts.segments(path))[Math.floor(at / SEGMENT_SPAN)];
    return segment && recordAtOffset(segment.path, at % SEGMENT_SPAN);
  }

  async function probe(file: SessionFile): Promise<Session> {
    const first = await firstRecord(file.path);
    const { cwd = '', source, git } = readMeta(readLine(first).payload);
    let hasRequest = false;
    await eachRecord(file.path, ({ value }) => {
      hasRequest = value !== undefined && passagesOf(value)[0]?.role === 'user';
      return hasRequest;
    });
    let lastActive: number | undefined;
    for await (const record of recordsFromEnd(file.path, MAX_TAIL_BYTES)) {
      if (passagesOf(record).some(({ role }) => role !== 'client')) lastActive = timeOf(record);
      if (lastActive) break;
    }
    const times = { started: timeOf(first), lastActive: lastActive ?? statSync(file.path).mtimeMs };
    return {
      ...file,
      cwd,
      startCwd: cwd,
      lastCwd: cwd,
      branch: readGit(git).branch,
      ...times,
      hasRequest,
      machineStarted: source === 'exec',
    };
  }

  return {
    listFiles(directories) {
      const wanted = new Map<string, boolean>();
      return rollouts.current().flatMap((rollout) => {
        const owner = rollouts.ownerOf(rollout);
        if (!owner || owner.isSubagent) return [];
        if (!wanted.has(owner.cwd))
          wanted.set(owner.cwd, directories?.some((directory) => isWithin(owner.cwd, directory)) ?? true);
        return wanted.get(owner.cwd) ? [sessionFileOf(rollout)] : [];
      });
    },
    fileAt(path) {
      const rollout = rolloutAt(path);
      return rollout && sessionFileOf(rollout);
    },
    probe,
    read: ({ path }, audience) => readThread(path, audience.main, false),
    agentFiles: async ({ id }, thorough) =>
      thorough ? rollouts.descendants(id).map((agent) => ({ id: agent.id, path: agent.path })) : [],
    readAgent: (_, { path }, visit) => readThread(path, visit, true),
    agentPath: async (_, idEnd) => rollouts.current().find(({ id }) => id.endsWith(idEnd))?.path,
    async recordAt(_, path, at) {
      const record = await recordAt(path, at);
      return record && passagesOf(record).length > 0
        ? { time: timeOf(record), passages: passagesOf(record) }
        : undefined;
    },
    fileNote: async (_, transcript, at, _callId, path) => fileNoteOf(await recordAt(transcript, at), path),
    async agentSources(sessions) {
      const roots = new Map(sessions.map((session) => [session.id, session]));
      return (sessions.length > 0 ? rollouts.current() : []).flatMap((rollout) => {
        const session = roots.get(rollouts.ownerOf(rollout)?.parent ?? '');
        const stats = session && ifReadable(() => statSync(rollout.path), warn);
        if (!session || !stats) return [];
        roots.set(rollout.id, session);
        return [{ session, agentId: rollout.id, path: rollout.path, modified: stats.mtimeMs, size: stats.size }];
      });
    },
    async scan({ path, agentId }, sieve, _, visit) {
      const { git, subagent_history_start_ordinal: ownFrom = 0 } = readMeta(readLine(await firstRecord(path)).payload);
      const { branch } = readGit(git);
      for (const { path: file, to, base } of await rollouts.segments(path)) {
        const take = ({ value, at }: Located): void => {
          const { ordinal = Infinity, payload } = readLine(value);
          if (!value || at >= to || ordinal < ownFrom) return;
          const id = readItem(readPayload(payload).item).id;
          visit({
            at: base + at,
            id: id ?? `${timeOf(value)}:${at}`,
            time: timeOf(value),
            branch,
            bySubagent: agentId !== undefined,
            passages: passagesOf(value),
          });
        };
        for await (const chunk of sieve.lines(file)) await parseChunk(chunk, take);
      }
    },
    usage: ({ path }, visit) => eachRecord(path, usageReader(visit)),
    async parts({ id, path }) {
      const files = [
        path,
        ...(await rollouts.segments(path)).map((segment) => segment.path),
        ...rollouts.descendants(id).map((agent) => agent.path),
      ];
      return [...new Set(files)].map((file) => ({ name: join('sessions', basename(file)), path: file }));
    },
    indexedTitle({ id }) {
      const lines = (): unknown[] =>
        (ifReadable(() => readText(join(home, 'session_index.jsonl')), warn) ?? '').split('\n').map(parseJson);
      titles ??= new Map(
        lines()
          .filter(isObject)
          .map((line) => [line.id, line.thread_name]),
      );
      const title = titles.get(id);
      return typeof title === 'string' ? title : undefined;
    },
  };
}
