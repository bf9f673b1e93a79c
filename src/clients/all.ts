// Every client, the archive and exports, behind the face of one client.

import { join } from 'node:path';
import type { Host } from '../core/host.ts';
import { filesUnder, ifReadable, isDirectory, stateOfFiles } from '../core/io/files.ts';
import type { Source } from '../core/model/search.ts';
import {
  CLIENT_NAMES,
  type ClientName,
  type RecordView,
  type Session,
  type SessionFile,
} from '../core/model/session.ts';
import { archivedCopies, type Manifest } from './archive-index.ts';
import { fileAt } from './claude-code/folders.ts';
import type { Caller, Client, Extras, Reader } from './client.ts';
import { CLIENTS, homesOf } from './registry.ts';

export interface Where {
  /** Stands in for Claude Code's projects folder. */
  projectsDir: string | undefined;
  only: ClientName | undefined;
  archive: string;
  /** A transcript that was named by its path, whose client is wanted even if it has no folder here. */
  named: string | undefined;
  /** The sessions that sync brought for the project, newest export first. */
  synced?: Packed[];
}

/** A session in the archive or in an export. Its `archive` tells it from every other. */
export interface Packed extends Pick<Manifest, 'session' | 'title' | 'main'> {
  /** Puts its files below `root` as its client had them. */
  layOut(root: string): void | Promise<void>;
}

export interface AllClients extends Reader, Omit<Extras, 'runningIds'> {
  /** Where it looks, for messages. */
  dataDirectory: string;
  callers: Caller[];
  /** `ofEveryClient` passes over `--client`, as a chain must. */
  listFiles(directories?: string[], ofEveryClient?: boolean): SessionFile[];
  fileAt(path: string): SessionFile;
  /** Makes an export's sessions readable, without listing them. */
  admit(members: Packed[]): Session[];
  hasData(): boolean;
  hasHooks(session: SessionFile): boolean;
  canScan(session: SessionFile): Promise<boolean>;
  /** When a record was written, and on which branch if the client notes that. */
  stampAt(session: SessionFile, path: string, at: number): Promise<Pick<RecordView, 'time' | 'branch'>>;
  /** The name that the session's client shows for it. */
  nameOf(session: SessionFile): Promise<string | undefined>;
  /** Removes what was unpacked or copied. */
  close(): Promise<void>;
}

type Warn = (error: Error) => void;

export async function allClients(host: Host, where: Where, warn: Warn): Promise<AllClients> {
  const homes = homesOf(host, where.projectsDir);
  const wanted = CLIENT_NAMES.filter((name) => name === (where.only ?? name));
  const installed = CLIENT_NAMES.filter((name) => ifReadable(() => isDirectory(homes[name].dataDirectory), warn));
  const present = installed.filter((name) => wanted.includes(name));
  const claude = await CLIENTS['claude-code'].open(host, homes['claude-code'].dataDirectory, warn);
  const live = new Map<ClientName, Client>([['claude-code', claude]]);
  const owner = (path: string): ClientName | undefined => CLIENT_NAMES.find((name) => CLIENTS[name].ownsPath?.(path));
  for (const name of [...installed, owner(where.named ?? '') ?? 'claude-code']) {
    if (!live.has(name)) live.set(name, await CLIENTS[name].open(host, homes[name].dataDirectory, warn));
  }
  const searched = [...live].filter(([name]) => wanted.includes(name));
  const openIds = new Map<Client, Set<string>>();
  const manifests = new Map<string, Packed>();
  const unpacked = new Map<string, Promise<{ client: Client; root: string }>>();

  /** Runs a read on the session's client. An archived session is unpacked first, and its paths then lead into that copy. */
  async function on<File extends SessionFile, T>(
    file: File,
    read: (client: Client, file: File, at: (path: string) => string) => Promise<T>,
  ): Promise<T> {
    const { archive } = file;
    const manifest = archive === undefined ? undefined : manifests.get(archive);
    if (archive === undefined || !manifest) return read(live.get(file.client) ?? claude, file, (path) => path);
    const opening = unpacked.get(archive) ?? open(file.client, manifest);
    unpacked.set(archive, opening);
    const { client, root } = await opening;
    const at = (path: string): string => (path === file.path ? join(root, manifest.main) : path);
    return read(client, { ...file, path: at(file.path) }, at);
  }

  async function open(name: ClientName, { layOut }: Packed): Promise<{ client: Client; root: string }> {
    const root = (await import('../core/io/scratch.ts')).scratchDirectory();
    await layOut(root);
    // A client's variables could lead its reader out of the copy.
    const apart = Object.create(host, { env: { value: {} } });
    return {
      client: await CLIENTS[name].open(apart, name === 'claude-code' ? join(root, 'projects') : root, warn),
      root,
    };
  }

  function stampAt(session: SessionFile, path: string, offset: number): ReturnType<AllClients['stampAt']> {
    return on(session, async (client, file, at) => {
      if (client.timeAt) return { time: await client.timeAt(file, at(path), offset) };
      return (await client.recordAt(file, at(path), offset)) ?? { time: undefined };
    });
  }

  function indexedTitle(session: SessionFile): string | undefined {
    const packed = manifests.get(session.archive ?? '')?.title;
    return packed ?? (session.exported ? undefined : live.get(session.client)?.indexedTitle?.(session));
  }

  function admit(members: Packed[]): Session[] {
    for (const member of members) manifests.set(member.session.archive ?? '', member);
    return members.map(({ session }) => session);
  }

  /** A session's own transcript wins over its export, and a later export over an earlier. */
  function syncedBeside(files: SessionFile[], clients: readonly ClientName[]): Session[] {
    if (!where.synced?.length) return [];
    const present = new Set(files.map(({ id }) => id));
    return admit(where.synced)
      .filter(({ client, exported }) => exported?.isListed && clients.includes(client))
      .sort((a, b) => b.lastActive - a.lastActive)
      .filter(({ id }) => !present.has(id) && present.add(id));
  }

  /** Asks each client about its own sessions, and each archived copy about itself. */
  async function sourcesFrom<Found extends Source>(
    clients: [ClientName, Client][],
    sessions: SessionFile[],
    ask: (client: Client, sessions: SessionFile[]) => Promise<Found[]>,
  ): Promise<Found[]> {
    const sources = [];
    for (const [name, client] of clients)
      sources.push(
        await ask(
          client,
          sessions.filter((file) => file.client === name && !file.archive),
        ),
      );
    for (const session of sessions.filter(({ archive }) => archive)) {
      const own = await on(session, (client, file) => ask(client, [file]));
      sources.push(own.map((source) => ({ ...source, session })));
    }
    return sources.flat();
  }

  return {
    dataDirectory: (present.length > 0 ? present : wanted).map((name) => homes[name].dataDirectory).join(', '),
    callers: CLIENT_NAMES.flatMap((name) => homes[name].caller ?? []).map(({ client, id }) => ({
      client,
      id: id && (live.get(client)?.mainSessionOf?.(id) ?? id),
    })),
    admit,
    hasData: () => present.length > 0 || Boolean(where.synced?.length) || isDirectory(where.archive),
    hasHooks: ({ client }) => live.get(client)?.hasHooks ?? false,
    listFiles(directories, ofEveryClient) {
      const files = (ofEveryClient ? [...live] : searched).flatMap(
        ([, client]) => ifReadable(() => client.listFiles(directories), warn) ?? [],
      );
      for (const [folder, manifest] of ifReadable(() => archivedCopies(where.archive, directories, files), warn) ??
        []) {
        const copies = admit([archived(folder, manifest)]);
        const { client } = manifest.session;
        if (!ofEveryClient && !wanted.includes(client)) continue;
        // Beside a database that we cannot read, an archived copy would pass for the latest work.
        if (!live.get(client)?.hasUnknownFormat?.()) files.push(...copies);
      }
      return files.concat(syncedBeside(files, ofEveryClient ? CLIENT_NAMES : wanted));
    },
    fileAt: (path) => live.get(owner(path) ?? 'claude-code')?.fileAt?.(path) ?? fileAt(path),
    async probe(file) {
      return manifests.get(file.archive ?? '')?.session ?? on(file, (client) => client.probe(file));
    },
    read(session: Session, audience) {
      // For an archived or exported session the client gets a stand-in, so it cannot correct the caller's own.
      const endedOn = (branch: string | undefined): void => {
        session.branch = branch;
      };
      return on(session, (client, file) => client.read(file, { ...audience, endedOn }));
    },
    agentFiles: (session, ...rest) => on(session, (client, file) => client.agentFiles(file, ...rest)),
    readAgent: (session, ...rest) => on(session, (client, file) => client.readAgent(file, ...rest)),
    agentPath: (session, ...rest) => on(session, (client, file) => client.agentPath(file, ...rest)),
    async recordAt(session, path, offset) {
      const view = await on(session, (client, file, at) => client.recordAt(file, at(path), offset));
      return view?.passages.length ? view : undefined;
    },
    stampAt,
    timeAt: async (...args) => (await stampAt(...args)).time,
    forkOf: (session) => on(session, async (client, file) => client.forkOf?.(file)),
    fileNote: (session, path, ...rest) => on(session, (client, file, at) => client.fileNote(file, at(path), ...rest)),
    backups: (session, path) => on(session, async (client, file) => client.backups?.(file, path) ?? []),
    keptOutput: (session, output) => on(session, async (client, file) => client.keptOutput?.(file, output)),
    contextTokens: (session) => on(session, async (client, file) => client.contextTokens?.(file)),
    // An archived copy is replaced as a whole, and is left packed.
    stateOf: async (session) =>
      session.archive
        ? JSON.stringify(session.stats) + stateOfFiles(filesUnder(session.archive))
        : on(session, (client, file) => client.stateOf(file)),
    parts: (session) => on(session, (client, file) => client.parts(file)),
    canScan: (session) => on(session, async (client) => client.scan !== undefined),
    scan: (source, ...rest) =>
      on(source.session, async (client, session, at) =>
        client.scan?.({ ...source, session, path: at(source.path) }, ...rest),
      ),
    usage: (source, visit) =>
      on(source.session, (client, session, at) => client.usage({ ...source, session, path: at(source.path) }, visit)),
    agentSources: (sessions) => sourcesFrom([...live], sessions, (client, files) => client.agentSources(files)),
    usageSources: (sessions) =>
      sourcesFrom(searched, sessions, (client, files) => client.usageSources?.(files) ?? client.agentSources(files)),
    async remnants() {
      const archived = new Set(archivedCopies(where.archive, undefined, []).map(([, { session }]) => session.id));
      return (await Promise.all(searched.map(([, client]) => client.remnants?.() ?? [])))
        .flat()
        .filter(({ id }) => !archived.has(id));
    },
    expiry: (session) => (session.archive || session.gone ? undefined : live.get(session.client)?.expiry?.(session)),
    indexedTitle,
    // The client's notes are found by recorded paths, which in an export may lead anywhere.
    memory: (session, mainCheckout) =>
      (session.exported ? [] : [...live.values()]).flatMap((client) => client.memory?.(session, mainCheckout) ?? []),
    notesFolder: (root) => [...live.values()].map((client) => client.notesFolder?.(root)).find(Boolean),
    isOpen(session) {
      if (session.archive) return false;
      const client = live.get(session.client);
      if (!client?.runningIds) return client?.isOpen?.(session);
      const ids = openIds.get(client) ?? client.runningIds();
      openIds.set(client, ids);
      return ids.has(session.id);
    },
    async nameOf(session) {
      const isRecorded = session.client === 'claude-code' && !session.archive;
      const recorded = isRecorded && (await (await import('./claude-code/names.ts')).recordedName(session.path));
      return recorded || indexedTitle(session);
    },
    async close() {
      for (const client of live.values()) client.close?.();
      const opened = await Promise.allSettled(unpacked.values());
      if (opened.length > 0)
        (await import('../core/io/scratch.ts')).removeScratch(
          opened.flatMap((result) => (result.status === 'fulfilled' ? [result.value.root] : [])),
        );
    },
  };
}

function archived(archive: string, { session, stats, title, main }: Manifest): Packed {
  return {
    session: { ...session, stats, archive },
    title,
    main,
    layOut: async (root) => (await import('./archive.ts')).unpack(archive, root, stats.modified),
  };
}
