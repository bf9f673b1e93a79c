import { basename, join } from 'node:path';
import { ifReadable, parseJson, readText, stateOfFiles } from '../../core/io/files.ts';
import { isObject, type Located, parseChunk } from '../../core/io/json-lines.ts';
import type { Visit } from '../../core/model/event.ts';
import type { AgentFile } from '../../core/model/session.ts';
import { baseName } from '../../core/paths.ts';
import type { Client } from '../client.ts';
import { branchAfter } from './branch.ts';
import { isCompressed } from './compressed.ts';
import { History } from './history.ts';
import { isLocked } from './locks.ts';
import { RolloutParser } from './parse.ts';
import { fileNoteOf, isWordless, viewOf } from './passages.ts';
import { threadsNear } from './places.ts';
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
    parser.flush();
  }

  // Where a spawn is answered with the agent's name and no id, the name pairs the call with the file.
  function agentFileOf(rollout: Rollout): AgentFile {
    const name = rollouts.ownerOf(rollout)?.agentPath;
    return { id: rollout.id, path: rollout.path, callId: name, description: name && baseName(name) };
  }

  return {
    listFiles(directories) {
      const threads = rollouts.current().flatMap((rollout) => {
        const owner = rollouts.ownerOf(rollout);
        return owner && !owner.isSubagent ? [{ ...rollout, owner }] : [];
      });
      const remoteOf = (thread: Rollout): string | undefined => rollouts.remoteOf(thread);
      // Without its own `stats`, a compressed file would pass for a stub of its archived copy.
      return (directories ? threadsNear(threads, directories, remoteOf) : threads).map((thread) =>
        isCompressed(thread.path) ? { ...sessionFileOf(thread), stats: thread.owner.stats } : sessionFileOf(thread),
      );
    },
    fileAt(path) {
      const rollout = rolloutAt(path);
      return rollout && sessionFileOf(rollout);
    },
    probe: async (file) => probe(file, rollouts.plain.of(file.path), history(file.path)),
    async read(session, { main, endedOn }) {
      // A probe knows only the branch that the thread began on, which for a fork is later than all that it inherits.
      const ownStart = await history(session.path).ownStart();
      let { branch } = session;
      const visit: Visit = (event) => {
        if (event.kind === 'result' && event.at >= ownStart) branch = branchAfter(event, session.cwd, branch);
        main(event);
      };
      await readRollout(session.path, visit, false);
      endedOn?.(branch);
    },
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
        const stats = rollouts.ownerOf(rollout)?.stats;
        if (!session || !stats) return [];
        roots.set(rollout.id, session);
        return [{ session, agentId: rollout.id, path: rollout.path, ...stats }];
      });
    },
    async scan({ path, agentId }, sieve, tools, visit) {
      const { branch } = readGit(readMeta(readLine(await rollouts.firstRecord(path)).payload).git);
      const from = await history(path).start();
      const speakers = new SpeechParser();
      for (const { path: file, to, base } of await rollouts.segments(path)) {
        const take = ({ value, at }: Located): unknown => {
          const said = value && at < to && base + at >= from && speakers.hear(value);
          if (!value || !said) return false;
          const id = readItem(readPayload(readLine(value).payload).item).id;
          const view = viewOf(value, said, tools);
          return visit({ ...view, at: base + at, id, branch, bySubagent: agentId !== undefined });
        };
        for await (const chunk of sieve.lines(rollouts.plain.of(file)))
          if (await parseChunk(chunk, take, tools ? undefined : isWordless)) return;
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
    async stateOf({ id, path }) {
      const files = [];
      for (const thread of [path, ...rollouts.descendants(id).map((agent) => agent.path)])
        files.push(...(await history(thread).files()));
      return stateOfFiles([...new Set(files)]);
    },
    async parts({ id, path }) {
      const files = [
        path,
        ...(await rollouts.segments(path)).map((segment) => segment.path),
        ...rollouts.descendants(id).map((agent) => agent.path),
      ];
      return [...new Set(files)].map((file) => ({
        name: join('sessions', basename(file, '.zst')),
        path: rollouts.plain.keep(file),
      }));
    },
    isOpen: (session) => isLocked(home, session.id, rollouts.ownerOf(session)?.isPaginated ?? false),
    close: () => rollouts.plain.close(),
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
