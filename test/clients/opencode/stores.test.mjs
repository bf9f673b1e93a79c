// OpenCode's sessions, whichever way they are stored.
import { mkdirSync, rmSync } from 'node:fs';
import sqlite from 'node-sqlite3-wasm';
import { describe, expect, test } from 'vitest';
import { dialogueOf, listed, searched, storyOf } from '../../support/story.mjs';
import { usageOf } from '../../support/usage.mjs';
import { NOW, World } from '../../support/world.mjs';
import { call, dataOf, exported, ID, message, played, step, text, user } from './support.mjs';

const iso = (time) => new Date(time).toISOString();
const isSaid = (line) => !line.startsWith('ending');

test('a session has its place, its times and a title once it is named', async () => {
  const move = message('location-switched', { previous: { location: { directory: '/old' } } });
  const world = played([user('Go.'), move], { id: 'ses_0123456789', created: 2, title: 'Tax' });
  expect((await world.json('show', '23456789', '--view', 'meta')).session).toMatchObject({
    client: 'opencode',
    cwd: '/srv/shop',
    title: 'Tax',
    started: iso(2),
    lastActive: iso(9),
  });
  for (const messages of [[step({}, text('Hi'))], []]) expect(await listed(played(messages), '--all')).toEqual([]);
  expect((await played([user('Go.')], { title: 'New session - 2026' }).json('--all')).session.title).toBeNull();
});

test('what was undone is neither told nor searched, and its tokens were still spent', async () => {
  const spent = (tokens, model = { id: 'm' }) => step({ model, tokens, time: { created: NOW - 5 } });
  const tokens = { input: 1, output: 1, reasoning: 20, cache: { read: 300, write: 400 } };
  const world = played([user('zebra A'), user('zebra B'), spent(tokens), spent({}), spent(tokens, {})], {
    undoneFrom: 'm1',
    updated: NOW,
  });
  expect(await dialogueOf(world, ID)).toEqual(['prompt: zebra A']);
  expect(await searched(world, 'zebra')).toEqual(['user: zebra A']);
  expect((await usageOf(world, 'm')).slice(0, 5)).toEqual(['1', '1', '21', '300', '400']);
  expect(await searched(played([user('zebra A')], { undoneFrom: 'm0' }), 'zebra')).toEqual([]);
});

test('subagents belong to their session at any depth, oldest first', async () => {
  const task = [user('You are a subagent. Be brief.\n "Look here." '), user('You are a subagent, too.\nMore.')];
  const world = exported(
    new World(),
    { messages: [user('Go.'), step({}, call('task', {}, { metadata: { sessionId: 'ses_A' } }))] },
    { id: 'ses_A', parent: 'ses_main', created: 1, messages: task },
    { id: 'ses_C', parent: 'ses_main', created: 3 },
    { id: 'ses_B', parent: 'ses_A', created: 2 },
    { id: 'ses_blog', directory: '/srv/blog', messages: [user('Go.')] },
  );
  const agentIds = async () => (await world.json('agents', '--session', ID)).agents.map(({ id }) => id);
  expect(await agentIds()).toEqual(['ses_A', 'ses_B', 'ses_C']);
  expect(await dialogueOf(world, 'ses_main._a')).toEqual([
    'prompt: "Look here."',
    'prompt: You are a subagent, too.\nMore.',
  ]);
  expect(await searched(world, 'Look')).toEqual(['subagent: "Look here."']);
  expect(await listed(world, '--project', '/srv/shop')).toEqual([ID]);
  // A subagent that asks is its session asking, which is left out.
  world.env.OPENCODE_SESSION_ID = 'ses_B';
  expect(await listed(world, '--all')).toEqual(['ses_blog']);
  delete world.env.OPENCODE_SESSION_ID;
  await world.text('archive', '--all');
  rmSync(dataOf(world), { recursive: true });
  expect(await agentIds()).toEqual(['ses_A', 'ses_B', 'ses_C']);
});

test.each([
  [10, ['prompt: A', 'mid_turn: B', 'title: Files', 'damaged: 1']],
  [9, ['prompt: Export']],
])('files of version 1 that were updated at %i, beside a copy of 9', async (updated, events) => {
  const world = exported(new World(), { messages: [user('Export')] });
  const files = {
    'session/p/ses_main.json': { id: 'ses_main', title: 'Files', time: { updated }, revert: { messageID: 'm3' } },
    'session/p/up.json': { id: '../up' },
    'session/p/down.json': { id: 'down/..' },
    'session/p/none.json': {},
    ...Object.fromEntries(['m1', 'm2', 'm3'].map((id) => [`message/ses_main/${id}.json`, { role: 'user' }])),
    'part/m1/p2.json': text('B'),
    'part/m1/p1.json': text('A'),
    'part/m1/p3.tmp': text('Half'),
    'part/m2/p1.json': undefined,
    'part/m3/p1.json': text('Undone'),
  };
  for (const [name, value] of Object.entries(files))
    world.write(dataOf(world, 'storage', name), JSON.stringify(value) ?? '{');
  expect((await storyOf(world, ID)).filter(isSaid)).toEqual(events);
  expect(await listed(world, '--all')).toEqual([ID]);
});

describe('a database', () => {
  const COLUMNS = 'id, parent_id, directory, title, revert, time_created, time_updated';
  const ROW = `'s', NULL, '/srv/shop/api', NULL, '{"messageID":"undone"}', 1, 2`;
  const ONE = `CREATE TABLE session (${COLUMNS}); CREATE TABLE message (id, session_id, time_created, data);
    CREATE TABLE part (id, message_id, session_id, data); INSERT INTO session VALUES (${ROW});`;
  const TWO = `CREATE TABLE session_v2 (${COLUMNS}, version); INSERT INTO session_v2 VALUES (${ROW}, '2.2.5');
    CREATE TABLE session_message (id, session_id, type, seq, time_created, data);`;
  const ASKED = `INSERT INTO message VALUES ('undone', 's', 2, '{"role":"user"}'), ('m', 's', 1, '{"role":"user"}');
    INSERT INTO part VALUES (2, 'm', 's', '{"type":"text","text":"B"}'), (1, 'm', 's', '{"type":"text","text":"A"}'), (3, 'undone', 's', '{"type":"text","text":"C"}');`;
  const FIRST = ['prompt: A', 'mid_turn: B'];
  const says = (time, data = '{"text":"Two"}', type = 'user') =>
    `INSERT INTO session_message VALUES ('m', 's', '${type}', 1, ${time}, '${data}');`;
  const ASKS = `INSERT INTO session_message VALUES ('first', 's', 'user', 0, 3, '{"text":"Go."}');`;
  const COMMAND = '{"content":[{"type":"tool","name":"shell"}],"snapshot":{"files":["a"]}}';

  function worldWith(sql, name = 'opencode.db') {
    const world = new World();
    mkdirSync(dataOf(world), { recursive: true });
    const database = new sqlite.Database(dataOf(world, name));
    database.exec(`PRAGMA synchronous = OFF; ${sql}`);
    database.close();
    return world;
  }

  test.each([
    ['of version 1', ONE + ASKED, FIRST],
    [
      'with other tables',
      `${ONE + ASKED} CREATE TABLE old_session_v2 (title, directory); CREATE TABLE session_v2_log (id); CREATE TABLE session_message (type);`,
      FIRST,
    ],
    [
      'with an unused table of messages',
      `${ONE + ASKED} CREATE TABLE session_message (type, session_id); INSERT INTO session_message VALUES ('user', 's');`,
      FIRST,
    ],
    ['that was upgraded', ONE + ASKED + TWO + says(2), FIRST],
    ['that was upgraded and used', ONE + ASKED + TWO + says(3), ['prompt: Two']],
    [
      'with an inbox',
      `${TWO + says(3)} CREATE TABLE session_inbox (id, session_id, type, payload, enqueued_seq); INSERT INTO session_inbox VALUES ('b', 's', 'user', '{"text":"B"}', 2), ('a', 's', 'user', '{"text":"A"}', 1);`,
      ['prompt: Two', 'undelivered: A', 'undelivered: B'],
    ],
    [
      'with a damaged part',
      `${TWO + ASKS + says(3, '{}', 'assistant')} CREATE TABLE session_part (message_id, session_id, ordinal, data); INSERT INTO session_part VALUES ('m', 's', 0, '{');`,
      ['prompt: Go.', 'damaged: 1'],
    ],
    [
      'with no path in the checkout',
      TWO + ASKS + says(3, COMMAND, 'assistant'),
      ['prompt: Go.', 'shell', 'changed: /srv/shop/api/a'],
    ],
    [
      'with one',
      `${TWO + ASKS + says(3, COMMAND, 'assistant')} ALTER TABLE session_v2 ADD path DEFAULT 'api';`,
      ['prompt: Go.', 'shell', 'changed: /srv/shop/a'],
    ],
    ['of a preview', `${TWO + says(3)} UPDATE session_v2 SET version = 'beta-3.1';`, ['prompt: Two']],
  ])('%s is read', async (_, sql, events) => {
    const world = worldWith(sql);
    expect((await storyOf(world, 's')).filter(isSaid)).toEqual(events);
    expect((await world.json('show', 's', '--view', 'meta')).session.started).toBe(iso(1));
  });

  test.each([
    ['no table session or session_v2', 'CREATE TABLE other (id)'],
    ['table session_v3', `${ONE} CREATE TABLE session_v3 (id)`],
    ['table thread', `${ONE} CREATE TABLE thread (parent_id, directory, title)`],
    ['table sessions_v10', `${ONE} CREATE TABLE sessions_v10 (id)`],
    ['no column part.id', `${ONE} DROP TABLE part`],
    ['no column session_v2.version', `${TWO} ALTER TABLE session_v2 DROP version`],
    ['version 10.0', `${TWO} UPDATE session_v2 SET version = '10.0'`],
  ])('with %s lists nothing', async (evidence, sql) => {
    const world = exported(worldWith(sql), { messages: [user('Go.')] });
    const { out, err } = await world.run('--list', '--all');
    expect(out).not.toContain('Go.');
    expect(err).toContain(dataOf(world, 'opencode.db'));
    expect(err.split(`(${evidence})`)).toHaveLength(2);
  });

  test.each([
    ['opencode-nix_1.2.db', 1],
    ['old-opencode.db', 0],
    ['opencode.db.bak', 0],
  ])('named %s holds %i sessions', async (name, count) => {
    const world = worldWith(ONE + ASKED, name);
    world.env.OPENCODE_DB = 'absent.db';
    expect(await listed(world, '--all')).toHaveLength(count);
    expect((await world.run('--list', '--all')).err).not.toContain('absent.db');
  });
});
