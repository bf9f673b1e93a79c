import { spawnSync } from 'node:child_process';
import {
  chmodSync,
  cpSync,
  existsSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  renameSync,
  symlinkSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { pair, read, sync } from '../../support/sync.mjs';
import { LAUNCHER, ROOT } from '../../support/world.mjs';

const ORIGIN = 'https://git.example.invalid/shop/api.git';
const posix = test.skipIf(process.platform === 'win32');

const stores = (world) => readdirSync(world.memory).filter((name) => !name.startsWith('.'));
const status = (world) => world.git('-C', world.memory, 'status', '--porcelain');

test("under a union rule in .gitattributes, a confirmation does not pass to the other side's words", async () => {
  const [a, b] = pair();
  a.write(join(a.memory, '.gitattributes'), '*.md merge=union -text\n');
  await a.remember('Use yen.', 'write', 'decisions', '--section', 'Money');
  sync(a, b);
  await a.text('memory', 'confirm', 'decisions', '--section', 'Money');
  await b.remember('Use won.', 'write', 'decisions', '--section', 'Money');
  expect(sync(a, b)).toMatch(/Conflict in \S+decisions\.md/);
  sync(a);
  for (const world of [a, b]) expect(await read(world, 'decisions')).toBe('## Money\nstatus: proposed\n\nUse won.\n');
});

test('files that are not UTF-8 are both kept, byte for byte', async () => {
  const [a, b] = pair();
  const paths = [await a.remember('x', 'write', 'notes'), await b.remember('x', 'write', 'notes')];
  for (const [index, path] of paths.entries()) a.write(path, Buffer.from([0x93, index + 65]));
  expect(sync(a, b)).toContain('Conflict');
  const notes = readdirSync(dirname(paths[1])).filter((name) => name.startsWith('notes'));
  expect(notes.map((name) => readFileSync(join(dirname(paths[1]), name), 'hex')).sort()).toEqual(['9341', '9342']);
});

posix.each([
  ['here', (world) => join(world.memory, '.git/hooks/pre-push')],
  ['there', (_, bare) => join(bare, 'hooks/pre-receive')],
])('a push that a hook refuses %s is an error, and the next sync makes up for it', async (_, hookOf) => {
  const [a, b, bare] = pair();
  await a.remember('Kept.', 'write', 'notes');
  const hook = a.write(hookOf(a, bare), '#!/bin/sh\nexit 1\n');
  chmodSync(hook, 0o755);
  expect(a.spawn(['memory', 'sync'])).toMatchObject({ code: 2, err: expect.stringContaining('git push failed') });
  a.write(hook, '#!/bin/sh\n');
  sync(a, b);
  expect(await read(b, 'notes')).toBe('Kept.\n');
});

posix('a conflict is told even if the push then fails', async () => {
  const [a, b, bare] = pair();
  await a.remember('Yen.', 'write', 'notes');
  await b.remember('Won.', 'write', 'notes');
  sync(a);
  chmodSync(a.write(join(bare, 'hooks/pre-receive'), '#!/bin/sh\nexit 1\n'), 0o755);
  expect(b.spawn(['memory', 'sync'])).toMatchObject({ code: 2, err: expect.stringMatching(/Conflict.*push failed/s) });
});

posix('a note that does not fit on the disk is not cut short', async () => {
  const [a, b] = pair();
  await a.remember('Old.', 'write', 'notes');
  sync(a, b);
  await a.remember('A long line.\n'.repeat(20_000), 'append', 'notes');
  sync(a);
  const deaf = b.write('../deaf.cjs', "process.on('SIGXFSZ', () => {});");
  const limited = ['-c', 'ulimit -f 64 && exec "$@"', 'sh', process.execPath, '-r', deaf, LAUNCHER, 'memory', 'sync'];
  expect(spawnSync('sh', limited, { cwd: b.cwd, env: b.processEnv() }).status).toBe(2);
  expect([await read(b, 'notes'), status(b)]).toEqual(['Old.\n', '']);
});

test('a merge that fails at its last step leaves the files as they were', async () => {
  const [a, b] = pair();
  await a.remember('- old', 'write', 'notes');
  sync(a, b);
  await a.remember('- theirs', 'append', 'notes');
  await a.remember('New.', 'write', 'spec');
  sync(a);
  const lock = b.write(join(b.memory, '.git/refs/heads/main.lock'), '');
  expect(b.spawn(['memory', 'sync'])).toMatchObject({ code: 2, err: expect.stringContaining('git update-ref failed') });
  expect([await read(b, 'notes'), status(b)]).toEqual(['- old\n', '']);
  renameSync(lock, join(b.home, 'lock'));
  sync(b);
  expect([await read(b, 'notes'), status(b)]).toEqual(['- old\n- theirs\n', '']);
});

test("somebody else's unfinished merge is not committed", async () => {
  const [a] = pair();
  sync(a);
  a.write(join(a.memory, '.git/MERGE_HEAD'), a.git('-C', a.memory, 'rev-parse', 'HEAD'));
  expect(a.spawn(['memory', 'sync'])).toMatchObject({ code: 2, err: expect.stringContaining('under way') });
});

test.each([[undefined], ['https://old.example.invalid/api.git']])(
  'an origin that was %s at the last write leads to the store, as does the new one',
  async (first) => {
    const [a, b] = pair('code/api');
    if (first) a.git('remote', 'add', 'origin', first);
    await a.remember('Yen.', 'write', 'spec');
    a.git('config', 'remote.origin.url', ORIGIN);
    expect(a.spawn(['memory', 'sync'], { cwd: a.home }).code).toBe(0);
    sync(b);
    for (const url of [ORIGIN, first ?? ORIGIN]) {
      b.git('config', 'remote.origin.url', url);
      expect(await read(b, 'spec')).toBe('Yen.\n');
    }
    sync(b);
    b.git('config', 'remote.origin.url', 'https://third.example.invalid/api.git');
    expect(await read(b, 'spec')).toBe('Yen.\n');
  },
);

test('two stores of one project become one, with all their files and versions', async () => {
  const [a, b] = pair('code/api');
  for (const world of [a, b]) world.git('remote', 'add', 'origin', ORIGIN);
  await a.remember('## A\n\nFrom a.', 'write', 'context');
  const store = dirname(await b.remember('Mine.', 'write', 'notes'));
  const released = join(ROOT, 'fixtures/store-v1/memory/shop-api-810780eb');
  cpSync(released, store, { recursive: true, filter: (path) => !path.endsWith('store.json') });
  const context = await read(b, 'context');
  sync(a, b, a);
  expect([stores(a).length, stores(b), status(b)]).toEqual([1, stores(a), '']);
  for (const world of [a, b]) {
    expect(await read(world, 'context')).toContain('From a.');
    expect(await read(world, 'context')).toContain(context);
    expect(await read(world, 'notes')).toBe('Mine.\n');
    expect(await read(world, 'handoff')).toContain('Next: the changelog');
    expect(await read(world, 'journal')).toContain('Add 10% tax');
  }
  await b.text('memory', 'restore', 'context');
  expect(await read(b, 'context')).toBe('The total is being fixed.\n');
});

test('a machine whose store was joined elsewhere keeps what it wrote meanwhile', async () => {
  const [a, b] = pair('code/api');
  await a.remember('- first', 'write', 'notes');
  await a.remember('- a', 'write', 'notes');
  await b.remember('Yen.', 'write', 'spec');
  sync(a, b, a);
  for (const world of [a, b]) world.git('remote', 'add', 'origin', ORIGIN);
  sync(a, b);
  await a.remember('- later', 'append', 'notes');
  sync(a, b);
  for (const world of [a, b])
    expect([await read(world, 'notes'), await read(world, 'spec')]).toEqual(['- a\n- later\n', 'Yen.\n']);
  await a.text('memory', 'restore', 'notes');
  expect(await read(a, 'notes')).toBe('- first\n');
});

posix('a store that is a link is read and written, and sync says that it left it out', async () => {
  const [a, b] = pair();
  const store = dirname(await a.remember('- old', 'write', 'notes'));
  sync(a);
  const elsewhere = join(a.home, 'dotfiles');
  renameSync(store, elsewhere);
  symlinkSync(elsewhere, store);
  await a.remember('- new', 'append', 'notes');
  expect(await read(a, 'notes')).toBe('- old\n- new\n');
  expect(a.spawn(['memory', 'sync'])).toMatchObject({ code: 0, err: expect.stringContaining('is a link') });
  sync(b);
  expect(await read(b, 'notes')).toBe('- old\n');

  renameSync(elsewhere, `${elsewhere}-unmounted`);
  expect(await a.run('memory', 'append', 'notes')).toMatchObject({
    code: 2,
    err: expect.stringContaining('is a link'),
  });
  expect(existsSync(elsewhere)).toBe(false);
});

posix('a link in a store travels as a link', async () => {
  const [a, b] = pair();
  const link = join(dirname(await a.remember('Yen.', 'write', 'notes')), 'latest');
  symlinkSync('notes.md', link);
  sync(a, b);
  expect([readlinkSync(link.replace(a.memory, b.memory)), status(b)]).toEqual(['notes.md', '']);
});

test.each([
  [(key) => ({ GIT_CONFIG_COUNT: '1', GIT_CONFIG_KEY_0: key, GIT_CONFIG_VALUE_0: 'nowhere' })],
  [(key) => ({ GIT_CONFIG_PARAMETERS: `'${key}=nowhere'` })],
])('a URL rewrite in the environment is followed (%#)', async (envOf) => {
  const [a, b, bare] = pair();
  a.git('-C', a.memory, 'remote', 'set-url', 'origin', 'nowhere');
  await a.remember('Sent.', 'write', 'notes');
  expect(a.spawn(['memory', 'sync'])).toMatchObject({ code: 2, err: expect.stringContaining('nowhere') });
  Object.assign(a.env, envOf(`url.${bare}.insteadOf`));
  sync(a, b);
  expect(await read(b, 'notes')).toBe('Sent.\n');
});

test('--json names the files in conflict', async () => {
  const [a, b] = pair();
  await a.remember('Yen.', 'write', 'notes');
  await b.remember('Won.', 'write', 'notes');
  sync(a);
  const { synced } = JSON.parse(b.spawn(['memory', 'sync', '--json']).out);
  expect(synced.conflicts).toEqual([expect.stringMatching(/notes\.md$/)]);
});
