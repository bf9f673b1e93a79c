import { join } from 'node:path';
import { expect, test } from 'vitest';
import { World } from '../../support/world.mjs';

const headings = (markdown) => [...markdown.matchAll(/^## ([^:\n]+)/gm)].map(([, name]) => name);

function fullSession(world) {
  const session = world.session().user('Fix the total. Do not commit.').compact('1. Goal: the total');
  session.todos({ 'Add tax': 'in_progress' }).agent('Audit cart', 'Audit it.', (agent) => agent);
  session.bash('npm test', '41 passed').edit('src/cart.js', 'a', 'b').remark('Now the tax.');
  world.write(join(world.folderOf(world.cwd), 'memory', 'MEMORY.md'), '\ufeff- Prices are in yen.\r\n');
  return session.beginEdit('src/tax.js', 'rate = 8', 'rate = 10').save();
}

test('the sections come in order, in either language', async () => {
  const world = new World();
  fullSession(world);
  const english = await world.text();
  expect(headings(english)).toEqual(['Where it stopped', 'The thread', 'State now', 'Memory']);
  expect(english).toMatch(/-rate = 8\n\s+\+rate = 10/);
  expect(english).toContain('- Prices are in yen.');
  world.env.LANG = 'ja_JP.UTF-8';
  expect(headings(await world.text()).slice(0, 2)).toEqual(['止まったところ', 'これまでの経緯']);
  expect(await world.text()).toContain('止まったところ: 中断（ツールの実行中）');
  expect(await world.text('--lang', 'EN')).toBe(english);
});

test('empty sections are left out', async () => {
  const world = new World();
  world.session().user('Hello?').save();
  expect(headings(await world.text())).toEqual(['Where it stopped', 'The thread', 'State now']);
});

test('a cut keeps the first and last request, and says how to get the rest', async () => {
  const world = new World();
  const session = world.session();
  for (let turn = 1; turn <= 400; turn++) session.user(`Request number ${turn}, with its details.`).reply('Done.');
  session.save();
  const briefing = await world.text('--budget', '2,000');
  expect(briefing).toMatch(/number 1,[\s\S]*\d+ messages of the user's left out[\s\S]*number 400,[\s\S]*--page 2/);
  expect((await world.json('--budget', '2000')).requests).toHaveLength(400);
});

test('a bare answer comes with what it answered', async () => {
  const world = new World();
  world.session().user('Add tax.').reply('Round up or down?').user('下').reply('Rounded down.').save();
  expect(await world.text()).toMatch(/Agent: Round up or down\?\n- \*\*User\*\* \S+ 下\n/);
});

test.each([
  `ghp_${'a1'.repeat(18)}`,
  `sk-ant-api03-${'x7'.repeat(20)}`,
  `AKIA${'Z9'.repeat(8)}`,
  'DB_PASSWORD=hunter2hunter2',
  'postgres://shop:hunter2hunter2@db/shop',
  'パスワードはhunter2hunter2',
])('%s is redacted at every door unless that is turned off', async (secret) => {
  const world = new World();
  world.session().user(`Use ${secret} here.`).save();
  const [{ ref }] = (await world.json()).requests;
  const hidden = secret.includes('hunter2') ? 'hunter2' : secret;
  for (const door of [[], ['--json'], ['--list'], ['show', ref]]) {
    expect(await world.text(...door)).not.toContain(hidden);
    expect(await world.text(...door, '--no-redact')).toContain(secret);
  }
});

test('code that only names a secret is not redacted', async () => {
  const world = new World();
  const text = 'Why is token: string wrong, and password = readPassword2() and API_KEY=$KEY?';
  world.session().user(text).save();
  expect((await world.json()).requests[0].text).toBe(text);
});
