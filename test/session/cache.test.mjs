// The cache only saves time: whatever state it is in, every command gives the answer that it gives with none.
import { execFile } from 'node:child_process';
import { chmodSync, readdirSync, readFileSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { describe, expect, test } from 'vitest';
import { exported, step, text, user } from '../clients/opencode/support.mjs';
import { rollout, turn } from '../support/rollout.mjs';
import { Server } from '../support/server.mjs';
import { respond, usageOf } from '../support/usage.mjs';
import { LAUNCHER, NOW, World } from '../support/world.mjs';

const SECRET = 'vX9qLm2Tz8RkPw4YbN7c';
const AUDIT = 'Audit the prices in src/cart.js and report each rounding error.';

const cacheOf = (world) => join(world.home, '.tsuzuki', 'cache');
const clear = (world) => rmSync(cacheOf(world), { recursive: true, force: true });
const pathsIn = (world) => readdirSync(cacheOf(world), { recursive: true }).map((name) => join(cacheOf(world), name));
const filesIn = (world) => pathsIn(world).filter((path) => statSync(path).isFile());
const entriesIn = (world) => filesIn(world).filter((path) => !path.endsWith('origin'));
const contentOf = (world) =>
  filesIn(world)
    .map((path) => readFileSync(path, 'utf8'))
    .join('\n');
const change = (path, edit) => writeFileSync(path, edit(readFileSync(path, 'utf8')));
const listed = async (world) => (await world.json('--list')).sessions;

/** A Codex thread, a session that fetched a secret and was cut off, and a side question after it. */
function history() {
  const world = new World();
  world.configure({ journal: { enabled: false } });
  rollout(world, turn('Rename the billing module, and keep its tests green.'));
  const cut = world.session().user('Fix the cart total, which ignores the quantity.');
  respond(cut.bash('gh auth token', SECRET), 'msg_1').user(`Deploy the cart with ${SECRET} now.`);
  cut.agent('Audit prices', AUDIT, (agent) => agent.call('Bash', { command: 'npm test' }));
  cut.call('Bash', { command: 'make deploy' }).save();
  const time = cut.time + 60_000;
  world.session({ time }).user('What does a 418 status mean?').reply('A teapot.').save();
  return { world, cut };
}

const run =
  (...argv) =>
  (world) =>
    world.text(...argv);
const COMMANDS = {
  list: run('--list', '--json'),
  'unfinished list': run('--list', '--all', '--unfinished'),
  log: run('log', '--all', '--since', '2020-01-01', '--json'),
  search: run('search', 'the', '--context', '1', '--json'),
  'loose search': run('search', '--loose', 'deploying cart totals with a wish', '--tools', '--json'),
  question: run('--list', '--query', 'how did we deploy the cart', '--json'),
  briefing: run('--json'),
  'start-up hook': (world) => world.hook('SessionStart', { source: 'startup' }),
  usage: (world) => usageOf(world, 'claude-haiku-4-5'),
};

describe.each(Object.entries(COMMANDS))('the %s', (_, ask) => {
  test('is the same with the cache missing, warm, damaged, read-only and stale', { timeout: 60_000 }, async () => {
    const { world, cut } = history();
    const answer = await ask(world);
    expect(entriesIn(world)).not.toEqual([]);
    expect(answer + contentOf(world)).not.toContain(SECRET);

    const written = () => entriesIn(world).map((path) => statSync(path).ino);
    const first = written();
    expect(await ask(world)).toEqual(answer);
    expect(written()).toEqual(first);

    const withOtherNumbers = (content) => content.replace(/(?<=":)1/g, '7').replace(/cart/g, 'cars');
    for (const damage of [withOtherNumbers, (content) => content.slice(0, content.length / 2), () => '']) {
      for (const path of filesIn(world)) change(path, damage);
      expect(await ask(world)).toEqual(answer);
    }

    // A file in the folder's place stops root too.
    clear(world);
    writeFileSync(cacheOf(world), '');
    chmodSync(cacheOf(world), 0o444);
    expect(await ask(world)).toEqual(answer);
    clear(world);

    await ask(world);
    respond(cut.result('Deployed.').user('Now do the same for the wish list.'), 'msg_2');
    cut.apiError('API Error: 529 Overloaded').save();
    const stale = await ask(world);
    clear(world);
    expect(stale).toEqual(await ask(world));
    expect(stale).not.toEqual(answer);
  });

  test('is the same when two write the cache at once', { timeout: 60_000 }, async () => {
    const { world } = history();
    const answer = await ask(world);
    clear(world);
    expect(await Promise.all([ask(world), ask(world)])).toEqual([answer, answer]);
    expect(await ask(world)).toEqual(answer);
  });
});

test('processes that fill the cache together all give one answer', { timeout: 60_000 }, async () => {
  const { world } = history();
  const argv = [LAUNCHER, 'log', '--since', '2020-01-01', '--json'];
  const ask = () => promisify(execFile)(process.execPath, argv, { cwd: world.cwd, env: world.processEnv() });
  const [first, ...others] = [...(await Promise.all([ask(), ask(), ask()])), await ask()];
  expect(first).toEqual({ stdout: expect.stringContaining('billing module'), stderr: '' });
  expect(others).toEqual([first, first, first]);
});

test('a rewrite that keeps the size and the time is seen', async () => {
  const world = new World();
  const { path } = world.session().user('Fix the cart.').reply('Done.').save();
  const rewrite = (from, to) => {
    change(path, (content) => content.replace(from, to));
    utimesSync(path, NOW / 1000, NOW / 1000);
  };
  rewrite('cart', 'menu');
  expect(await world.text('--list')).toContain('Fix the menu.');
  rewrite('menu', 'form');
  expect(await world.text('--list')).toContain('Fix the form.');
});

test("a change in a subagent's file alone is seen", async () => {
  const world = new World();
  let own;
  const session = world.session().user('Audit the shop.');
  session.agent('Audit prices', AUDIT, (agent) => {
    own = agent;
    return agent.call('Bash', { command: 'npm test' });
  });
  session.reply('It is running.').save();
  expect(await listed(world)).toMatchObject([{ open: { agents: 1 } }]);
  own.result('3 passed').reply('No errors.').save();
  expect(await listed(world)).toMatchObject([{ open: { agents: 0 } }]);
});

test("a change in OpenCode's rows is seen, though the session's time stands", async () => {
  const world = new World();
  for (const request of ['Fix the cart.', 'Fix the menu.']) {
    exported(world, { directory: world.cwd, messages: [user(request), step({ finish: 'stop' }, text('Done.'))] });
    expect(await world.text('--list')).toContain(request);
    expect(contentOf(world)).toContain(request);
  }
});

test('a change of prices is seen', { timeout: 60_000 }, async () => {
  const world = new World();
  respond(world.session({ time: Date.now() - 60_000 }).user('Fix the cart.'), 'msg_1').save();
  for (const input of [3, 7]) {
    world.configure({ prices: { 'claude-haiku-4-5': { input, output: 1 } } });
    expect((await (await Server.start(world)).open('/usage')).body).toContain(`$${input}.00`);
  }
});

test('whether a session is running is not kept', async () => {
  const world = new World();
  const { id } = world.session().user('Fix the cart.').call('Bash', { command: 'make' }).save();
  const note = JSON.stringify({ pid: process.pid, sessionId: id });
  const open = world.write(join(world.config, 'sessions', '1.json'), note);
  expect(await world.text('--list')).toContain('still running');
  rmSync(open);
  expect(await world.text('--list')).not.toContain('still running');
});

test("a secret that one session gives away stays hidden in another's words, and --no-redact shows it", async () => {
  const world = new World();
  world.session().user(`Try ${SECRET} on the staging server.`).reply('It works.').save();
  world.session().user('Get my token.').bash('gh auth token', SECRET).reply('Got it.').save();
  for (const argv of [['--list'], ['--list'], ['log'], ['log']]) {
    expect(await world.text(...argv)).toMatch(/Try \\?\[redacted\\?\] on/);
    expect(await world.text(...argv, '--no-redact')).toContain(SECRET);
  }
  expect(contentOf(world)).not.toContain(SECRET);
});

test('what was kept of a deleted transcript is removed', async () => {
  const { world, cut } = history();
  await world.text('log');
  expect(contentOf(world)).toContain('cart total');
  rmSync(cut.path);
  await world.text('--list');
  expect(contentOf(world)).not.toContain('cart total');
  expect(contentOf(world)).toContain('teapot');
  rmSync(dirname(cut.path), { recursive: true });
  await world.run('--list');
  expect(contentOf(world)).not.toContain('teapot');
});

test.skipIf(process.platform === 'win32')('only the user can read the cache', async () => {
  const { world } = history();
  await world.text('log');
  expect([cacheOf(world), ...pathsIn(world)].filter((path) => statSync(path).mode & 0o077)).toEqual([]);
});

test('the doctor names a cache that cannot be written, and uninstall removes the cache', async () => {
  const { world } = history();
  await world.text('--list');
  expect(await world.text('uninstall')).toContain('cache');
  expect(readdirSync(dirname(cacheOf(world)))).not.toContain('cache');
  writeFileSync(cacheOf(world), '');
  const { findings } = JSON.parse((await world.run('doctor', '--json')).out);
  expect(findings.map(({ id }) => id)).toContain('cache');
});

test('an agent is neither listed as unfinished nor offered for a retry once a later session has launched it again', async () => {
  const world = new World();
  const cutOff = (agent) => agent.call('Bash', { command: 'npm test' });
  const first = world.session().user('Audit the shop.').agent('Audit prices', AUDIT, cutOff);
  first.agent('Audit stock', 'Count the stock.', cutOff).reply('Both are running.').save();
  const second = world
    .session()
    .user('Go on.')
    .bash('tsuzuki', await world.text('--session', first.id));
  const retry = (name, prompt) =>
    second
      .agent(name, prompt, (agent) => agent.reply('Fine.'))
      .notify()
      .reply('Done.')
      .save();
  const older = async () => (await listed(world)).find(({ id }) => id === first.id);
  const offered = async () =>
    (await world.json('agents', '--retry', '--session', first.id)).agents.map(({ description }) => description);
  retry('Check the docs', 'Read the docs.');
  expect([(await older()).open.agents, await offered()]).toEqual([2, ['Audit prices', 'Audit stock']]);
  retry('Prices again', `${AUDIT}\n\nThe last try was cut off.`);
  expect([(await older()).open.agents, await offered()]).toEqual([1, ['Audit stock']]);
  retry('Audit stock', 'Count the stock.');
  expect([(await older()).open.agents, await offered()]).toEqual([0, []]);
  expect(await world.text('--list')).toContain('carried on in another session');
});

test('a draft that a killed writer left in the cache is removed, and the entries stay', async () => {
  const { world } = history();
  await world.text('log');
  const entries = entriesIn(world);
  writeFileSync(`${entries[0]}.123.tsuzuki-draft`, 'half');
  await world.text('log');
  expect(entriesIn(world)).toEqual(entries);
});
