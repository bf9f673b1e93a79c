import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { describe, expect, test } from 'vitest';
import { connect, overStdio, Server } from '../../support/server.mjs';
import { refsIn, World } from '../../support/world.mjs';

const SECRET = `ghp_${'a1B2'.repeat(9)}`;

async function overHttp(world) {
  const { address, key } = await Server.start(world);
  const requestInit = { headers: { authorization: `Bearer ${key}` } };
  return connect(new StreamableHTTPClientTransport(new URL('/mcp', address), { requestInit }));
}

function shop() {
  const world = new World();
  const session = world.session().user(`認証を直して。token は ${SECRET}`).reply('Fixed the login.');
  session.user('Now the tests.').call('Bash', { command: 'npm test' }).save();
  return { world, session };
}

describe.each([
  ['stdio', overStdio],
  ['Streamable HTTP', overHttp],
])('over %s', (_, open) => {
  test('the tools are few and small, and only one writes', async () => {
    const { tools } = await (await open(new World())).listTools();
    expect(Buffer.byteLength(JSON.stringify(tools))).toBeLessThan(8000);
    expect(Object.fromEntries(tools.map(({ name, annotations }) => [name, annotations.readOnlyHint]))).toEqual({
      brief: true,
      list: true,
      log: true,
      search: true,
      show: true,
      why: true,
      memory_read: true,
      memory_write: false,
    });
  });

  test('sessions are briefed, listed, found and read back, without their secrets', async () => {
    const { world, session } = shop();
    const client = await open(world);
    const briefing = await client.call('brief');
    expect(briefing).toMatch(/interrupted, during a tool call[\s\S]*npm test[\s\S]*認証を直して/);
    expect(await client.call('list')).toContain(session.shortId);
    expect(await client.call('list', { projects: true })).toContain('shop');
    const hits = await client.call('search', { terms: ['認証'] });
    const record = await client.call('show', { target: refsIn(hits)[0] });
    expect(record).toContain('認証を直して');
    expect(briefing + hits + record).not.toContain(SECRET);
    const view = (name, more) => client.call('show', { target: session.shortId, view: name, ...more });
    expect(await view('meta')).not.toContain('Fixed the login.');
    expect(await view('outline')).toContain('Now the tests.');
    expect(await view('section', { turn: 2 })).not.toContain('Fixed the login.');
    expect(await view('full')).toContain('Fixed the login.');
  });

  test("memory is written by the writers' rules, and read by degrees", async () => {
    const client = await open(new World());
    const write = (args) => client.call('memory_write', { action: 'append', ...args });
    const decision = { name: 'decisions', section: 'Round tax down' };
    expect(await write({ ...decision, text: 'The accountant asked for it.' })).toContain('not confirmed');
    expect(await write({ name: 'decision', text: 'Again.' })).toMatch(/^error: .*decisions/);
    expect(await client.call('memory_read', { name: 'decisions', view: 'outline' })).toContain('proposed');
    await write({ ...decision, action: 'confirm' });
    expect(await client.call('memory_read', decision)).toMatch(/confirmed[\s\S]*accountant/);
    await write({ action: 'handoff', text: 'Next: receipts.' });
    expect(await client.call('memory_read', { name: 'handoff' })).toContain('Next: receipts.');
    await write({ action: 'delete', name: 'decisions' });
    expect(await client.call('memory_read')).not.toContain('Round tax');
  });
});

test('a result keeps to the budget', async () => {
  const world = new World();
  const session = world.session();
  for (let turn = 0; turn < 60; turn++) session.user(`依頼 ${turn} ${'あ'.repeat(300)}`).reply('い'.repeat(900));
  session.save();
  const client = await overStdio(world, { argv: ['--budget', '3000'] });
  const calls = [['brief'], ['search', { terms: ['依頼'], limit: 60 }], ['show', { target: session.id, view: 'full' }]];
  for (const [name, args] of calls) {
    const bytes = Buffer.byteLength(await client.call(name, args));
    expect(bytes > 1500 && bytes <= 3000, `${name}: ${bytes}`).toBe(true);
  }
});

test('a failure is a tool error with a hint, and the server goes on', async () => {
  const client = await overStdio(shop().world);
  expect(await client.call('brief', { session: 'ffff' })).toMatch(/^error: .*ffff.*\n.*--list/);
  expect(await client.call('search', { terms: ['x'], since: '1/2/3' })).toMatch(/^error: .*1\/2\/3/);
  expect(await client.call('brief')).toContain('Now the tests.');
});

test('no argument reaches a file or a directory outside the data folders', async () => {
  const { world } = shop();
  const outside = world
    .session({ folder: join(world.home, 'private') })
    .user('OUTSIDE')
    .save();
  world.write('../private/notes.md', 'OUTSIDE');
  expect(await world.text('--session', outside.path)).toContain('OUTSIDE');
  const client = await overStdio(world);
  for (const [name, args] of [
    ['brief', { session: outside.path }],
    ['show', { target: outside.path }],
    ['show', { target: 'memory/../../../private/notes' }],
    ['memory_read', { name: '../../../private/notes' }],
    ['memory_write', { action: 'write', name: '../../../private/notes', text: 'x' }],
    ['memory_write', { action: 'write', name: 'notes', text: 'x', project: join(world.home, 'private') }],
  ]) {
    expect(await client.call(name, args), JSON.stringify(args)).toMatch(/^error: (?![\s\S]*OUTSIDE)/);
  }
});

test('writing back what was read keeps the secret that was hidden in it', async () => {
  const world = new World();
  const path = await world.remember(`Deploy with ${SECRET}\n\nToday.\n`, 'write', 'notes');
  const client = await overStdio(world);
  const text = await client.call('memory_read', { name: 'notes' });
  expect(text).not.toContain(SECRET);
  const write = (...change) =>
    client.call('memory_write', { action: 'write', name: 'notes', text: text.replace(...change) });
  await write('Today', 'On Monday');
  expect(await write('Deploy', 'Release')).toMatch(/^error: .*\[redacted\]/);
  expect(readFileSync(path, 'utf8')).toBe(`Deploy with ${SECRET}\n\nOn Monday.\n`);
});

test('started in the home directory, it reads every project and asks which one to write to', async () => {
  const { world } = shop();
  const client = await overStdio(world, { cwd: world.home });
  const note = { action: 'append', name: 'notes', text: 'A tip.' };
  expect(await client.call('brief')).toContain('Now the tests.');
  expect(await client.call('memory_write', note)).toMatch(/^error: name the project/);
  await client.call('memory_write', { ...note, project: world.cwd });
  expect(await world.text('memory', 'read', 'notes')).toContain('A tip.');
});

test.each(['threadId', 'ai.opencode/sessionID'])('the session that a call names by %s is left out', async (key) => {
  const world = new World();
  world.session().user('Fix the total.').reply('Fixed.').save();
  const { id } = world.session().user('Go on with the last session.').save();
  const { tools } = await (await overStdio(world)).listTools();
  const { name } = tools.find((tool) => /brief/.test(tool.name));
  const { content } = await (await overStdio(world)).callTool({ name, arguments: {}, _meta: { [key]: id } });
  expect(content[0].text).toContain('Fix the total.');
});

test('a field that its command did not open to MCP has no effect', async () => {
  const { world } = shop();
  const client = await overStdio(world);
  expect(await client.call('brief', { redact: false, json: true })).toBe(await client.call('brief'));
  const file = world.write('private.md', 'OUTSIDE');
  expect(await client.call('memory_write', { action: 'write', name: 'notes', file })).toMatch(/^error: .*no text/);
});
