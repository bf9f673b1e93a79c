import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import type { Host } from '../../core/host.ts';
import type { Settings } from '../../session/context.ts';
import { defaultProject, requestRunner } from './requests.ts';
import { mcpServer } from './server.ts';

export async function serveStdio(host: Host, settings: Settings): Promise<void> {
  const server = await mcpServer({
    serve: requestRunner(host, settings),
    project: defaultProject(host, settings),
    transcripts: true,
  });
  await server.connect(new StdioServerTransport());
}
