import { statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { ifReadable, parseJson, readText } from '../../core/io/files.ts';
import { firstRecord, isObject, type Located, parseChunk } from '../../core/io/json-lines.ts';
import type { Visit } from '../../core/model/event.ts';
import type { AgentFile } from '../../core/model/session.ts';
import { baseName, isWithin } from '../../core/paths.ts';
import type { Client } from '../client.ts';
import { History } from './history.ts';
import { RolloutParser } from './parse.ts';
import { fileNoteOf, isWordless, viewOf } from './passages.ts';
import { probe } from './probe.ts';
import { readGit, readItem, readLine, readMeta, readPayload, timeOf } from './records.ts';
import { type Rollout, Rollouts, rolloutAt, sessionFileOf } from './rollouts.ts';
import { SpeechParser } from './speakers.ts';
import { usageReader } from './usage.ts';
import { usageSources } from './usage-sources.ts';

export function codex(home: string, warn: (error: Error) => void): Client {
  const rollouts = new Rollouts(home, warn);
  const history = (path: string): History => new History(rollouts, path);
  let titles: Map<unknown, unknown> | undefined;

  async function readRollout(path: string, visit: Visit, isAgent: boolean): Promise<void> {
    const parser = new RolloutParser(visit, isAgent);
    const from = await history(path).start();
    await history(path).each(({ at, value }) => {
      if (!value) visit({ kind: 'damage', at });
      else if (at < from) parser.inherit(value);
      else parser.take(value, at);
    });
  }

  // Where a spawn is answered with the agent's name and no id, the name pairs the call with the file.
  function agentFileOf(rollout: Rollout): AgentFile {
    const name = rollouts.ownerOf(rollout)?.agentPath;
    return { id: rollout.id, path: rollout.path, callId: name, description: name && baseName(name) };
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
    probe: (file) => probe(file, history(file.path)),
    read: ({ path }, audience) => readRollout(path, audience.main, false),
    agentFiles: async ({ id }, thorough) => (thorough ? rollouts.descendants(id).map(agentFileOf) : []),
    readAgent: (_, { path }, visit) => readRollout(path, visit, true),
    agentPath: async (_, idEnd) => rollouts.current().find(({ id }) => id.endsWith(idEnd))?.path,
    async recordAt(_, path, at) {
      const record = await history(path).recordAt(at);
      return record && viewOf(record, await history(path).saidIn(record, at));
    },
    timeAt: async (_, path, at) => timeOf(await history(path).recordAt(at)),
    forkOf: ({ path }) => history(path).fork(),
    fileNote: async (_, transcript, at, _callId, path) => fileNoteOf(await history(transcript).recordAt(at), path),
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
    async scan({ path, agentId }, sieve, tools, visit) {
      const { branch } = readGit(readMeta(readLine(await firstRecord(path)).payload).git);
      const from = await history(path).start();
      const speakers = new SpeechParser();
      for (const { path: file, to, base } of await rollouts.segments(path)) {
        const take = ({ value, at }: Located): void => {
          const said = value && at < to && base + at >= from && speakers.hear(value);
          if (!value || !said) return;
          const id = readItem(readPayload(readLine(value).payload).item).id;
          const view = viewOf(value, said, tools);
          visit({ ...view, at: base + at, id: id ?? `${view.time}:${at}`, branch, bySubagent: agentId !== undefined });
        };
        for await (const chunk of sieve.lines(file)) await parseChunk(chunk, take, tools ? undefined : isWordless);
      }
    },
    async usage({ path }, visit) {
      const from = await history(path).ownStart();
      // A legacy fork copies its parent's counts under new times, and its turns' ids do not always show how far.
      const parents = new Set<string>();
      const parent = await history(path).copiedFrom();
      await parent?.each(usageReader(({ key }) => parents.add(key)));
      await history(path).each(
        usageReader(({ usage, at, key }) => {
          if (at >= from && !parents.has(key)) visit(usage);
        }),
      );
    },
    usageSources: (sessions) => usageSources(rollouts, sessions, warn),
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
