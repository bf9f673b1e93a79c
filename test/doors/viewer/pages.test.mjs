import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { Server } from '../../support/server.mjs';
import { World } from '../../support/world.mjs';

const SECRET = `ghp_${'a1B2'.repeat(9)}`;
const versionIn = ({ body }) => /name="version" value="(\w+)"/.exec(body)[1];
const linksIn = ({ body }, path) =>
  [...body.matchAll(new RegExp(`href="(${path}\\?[^"]*)"`, 'g'))].map(([, link]) =>
    Object.fromEntries(new URL(link.replaceAll('&amp;', '&'), 'http://localhost').searchParams),
  );

test('a session comes in pages that hold each message once, and a ref leads to its page', async () => {
  const world = new World();
  const session = world.session();
  for (let turn = 0; turn < 120; turn++) session.user(`Request ${turn}.`).reply(`Reply ${turn}.`);
  session.compact('So far.').user('Go on.').edit('cart.js', 'before', 'after').save();
  const server = await Server.start(world);
  const pages = await Promise.all([1, 2, 3].map((page) => server.open('/session', { id: session.id, page })));
  const timelines = pages.map(({ body }) => body.split('id="timeline"')[1]);
  expect(timelines.join('').match(/Reply \d+/g)).toEqual(Array.from({ length: 120 }, (_, turn) => `Reply ${turn}`));
  expect(timelines[2]).toMatch(/compacted[\s\S]*class="removed">-\s?before[\s\S]*class="added">\+\s?after/);
  expect(pages.map(({ body }) => body.includes('Where it stopped'))).toEqual([true, false, false]);

  const [hit] = linksIn(await server.open('/search', { q: '"reply 77."' }), '/session');
  expect((await server.open('/session', hit)).body).toMatch(/id="target">(?:(?!<article).)*Reply 77\./);
  for (const path of ['/session', '/record']) {
    for (const query of linksIn(pages[0], path).slice(0, 12)) expect((await server.open(path, query)).status).toBe(200);
  }
});

test('looking at a session does not count as delivering its handoff', async () => {
  const world = new World();
  const session = world.session().user('Fix the cart.').reply('Done.').save();
  await world.remember('Next: receipts.', 'handoff');
  const before = await world.text('memory', 'read', 'handoff');
  expect((await (await Server.start(world)).open('/session', { id: session.id })).body).toContain('Next: receipts.');
  expect(await world.text('memory', 'read', 'handoff')).toBe(before);
});

test('a save keeps hidden secrets, the BOM and the line endings', async () => {
  const world = new World();
  const path = world.write(await world.remember('x', 'write', 'notes'), `\ufeffKey: ${SECRET}\r\nOld tip.\r\n`);
  const server = await Server.start(world);
  const notes = { project: world.cwd, name: 'notes' };
  const editor = await server.open('/memory/edit', notes);
  const text = /<textarea[^>]*>\n([^<]*)/.exec(editor.body)[1].replace('Old', 'New');
  expect((await server.open('/memory/edit', notes, { text, version: versionIn(editor) })).status).toBe(303);
  expect(readFileSync(path, 'utf8')).toBe(`\ufeffKey: ${SECRET}\r\nNew tip.\r\n`);
});

test('a decision is confirmed, and its anchor leads to what was said', async () => {
  const world = new World();
  const session = world.session().user('Round the tax down.').reply('I will.').save();
  world.now = session.time;
  const section = 'Rounding';
  const path = await world.remember('Down.', 'append', 'decisions', '--section', section, '--session', session.id);
  const server = await Server.start(world);
  const decisions = { project: world.cwd, name: 'decisions' };
  const page = await server.open('/memory/document', decisions);
  expect((await server.open('/session', linksIn(page, '/session')[0])).body).toContain('Round the tax down.');
  await server.open('/memory/confirm', decisions, { index: 0, version: 'stale' });
  expect(readFileSync(path, 'utf8')).toContain('proposed');
  await server.open('/memory/confirm', decisions, { index: 0, version: versionIn(page) });
  expect(readFileSync(path, 'utf8')).toContain('confirmed');
});
