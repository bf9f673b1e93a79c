import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, readFileSync, rmSync, watch } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { LAUNCHER, ROOT, World } from '../../support/world.mjs';

function writer(world, text, ...argv) {
  const child = spawn(process.execPath, [LAUNCHER, 'memory', ...argv], {
    cwd: world.cwd,
    env: world.processEnv(),
    stdio: ['pipe', 'ignore', 'inherit'],
  });
  child.stdin.on('error', () => {}).end(text);
  return child;
}

test('20 processes appending at once lose no entry', async () => {
  const world = new World();
  const entries = Array.from({ length: 20 }, (_, number) => `- entry ${number}`);
  const exits = await Promise.all(entries.map((entry) => once(writer(world, entry, 'append', 'notes'), 'close')));
  expect(exits.map(([code]) => code)).toEqual(entries.map(() => 0));
  expect((await world.text('memory', 'read', 'notes')).trim().split('\n').sort()).toEqual(entries.sort());
});

test('writers killed as they write leave the old or the new text, and the next one goes on', async () => {
  const world = new World();
  const version = (number) => `${String(number % 10).repeat(200_000)}\n`;
  const path = await world.remember(version(0), 'write', 'notes');
  let seed = 7;
  for (let round = 1; round <= 8; round++) {
    rmSync(join(world.home, '.tsuzuki', 'state', 'memory.lock'), { recursive: true, force: true });
    const old = readFileSync(path, 'utf8');
    const child = writer(world, version(round), 'write', 'notes');
    seed = (seed * 48_271) % 2_147_483_647;
    const watcher = watch(dirname(path), () => setTimeout(() => child.kill('SIGKILL'), seed % 4));
    await once(child, 'close');
    watcher.close();
    expect([old, version(round)]).toContain(readFileSync(path, 'utf8'));
  }
  mkdirSync(join(world.home, '.tsuzuki', 'state', 'memory.lock'), { recursive: true });
  await world.remember('after', 'write', 'notes');
  expect((await world.json('memory', 'list')).documents).toMatchObject([{ name: 'notes', gist: 'after' }]);
});

test('two clones sync through a bare repository, keep both sides, and leave transcripts out', async () => {
  const [here, there] = [new World(), new World()];
  const bare = join(here.home, 'memory.git');
  const sync = (world) => world.spawn(['memory', 'sync']);
  expect(sync(here)).toMatchObject({ code: 2, err: expect.stringContaining('upstream') });
  rmSync(join(here.home, '.tsuzuki'), { recursive: true });
  here.git('init', '-q', '--bare', '-b', 'main', bare);
  here.git('clone', '-q', bare, join(here.home, '.tsuzuki'));
  here.write('../.tsuzuki/.gitattributes', '* text=auto\n');
  there.env.GIT_CONFIG_GLOBAL = there.write(
    '../own.gitconfig',
    '[merge]\nff = only\n[user]\nname = There\nemail = there@example.com\n',
  );
  here.session().user('PRIVATE').save();
  await here.text('archive');
  for (const name of ['notes', 'spec']) await here.remember('Prices are in yen.', 'write', name);
  expect(sync(here)).toMatchObject({ code: 0, err: '' });
  there.git('clone', '-q', bare, join(there.home, '.tsuzuki'));

  await here.remember('Prices are in euros.', 'write', 'notes');
  await here.text('memory', 'delete', 'spec');
  await there.remember('Prices are in won.', 'write', 'notes');
  await there.remember('Tax is 10%.', 'append', 'spec');
  expect([sync(here), sync(there), sync(here)]).toMatchObject([
    { code: 0 },
    { code: 0, out: expect.stringContaining('notes.md') },
    { code: 0 },
  ]);
  expect(here.git('-C', bare, 'log', '--format=%an')).toContain('There');
  for (const world of [here, there]) {
    expect(await world.text('memory', 'read', 'notes')).toBe('Prices are in won.\nPrices are in euros.\n');
    expect(await world.text('memory', 'read', 'spec')).toContain('Tax is 10%.');
  }
  expect(here.git('--git-dir', bare, 'log', '--name-only', '--format=')).not.toMatch(/archive|state|\.history/);
});

test('a store of format version 1 opens whole', async () => {
  const world = new World();
  cpSync(join(ROOT, 'fixtures', 'store-v1'), join(world.home, '.tsuzuki'), { recursive: true });
  const run = (...argv) => world.text(...argv, '--project', '/home/dev/shop-api');
  expect(await run('memory', 'list')).toMatch(/- context .*\n- decisions .*1 proposed.*\n- handoff\n- journal\n/);
  expect(await run('memory', 'read', 'handoff')).toContain('Next: the changelog');
  expect(await run('memory', 'read', 'journal')).toContain('Asked: Add 10% tax to the total.');
  expect(await run('lineage', 'decisions', '--deep')).toContain('Add 10% tax to the total.');
  expect(await run('check')).toBe('dead=0 orphan=0 missing=0 ghost=0 stale=0\n');
  expect(await run('--session', 'acc34a68')).toContain('README に使い方を書いてください。');
  await run('memory', 'restore', 'context');
  expect(await run('memory', 'read', 'context')).toBe('The total is being fixed.\n');
  expect(JSON.parse(await run('doctor', '--json')).config.hooks.compact.messages).toBe(8);
});

test('a document of too many lines is refused, and the old text stays', async () => {
  const world = new World();
  await world.remember('Kept.', 'write', 'notes');
  world.input = '# a\n'.repeat(50_001);
  const { code, err } = await world.run('memory', 'write', 'notes');
  expect([code, err]).toEqual([2, expect.stringContaining('50,000 lines')]);
  expect(await world.text('memory', 'read', 'notes')).toContain('Kept.');
});
