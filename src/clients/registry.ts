// The clients that tsuzuki reads.
import type { Host } from '../core/host.ts';
import { CLIENT_NAMES, type ClientName } from '../core/model/session.ts';
import { claudeCodePaths } from './claude-code/paths.ts';
import type { ClientPaths, Home } from './client.ts';
import { codexPaths } from './codex/paths.ts';
import { copilotPaths } from './copilot/paths.ts';
import { geminiPaths } from './gemini/paths.ts';
import { opencodePaths } from './opencode/paths.ts';
import { piPaths } from './pi/paths.ts';

export const CLIENTS: Record<ClientName, ClientPaths> = {
  'claude-code': claudeCodePaths,
  codex: codexPaths,
  opencode: opencodePaths,
  copilot: copilotPaths,
  pi: piPaths,
  gemini: geminiPaths,
};

/** Where each client keeps its data, and how it names the session that is calling. */
export function homesOf(host: Host, projectsDir?: string): Record<ClientName, Home> {
  const homes = CLIENT_NAMES.map((client): [ClientName, Home] => {
    const caller = CLIENTS[client].caller(host.env);
    return [
      client,
      { dataDirectory: CLIENTS[client].dataDirectory(host, projectsDir), caller: caller && { client, ...caller } },
    ];
  });
  return Object.fromEntries(homes) as Record<ClientName, Home>;
}
