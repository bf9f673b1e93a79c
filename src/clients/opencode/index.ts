import { join } from 'node:path';
import type { Host } from '../../core/host.ts';
import type { Visit } from '../../core/model/event.ts';
import type { SessionFile } from '../../core/model/session.ts';
import type { Client } from '../client.ts';
import { keptOutputIn } from '../kept-output.ts';
import { nearTo } from '../nearness.ts';
import { catalogOf, type Stored, storesIn } from './catalog.ts';
import { eventsOf } from './parse.ts';
import { viewAt } from './passages.ts';
import { type MessageRecord, placeOf, timeAt } from './record.ts';
import { EXPORT_FILE, exportOf, type Info } from './store.ts';
import { fileNoteOf } from './tools.ts';
import { version1Records } from './version1.ts';
import { version2Records } from './version2.ts';

/** A session has no size of its own. This one only weighs it in a progress bar. */
const NOMINAL_BYTES = 100_000;

export async function opencode(host: Host, home: string, warn: (error: Error) => void): Promise<Client> {
  const stores = await storesIn(home, host, warn);
  let loaded: { catalog: Map<string, Stored> | undefined } | undefined;
  const catalog = (): Map<string, Stored> | undefined => {
    loaded ??= { catalog: catalogOf(stores, warn) };
    return loaded.catalog;
  };
  const sessions = (): Map<string, Stored> => catalog() ?? new Map();
  let last: { id: string; records: MessageRecord[] } | undefined;
  const recordsOf = (id: string): MessageRecord[] => {
    const stored = sessions().get(id);
    if (!stored) return [];
    const { info, store } = stored;
    if (last?.id !== id)
      last = { id, records: (info.format === 2 ? version2Records : version1Records)(store.messages(info), info) };
    return last.records;
  };
  // Undone messages stay in the store until the next request.
  const standing = (id: string): MessageRecord[] => {
    const records = recordsOf(id);
    const undoneFrom = sessions().get(id)?.info.undoneFrom;
    const end = records.findIndex((record) => record.id === undoneFrom);
    return end < 0 ? records : records.slice(0, end);
  };

  // There is no file for a session, so its path is its store's with the id added.
  const pathOf = (id: string): string => `${sessions().get(id)?.store.path}#${id}`;
  const idIn = (session: SessionFile, path: string): string =>
    path === session.path ? session.id : path.slice(path.lastIndexOf('#') + 1);
  let children: Map<string | undefined, Info[]> | undefined;
  const descendants = (id: string): Info[] => {
    if (!children) {
      children = new Map();
      for (const { info } of sessions().values())
        if (info.parent) children.set(info.parent, [...(children.get(info.parent) ?? []), info]);
    }
    const family = new Set(children.get(id));
    for (const member of family) for (const child of children.get(member.id) ?? []) family.add(child);
    return [...family].sort((a, b) => (a.created ?? 0) - (b.created ?? 0));
  };
  const familyOf = (id: string): Stored[] =>
    [{ id }, ...descendants(id)].flatMap((member) => sessions().get(member.id) ?? []);
  const titleOf = (id: string): string | undefined => {
    const title = sessions().get(id)?.info.title;
    // Until a model has named it, a session's title is its date.
    return title?.startsWith('New session - ') ? undefined : title;
  };
  // A session's own time also moves when it is renamed, archived or migrated.
  const lastActivity = (id: string, records: MessageRecord[]): number => {
    const last = records.findLast(({ pieces, trouble }) => trouble || pieces.some(({ type }) => type !== 'notice'));
    const tools = last?.pieces.filter((piece) => piece.type === 'tool') ?? [];
    const awaited = tools.some(({ outcome }) => !outcome) ? descendants(id) : [];
    const times = [
      last?.time,
      ...tools.map(({ ended }) => ended),
      ...awaited.map((agent) => recordsOf(agent.id).at(-1)?.time),
    ];
    return Math.max(...times.map((time) => time ?? 0));
  };
  const play = async (id: string, visit: Visit, isAgent: boolean): Promise<void> => {
    const title = titleOf(id);
    if (title) visit({ kind: 'title', at: 0, text: title, byUser: false });
    for (const event of eventsOf(standing(id), isAgent)) visit(event);
  };

  return {
    listFiles(directories) {
      const isNear = directories && nearTo(directories);
      return [...sessions().values()].flatMap(({ info: { id, parent, directory, updated } }): SessionFile[] => {
        const isWanted = !parent && (isNear?.(directory) ?? true);
        // Ids begin with the time, so the short id is the end.
        return isWanted
          ? [
              {
                client: 'opencode',
                id,
                shortId: id.slice(-8),
                path: pathOf(id),
                stats: { modified: updated, size: NOMINAL_BYTES },
              },
            ]
          : [];
      });
    },
    async probe(file) {
      const { directory: cwd = '', created: started, updated = 0 } = sessions().get(file.id)?.info ?? {};
      const records = standing(file.id);
      const hasRequest = records.some(({ pieces }) => pieces.some(({ type }) => type === 'typed'));
      return {
        ...file,
        cwd,
        startCwd: records[0]?.directory ?? cwd,
        lastCwd: cwd,
        branch: undefined,
        started,
        lastActive: lastActivity(file.id, records) || updated,
        hasRequest,
        machineStarted: false,
      };
    },
    read: ({ id }, audience) => play(id, audience.main, false),
    agentFiles: async ({ id }) => descendants(id).map((agent) => ({ id: agent.id, path: pathOf(agent.id) })),
    readAgent: (session, { path }, visit) => play(idIn(session, path), visit, true),
    agentPath: async ({ id }, idEnd) =>
      descendants(id)
        .map((agent) => pathOf(agent.id))
        .find((path) => path.toLowerCase().endsWith(idEnd)),
    async recordAt(session, path, at) {
      const { record, place } = placeOf(recordsOf(idIn(session, path)), at);
      return record && viewAt(record, place);
    },
    async fileNote(session, path, at) {
      const { record, place } = placeOf(recordsOf(idIn(session, path)), at);
      const piece = record?.pieces[place >> 1];
      const time = record && timeAt(record, place);
      return piece?.type === 'tool' ? fileNoteOf(piece, time) : { time };
    },
    agentSources: async (files) =>
      files.flatMap((session) =>
        descendants(session.id).map(({ id, updated }) => ({
          session,
          agentId: id,
          path: pathOf(id),
          modified: updated,
          size: NOMINAL_BYTES,
        })),
      ),
    indexedTitle: ({ id }) => titleOf(id),
    async usage({ session, path }, visit) {
      for (const { usage } of recordsOf(idIn(session, path))) if (usage) visit(usage);
    },
    // A row can change while its session's time does not.
    stateOf: async ({ id }) => exportOf(familyOf(id)),
    async parts({ id }) {
      const family = familyOf(id);
      return family.length > 0 ? [{ name: EXPORT_FILE, content: exportOf(family) }] : [];
    },
    keptOutput: async (_, output) => keptOutputIn(join(home, 'tool-output'), output),
    mainSessionOf(id) {
      const ancestors = new Set([id]);
      for (const member of ancestors) ancestors.add(sessions().get(member)?.info.parent ?? member);
      return [...ancestors].at(-1) ?? id;
    },
    hasUnknownFormat: () => catalog() === undefined,
    close() {
      for (const store of stores) store.close?.();
    },
  };
}
