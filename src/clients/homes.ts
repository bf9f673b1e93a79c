// Where each client keeps its data, and how it names the session that is calling.
import { join, resolve } from 'node:path';
import type { Host } from '../core/host.ts';
import type { ClientName } from '../core/model/session.ts';
import { configDirectory } from './claude-code/folders.ts';
import type { Home } from './client.ts';

export function homesOf(host: Host, projectsDir?: string): Record<ClientName, Home> {
  const { env, cwd, home } = host;
  const caller = (client: ClientName, id: string | undefined, isInside = false): Home['caller'] =>
    id || isInside ? { client, id: id || undefined } : undefined;
  return {
    'claude-code': {
      dataDirectory: projectsDir ? resolve(cwd, projectsDir) : join(configDirectory(host), 'projects'),
      caller: caller('claude-code', env.CLAUDE_CODE_SESSION_ID, !!env.CLAUDECODE),
    },
    codex: {
      dataDirectory: resolve(cwd, env.CODEX_HOME || join(home, '.codex')),
      // Inside a subagent, the first names the session that it works for.
      caller: caller('codex', env.CODEX_SESSION_ID || env.CODEX_THREAD_ID),
    },
    opencode: {
      dataDirectory: resolve(cwd, env.XDG_DATA_HOME || join(home, '.local', 'share'), 'opencode'),
      // Version 1 gives no id.
      caller: caller('opencode', env.OPENCODE_SESSION_ID, !!env.OPENCODE),
    },
  };
}
