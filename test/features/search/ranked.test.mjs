import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { rollout, turn } from '../../support/rollout.mjs';
import { ROOT, World } from '../../support/world.mjs';

const asked = (world, request, options) => world.session(options).user(request).reply('Done.').save();
const chosen = async (world, ...query) => (await world.json('--query', ...query)).session.id;

/** The tax session is the oldest, so that it never wins by its date. */
function shop() {
  const world = new World();
  const tax = world
    .session()
    .user('The invoice is a yen off.')
    .reply('I rounded the taxes down in `applyTaxRate`.')
    .save();
  const login = asked(world, 'Initialise the login form lazily, and retry on AUTH_TIMEOUT.');
  const stock = asked(world, '在庫管理のサーバーが遅いので、キャッシュを入れてください。');
  asked(world, 'Translate the invoice template.');
  return { world, tax, login, stock };
}

test.each([
  ['why did we round the tax down?', 'tax'],
  ['tax rate', 'tax'],
  ['applytaxrate', 'tax'],
  ['ＲＯＵＮＤＩＮＧ　ｉｎｖｏｉｃｅｓ', 'tax'],
  ['initializing forms', 'login'],
  ['retried authTimeout', 'login'],
  ['在庫のサーバにキャッシュを入れたのはなぜだっけ？', 'stock'],
  ['ｷｬｯｼｭの作業', 'stock'],
  ['invoiceのtaxを直したとき', 'tax'],
])('%s finds its session', async (query, name) => {
  const { world, ...sessions } = shop();
  expect(await chosen(world, query)).toBe(sessions[name].id);
});

test('a briefing and a list show the passage, and the words that were not found', async () => {
  const { world, tax } = shop();
  const query = ['--query', 'rounding taxes for Portugal'];
  const { match, missing } = await world.json(...query);
  expect(missing).toEqual(['Portugal']);
  expect(match).toMatchObject({ matched: ['rounding', 'taxes'], isWeak: false, passage: { source: 'assistant' } });
  expect(await world.text('show', match.passage.ref)).toContain('I rounded the taxes down');
  expect((await world.json('--list', ...query)).sessions).toMatchObject([{ id: tax.id, missing }]);
  for (const argv of [query, ['--list', ...query]])
    expect(await world.text(...argv)).toMatch(/Words not found: Portugal\. Matched \(assistant .*I rounded the taxes/);
  expect(await world.text(...query, '--lang', 'ja')).toContain('見つからなかった語: Portugal。');
});

test('with half of the words in no session, it only names the closest', async () => {
  const { world, tax } = shop();
  const { code, out, err } = await world.run('--query', 'rounding taxes in Portugal and Spain');
  expect([code, out]).toEqual([1, '']);
  expect(err).toContain(`Words not found: Portugal, Spain. Closest: ${tax.shortId} (only rounding, taxes)`);
  for (const query of ['sourdough recipe', '給与計算のキャッシュ', 'yen login', '(*', 'why did we?'])
    expect(await world.run('--query', query)).toMatchObject({ code: 1, out: '' });
});

test('a match of half the words is called weak at any budget, and a close one is named', async () => {
  const { world } = shop();
  const query = ['--query', 'yen taxes login form'];
  expect(await world.json(...query)).toMatchObject({ match: { isWeak: true }, runnersUp: [expect.any(String)] });
  for (const budget of ['12000', '1000'])
    expect(await world.text(...query, '--budget', budget)).toContain('A weak match');
  expect((await world.run('agents', ...query)).err).toContain('A weak match');
  expect((await world.json('--query', 'invoice yen rounded')).runnersUp).toEqual([]);
});

test('the exact phrase comes first, and --exact wants every word as written', async () => {
  const world = new World();
  const phrase = asked(world, `${'Tidy the docs. '.repeat(40)} And drop vue.`);
  const about = asked(world, 'Vue is dropped. Dropping Vue was easy, Vue being small. Use C++.');
  expect(await chosen(world, 'drop vue')).toBe(phrase.id);
  expect(await chosen(world, 'when did we "drop vue"?')).toBe(phrase.id);
  expect(await chosen(world, 'vue drops')).toBe(about.id);
  expect(await chosen(world, '++')).toBe(about.id);
  expect(await chosen(world, 'vue easy', '--exact')).toBe(about.id);
  for (const list of [[], ['--list']])
    expect((await world.run(...list, '--query', 'vue drops', '--exact')).code).toBe(1);
});

test('titles, branches, changed files and the month count, but not what was only read', async () => {
  const world = new World();
  const work = () => world.session().user('Go on.');
  const titled = work().raw({ type: 'custom-title', customTitle: 'Wishlist' }).save();
  const branched = asked(world, 'Go on.', { branch: 'fix/gift-cards' });
  const edited = work()
    .edit('src/shippingLabel.js', 'a', 'b')
    .write('src/送料.js', 'c')
    .read('src/ledger.js', 'd')
    .save();
  const older = asked(world, 'Bump the dependencies.', { time: Date.UTC(2026, 2, 15) });
  asked(world, 'Bump the dependencies.');
  const source = async (query) => {
    const { session, match } = await world.json('--query', query);
    return [session.id, match.passage.source];
  };
  expect(await source('wishlists')).toEqual([titled.id, 'title']);
  expect(await source('gift card')).toEqual([branched.id, 'branch']);
  expect(await source('shipping labels')).toEqual([edited.id, 'file']);
  expect(await source('送料')).toEqual([edited.id, 'file']);
  expect(await chosen(world, 'dependency bump in March')).toBe(older.id);
  expect((await world.run('--query', 'ledger')).code).toBe(1);
});

test.each([
  ['codex-completed', '.codex'],
  ['opencode-legacy-completed', '.local/share'],
])('%s is found by its words and by a changed file', async (name, folder) => {
  const world = new World();
  cpSync(join(ROOT, 'fixtures', 'other-clients', name), join(world.home, folder), { recursive: true });
  const { match } = await world.json('--all', '--query', 'totals ignoring quantities');
  expect(await world.text('show', match.passage.ref)).toContain('The cart total ignores quantity');
  expect((await world.json('--all', '--query', 'src cart js')).missing).toEqual([]);
  expect((await world.json('search', '--all', '--loose', 'ignored quantities')).hits[0].speaker).toBe('user');
});

test('another project, the calling session and a pasted briefing do not count', async () => {
  const { world, tax } = shop();
  const query = ['--query', 'rounding tax'];
  asked(world, `${await world.text(...query)}\nThanks.`);
  asked(world, 'Rounding tax in Portugal.', { cwd: `${world.cwd}-other` });
  world.env.CLAUDE_CODE_SESSION_ID = asked(world, 'Where were we rounding tax in Portugal?').id;
  const { sessions } = await world.json('--list', '--query', 'rounding tax Portugal');
  expect(sessions).toMatchObject([{ id: tax.id, missing: ['Portugal'] }]);
});

test('a right guess at a secret gives what a wrong one does', async () => {
  const world = new World();
  asked(world, 'Deploy the shop with DB_PASS=walrus today.');
  asked(world, 'Deploy the shop again.');
  for (const command of [['--query'], ['--list', '--query'], ['search', '--loose']]) {
    const answer = async (guess) =>
      (await world.text(...command, `deploy shop ${guess}`, '--json')).replaceAll(guess, '?');
    expect(await answer('walrus')).toBe(await answer('badger'));
  }
});

test.each([
  ['its own session', (world, fetch, use) => fetch(use(world.session())).save()],
  ['a later session', (world, fetch, use) => [use(world.session()).save(), fetch(world.session()).save()]],
])('a secret that only an output of %s gives away is never matched, kept or not', async (_, play) => {
  const world = new World();
  const [secret, wrong] = ['vq9lm2tz8rkpw4ybn7cx', 'zq9lm2tz8rkpw4ybn7cv'];
  play(
    world,
    (session) => session.user('Get the token.').bash('gh auth token', secret).reply('Got it.'),
    (session) => session.user(`Deploy the shop with ${secret} today.`).reply('Done.'),
  );
  const commands = [
    ['--list', '--query'],
    ['search', '--loose'],
    ['search', '--tools', '--loose'],
  ];
  for (const command of [...commands, ...commands]) {
    const answer = async (guess) =>
      (await world.text(...command, `deploy shop ${guess}`, '--json')).replaceAll(`"${guess}"`, '?');
    expect(await answer(secret)).toBe(await answer(wrong));
    expect(await answer(wrong)).toContain('with [redacted] today');
  }
  for (const command of [['search', '--loose'], ['search', '--tools'], ['--query']])
    expect(await world.run(...command, secret)).toMatchObject({ code: 1, err: expect.stringContaining(secret) });
  expect((await world.run('search', 'redacted')).code).toBe(1);
  expect(await world.text('search', secret, '--no-redact')).toContain(secret);
});

test('a plan that the model says counts as speech', async () => {
  const world = new World();
  const plan = {
    type: 'event_msg',
    payload: { type: 'item_completed', item: { type: 'Plan', id: 'p', text: 'Split the ledger.' } },
  };
  rollout(world, [...turn('Plan it.'), plan]);
  expect((await world.json('search', 'ledger')).hits).toMatchObject([
    { speaker: 'assistant', text: 'Split the ledger.' },
  ]);
});

test('a passage that was rewound is marked', async () => {
  const world = new World();
  const session = world.session().user('Hello.').reply('Hello.');
  const parentUuid = JSON.parse(session.toString().trim().split('\n').at(-1)).uuid;
  session.user('Delete the backups.').reply('Done.').user('Never mind.', { parentUuid }).reply('Fine.').save();
  expect((await world.json('--query', 'deleting backup')).match.passage).toMatchObject({
    source: 'user',
    mark: 'rewound',
  });
  expect((await world.json('search', '--loose', 'deleting backup')).hits).toMatchObject([{ mark: 'rewound' }]);
});

test('a loose search ranks messages and memory, and a literal one points to it', async () => {
  const { world } = shop();
  await world.remember('Tax is due monthly.', 'write', 'notes');
  const question = 'how are taxes rounded on invoices in Portugal?';
  expect(await world.run('search', ...question.split(' '))).toMatchObject({
    code: 1,
    err: expect.stringContaining('--loose'),
  });
  const { hits, missing } = await world.json('search', '--loose', question);
  expect(missing).toEqual(['Portugal']);
  expect(hits[0]).toMatchObject({ speaker: 'assistant', matched: ['taxes', 'rounded'] });
  expect(hits.map(({ speaker }) => speaker).sort()).toEqual(['assistant', 'memory', 'user', 'user']);
  expect(await world.json('search', '--loose', 'invoices', '--role', 'user', '--limit', '1')).toMatchObject({
    hits: [{ speaker: 'user' }],
    hasMore: true,
  });
  expect(await world.text('search', '--loose', question)).toContain('Words not found: Portugal.');
  expect(await world.run('search', '--loose', 'taxes', 'Portugal')).toMatchObject({ code: 1, out: '' });
  world.terminal = { columns: 200 };
  expect(await world.text('search', '--loose', 'rounding')).toContain('mrounded\x1b[0m');
});
