import { dirname, join, resolve } from 'node:path';
import { ifReadable } from '../../io/files.ts';
import type { Host } from '../../model/host.ts';
import type { Client } from '../client.ts';
import { agentFiles, agentPath } from './agents.ts';
import { fileAt, listFiles } from './folders.ts';
import { recordAt } from './passages.ts';
import { probe } from './probe.ts';
import { readAgent, readSession } from './read.ts';
import { indexedTitles, memoryNotes, runningIds } from './side-files.ts';

export function configDirectory({ env, cwd, home }: Host): string {
  return resolve(cwd, env.CLAUDE_CONFIG_DIR || join(home, '.claude'));
}

export function claudeCode(host: Host, projectsDir: string | undefined, warn: (error: Error) => void): Client {
  const { env } = host;
  const projects = projectsDir ? resolve(host.cwd, projectsDir) : join(configDirectory(host), 'projects');
  const root = dirname(projects);
  const titleOf = indexedTitles();
  const callerId = env.CLAUDE_CODE_SESSION_ID || undefined;
  return {
    name: 'claude-code',
    dataDirectory: projects,
    listFiles: (directories) =>
      listFiles({ projects, namedFolder: env.CLAUDE_CODE_PROJECT_DIR_NAME, warn }, directories),
    fileAt,
    probe,
    read: readSession,
    agentFiles,
    readAgent: (agent, visit) => readAgent(agent.path, visit),
    agentPath,
    recordAt,
    indexedTitle: (session) => ifReadable(() => titleOf(session), warn),
    memory: (session, mainCheckout) =>
      ifReadable(() => memoryNotes(root, host.home, session, mainCheckout), warn) ?? [],
    runningIds: () => ifReadable(() => runningIds(root), warn) ?? new Set(),
    caller: callerId || env.CLAUDECODE ? { id: callerId } : undefined,
  };
}
