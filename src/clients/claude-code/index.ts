import { dirname, join } from 'node:path';
import type { Host } from '../../core/host.ts';
import { ifReadable, isDirectory } from '../../core/io/files.ts';
import { isWithin } from '../../core/paths.ts';
import type { Client } from '../client.ts';
import { keptOutputIn } from '../kept-output.ts';
import { agentFiles, agentPath, sessionFolder, sessionStates } from './agents.ts';
import { backupsReader, fileNote } from './file-notes.ts';
import { loggedSessions, readLoggedInput } from './input-log.ts';
import { listFiles } from './listing.ts';
import { recordAt } from './passages.ts';
import { probe } from './probe.ts';
import { runningIds } from './processes.ts';
import { readAgent, readSession } from './read.ts';
import { FolderOwners } from './renamed.ts';
import { expiry, indexedTitles, memoryFolders, memoryNotes } from './side-files.ts';

export function claudeCode(host: Host, projects: string, warn: (error: Error) => void): Client {
  const { env } = host;
  const root = dirname(projects);
  const store = { projects, namedFolder: env.CLAUDE_CODE_PROJECT_DIR_NAME, warn };
  const titleOf = indexedTitles();
  const stateOf = sessionStates();
  const owners = new FolderOwners();
  return {
    hasHooks: true,
    listFiles: (directories) => {
      for (const directory of directories ?? []) owners.asked.add(directory);
      return listFiles(store, directories);
    },
    probe: (file) => probe(file, owners),
    read: (session, audience) =>
      session.gone ? readLoggedInput(session, audience.main) : readSession(session, audience),
    agentFiles,
    readAgent: (_, agent, visit) => readAgent(agent.path, visit),
    agentPath: async (session, idEnd) => agentPath(session, idEnd),
    recordAt: (_, path, at) => recordAt(path, at),
    agentSources: async (sessions) => (await import('./scan.ts')).agentSources(sessions, warn),
    scan: async (...args) => (await import('./scan.ts')).scan(...args),
    fileNote: (_, transcript, at, callId) => fileNote(transcript, at, callId),
    stateOf: async (session) => stateOf(session),
    parts: async (session) => (await import('./parts.ts')).partsOf(root, session),
    notesFolder: (checkout) =>
      ifReadable(() => memoryFolders(root, host.home, projects, checkout).find(isDirectory), warn),
    usage: async (source, visit) => (await import('./usage.ts')).usageIn(source, visit),
    usageSources: async (sessions) => (await import('./usage-sources.ts')).usageSources(store, sessions),
    contextTokens: async (session) => (await import('./usage.ts')).contextTokens(session),
    keptOutput: async (session, output) => keptOutputIn(join(sessionFolder(session), 'tool-results'), output),
    backups: backupsReader(root),
    remnants: async () => {
      const present = new Set(listFiles(store).map(({ id }) => id));
      return (await loggedSessions(root)).filter(({ id }) => !present.has(id));
    },
    expiry: (session) => (isWithin(session.path, projects) ? ifReadable(() => expiry(root, session), warn) : undefined),
    indexedTitle: (session) => ifReadable(() => titleOf(session), warn),
    memory: (session, mainCheckout) =>
      ifReadable(() => memoryNotes(root, host.home, projects, session, mainCheckout), warn) ?? [],
    runningIds: () => ifReadable(() => runningIds(root, host, () => listFiles(store)), warn) ?? new Set(),
  };
}
