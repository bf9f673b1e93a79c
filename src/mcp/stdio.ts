import { dirname } from 'node:path';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import type { Settings } from '../app/context.ts';
import { requestRunner } from '../app/requests.ts';
import type { Host } from '../model/host.ts';
import { mcpServer } from './tools.ts';

/** A chat app starts its servers in the root or the home directory, which is no project. */
export function defaultProject({ cwd, home }: Host, { project }: Settings): string | undefined {
  return project ?? (cwd === home || dirname(cwd) === cwd ? undefined : cwd);
}

export function serveStdio(host: Host, settings: Settings): Promise<void> {
  return mcpServer({
    serve: requestRunner(host, settings),
    project: defaultProject(host, settings),
    transcripts: true,
  }).connect(new StdioServerTransport());
}
