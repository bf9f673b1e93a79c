import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { request } from 'node:http';
import { text } from 'node:stream/consumers';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { onTestFinished } from 'vitest';
import { LAUNCHER } from './world.mjs';

/** `tsuzuki serve` in a world. */
export class Server {
  static async start(world, ...argv) {
    const options = { cwd: world.cwd, env: world.processEnv(), stdio: ['ignore', 'pipe', 'ignore'] };
    const child = spawn(process.execPath, [LAUNCHER, 'serve', '--port', '0', ...argv], options);
    const stop = () => child.kill() && once(child, 'exit');
    onTestFinished(stop);
    const [line] = await once(child.stdout, 'data');
    return Object.assign(new Server(String(line)), { stop });
  }

  constructor(printed) {
    this.printed = printed;
    this.address = new URL(printed);
    this.key = this.address.searchParams.get('key');
  }

  /** Not `fetch`, which would not send a Host of the test's choosing. */
  async send(path, { method, body, headers } = {}) {
    const sent = request(new URL(path, this.address), { method: method ?? (body ? 'POST' : 'GET'), headers });
    const [response] = await once(sent.end(body), 'response');
    return { status: response.statusCode, headers: response.headers, body: await text(response) };
  }

  /** As the owner. With a `form`, a POST. */
  open(path, query = {}, form = undefined) {
    const body = form && String(new URLSearchParams(form));
    return this.send(`${path}?${new URLSearchParams(query)}`, {
      body,
      headers: { authorization: `Bearer ${this.key}` },
    });
  }

  /** A `fetch` that does what a tunnel does: it brings the public address here, with its own Host. */
  tunnel = async (url, init) => {
    const asked = new Request(url, init);
    const { host, pathname, search } = new URL(asked.url);
    const { status, headers, body } = await this.send(pathname + search, {
      method: asked.method,
      body: await asked.text(),
      headers: { ...Object.fromEntries(asked.headers), host },
    });
    return new Response(body || null, { status, headers });
  };
}

/** The SDK's client, with `call` giving a tool's text. A tool error is marked with "error: ". */
export async function connect(transport) {
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(transport);
  onTestFinished(() => client.close());
  client.call = async (name, args = {}) => {
    const { isError, content } = await client.callTool({ name, arguments: args });
    return `${isError ? 'error: ' : ''}${content[0].text}`;
  };
  return client;
}

export function overStdio(world, { cwd = world.cwd, argv = [] } = {}) {
  const args = [LAUNCHER, 'mcp', ...argv];
  return connect(new StdioClientTransport({ command: process.execPath, args, cwd, env: world.processEnv() }));
}

const ENTITIES = { '&lt;': '<', '&gt;': '>', '&quot;': '"', '&#39;': "'", '&amp;': '&' };

/** The memory editor's form, as a browser would send it. */
export function formIn({ body }) {
  const field = (name) => new RegExp(`name="${name}" value="(\\w*)"`).exec(body)[1];
  const text = /<textarea[^>]*>\n([^<]*)/.exec(body)[1].replace(/&[#\w]+;/g, (entity) => ENTITIES[entity]);
  return { text, version: field('version'), draft: field('draft') };
}
