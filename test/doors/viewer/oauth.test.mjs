import { readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { auth } from '@modelcontextprotocol/sdk/client/auth.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { expect, test } from 'vitest';
import { connect, Server } from '../../support/server.mjs';
import { World } from '../../support/world.mjs';

const PUBLIC = 'https://tunnel.example';
const MCP = new URL('/mcp', PUBLIC);
const SECRET = `ghp_${'a1B2'.repeat(9)}`;

/** A chat app's connector, on the SDK's own OAuth client. All its requests go to the test's server. */
class Connector {
  redirectUrl = 'https://chat.example/callback';
  clientMetadata = { client_name: 'Chat <b>', redirect_uris: [this.redirectUrl], token_endpoint_auth_method: 'none' };
  saved = {};
  clientInformation = () => this.saved.client;
  tokens = () => this.saved.tokens;
  codeVerifier = () => this.saved.verifier;
  state = () => 'state-1';
  saveClientInformation = (client) => Object.assign(this.saved, { client });
  saveTokens = (tokens) => Object.assign(this.saved, { tokens });
  saveCodeVerifier = (verifier) => Object.assign(this.saved, { verifier });
  invalidateCredentials = (scope) => {
    // A refused registration is not made again, so that a test sees it.
    if (scope === 'tokens') this.saved.tokens = undefined;
  };
  redirectToAuthorization = (url) => Object.assign(this.saved, { url });

  constructor(server) {
    this.server = server;
  }

  transport() {
    return new StreamableHTTPClientTransport(MCP, { authProvider: this, fetch: this.server.tunnel });
  }

  authorise(authorizationCode) {
    return auth(this, { serverUrl: MCP, authorizationCode, fetchFn: this.server.tunnel });
  }

  /** Is turned away, discovers, registers and asks. Gives the number that its window shows. */
  async ask() {
    await expect(connect(this.transport())).rejects.toThrow('Unauthorized');
    this.waiting = new URL((await this.server.tunnel(this.saved.url)).headers.get('location'), PUBLIC);
    return /<h1>(\d{6})/.exec(await (await this.server.tunnel(this.waiting)).text())[1];
  }

  /** The query that its window is sent back with, after the owner's verdict. */
  async callback(verdict) {
    await this.server.open('/connections', {}, { [verdict]: await this.ask() });
    return new URL((await this.server.tunnel(this.waiting)).headers.get('location')).searchParams;
  }

  async signIn() {
    await this.authorise((await this.callback('approve')).get('code'));
    return connect(this.transport());
  }
}

async function tunnelled(...argv) {
  const world = new World();
  const session = world.session().user('Fix the cart.').reply('Done.').save();
  await world.remember(`The cart rounds down. ${SECRET}`, 'write', 'notes');
  const server = await Server.start(world, '--public-url', PUBLIC, ...argv);
  return { world, server, session, connector: new Connector(server) };
}

test('an approved app reaches memory, redacted whatever the flags, and no session', async () => {
  const { connector, session } = await tunnelled('--no-redact');
  const client = await connector.signIn();
  expect((await client.listTools()).tools.map(({ name }) => name)).not.toContain('brief');
  expect((await client.listTools()).tools.map(({ name }) => name)).not.toContain('log');
  expect(await client.call('memory_read', { name: 'notes' })).toMatch(/rounds down\. \[redacted/i);
  const hits = await client.call('search', { terms: ['cart'], role: 'user' });
  expect([hits.includes('rounds down'), hits.includes('Fix the')]).toEqual([true, false]);
  expect(await client.call('show', { target: session.id })).toMatch(/^error: sessions are not open/);
});

test('--share-transcripts opens sessions to it', async () => {
  const client = await (await tunnelled('--share-transcripts')).connector.signIn();
  expect(await client.call('brief')).toContain('Fix the cart.');
});

test('a request gives no token before approval, and none after a denial', async () => {
  const { server, connector } = await tunnelled();
  await connector.ask();
  expect((await server.open('/connections')).body).toContain('Chat &lt;b&gt;');
  await expect(connector.authorise(connector.waiting.searchParams.get('request'))).rejects.toThrow('not approved');
  const back = await connector.callback('deny');
  expect(Object.fromEntries(back)).toEqual({ error: 'access_denied', state: 'state-1' });
});

test('a code needs its PKCE verifier, and works once', async () => {
  const { connector } = await tunnelled();
  const code = (await connector.callback('approve')).get('code');
  const { verifier } = connector.saved;
  connector.saved.verifier = 'x'.repeat(43);
  await expect(connector.authorise(code)).rejects.toThrow(/verifier/);
  connector.saved.verifier = verifier;
  expect(await connector.authorise(code)).toBe('AUTHORIZED');
  await expect(connector.authorise(code)).rejects.toThrow('used');
});

test('a refresh replaces the token, and the owner can disconnect an app', async () => {
  const { server, connector } = await tunnelled();
  await connector.signIn();
  const statusWith = async (token) =>
    (await server.tunnel(MCP, { headers: { authorization: `Bearer ${token}` } })).status;
  const old = connector.tokens().access_token;
  await connector.authorise();
  const fresh = connector.tokens().access_token;
  expect([await statusWith(old), await statusWith(fresh)]).toEqual([401, 405]);
  await server.open('/connections', {}, { disconnect: connector.clientInformation().client_id });
  expect(await statusWith(fresh)).toBe(401);
});

test("the tunnel never reaches the viewer, and neither side's credential serves the other", async () => {
  const { server, connector } = await tunnelled();
  await connector.signIn();
  const asApp = { headers: { authorization: `Bearer ${connector.tokens().access_token}` } };
  expect((await server.tunnel(`${PUBLIC}/?key=${server.key}`)).status).toBe(403);
  expect((await server.tunnel(`${MCP}?key=${server.key}`)).status).toBe(401);
  expect((await server.send('/sessions', asApp)).status).toBe(401);
});

test('a public address must be https', async () => {
  const { code, err } = await new World().run('serve', '--public-url', 'http://tunnel.example');
  expect([code, err.includes('https://')]).toEqual([2, true]);
});

test('any scope is accepted, but no other resource and no plain-http redirect', async () => {
  const { server, connector } = await tunnelled();
  await connector.ask();
  const locationWith = async (name, value) => {
    const url = new URL(connector.saved.url);
    url.searchParams.set(name, value);
    return (await server.tunnel(url)).headers.get('location');
  };
  expect(await locationWith('scope', 'offline_access')).toContain('/authorize/wait');
  expect(await locationWith('resource', 'https://other.example/mcp')).toContain('error=invalid_target');
  const register = async (uri) => {
    const body = JSON.stringify({ redirect_uris: [uri] });
    return (
      await server.tunnel(`${PUBLIC}/register`, {
        method: 'POST',
        body,
        headers: { 'content-type': 'application/json' },
      })
    ).status;
  };
  expect([await register('http://chat.example/cb'), await register('http://localhost:3000/cb')]).toEqual([400, 201]);
  for (let count = 0; count < 60; count++) await register(connector.redirectUrl);
  expect(await register(connector.redirectUrl)).toBe(429);
});

test('an app that registers for a secret in a header is told to send it in the body', async () => {
  const { connector } = await tunnelled();
  connector.clientMetadata.token_endpoint_auth_method = 'client_secret_basic';
  expect(await (await connector.signIn()).call('memory_read')).toContain('notes');
  expect(connector.clientInformation().client_secret_expires_at).toBe(0);
});

test("JSON that does not parse is the caller's error", async () => {
  const { server } = await tunnelled();
  for (const path of ['/register', '/token', '/authorize']) {
    const init = { method: 'POST', body: '{"cut', headers: { 'content-type': 'application/json' } };
    const response = await server.tunnel(PUBLIC + path, init);
    expect([response.status, (await response.json()).error]).toEqual([400, 'invalid_request']);
  }
});

const registrations = (world) => join(world.home, '.tsuzuki', 'state', 'connectors');

async function restart({ world, connector }, ...argv) {
  await connector.server.stop();
  connector.server = await Server.start(world, '--public-url', PUBLIC, ...argv);
  return connector.server;
}

test.each(['none', 'client_secret_post'])('after a restart an app (%s) signs in again as itself', async (method) => {
  const setup = await tunnelled();
  const { world, connector } = setup;
  connector.clientMetadata.token_endpoint_auth_method = method;
  await connector.signIn();
  const { client_id } = connector.clientInformation();
  const headers = { authorization: `Bearer ${connector.tokens().access_token}` };
  const server = await restart(setup, '--share-transcripts');
  expect((await server.tunnel(MCP, { headers })).status).toBe(401);
  expect((await server.open('/connections')).body).toMatch(/Chat &lt;b&gt;.*No access now/);

  expect(await (await connector.signIn()).call('brief')).toContain('Fix the cart.');
  expect(readdirSync(registrations(world))).toEqual([`${client_id}.json`]);
  if (process.platform !== 'win32')
    expect(statSync(join(registrations(world), `${client_id}.json`)).mode & 0o777).toBe(0o600);
});

test('damaged registrations cost only themselves, and a flood of new ones spares an approved app', async () => {
  const setup = await tunnelled();
  const { world, connector } = setup;
  await connector.signIn();
  const damaged = ['{"app', '', 'null', '{"app":{"client_id":"bad-3"}}', Buffer.from([0xff, 0xfe])];
  for (const [index, content] of damaged.entries())
    writeFileSync(join(registrations(world), `bad-${index}.json`), content);
  for (let index = 0; index < 220; index++) {
    const app = { client_id: `idle-${index}`, client_id_issued_at: 4e9, redirect_uris: [connector.redirectUrl] };
    writeFileSync(join(registrations(world), `idle-${index}.json`), JSON.stringify({ app }));
  }
  await new Connector(await restart(setup)).ask();
  expect(readdirSync(registrations(world))).toHaveLength(200 + damaged.length);
  expect(await (await connector.signIn()).call('memory_read')).toContain('notes');

  const large = new Connector(connector.server);
  large.clientMetadata.client_name = 'x'.repeat(20_000);
  await expect(large.authorise()).rejects.toThrow('16 KB');
});

test('an app can sign in where its registration cannot be stored', async () => {
  const { world, connector } = await tunnelled();
  world.write(registrations(world), 'A file in the way.');
  expect(await (await connector.signIn()).call('memory_read')).toContain('notes');
});

test.each([
  [[], 'It cannot read your session transcripts'],
  [['--share-transcripts'], 'It can read and search all your session transcripts'],
])('with %j, both sides of a request name the app and its access', async (argv, transcripts) => {
  const { server, connector } = await tunnelled(...argv);
  await connector.ask();
  for (const page of [await (await server.tunnel(connector.waiting)).text(), (await server.open('/connections')).body])
    for (const words of ['“Chat &lt;b&gt;” asks', 'read and write the memory', transcripts])
      expect(page).toContain(words);
});

test('each choice says what it did, also when it is sent twice', async () => {
  const { server, connector } = await tunnelled();
  const outcomeOf = async (form) => {
    const [page] = (await server.open('/connections', {}, form)).headers.location.match(/\?.*/);
    return /role="(?:status|alert)">([^<]*)/.exec(
      (await server.open('/connections', new URLSearchParams(page))).body,
    )[1];
  };
  expect(await outcomeOf({ deny: await connector.ask() })).toContain('You denied');
  const approve = await connector.ask();
  const code = connector.waiting.searchParams.get('request');
  expect(await outcomeOf({ approve })).toContain('You approved “Chat');
  await connector.authorise(code);
  expect(await outcomeOf({ approve })).toContain('You approved “Chat');
  expect(await outcomeOf({ disconnect: connector.clientInformation().client_id })).toContain('You disconnected');
  expect(await outcomeOf({ approve: '1' })).toContain('expired');
});

test('Disconnect also takes back an approval that the app has not used yet', async () => {
  const { server, connector } = await tunnelled();
  const code = (await connector.callback('approve')).get('code');
  await server.open('/connections', {}, { disconnect: connector.clientInformation().client_id });
  await expect(connector.authorise(code)).rejects.toThrow('not approved');
});
