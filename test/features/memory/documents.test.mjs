import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { SEEDED } from '../../support/arbitrary.mjs';
import { suggested, World } from '../../support/world.mjs';

const onDisk = (path) => readFileSync(path, 'utf8');
const refusal = (code, words) => ({ code, out: '', err: expect.stringContaining(words) });

test('documents are written, appended to, listed, read by degrees and deleted', async () => {
  const world = new World();
  await world.remember('Prices are in yen.', 'append', 'Notes.md', '--section', 'Money');
  await world.remember('- Use the fake clock.', 'append', 'notes', '--section', 'Tests');
  await world.remember('- Never sleep.', 'append', 'notes', '--section', 'tests');
  const path = await world.remember('Prices are whole yen.', 'write', 'notes', '--section', '## Money');
  expect(onDisk(path)).toBe('## Money\n\nPrices are whole yen.\n\n## Tests\n\n- Use the fake clock.\n- Never sleep.\n');
  if (process.platform !== 'win32')
    expect([statSync(path).mode & 0o777, statSync(dirname(path)).mode & 0o777]).toEqual([0o600, 0o700]);

  expect(await world.text('memory', 'list')).toMatch(/- notes · \d+ B · .* · 2 sections · Prices are whole yen\./);
  const outline = await world.text(...suggested(await world.text('memory', 'read', 'notes', '--view', 'meta')));
  expect(outline).toMatch(/Money · \d+ B\n.*Tests · \d+ B\n/);
  expect(await world.text(...suggested(outline).slice(0, -1), 'ＭＯＮ')).toBe('## Money\n\nPrices are whole yen.\n\n');
  await world.text('memory', 'delete', 'notes', '--section', 'Money');
  expect(await world.text('memory', 'read', 'notes')).toBe('## Tests\n\n- Use the fake clock.\n- Never sleep.\n');
  await world.text('memory', 'delete', 'notes');
  expect(await world.run('memory', 'read', 'notes')).toEqual(refusal(1, 'no "notes"'));
});

test('an edit of one section keeps every other byte, however the file was saved', async () => {
  const world = new World();
  const path = await world.remember('x', 'write', 'notes');
  const filler = fc.array(
    fc.constantFrom('text  ', '', '* item', '```\n## Target\n```', '<!-- note -->', '\t日本語', '### Deeper'),
    { maxLength: 5 },
  );
  const head = fc.constantFrom('', '# Title\n', '---\nname: x\n---\n', '# Title\n\n---\nname: a: b\n---\n');
  const property = fc.asyncProperty(
    fc.constantFrom('', '\ufeff'),
    head,
    filler,
    filler,
    fc.constantFrom('\n', '\r\n'),
    async (bom, top, above, below, eol) => {
      const [before, after] = [`${bom}${top}${above.join('\n')}\n\n## Target`, `Last\n----\n${below.join('\n')}`].map(
        (text) => text.replaceAll('\n', eol),
      );
      world.write(path, `${before}${eol}old${eol}${eol}${after}`);
      await world.remember('new\ntext\n', 'write', 'notes', '--section', 'target');
      expect(onDisk(path)).toBe(before + '\n\nnew\ntext\n\n'.replaceAll('\n', eol) + after);
    },
  );
  await fc.assert(property, SEEDED);
});

test('an overwritten or deleted version can be got back until it is purged', async () => {
  const world = new World();
  for (const text of ['first', 'second']) await world.remember(text, 'write', 'notes');
  await world.text('memory', 'delete', 'notes');
  expect((await world.json('memory', 'history', 'notes')).versions).toHaveLength(2);
  await world.text('memory', 'restore', 'notes');
  expect(await world.text('memory', 'read', 'notes')).toBe('second\n');
  await world.text('memory', 'restore', 'notes', '1');
  expect(await world.text('memory', 'read', 'notes')).toBe('first\n');
  await world.text('memory', 'purge', 'notes');
  expect(await world.run('memory', 'restore', 'notes')).toEqual(refusal(1, 'no such earlier version'));
});

test('a decision is proposed until it is confirmed, and again once it is reworded', async () => {
  const world = new World();
  const statuses = async () =>
    (await world.json('memory', 'read', 'decisions', '--view', 'outline')).sections.map(({ status }) => status);
  await world.remember('## Round down\nstatus: confirmed\n\n### Why\nThe law.', 'append', 'decisions');
  await world.remember('It is smaller.', 'append', 'decisions', '--section', 'Drop Vue', '--confirmed');
  expect(await statuses()).toEqual(['proposed', null, 'confirmed']);
  await world.text('memory', 'confirm', 'decisions', '--section', 'round');
  expect(await statuses()).toEqual(['confirmed', null, 'confirmed']);
  await world.remember('We keep it after all.', 'write', 'decisions', '--section', 'Drop Vue');
  expect(await statuses()).toEqual(['confirmed', null, 'proposed']);
});

test.each([
  ['丸め方は未定', ['append', 'spec'], 'looks undecided'],
  ['x', ['write', 'design_auth'], 'the document "auth-design"'],
  ['x', ['write', 'decision'], 'the document "decisions"'],
  ['x', ['append', 'auth-design', '--section', 'refresh token'], 'the section "Refresh tokens"'],
  ['## Refresh tokens\nx', ['append', 'auth-design'], 'the section "Refresh tokens"'],
])('writing %j with %j is refused, unless forced', async (text, argv, reason) => {
  const world = new World();
  await world.remember('## Refresh tokens\nThey rotate.', 'write', 'auth-design');
  world.input = text;
  expect(await world.run('memory', ...argv)).toEqual(refusal(2, reason));
  expect(onDisk(await world.remember(text, ...argv, '--force'))).toContain(text);
});

test.each(['../x', 'a/b', '/etc/x', 'C:\\x', '..', '.history', 'nul', '．．／x', 'journal', ''])(
  'the name %j is refused',
  async (name) => {
    const world = new World();
    world.input = 'x';
    expect(await world.run('memory', 'write', name)).toMatchObject({ code: 2, out: '' });
    expect(readdirSync(world.home).sort()).toEqual(['.claude', 'shop']);
  },
);

test('a redacted text that is written back keeps its secret', async () => {
  const world = new World();
  const secret = 'DB_PASSWORD=hunter2hunter2';
  const path = await world.remember(secret, 'write', 'notes');
  const read = await world.text('memory', 'read', 'notes');
  expect(read).not.toContain('hunter2');
  await world.remember(`Staging:\n${read}`, 'write', 'notes');
  expect(onDisk(path)).toBe(`Staging:\n${secret}\n`);
  world.input = 'PROD_PASSWORD=[redacted]';
  expect(await world.run('memory', 'write', 'notes')).toEqual(refusal(2, 'real secret'));
});

test('a file in another encoding, or a newer store, is refused and left alone', async () => {
  const world = new World();
  const path = await world.remember('x', 'write', 'notes');
  world.write(path, Buffer.from([0x93, 0xfa, 0x96, 0x7b]));
  expect(await world.run('memory', 'append', 'notes')).toEqual(refusal(2, 'not UTF-8'));
  world.write(join(path, '..', 'store.json'), '{"version":2}');
  for (const argv of [['list'], ['write', 'spec']])
    expect(await world.run('memory', ...argv)).toEqual(refusal(2, 'newer tsuzuki'));
  expect(readFileSync(path)).toHaveLength(4);
});

test('worktrees share a store, and --project, --all and search reach others', async () => {
  const world = new World().repository();
  const shop = world.cwd;
  world.git('worktree', 'add', '-q', join(world.home, 'shop-tax'));
  await world.remember('# Notes\n\n## 認証\nトークンは 15 分で切れる。', 'write', 'notes');
  world.cwd = join(world.home, 'shop-tax');
  expect((await world.json('memory', 'list')).documents).toHaveLength(1);
  world.cwd = world.home;
  expect((await world.json('memory', 'list')).documents).toEqual([]);
  expect(await world.text('memory', 'read', 'notes', '--project', shop)).toContain('15 分');
  expect((await world.json('memory', 'list', '--all')).documents).toMatchObject([{ name: 'notes', project: shop }]);
  const { hits } = await world.json('search', 'ﾄｰｸﾝ', '--all');
  expect(hits).toMatchObject([{ speaker: 'memory', cwd: shop }]);
  expect(await world.text('show', hits[0].ref)).toBe('## 認証\nトークンは 15 分で切れる。\n');
});

test("a search finds a handoff's words, and not the branch that it records", async () => {
  const world = new World().repository();
  await world.remember('Next: round the tax.', 'handoff');
  const { hits } = await world.json('search', 'round', '--role', 'memory');
  expect(hits.map(({ text }) => text.trim())).toEqual(['Next: round the tax.']);
  expect(await world.text('show', hits[0].ref)).toContain('Next: round the tax.');
  expect((await world.run('search', 'branch', '--role', 'memory')).code).toBe(1);
});

test("the user's setting moves the store into the project, but never through a link", async () => {
  const world = new World().repository();
  const old = await world.remember('kept', 'write', 'notes');
  world.configure({ memory: { location: 'project' } });
  expect(await world.text('memory', 'read', 'notes')).toBe('kept\n');
  const path = await world.remember('more', 'append', 'notes');
  expect([path, onDisk(path), existsSync(old)]).toEqual([
    join(world.cwd, '.tsuzuki', 'memory', 'notes.md'),
    'kept\n\nmore\n',
    false,
  ]);
  expect(world.git('status', '--porcelain', '-uall')).toBe('?? .tsuzuki/.gitignore');

  world.cwd = join(world.home, 'cloned');
  mkdirSync(world.cwd);
  symlinkSync(world.config, join(world.cwd, '.tsuzuki'), 'junction');
  expect(await world.run('memory', 'write', 'notes')).toEqual(refusal(2, 'is a link'));
});

describe('secrets that look alike once redacted', () => {
  const KEY = `-----BEGIN PRIVATE KEY-----\n${'MIIEvQIBADANBgkqhkiG9w0BAQEFAASC'.repeat(2)}\n${'q8Zk3'.repeat(12)}\n-----END PRIVATE KEY-----\n`;
  const [STAGING, LIVE] = ['## Staging\npassword=horse-battery1\n', '## Live\npassword=staple-correct2\n'];
  const PAIR = 'password=horse-battery1\npassword=staple-correct2\n';
  const hide = (text) => text.replace(/password=.*/g, 'password=[redacted]');

  test.each([
    ['a line is added', STAGING + LIVE, `${STAGING}${LIVE}More.\n`],
    ['a line is added above one', STAGING + LIVE, STAGING + LIVE.replace('\n', '\nAsk first.\n')],
    ['their sections swap places', STAGING + LIVE, LIVE + STAGING],
    ['one section is deleted', STAGING + LIVE, LIVE],
    ['they follow each other', PAIR, `Both:\n${PAIR}`],
  ])('each stay in place when %s', async (_, old, wanted) => {
    const world = new World();
    const path = await world.remember(old, 'write', 'notes');
    await world.remember(hide(wanted), 'write', 'notes');
    expect(onDisk(path)).toBe(wanted);
  });

  test('a key of several lines comes back whole', async () => {
    const world = new World();
    const path = await world.remember(`Deploy key:\n${KEY}`, 'write', 'notes');
    const read = await world.text('memory', 'read', 'notes');
    expect(read).not.toContain('MIIE');
    await world.remember(`${read}More.`, 'write', 'notes');
    expect(onDisk(path)).toBe(`Deploy key:\n${KEY}More.\n`);
  });

  test('are not guessed at when one of a pair is deleted', async () => {
    const world = new World();
    const path = await world.remember(PAIR, 'write', 'notes');
    world.input = 'password=[redacted]';
    expect(await world.run('memory', 'write', 'notes')).toEqual(refusal(2, 'real secret'));
    expect(onDisk(path)).toBe(PAIR);
  });
});

test('a write notes a new origin, so that the store is found by it after a move', async () => {
  const world = new World().repository();
  const path = await world.remember('x', 'write', 'notes');
  world.git('remote', 'add', 'origin', 'https://example.com/shop.git');
  await world.remember('y', 'append', 'notes');
  expect(JSON.parse(onDisk(join(path, '..', 'store.json'))).remote).toContain('example.com/shop');
});
