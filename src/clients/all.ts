// Every client and the archive, behind the face of one client.
import { join } from 'node:path';
import { ifReadable, isDirectory } from '../io/files.ts';
import type { Host } from '../model/host.ts';
import type { ClientName, Session, SessionFile } from '../model/session.ts';
import { archivedCopies, type Manifest } from './archive-index.ts';
import { claudeCode } from './claude-code/index.ts';
import type { Client } from './client.ts';

export interface Where {
  /** Stands in for Claude Code's projects folder. */
  projectsDir: string | undefined;
  only: ClientName | undefined;
  archive: string;
}

export interface AllClients extends Client {
  hasData(): boolean;
  /** Removes what was unpacked. */
  close(): Promise<void>;
}

type Warn = (error: Error) => void;

/** Each opens the client's own store, or a copy of it at `root`. */
const CLIENTS: Record<ClientName, (host: Host, root: string | undefined, warn: Warn, where: Where) => Client> = {
  'claude-code': (host, root, warn, { projectsDir }) =>
    claudeCode(host, root ? join(root, 'projects') : projectsDir, warn),
};

export function allClients(host: Host, where: Where, warn: Warn): AllClients {
  const names = (Object.keys(CLIENTS) as ClientName[]).filter((name) => name === (where.only ?? name));
  const live = new Map(names.map((name) => [name, CLIENTS[name](host, undefined, warn, where)]));
  const clients = [...live.values()];
  const manifests = new Map<string, Manifest>();
  const unpacked = new Map<string, Promise<{ client: Client; root: string }>>();
  const liveOf = ({ client }: SessionFile): Client => live.get(client) ?? CLIENTS[client](host, undefined, warn, where);

  /** Runs a read on the session's client. An archived session is unpacked first, and its paths then lead into that copy. */
  async function on<File extends SessionFile, T>(
    file: File,
    read: (client: Client, file: File, at: (path: string) => string) => Promise<T>,
  ): Promise<T> {
    const { archive } = file;
    const manifest = archive === undefined ? undefined : manifests.get(archive);
    if (archive === undefined || !manifest) return read(liveOf(file), file, (path) => path);
    const opening = unpacked.get(archive) ?? open(file, archive, manifest);
    unpacked.set(archive, opening);
    const { client, root } = await opening;
    const at = (path: string): string => (path === file.path ? join(root, manifest.main) : path);
    return read(client, { ...file, path: at(file.path) }, at);
  }

  async function open(
    file: SessionFile,
    archive: string,
    { stats }: Manifest,
  ): Promise<{ client: Client; root: string }> {
    const root = (await import('../io/scratch.ts')).scratchDirectory();
    await (await import('./archive.ts')).unpack(archive, root, stats.modified);
    return { client: CLIENTS[file.client](host, root, warn, where), root };
  }

  const sessionIn = (archive: string, { session, stats }: Manifest): Session => ({ ...session, stats, archive });
  const present = (): Client[] => clients.filter(({ dataDirectory }) => isDirectory(dataDirectory));
  return {
    get dataDirectory() {
      return (present().length > 0 ? present() : clients).map(({ dataDirectory }) => dataDirectory).join(', ');
    },
    hasData: () => present().length > 0 || isDirectory(where.archive),
    caller: clients.find(({ caller }) => caller?.id)?.caller ?? clients.find(({ caller }) => caller)?.caller,
    listFiles(directories) {
      const files = clients.flatMap((client) => ifReadable(() => client.listFiles(directories), warn) ?? []);
      for (const [folder, manifest] of ifReadable(() => archivedCopies(where.archive, directories, files), warn) ??
        []) {
        manifests.set(folder, manifest);
        if (live.has(manifest.session.client)) files.push(sessionIn(folder, manifest));
      }
      return files;
    },
    fileAt: (path) => CLIENTS['claude-code'](host, undefined, warn, where).fileAt(path),
    async probe(file) {
      const manifest = manifests.get(file.archive ?? '');
      return manifest ? sessionIn(file.archive ?? '', manifest) : liveOf(file).probe(file);
    },
    read: (session, ...rest) => on(session, (client, file) => client.read(file, ...rest)),
    agentFiles: (session, ...rest) => on(session, (client, file) => client.agentFiles(file, ...rest)),
    readAgent: (session, ...rest) => on(session, (client, file) => client.readAgent(file, ...rest)),
    agentPath: (session, ...rest) => on(session, (client, file) => client.agentPath(file, ...rest)),
    recordAt: (session, path, offset) => on(session, (client, file, at) => client.recordAt(file, at(path), offset)),
    fileNote: (session, path, ...rest) => on(session, (client, file, at) => client.fileNote(file, at(path), ...rest)),
    backups: (session, path) => on(session, (client, file) => client.backups(file, path)),
    contextTokens: (session) => on(session, (client, file) => client.contextTokens(file)),
    parts: (session) => on(session, (client, file) => client.parts(file)),
    scan: (source, ...rest) =>
      on(source.session, (client, session, at) => client.scan({ ...source, session, path: at(source.path) }, ...rest)),
    async agentSources(sessions) {
      const sources = [];
      for (const [name, client] of live)
        sources.push(await client.agentSources(sessions.filter((file) => file.client === name && !file.archive)));
      for (const session of sessions.filter(({ archive }) => archive)) {
        const own = await on(session, (client, file) => client.agentSources([file]));
        sources.push(own.map((source) => ({ ...source, session })));
      }
      return sources.flat();
    },
    async remnants() {
      const archived = new Set(archivedCopies(where.archive, undefined, []).map(([, { session }]) => session.id));
      return (await Promise.all(clients.map((client) => client.remnants())))
        .flat()
        .filter(({ id }) => !archived.has(id));
    },
    expiry: (session) => (session.archive || session.gone ? undefined : liveOf(session).expiry(session)),
    indexedTitle: (session) => liveOf(session).indexedTitle(session),
    memory: (session, mainCheckout) => liveOf(session).memory(session, mainCheckout),
    notesFolder: (root) => clients.map((client) => client.notesFolder(root)).find(Boolean),
    runningIds: () => new Set(clients.flatMap((client) => [...client.runningIds()])),
    async close() {
      const opened = await Promise.allSettled(unpacked.values());
      unpacked.clear();
      if (opened.length > 0)
        (await import('../io/scratch.ts')).removeScratch(
          opened.flatMap((result) => (result.status === 'fulfilled' ? [result.value.root] : [])),
        );
    },
  };
}
