import { chmodSync, cpSync, lstatSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { forge, journey, part } from '../../support/exports.mjs';
import { FAULTS, failing, intercepting } from '../../support/faults.mjs';
import { World } from '../../support/world.mjs';

const posix = test.skipIf(process.platform === 'win32');
const TOKEN = `ghp_${'a1B2c3D4e5'.repeat(4).slice(0, 36)}`;
const DRAFT = /tsuzuki-draft/;

const lines = (top, end = '') => `${top}\n${[...'abcdefghij'].join('\n')}\n${end}`;
const job = (name, node) =>
  `${name}:\n  steps:\n  - checkout\n  - setup\n  with:\n    node: ${node}\n    cache: npm\n  - ci\n  - build\n  - run ${name}\n`;

/** Writes these files, and deletes those that are null. */
function lay(world, files) {
  for (const [path, content] of Object.entries(files))
    if (content === null) rmSync(join(world.cwd, path), { recursive: true });
    else world.write(path, content);
}

/** Each file's bytes, and null for a folder. */
function tree({ cwd }) {
  const names = readdirSync(cwd, { recursive: true }).map((name) => name.replaceAll('\\', '/'));
  const read = (path) => (lstatSync(path).isFile() ? readFileSync(path, 'latin1') : null);
  return Object.fromEntries(
    names.filter((name) => !/^\.git(\/|$)/.test(name)).map((name) => [name, read(join(cwd, name))]),
  );
}

async function handOver(base, change) {
  const [sender, receiver] = [new World().repository(base), new World().repository(base)];
  if (typeof change === 'function') change(sender);
  else lay(sender, change);
  sender.git('add', '-A');
  sender.session().user('Change it.').reply('Done.').save();
  const file = join(receiver.home, 'sent.tsuzuki');
  await sender.text('export', '--with-changes', '--out', file);
  const apply = (...options) => receiver.run('changes', '--session', file, '--apply', ...options);
  const hasThem = async () => (await receiver.json('--session', file)).export.changes.applied;
  return { sender, receiver, file, apply, hasThem };
}

describe('changes arrive whole, and only then count as there', () => {
  test.each([
    [
      'a like block has the new text',
      { ci: job('lint', 22) + job('test', 20) },
      { ci: job('lint', 22) + job('test', 22) },
    ],
    ['a line is repeated once more', { a: 'x\n'.repeat(20) }, { a: 'x\n'.repeat(21) }],
    ['empty files', { gone: '', filled: '', emptied: 'x\n' }, { gone: null, filled: 'x', emptied: '', made: '' }],
    ['binary files', { a: '\0a', b: '\0b' }, { a: '\0A', b: null, c: '\0c' }],
    ['a file becomes a folder', { a: 'x\n' }, { a: null, 'a/b/c': 'y\n', 'a/d': 'z\n' }],
    ['a folder becomes a file', { 'a/b/c': 'y\n', 'a/d': 'z\n' }, { a: null, './a': 'x\n' }],
    ['a name changes its case', { 'Cart.js': 'x\n' }, (world) => world.git('mv', 'Cart.js', 'cart.js')],
    ['unusual names', { '資料/a b': 'x\n' }, { '資料/a b': 'y\n', '-[é]': 'z\n', ['n'.repeat(250)]: '' }],
  ])('%s', async (_, base, change) => {
    const { sender, receiver, apply, hasThem } = await handOver(base, change);
    const repository = () => [readFileSync(join(receiver.cwd, '.git', 'index')), receiver.git('count-objects')];
    const before = repository();
    expect(await hasThem()).toBe(false);
    expect(await apply()).toMatchObject({ code: 0, out: expect.stringMatching(/^Applied/) });
    expect([tree(receiver), repository()]).toEqual([tree(sender), before]);
    expect(await hasThem()).toBe(true);
    expect((await apply()).out).toContain('already has');
    expect(tree(receiver)).toEqual(tree(sender));
  });

  posix("a mode alone, on top of the receiver's edits and permissions", async () => {
    const { receiver, apply, hasThem } = await handOver({ 'a"\t.sh': 'echo\n' }, ({ cwd }) =>
      chmodSync(join(cwd, 'a"\t.sh'), 0o755),
    );
    const path = receiver.write('a"\t.sh', 'echo mine\n');
    chmodSync(path, 0o640);
    expect(await hasThem()).toBe(false);
    await apply();
    expect([lstatSync(path).mode & 0o777, readFileSync(path, 'utf8'), await hasThem()]).toEqual([
      0o750,
      'echo mine\n',
      true,
    ]);
  });

  test.each([
    ['autocrlf', (world) => world.git('config', 'core.autocrlf', 'true'), 'new\r\n'],
    ['an attribute', (world) => world.write('.git/info/attributes', '* text eol=crlf\n'), 'new\r\n'],
    ['an editor', () => {}, 'new\n'],
  ])('in files that have CRLF by %s', async (_, setUp, made) => {
    const crlf = (text) => text.replaceAll('\n', '\r\n');
    const { receiver, apply, hasThem } = await handOver(
      { a: lines('old'), b: lines('old') },
      { a: lines('new'), b: lines('new'), c: 'new\n' },
    );
    setUp(receiver);
    lay(receiver, { a: crlf(lines('old')), b: crlf(lines('old', 'mine\n')) });
    await apply();
    expect(tree(receiver)).toEqual({ a: crlf(lines('new')), b: crlf(lines('new', 'mine\n')), c: made });
    expect(await hasThem()).toBe(true);
  });

  test('in a new file with CRLF, where git converts line ends', async () => {
    const { receiver, apply, hasThem } = await handOver({ a: '' }, { b: 'new\r\n' });
    receiver.git('config', 'core.autocrlf', 'true');
    await apply();
    expect([tree(receiver).b, await hasThem()]).toEqual(['new\r\n', true]);
  });

  test('the rest of changes that are partly there', async () => {
    const { sender, receiver, apply, hasThem } = await handOver(
      { a: lines('old', 'old\n'), b: '1\n' },
      { a: lines('new', 'new\n'), b: '2\n' },
    );
    lay(receiver, { a: lines('new', 'old\n'), b: '2\n' });
    expect(await hasThem()).toBe(false);
    expect(JSON.parse((await apply('--json')).out)).toMatchObject({ files: ['a'], had: ['b'], applied: 'now' });
    expect(tree(receiver)).toEqual(tree(sender));
  });

  test('beside edits that git is told to overlook', async () => {
    const { receiver, apply } = await handOver({ a: lines('old') }, { a: lines('new') });
    receiver.git('update-index', '--assume-unchanged', 'a');
    receiver.git('config', 'core.ignoreStat', 'true');
    lay(receiver, { a: lines('old', 'mine\n') });
    await apply();
    expect(tree(receiver)).toEqual({ a: lines('new', 'mine\n') });
  });

  test('in the right one of two like blocks that the receiver has moved', async () => {
    const { receiver, apply } = await handOver(
      { ci: job('lint', 20) + job('test', 20) },
      { ci: job('lint', 20) + job('test', 22) },
    );
    lay(receiver, { ci: job('test', 20) + job('lint', 20) });
    await apply();
    expect(tree(receiver)).toEqual({ ci: job('test', 22) + job('lint', 20) });
  });
});

test.each([
  [
    'only a like block fits',
    { ci: job('lint', 20) + job('test', 20) },
    { ci: job('lint', 20) + job('test', 22) },
    { ci: job('lint', 20) + job('test', 18) },
  ],
  [
    'only a like block has them',
    { ci: job('lint', 22) + job('test', 20) },
    { ci: job('lint', 22) + job('test', 22) },
    { ci: job('lint', 22) },
  ],
  ['a file to delete was edited', { a: 'x\n' }, { a: null }, { a: 'x\nmine\n' }],
  ['a file to change is gone', { a: 'x\n' }, { a: 'y\n' }, { a: null }],
  ['a binary file was edited', { a: '\0a' }, { a: '\0b' }, { a: '\0mine' }],
  ['a new file is there', { a: '' }, { b: '' }, { b: 'mine\n' }],
  ['a file is where a folder goes', { a: '' }, { 'b/c': 'x\n' }, { b: 'mine\n' }],
  ['a folder to replace holds more', { 'a/b': 'x\n' }, { a: null, './a': 'y\n' }, { 'a/mine': 'mine\n' }],
])('nothing changes when %s', async (_, base, change, own) => {
  const { receiver, file, apply } = await handOver(base, { ...change, '0.js': 'fits\n' });
  lay(receiver, own);
  const before = tree(receiver);
  expect(await apply()).toMatchObject({ code: 2, err: expect.stringContaining('do not apply here') });
  expect(tree(receiver)).toEqual(before);
  expect(await receiver.text('--session', file)).toContain('do not fit');
});

posix("nothing changes when the user's own filter hides a part of the file from git", async () => {
  const { receiver, apply } = await handOver({ a: lines('old') }, { a: lines('new') });
  vi.stubEnv('GIT_CONFIG_GLOBAL', receiver.write('../filters', '[filter "strip"]\nclean = sed /output/d\n'));
  onTestFinished(() => vi.unstubAllEnvs());
  receiver.write('.git/info/attributes', '* filter=strip\n');
  lay(receiver, { a: lines('old', 'output\n') });
  expect([(await apply()).err, tree(receiver).a]).toEqual([
    expect.stringContaining('filter'),
    lines('old', 'output\n'),
  ]);
});

test('a merge changes the blocks that were meant, or refuses', async () => {
  const names = [...'abcde'];
  const nodes = fc.array(fc.constantFrom(20, 22), { minLength: 5, maxLength: 5 });
  const text = (kept, versions) => kept.map((index) => job(names[index], versions[index])).join('');
  const all = [0, 1, 2, 3, 4];
  // Blocks that keep their order merge far more often.
  const orders = fc.oneof(fc.subarray(all, { minLength: 3 }), fc.shuffledSubarray(all, { minLength: 1 }));
  let merges = 0;
  for (const [seed, [old, changed]] of fc
    .sample(fc.tuple(nodes, fc.subarray(all, { minLength: 1, maxLength: 2 })), { seed: 1, numRuns: 6 })
    .entries()) {
    const now = old.map((node, index) => (changed.includes(index) ? 42 - node : node));
    const { receiver, apply } = await handOver({ ci: text(all, old) }, { ci: text(all, now) });
    for (const [mine, kept] of fc.sample(fc.tuple(nodes, orders), { seed, numRuns: 12 })) {
      const own = text(kept, mine);
      const path = receiver.write('ci', own);
      receiver.git('commit', '-qam', 'Mine', '--allow-empty');
      const { code } = await apply();
      const merged = text(
        kept,
        all.map((index) => (changed.includes(index) ? now : mine)[index]),
      );
      expect(readFileSync(path, 'utf8')).toBe(code === 0 ? merged : own);
      if (code !== 0) continue;
      merges++;
      expect(changed.filter((index) => !kept.includes(index))).toEqual([]);
    }
  }
  expect(merges).toBeGreaterThan(5);
});

describe('a failure', () => {
  const BASE = { 'api/a': lines('old'), 'old/name': 'moved\n', swap: 'file\n', 'tree/leaf': 'leaf\n' };
  const CHANGE = {
    'api/a': lines('new'),
    old: null,
    'web/new/name': 'moved\n',
    swap: null,
    'swap/in': 'in\n',
    tree: null,
    './tree': 'file\n',
  };
  const files = (all) =>
    Object.fromEntries(Object.entries(all).filter(([name, text]) => text !== null && !DRAFT.test(name)));

  test.each(Object.keys(FAULTS))(
    'of each file operation in turn loses nothing: %s',
    { timeout: 120_000 },
    async (fault) => {
      const { receiver, apply } = await handOver(BASE, CHANGE);
      lay(receiver, { 'api/a': lines('old', 'mine\n') });
      const before = tree(receiver);
      const copy = join(receiver.home, 'copy');
      cpSync(receiver.cwd, copy, { recursive: true });
      await apply();
      const after = files(tree(receiver));
      expect(after['api/a']).toBe(lines('new', 'mine\n'));

      for (let nth = 1; ; nth++) {
        rmSync(receiver.cwd, { recursive: true });
        cpSync(copy, receiver.cwd, { recursive: true });
        const { result, failed } = await failing(nth, FAULTS[fault], apply);
        if (!failed) return expect(nth).toBeGreaterThan(30);
        const left = files(tree(receiver));
        if (result.code === 0) expect(left, failed).toEqual(after);
        else if (fault !== 'killed')
          expect([tree(receiver), result.err], failed).toEqual([before, expect.stringContaining(FAULTS[fault].code)]);
        else if (!result.err.includes('only some')) expect(left, failed).toEqual(files(before));
        else {
          expect([before['api/a'], after['api/a']], failed).toContain(left['api/a']);
          expect(left['old/name'] ?? left['web/new/name'], failed).toBe('moved\n');
          expect(receiver.git('status', '--porcelain', '-uall'), failed).not.toMatch(DRAFT);
          expect([(await apply()).code, files(tree(receiver))], failed).toEqual([0, after]);
        }
      }
    },
  );

  test('comes of a file that is saved meanwhile, which is kept', async () => {
    const { receiver, apply } = await handOver({ a: '1\n', b: '1\n' }, { a: '2\n', b: '2\n' });
    const { err } = await intercepting((name, args, real) => {
      if (name === 'renameSync') writeFileSync(join(receiver.cwd, 'b'), 'mine\n');
      return real(...args);
    }, apply);
    expect([err, tree(receiver)]).toEqual([expect.stringContaining('b: another program'), { a: '1\n', b: 'mine\n' }]);
  });
});

describe('the receiver learns what was left out', () => {
  test('beside the changes that came', async () => {
    const { receiver, file, apply } = await handOver({ a: '1\n' }, { a: '2\n', 'deploy.sh': `TOKEN=${TOKEN}\n` });
    const printed = await receiver.text('changes', '--session', file);
    receiver.git('apply', '--check', receiver.write('../printed.patch', printed));
    for (const text of [printed, (await apply()).out, (await apply()).out]) expect(text).toMatch(/deploy\.sh.*secret/);
    for (const options of [[], ['--apply']])
      expect((await receiver.json('changes', '--session', file, ...options)).leftOut).toEqual([
        { path: 'deploy.sh', why: 'secret' },
      ]);
  });

  test('when none came', async () => {
    const { apply } = await handOver({ a: '1\n' }, { 'deploy.sh': `TOKEN=${TOKEN}\n` });
    expect(await apply()).toMatchObject({
      code: 1,
      out: expect.stringMatching(/nothing to apply.*deploy\.sh.*secret/s),
    });
    expect(JSON.parse((await apply('--json')).out)).toMatchObject({ files: [], leftOut: [{ path: 'deploy.sh' }] });
  });
});

test('changes nothing where one file does not fit', async () => {
  const { sender, receiver, send } = journey();
  sender.write('new.js', 'new\n');
  receiver.write('cart.js', 'mine\n');
  const file = await send('--with-changes');
  expect(await receiver.text('--session', file)).toContain('do not fit this checkout');
  const { code, err } = await receiver.run('changes', '--apply', '--session', file);
  expect([code, receiver.git('status', '--short')]).toEqual([2, 'M cart.js']);
  expect(err).toContain(sender.git('rev-parse', '--short', 'HEAD'));
});

posix.each([
  ['../escaped', '100644'],
  ['.git/hooks/pre-commit', '100755'],
  ['.GIT', '100644'],
  ['link/escaped', '100644'],
  ['new-link', '120000'],
  ['new-link', '+120000'],
])('cannot write %s by its diff', async (path, mode) => {
  const { receiver, send } = journey();
  symlinkSync(receiver.home, join(receiver.cwd, 'link'));
  const patch = `diff --git a/${path} b/${path}\nnew file mode ${mode}\nindex 0000000..587be6b\n--- /dev/null\n+++ b/${path}\n@@ -0,0 +1 @@\n+x\n`;
  const file = forge(receiver, await send(), (header, body) => {
    header.changes = { count: 1 };
    return body + part({ name: 'changes.patch' }, patch);
  });
  expect((await receiver.run('changes', '--apply', '--session', file)).code).toBe(2);
  expect(readdirSync(dirname(join(receiver.cwd, path)))).not.toContain(path.split('/').at(-1));
});

test.each(['../private.txt', '.git/config'])('cannot copy %s into the checkout by its diff', async (source) => {
  const { receiver, send } = journey();
  receiver.write('../private.txt', 'pin = 1234\n');
  const patch = `diff --git a/${source} b/copy\nsimilarity index 100%\ncopy from ${source}\ncopy to copy\n`;
  const file = forge(receiver, await send(), (header, body) => {
    header.changes = { count: 1 };
    return body + part({ name: 'changes.patch' }, patch);
  });
  expect(await receiver.text('--session', file)).toContain('do not fit');
  expect((await receiver.run('changes', '--apply', '--session', file)).code).toBe(2);
  expect(receiver.git('status', '--porcelain')).toBe('');
});
