import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { serve } from '@hono/node-server';
import { WebStandardStreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/webStandardStreamableHttp.js';
import { Hono } from 'hono';
import type { Host } from '../../core/host.ts';
import type { Settings } from '../../session/context.ts';
import { defaultProject, requestRunner } from '../mcp/requests.ts';
import { mcpServer } from '../mcp/server.ts';
import { Grants } from './grants.ts';
import { type Addresses, bearerOf, guards, isKey, requireKey } from './guards.ts';
import { OAUTH_PATH, oauthRoutes } from './oauth.ts';
import { pageRoutes } from './routes.ts';

interface ServeOptions {
  port: number;
  publicUrl?: URL | undefined;
  shareTranscripts?: boolean | undefined;
}

const LOOPBACK = '127.0.0.1';

/** Starts listening, and gives the address to open. */
export async function serveHttp(
  ownHost: Host,
  settings: Settings,
  { port, publicUrl, shareTranscripts = false }: ServeOptions,
): Promise<string> {
  // The server outlives any session that started it, and its callers are not that session.
  const host = {
    ...ownHost,
    env: Object.fromEntries(
      Object.entries(ownHost.env).filter(
        ([name]) =>
          !/^(?:CLAUDECODE|OPENCODE|PI_CODING_AGENT|GEMINI_CLI|COPILOT_CLI|\w+_(?:SESSION|THREAD)_ID)$/.test(name),
      ),
    ),
  };
  const addresses: Addresses = { key: randomBytes(24).toString('base64url'), port, publicUrl };
  const run = requestRunner(host, settings);
  const grants = publicUrl && new Grants(host, { publicUrl, shareTranscripts });
  const oauth = grants && oauthRoutes(grants, publicUrl);
  const project = defaultProject(host, settings);

  const app = new Hono();
  app.onError(({ message }, c) => c.text(message, 500));
  app.use(...guards(addresses));
  app.all('/mcp', async (c) => {
    const token = bearerOf(c) ?? c.req.query('key');
    const isOwner = c.req.header('host') !== publicUrl?.host && isKey(addresses, token);
    if (!isOwner && !grants?.allows(token)) {
      const metadata = publicUrl
        ? ` resource_metadata="${publicUrl.origin}/.well-known/oauth-protected-resource/mcp"`
        : '';
      return c.json({ error: 'invalid_token' }, 401, { 'WWW-Authenticate': `Bearer${metadata}` });
    }
    // It keeps no sessions, so there is no stream to open or to end.
    if (c.req.method !== 'POST') return c.body(null, 405, { Allow: 'POST' });
    const transport = new WebStandardStreamableHTTPServerTransport({ enableJsonResponse: true });
    const tools = await mcpServer({
      serve: run,
      project,
      transcripts: isOwner || shareTranscripts,
      settings: isOwner ? {} : { isRemote: true },
    });
    await tools.connect(transport);
    return transport.handleRequest(c.req.raw);
  });
  // Not mounted, because that would give the viewer its open CORS too.
  app.use((c, next) =>
    oauth && OAUTH_PATH.test(c.req.path) ? Promise.resolve(oauth.fetch(c.req.raw, c.env)) : next(),
  );
  app.use(requireKey(addresses));
  app.route('/', pageRoutes(run, { project, lang: settings.lang, grants }));

  const server = serve({ fetch: app.fetch, hostname: LOOPBACK, port });
  await once(server, 'listening');
  addresses.port = (server.address() as AddressInfo).port;
  return `http://${LOOPBACK}:${addresses.port}/?key=${addresses.key}`;
}
