// Rollouts on the disk: which are sessions, and how forks, rewinds and subagents share records.
import { readFileSync, renameSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { completed, event, idOf, mail, rollout, script, sent, start, tool, turn } from '../../support/rollout.mjs';
import {
  archivedNames,
  dialogueOf,
  isPassedOver,
  listed,
  passagesAt,
  recovered,
  searched,
} from '../../support/story.mjs';
import { usageOf } from '../../support/usage.mjs';
import { HOUR, NOW, World } from '../../support/world.mjs';
import { ID, played } from './support.mjs';

const BEGAN = NOW - 99 * HOUR;
const prompts = async (world, id) => (await dialogueOf(world, id)).filter((line) => line.startsWith('prompt'));
const iso = (time) => new Date(time).toISOString();
const model = (name) => ({ type: 'turn_context', payload: { model: name } });
const SPAWN = tool('spawn_agent', {});
const childOf = (number, agent_path) => ({
  subagent: { thread_spawn: { depth: 1, parent_thread_id: idOf(number), agent_path } },
});
const HEARTBEAT = '<heartbeat>Look.</heartbeat>';
const spent = (total_tokens, output_tokens) =>
  event('token_count', {
    info: {
      total_token_usage: { total_tokens },
      last_token_usage: { input_tokens: 90, cached_input_tokens: 30, output_tokens },
    },
  });

test.each([
  [
    'a request',
    [turn('Go.'), event('token_count')],
    { git: { branch: 'tax' } },
    false,
    { branch: 'tax', started: iso(BEGAN), lastActive: iso(BEGAN + 4000) },
  ],
  ["a script's request", turn('Go.'), { source: 'exec' }, true, {}],
  ['only timers', turn(HEARTBEAT), {}, true, {}],
  ['a timer and a request', [turn(HEARTBEAT), turn('Go.')], {}, false, {}],
  [
    'an import',
    [start({ turn_id: 'external-import-turn-1', started_at: 7 }), sent('Go.')],
    {},
    true,
    { lastActive: iso(7000) },
  ],
  [
    'an import with no time',
    [start({ turn_id: 'external-import-turn-1' }), sent('Go.')],
    {},
    true,
    { lastActive: iso(BEGAN + 3000) },
  ],
])('the ends of a rollout with %s', async (_, steps, meta, isScripted, facts) => {
  const { world } = played(steps, meta);
  expect((await world.json('show', '00000001', '--view', 'meta')).session).toMatchObject({
    cwd: '/srv/shop',
    ...facts,
  });
  expect(await isPassedOver(world)).toBe(isScripted);
});

test('a rollout with no request is not listed', async () => {
  expect(await listed(played([start(), event('token_count')]).world, '--all')).toEqual([]);
});

test('sessions are listed by the directory in their first line, archived ones too', async () => {
  const world = new World();
  const metas = [
    {},
    { cwd: '/srv/shop/"a"' },
    { cwd: '/srv/blog' },
    { cwd: 7 },
    { source: childOf(1) },
    { source: { internal: 'memory' } },
    { source: { custom: 'app' } },
  ];
  const paths = metas.map((meta, index) =>
    rollout(world, turn('Go.', index === 0 ? SPAWN : []), { cwd: '/srv/shop', number: index + 1, ...meta }),
  );
  const first = readFileSync(paths[0], 'utf8');
  const saveAs = (name, content) => world.write(join(world.home, '.codex', name), content);
  saveAs(
    `archived_sessions/2026/rollout-a-${idOf(8)}.jsonl`,
    first.replace('"id"', `"source":"cli","text":"${'x'.repeat(2000)}","id"`),
  );
  saveAs(`sessions/rollout-a-${idOf(9)}.jsonl`, `\n${first.replaceAll('":', '": ')}`);
  saveAs(
    `sessions/rollout-a-${idOf(10)}.jsonl`,
    readFileSync(paths[4], 'utf8').replaceAll('":', '": ').replaceAll('{"', '{ "'),
  );
  for (const name of [`old-rollout-a-${idOf(11)}.jsonl`, `rollout-a-${idOf(12)}.jsonl.bak`])
    saveAs(`sessions/${name}`, first);
  const numbers = async (...argv) => (await listed(world, ...argv)).map((id) => Number(id.slice(-8))).sort();
  expect([await numbers('--project', '/srv/shop'), await numbers('--all')]).toEqual([
    [1, 2, 7, 8, 9],
    [1, 2, 3, 7, 8, 9],
  ]);
  const { agents } = await world.json('agents', '--session', ID);
  expect(agents.map(({ id }) => id)).toEqual(expect.arrayContaining([idOf(5), idOf(10)]));
});

test('a rollout that is named by its path is read with no Codex here', async () => {
  const world = new World();
  const named = world.write(`rollout-a-${ID}.jsonl`, readFileSync(played(turn('Go.')).path));
  const other = world.write('a.jsonl', String(world.session().user('Go.')));
  expect((await world.json('--session', named)).session.client).toBe('codex');
  expect((await world.json('--session', other)).session.client).toBe('claude-code');
});

test("the index gives a session's latest name", async () => {
  const world = new World();
  const index = [
    [1, 'Old'],
    [1, 'New'],
    [2, 7],
  ].map(([number, thread_name]) => `${JSON.stringify({ id: idOf(number), thread_name })}\n`);
  world.write('../.codex/session_index.jsonl', index.join(''));
  for (const number of [1, 2, 3]) rollout(world, turn('Go.'), { number });
  expect((await world.json('--list')).sessions.map(({ title }) => title)).toEqual([null, null, 'New']);
});

test('each response counts once, under the model of its turn', async () => {
  const { world } = played([
    turn('Go.'),
    model('gpt'),
    spent(100, 10),
    spent(100, 10),
    event('token_count'),
    model(),
    event('other', { model: 'x', info: spent(150, 1).payload.info }),
    spent(210, 20),
  ]);
  expect((await usageOf(world, 'gpt')).slice(0, 5)).toEqual(['2', '120', '30', '60', '0']);
});

test("a deletion shows its file's content", async () => {
  const changes = {
    '/srv/shop/gone': { type: 'delete', content: 'A' },
    '/srv/shop/new': { type: 'add', content: 'B\n' },
  };
  const patch = '*** Begin Patch\n*** Delete File: gone\n*** Add File: new\n+B\n*** End Patch';
  for (const record of [completed('FileChange', { changes }), event('patch_apply_end', { changes })]) {
    const { world } = played(
      turn('Go.', script(`tools.apply_patch(${JSON.stringify(patch)})`, [], { events: record })),
    );
    expect([await recovered(world, ID, '/srv/shop/gone'), await recovered(world, ID, '/srv/shop/new')]).toEqual([
      'A',
      'B\n',
    ]);
  }
});

test("words that are written again show as nobody's", async () => {
  const record = event('user_message', { message: 'Go.' });
  const { world, path } = played([record, record]);
  expect(await passagesAt(world, '00000001', readFileSync(path).lastIndexOf('{"timestamp"'))).toEqual(['client: Go.']);
  expect(await passagesAt(world, '00000001', 2 ** 40)).toBeUndefined();
});

describe('a history across files', () => {
  /** Saves a file that goes on from the first `kept` turn of thread 1, as a fork or as a rewind of it. */
  function world({ isRewind }) {
    const made = new World();
    const steps = [turn('zebra 1'), model('gpt'), spent(100, 1)];
    const end_byte_offset = statSync(rollout(made, steps)).size;
    rollout(made, [steps, turn('zebra 2')], { git: undefined });
    const history_base = { thread_id: idOf(1), end_byte_offset, end_ordinal_exclusive: 8 };
    const path = rollout(made, [turn('zebra 3'), model('gpt'), spent(200, 2)], {
      number: 2,
      history_base,
      git: { branch: 'tax' },
      ...(isRewind ? { id: idOf(1) } : { forked_from_id: idOf(1) }),
    });
    if (isRewind) renameSync(path, path.replace(idOf(2), `${idOf(1)}_${idOf(2)}`));
    return made;
  }

  test.each([
    ['a fork', false, idOf(2)],
    ['a rewind', true, idOf(1)],
  ])('%s holds what it kept of its base, whose tokens count once', async (_, isRewind, id) => {
    const made = world({ isRewind });
    const { requests } = await made.json('--session', id);
    expect(requests.map(({ text }) => text)).toEqual(['zebra 1', 'zebra 3']);
    const { hits } = await made.json('search', 'zebra', '--session', id);
    expect(hits.toReversed()).toMatchObject(
      requests.map(({ ref, text }) => ({ ref, text, branch: 'tax', speaker: 'user' })),
    );
    for (const { ref, text } of requests)
      expect((await made.json('show', ref)).passages).toEqual([{ role: 'user', text }]);
    expect((await usageOf(made, 'gpt')).slice(0, 3)).toEqual(['2', '120', '3']);
    expect(await archivedNames(made, id)).toEqual([
      expect.stringContaining(`${idOf(2)}.jsonl`),
      `sessions/rollout-2026-06-11T09-00-00-${idOf(1)}.jsonl`,
    ]);
  });

  test("a fork's base is the latest file before it that holds its last record", async () => {
    const made = new World();
    const base = (end_ordinal_exclusive) => ({ history_base: { thread_id: idOf(1), end_ordinal_exclusive } });
    rollout(made, turn('First'));
    for (const [number, ordinal] of [
      [2, 5],
      [3, 9],
      [5, 6],
    ]) {
      const path = rollout(made, turn(`Rewind ${number}`), { number, ...base(5) });
      made.write(path, readFileSync(path, 'utf8').replace('{', `{"ordinal":${ordinal},`));
      renameSync(path, path.replace(idOf(number), `${idOf(1)}_${idOf(number)}`));
    }
    rollout(made, turn('Fork'), { number: 4, ...base(9) });
    rollout(made, turn('Orphan'), { number: 7, history_base: { thread_id: idOf(6) } });
    expect(await prompts(made, idOf(4))).toEqual(['prompt: First', 'prompt: Rewind 2', 'prompt: Fork']);
    expect(await prompts(made, idOf(7))).toEqual(['prompt: Orphan']);
  });
});

describe("a subagent's file", () => {
  const task = (text) => mail('NEW_TASK', '/root', text);
  const inTurn = (number, ...steps) => [start({ turn_id: idOf(number) }), steps];
  const numbered = (ordinal, record) => ({ ...record, ordinal });
  const shell = {
    type: 'response_item',
    payload: { type: 'function_call', name: 'apply_patch', input: '*** Delete File: a' },
  };
  test.each([
    [
      'a task and a follow-up',
      [inTurn(5, task('Look.')), inTurn(6, task('More.')), task('')],
      {},
      ['prompt: Look.', 'prompt: More.'],
    ],
    ['a sealed task', [task(''), task('')], {}, ['prompt']],
    [
      'a copy of older turns',
      [inTurn(2, sent('Old.')), start(), sent('Old too.'), inTurn(5, sent('Look.'), shell)],
      { forked_from_id: idOf(1) },
      ['prompt: Look.', 'apply_patch: /srv/shop/a'],
    ],
    [
      'no copy',
      [sent('Look.'), inTurn(6, sent('More.'))],
      { forked_from_id: idOf(1) },
      ['prompt: Look.', 'prompt: More.'],
    ],
    ['old turns and no parent', inTurn(2, sent('Look.')), {}, ['prompt: Look.']],
  ])('with %s', async (_, steps, meta, events) => {
    const world = new World();
    rollout(world, turn('Go.'));
    rollout(world, steps, { number: 5, cwd: '/srv/shop', source: childOf(1), ...meta });
    expect(await dialogueOf(world, '00000001.0005')).toEqual(events);
  });

  test('begins at the record that its first line names', async () => {
    const world = new World();
    rollout(world, turn('Go.'));
    const steps = ['Old.', 'Look.'].map((message, index) => numbered(index + 1, event('user_message', { message })));
    const path = rollout(world, steps, { number: 5, source: childOf(1), subagent_history_start_ordinal: 2 });
    world.write(path, `${readFileSync(path, 'utf8').replace('{', '{"ordinal":0,')}torn\n`);
    expect(await dialogueOf(world, '00000001.0005')).toEqual(['prompt: Look.']);
  });

  test('belongs to its session at any depth', async () => {
    const world = new World();
    for (const number of [1, 2]) rollout(world, turn('Go.', SPAWN), { number });
    const family = [
      [3, 1],
      [4, 3],
      [5, 2],
    ];
    for (const [number, parent] of family)
      rollout(world, turn(`zebra ${number}`), { number, source: childOf(parent, `/root/n${number}`) });
    const { agents } = await world.json('agents', '--session', ID);
    expect(agents.slice(-2)).toMatchObject([3, 4].map((number) => ({ id: idOf(number), description: `n${number}` })));
    expect(await searched(world, 'zebra', '--session', ID)).toEqual(['subagent: zebra 3', 'subagent: zebra 4']);
    expect(await prompts(world, '00000001.0004')).toEqual(['prompt: zebra 4']);
    expect((await world.run('show', '00000001.none')).code).toBe(1);
    expect(await archivedNames(world, ID)).toHaveLength(3);
  });
});
