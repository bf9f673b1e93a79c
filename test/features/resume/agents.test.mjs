import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { recording, suggested, World } from '../../support/world.mjs';

const PROMPT = 'Audit the orders.\n\n```js\nkeep(this);\n```\n注文は変更しないこと。';

function pipeline(world) {
  const session = world.session().user('Audit every module.');
  session.agent('Audit cart', 'Audit the cart.', (agent) => agent.write('cart.md', 'ok').reply('The cart is sound.'));
  session.agent('Audit orders', PROMPT, (agent) =>
    agent
      .write('orders.md', '')
      .bash('git commit -am Notes', '[main 1a2b3c4] Notes')
      .remark('Refunds look wrong.')
      .beginWrite('refunds.md', 'x'),
  );
  return session
    .agent('../Audit: users?', 'Audit the users.', (agent) => agent.apiError('API Error: 529'))
    .notify('failed');
}

test('every agent is listed with its type, state, output and files', async () => {
  const world = new World();
  pipeline(world).save();
  const list = await world.text('agents');
  expect(list).toMatch(/Audit orders \(general-purpose\): interrupted .*`orders.md`; Refunds look wrong/);
  expect(list).toMatch(/Audit cart .*never reached the parent .*`cart.md`; The cart is sound/);
  const { agents } = await world.json('agents');
  expect(agents.map(({ state }) => state)).toEqual(['completed', 'interrupted', 'failed']);
  expect(agents[1].openCalls).toMatchObject([{ name: 'Write', onDisk: 'not_applied' }]);
});

test('--retry gives a whole packet for each unfinished agent, and names no other', async () => {
  const world = new World();
  pipeline(world).save();
  const packets = await world.text('agents', '--retry');
  expect(packets.match(/^## /gm)).toHaveLength(2);
  for (const part of [
    PROMPT,
    'during a tool call',
    'Committed `1a2b3c4`',
    'On disk: not applied',
    'Refunds look wrong',
    'API Error: 529',
  ]) {
    expect(packets).toContain(part);
  }
  expect(packets).not.toMatch(/cart/i);
});

test.each([
  ['workflow-killed', 'users', /Audit (the )?(cart|orders)/],
  ['team', 'orders', /Audit (the )?cart/],
  ['agents-async-one-failed@2.0.77', 'orders', /Audit (the )?(cart|users)/],
])('%s has a packet for %s alone', async (name, module, others) => {
  const packets = await new World().text('agents', '--retry', ...recording(name));
  expect(packets.match(/^## .*/gm)).toEqual([expect.stringContaining(module)]);
  expect(packets).not.toMatch(others);
});

test('an agent that was already relaunched gets no packet', async () => {
  const world = new World();
  const session = pipeline(world).agent('Users again', 'Audit the users.\nThe first try failed.', (agent) =>
    agent.reply('Fine.'),
  );
  session.save();
  expect((await world.json('agents', '--retry')).agents).toMatchObject([{ description: 'Audit orders' }]);
});

test('--out saves results and packets without printing them, and overwrites nothing', async () => {
  const world = new World();
  pipeline(world).save();
  const out = join(world.cwd, 'saved');
  const contents = () => readdirSync(out).map((name) => readFileSync(join(out, name), 'utf8'));
  expect(await world.text('agents', '--out', 'saved')).toMatch(/^Saved 1 result and 2 packets in .*\n$/);
  expect(contents()).toEqual([
    expect.stringContaining('The cart is sound.'),
    expect.stringContaining(PROMPT),
    expect.stringContaining('529'),
  ]);
  writeFileSync(join(out, readdirSync(out)[0]), 'Mine now.');
  await world.text('agents', '--out', 'saved');
  expect(contents()).toHaveLength(4);
  expect(contents()).toContain('Mine now.');
});

test('--retry --out prints the counts, and leaves the packets to the files', async () => {
  const world = new World();
  pipeline(world).save();
  expect(await world.text('agents', '--retry', '--out', 'saved')).toMatch(
    /^Saved 1 result and 2 packets in .*saved`\n$/,
  );
  const { agents, saved } = await world.json('agents', '--retry', '--out', 'saved');
  expect([agents.length, saved.length]).toEqual([2, 3]);
  expect(readFileSync(saved[1], 'utf8')).toContain(PROMPT);
});

test('with 300 agents the briefing fits, unfinished first, and the pages hold every packet', async () => {
  const world = new World();
  const session = world.session().user('Grade every suite.');
  for (let suite = 0; suite < 300; suite++) {
    session.agent(`Suite ${suite}`, `Grade suite ${suite}.`, (agent) =>
      suite % 4 === 3 ? agent : agent.reply('Passed.'),
    );
  }
  session.save();
  const briefing = await world.text();
  expect(Buffer.byteLength(briefing)).toBeLessThanOrEqual(12_000);
  expect(briefing).toMatch(/75 interrupted, 225 completed.*agents .*--retry.*\n {2}- Suite 3 /);
  const prompts = [];
  for (let argv = ['agents', '--retry', '--budget', '3000']; argv; ) {
    const page = await world.text(...argv);
    expect(Buffer.byteLength(page)).toBeLessThanOrEqual(3000);
    prompts.push(...page.match(/^Grade suite \d+/gm));
    argv = suggested(page);
    if (argv) expect(page).toContain(`${75 - prompts.length} more`);
  }
  expect(new Set(prompts).size).toBe(75);
});

test('a packet over the budget is never cut', async () => {
  const world = new World();
  world
    .session()
    .user('Go.')
    .agent('Long', 'word '.repeat(500), (agent) => agent)
    .save();
  expect(await world.text('agents', '--retry', '--budget', '1000')).toMatch(/^[^`]*over the budget[^`]*`--out DIR`\n$/);
});
