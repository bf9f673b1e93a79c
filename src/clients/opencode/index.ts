import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { ifReadable, listNames } from '../../io/files.ts';
import type { Visit } from '../../model/event.ts';
import type { Host } from '../../model/host.ts';
import { isWithin } from '../../model/paths.ts';
import type { SessionFile } from '../../model/session.ts';
import type { Client } from '../client.ts';
import { eventsOf } from './events.ts';
import { fileNoteOf, offsetOf, partAt, passagesAt, timeAt, usageOf, withoutUndone } from './records.ts';
import { EXPORT_FILE, exportOf, exportStore, fileStore, type Info, type Message, type Store } from './store.ts';

/** A session has no size of its own. This one only weighs it in a progress bar. */
const NOMINAL_BYTES = 100_000;

/** A build of another channel, such as Nix's, puts its name in the database's. */
const DATABASE = /^opencode(?:-[\w.-]+)?\.db$/;

export async function opencode(
  { env, packageRoot }: Host,
  home: string,
  warn: (error: Error) => void,
): Promise<Client> {
  const names = (ifReadable(() => listNames(home), warn) ?? []).filter((name) => DATABASE.test(name)).sort();
  const databases = new Set(
    [...names, ...(env.OPENCODE_DB ? [env.OPENCODE_DB] : [])].map((name) => resolve(home, name)),
  );
  // An upgrade copies the files into the database and leaves them, so a later store overrides an earlier.
  const stores: Store[] = [fileStore(join(home, 'storage')), exportStore(join(home, EXPORT_FILE))];
  for (const path of databases)
    if (existsSync(path)) stores.push((await import('./database.ts')).databaseStore(path, packageRoot));
  let known: Map<string, { info: Info; store: Store }> | undefined;
  const sessions = (): NonNullable<typeof known> => {
    known ??= new Map(
      stores.flatMap((store) =>
        (ifReadable(() => store.sessions(), warn) ?? []).map((info) => [info.id, { info, store }] as const),
      ),
    );
    return known;
  };
  let last: { id: string; messages: Message[] } | undefined;
  const messagesOf = (id: string): Message[] => {
    if (last?.id !== id) last = { id, messages: sessions().get(id)?.store.messages(id) ?? [] };
    return last.messages;
  };
  const standing = (id: string): Message[] => {
    const info = sessions().get(id)?.info;
    return info ? withoutUndone(messagesOf(id), info) : [];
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
  const play = async (id: string, visit: Visit, isAgent: boolean): Promise<void> => {
    const { title, directory = '' } = sessions().get(id)?.info ?? {};
    // Until a model has named it, a session's title is its date.
    if (title && !title.startsWith('New session - ')) visit({ kind: 'title', at: 0, text: title, byUser: false });
    for (const event of eventsOf(standing(id), directory, isAgent)) visit(event);
  };

  return {
    listFiles: (directories) =>
      [...sessions().values()].flatMap(({ info: { id, parent, directory, updated } }): SessionFile[] => {
        const isWanted = !parent && (directories?.some((root) => isWithin(directory, root)) ?? true);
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
      }),
    async probe(file) {
      const { directory: cwd = '', created: started, updated = 0 } = sessions().get(file.id)?.info ?? {};
      const hasRequest = standing(file.id).some((message) =>
        message.parts.some((_, index) => passagesAt(message, 2 * index)[0]?.role === 'user'),
      );
      return {
        ...file,
        cwd,
        startCwd: cwd,
        lastCwd: cwd,
        branch: undefined,
        started,
        lastActive: updated,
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
      const { message, part, place } = partAt(messagesOf(idIn(session, path)), at);
      const passages = message ? passagesAt(message, place) : [];
      return message && passages.length > 0 ? { time: timeAt(message, part), passages } : undefined;
    },
    async fileNote(session, path, at) {
      const { message, part } = partAt(messagesOf(idIn(session, path)), at);
      return fileNoteOf(part, message && timeAt(message, part));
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
    async scan({ session, path, agentId }, _sieve, _tools, visit) {
      for (const [index, message] of standing(idIn(session, path)).entries()) {
        for (let place = 0; place < 2 * message.parts.length; place++) {
          const time = timeAt(message, message.parts[place >> 1]);
          visit({
            at: offsetOf(index, place),
            id: `${message.id}:${place}`,
            time,
            branch: undefined,
            bySubagent: agentId !== undefined,
            passages: passagesAt(message, place),
          });
        }
      }
    },
    async usage({ session, path }, visit) {
      for (const usage of messagesOf(idIn(session, path)).map(usageOf)) if (usage) visit(usage);
    },
    async parts({ id }) {
      const own = sessions().get(id);
      return own ? [{ name: EXPORT_FILE, content: exportOf(own.store, [own.info, ...descendants(id)]) }] : [];
    },
    close() {
      for (const store of stores) store.close?.();
    },
  };
}
