import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import type { Settings } from '../app/context.ts';
import { defaultProject, requestRunner } from '../app/requests.ts';
import type { Host } from '../model/host.ts';
import { mcpServer } from './tools.ts';

export function serveStdio(host: Host, settings: Settings): Promise<void> {
  return mcpServer({
    serve: requestRunner(host, settings),
    project: defaultProject(host, settings),
    transcripts: true,
  }).connect(new StdioServerTransport());
}
