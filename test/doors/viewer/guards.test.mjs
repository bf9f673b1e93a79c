import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Server } from '../../support/server.mjs';
import { World } from '../../support/world.mjs';

const SECRET = `ghp_${'a1B2'.repeat(9)}`;
const MARKUP = '<img src=x onerror=alert(1)></textarea></pre>"\'';

test('it prints one loopback address, with a new key each time', async () => {
  const world = new World();
  const [first, second] = await Promise.all([Server.start(world), Server.start(world)]);
  expect(first.printed).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/\?key=[\w-]{32}\n$/);
  expect(second.key).not.toBe(first.key);
  const taken = world.spawn(['serve', '--port', first.address.port]);
  expect([taken.code, taken.err]).toEqual([2, expect.stringContaining('--port')]);
});

test('without the key nothing is served, and the address trades it for a cookie', async () => {
  const server = await Server.start(new World());
  for (const path of ['/', '/?key=wrong', '/sessions', '/style.css', '/mcp', '/register', '/nowhere'])
    expect((await server.send(path)).status, path).toBe(401);
  const [cookie] = (await server.send(server.address)).headers['set-cookie'];
  expect(cookie).toMatch(/HttpOnly; SameSite=Strict/);
  expect((await server.send('/sessions', { headers: { cookie: cookie.split(';')[0] } })).status).toBe(200);
});

test('a foreign Host or Origin is refused, even with the key', async () => {
  const server = await Server.start(new World());
  const { port, origin } = server.address;
  const statusOf = async (path, headers) => (await server.send(`${path}?key=${server.key}`, { headers })).status;
  for (const headers of [{ host: `other.example:${port}` }, { origin: 'https://other.example' }, { origin: 'null' }])
    expect([await statusOf('/', headers), await statusOf('/mcp', headers)]).toEqual([403, 403]);
  expect(await statusOf('/', { origin, host: `localhost:${port}` })).toBe(200);
});

test('on every page, recorded text is neither markup nor a secret, under a strict policy', async () => {
  const world = new World();
  const said = `needle ${MARKUP} ${SECRET}`;
  const session = world.session({ branch: MARKUP }).user(said).bash(said, said).edit('a.js', 'x', said);
  session
    .agent(said, said, (agent) => agent.reply(said))
    .compact(said)
    .reply(said)
    .save();
  await world.remember(said, 'append', 'decisions', '--section', MARKUP);
  await world.remember(said, 'handoff');
  const server = await Server.start(world);
  const document = { project: world.cwd, name: 'decisions' };
  for (const [path, query] of [
    ['/'],
    ['/sessions'],
    ['/session', { id: session.id }],
    ['/session', { id: `${session.shortId}.${session.lastAgentId}` }],
    ['/session', { id: '<img src=x>' }],
    ['/record', { ref: `${session.shortId}:0` }],
    ['/search', { q: 'needle', tools: 1 }],
    ['/memory', document],
    ['/memory/document', document],
    ['/memory/edit', document],
  ]) {
    const { body, headers } = await server.open(path, query);
    expect(body, path).toContain('&lt;img');
    expect(body, path).not.toMatch(new RegExp(`<img|${SECRET}|(?:src|href)="(?![/#])`));
    expect(headers['content-security-policy']).toMatch(/^default-src 'none'; style-src 'self'; script-src 'self';/);
  }
});

test('no id or name reaches a file outside the data folders', async () => {
  const world = new World();
  const session = world.session().user('Fix the cart.').save();
  const outside = world
    .session({ folder: join(world.home, 'private') })
    .user('OUTSIDE')
    .save();
  const notes = world.write('../private/notes.md', 'OUTSIDE');
  const server = await Server.start(world);
  const project = world.cwd;
  for (const [path, query, form] of [
    ['/session', { id: outside.path }],
    ['/session', { id: `${session.shortId}.../../../private/${outside.id}` }],
    ['/record', { ref: `${outside.path}:0` }],
    ['/record', { ref: 'memory/../../private/notes' }],
    ['/memory/document', { project, name: '../../../private/notes' }],
    ['/memory/document', { project, name: notes }],
    ['/memory/edit', { project, name: '../../../private/notes' }, { text: 'x', version: 'none' }],
    ['/memory/edit', { project: join(world.home, 'private'), name: 'notes' }, { text: 'x', version: 'none' }],
  ]) {
    const { status, body } = await server.open(path, query, form);
    expect([400, 404], JSON.stringify(query)).toContain(status);
    expect(body).not.toContain('OUTSIDE');
  }
  expect(readFileSync(notes, 'utf8')).toBe('OUTSIDE');
});

test('a body over 4 MB is refused before it is sent', async () => {
  const server = await Server.start(new World());
  for (const path of ['/mcp', '/memory/edit']) {
    const headers = { authorization: `Bearer ${server.key}`, 'content-length': 4 * 1024 * 1024 + 1 };
    const sent = request(new URL(path, server.address), { method: 'POST', headers }).on('error', () => {});
    sent.write('text=');
    expect((await once(sent, 'response'))[0].statusCode).toBe(413);
    sent.destroy();
  }
});
