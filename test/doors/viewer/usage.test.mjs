import { readFileSync, rmSync, utimesSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { event, idOf, rollout, turn } from '../../support/rollout.mjs';
import { Server } from '../../support/server.mjs';
import { Transcript } from '../../support/transcript.mjs';
import { respond } from '../../support/usage.mjs';
import { HOUR, ROOT, World } from '../../support/world.mjs';

const DAY = 24 * HOUR;
// The viewer runs on the real clock.
const RECENT = Date.now() - 2 * HOUR;
const asked = (world, options) => world.session({ time: RECENT, ...options }).user('Fix the cart.');
const touch = (path, time) => utimesSync(path, time / 1000, time / 1000);

/** The page's rows by their session's short id, or else their first word: responses, input, output, cache read, cache write, cost, and the row's heading. */
async function rowsOf(server, query) {
  const { body } = await server.open('/usage', query);
  const rows = [...body.matchAll(/<th scope="row">(.*?)<\/th>(.*?)<\/tr>/g)].map(([, name, cells]) => {
    const heading = name.replace(/<[^>]*>/g, ' ').trim();
    return [
      /(?<= · )[0-9a-f]{8}\b/.exec(heading)?.[0] ?? heading.split(' ')[0],
      [...cells.match(/(?<=">)[^<]*/g), heading],
    ];
  });
  return Object.fromEntries(rows);
}

async function responsesOf(server, names, query) {
  const rows = await rowsOf(server, query);
  return names.map((name) => Number(rows[name]?.[0] ?? 0));
}

function agentAt(session, path) {
  const { id, cwd } = session;
  return new Transcript(join(dirname(session.path), path), { id, cwd, time: RECENT, agentId: 'a1' }).user('Warmup');
}

test('every response counts once, wherever Claude Code recorded it', async () => {
  const world = new World();
  const [main, deleted, empty] = [asked(world), asked(world), world.session({ time: RECENT })];
  for (const output_tokens of [1, 700, 2]) respond(main, 'streamed', { used: { output_tokens } });
  const progress = respond(agentAt(main, 'unsaved'), 'of a deleted agent').records.at(-1);
  main.chained({ type: 'progress', data: { type: 'agent_progress', message: progress } }).save();
  for (const name of ['a1', 'acompact-1', 'aprompt_suggestion-1', 'aside_question-1'])
    respond(respond(agentAt(main, `${main.id}/subagents/agent-${name}.jsonl`), 'streamed'), name).save();
  const call = (fields) => ({ type: 'attachment', attachment: { type: 'model_call', ...fields } });
  agentAt(main, `${main.id}/subagents/model-calls/calls.jsonl.record`)
    .chained(call({ sent: { model: 'compactor' } }))
    .user('Sum it up.')
    .chained(call({ came: { requestId: 'req_1', usage: { output_tokens: 80 } } }))
    .save();
  respond(agentAt(deleted, `${deleted.id}/subagents/agent-a2.jsonl`), 'orphan').save();
  respond(agentAt(empty, 'agent-a3.jsonl'), 'warm-up').save();
  empty.raw({ type: 'summary', summary: 'Cart' }).save();
  const unasked = respond(world.session({ time: RECENT }), 'unasked').save();
  world.env.CLAUDE_CODE_SESSION_ID = main.id;

  const server = await Server.start(world);
  const names = [main.shortId, deleted.shortId, empty.shortId, unasked.shortId, 'compactor', 'Total'];
  for (const query of [{}, { project: world.cwd }])
    expect(await responsesOf(server, names, query)).toEqual([7, 1, 1, 1, 1, 10]);
  const rows = await rowsOf(server);
  expect(rows.Total[2]).toBe('780');
  expect(rows[deleted.shortId].at(-1)).toContain('only its agents’ files are left');
  expect((await server.open('/usage')).body.match(/(?<=href="\/session\?id=)[^"]*/g)).toEqual([main.id]);
});

test('every response counts once, wherever Codex recorded it', async () => {
  const world = new World();
  const timestamp = new Date(RECENT).toISOString();
  const tokens = (output_tokens) => ({ input_tokens: 100, cached_input_tokens: 30, output_tokens });
  const counted = (total_tokens, last_token_usage) => ({
    ...event('token_count', { info: { total_token_usage: { total_tokens }, last_token_usage } }),
    timestamp,
  });
  const recorded = (response_id, usage) => ({ type: 'token_usage_record', payload: { response_id, usage }, timestamp });
  const afterCompaction = counted(5, { input_tokens: 0, output_tokens: 0, total_tokens: 900 });
  const steps = [recorded('r1', tokens(1)), counted(1, tokens(1)), afterCompaction, recorded('killed', tokens(20))];
  const guardian = (number, parent) => ({
    number,
    parent_thread_id: idOf(parent),
    source: { subagent: { other: 'guardian' } },
  });
  for (const path of [
    rollout(world, turn('Fix the cart.', steps)),
    rollout(world, [counted(2, tokens(300)), counted(2, tokens(300))], guardian(2, 1)),
    rollout(world, [counted(3, tokens(4000))], guardian(4, 3)),
  ])
    touch(path, RECENT);
  const server = await Server.start(world);
  const rows = await rowsOf(server, { project: world.cwd });
  expect(rows['00000001'].slice(0, 4)).toEqual(['3', '210', '321', '90']);
  expect(rows['00000003'].slice(0, 4)).toEqual(['1', '70', '4,000', '30']);
});

describe('a copied response stays with the session that made it', () => {
  const isRequest = ({ type, message }) => type === 'user' && typeof message.content === 'string';
  const COPIES = {
    'by session_id': (record, fork) => ({ ...record, sessionId: fork.id }),
    'by forkedFrom': (record, fork) => ({ ...record, sessionId: fork.id, forkedFrom: { sessionId: record.sessionId } }),
    'by the id on a request': (record, fork) => (isRequest(record) ? record : { ...record, sessionId: fork.id }),
    'by its earlier time': (record, fork) => ({ ...record, sessionId: fork.id, timestamp: new Date(fork.time) }),
  };

  test.each(Object.keys(COPIES))('%s, whatever the times of the files', async (kind) => {
    const world = new World();
    const [fork, parent] = [world.session({ time: RECENT + 60_000 }), asked(world)];
    respond(parent, 'first', kind === 'by session_id' ? { session_id: parent.id } : {});
    respond(parent.bash('ls', 'cart.js'), 'second');
    fork.records = parent.records.map((record) => COPIES[kind](record, fork));
    respond(fork.user('Try another way.'), 'of the fork').save();
    parent.time += HOUR;
    respond(parent.user('Go on.'), 'after the fork').save();
    const server = await Server.start(world);
    const counts = () => responsesOf(server, [parent.shortId, fork.shortId]);
    for (const time of [Date.now(), RECENT - HOUR, RECENT - 400 * DAY]) {
      touch(parent.path, time);
      expect(await counts()).toEqual([3, 1]);
    }
    rmSync(parent.path);
    expect(await counts()).toEqual([0, 3]);
  });

  test('even if 1.0 gave the copy a time within the period', async () => {
    const world = new World();
    const parent = respond(asked(world, { time: RECENT - 50 * DAY, version: '1.0.128' }), 'old').save();
    const fork = respond(respond(asked(world, { version: '1.0.128' }), 'old'), 'new').save();
    const server = await Server.start(world);
    expect(await responsesOf(server, [parent.shortId, fork.shortId], { days: 7 })).toEqual([0, 1]);
    expect(await responsesOf(server, [parent.shortId, fork.shortId], { days: 90 })).toEqual([1, 1]);
  });
});

test('a month has all of its days and no others, and a period that is none is refused', async () => {
  const world = new World();
  const times = ['02-28T23:58', '03-01T00:01', '03-31T23:58', '04-01T00:01'];
  for (const time of times) respond(asked(world, { time: Date.parse(`2026-${time}Z`) }), time).save();
  world.env.TZ = 'UTC';
  const server = await Server.start(world);
  expect(await responsesOf(server, ['Total', '2026-03-01', '2026-03-31'], { month: '2026-03' })).toEqual([2, 1, 1]);
  expect(await responsesOf(server, ['Total'], { since: '2026-02-28', until: '2026-02-28' })).toEqual([1]);
  expect((await server.open('/usage', { month: '2026-03', lang: 'ja' })).body).toContain('2026年3月1日〜2026年3月31日');
  for (const query of [{ month: '2026-13' }, { since: 'someday' }])
    expect((await server.open('/usage', query)).status).toBe(400);
});

describe('prices', () => {
  test('a listed model has its price, and no other borrows one', async () => {
    const costs = {
      'claude-haiku-4-5-20251001': '$0.10',
      'us.anthropic.claude-haiku-4-5-20251001-v1:0': '$0.10',
      'claude-opus-4-1@20250805': '$1.50',
      'claude-opus-4-1[1m]': '$1.50',
      'gpt-5.4': '$0.25',
      'claude-opus-5-6': '$0.40',
      'gpt-6.3-astra': '$0.80',
      'claude-opus-4-10': 'No price',
      'claude-haiku-4-5-turbo': 'No price',
      'gpt-5.4-v2': 'No price',
      constructor: 'No price',
    };
    const world = new World();
    const session = asked(world);
    for (const model of Object.keys(costs)) respond(session, model, { model, used: { input_tokens: 100_000 } });
    session.save();
    const rows = await rowsOf(await Server.start(world));
    expect(Object.keys(costs).map((model) => rows[model][5])).toEqual(Object.values(costs));
  });

  test('each kind of token has its rate, a total names what it leaves out, and the setting overrides', async () => {
    const world = new World();
    const used = {
      output_tokens: 100_000,
      cache_read_input_tokens: 2_000_000,
      cache_creation_input_tokens: 3_000_000,
      cache_creation: { ephemeral_1h_input_tokens: 1_000_000 },
    };
    const session = respond(respond(asked(world), 'listed', { used }), 'other', { model: 'house-model', used }).save();
    const server = await Server.start(world);
    const rows = await rowsOf(server);
    // $1 for the input, $0.50 for the output, $0.20 to read the cache, and $2.50 and $2 to write it.
    const note = expect.stringContaining('The cost leaves out 1 response with no price: house-model.');
    for (const name of ['Total', session.shortId]) expect(rows[name].slice(5)).toEqual(['$6.20', note]);
    world.configure({
      prices: { 'house-model': { input: 1, output: 10, cacheRead: 0 }, 'claude-haiku-4-5': { input: 0, output: 10 } },
    });
    expect((await rowsOf(server)).Total.slice(5)).toEqual(['$7.50', 'Total']);
  });

  test('the page and the manual credit the version that is installed', async () => {
    const read = (path) => readFileSync(join(ROOT, path), 'utf8');
    const version = JSON.parse(read('package.json')).devDependencies['@pydantic/genai-prices'];
    const world = new World();
    respond(asked(world), 'one').save();
    const { body } = await (await Server.start(world)).open('/usage');
    const [, credited, date] = /genai-prices (\S+) of ([\d-]+)/.exec(body);
    expect(credited).toBe(version);
    expect(read('docs/browse.md')).toContain(`${version} of ${date}`);
  });
});
