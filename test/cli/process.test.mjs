import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { LAUNCHER, ROOT, World } from '../support/world.mjs';

function start(world, ...argv) {
  return spawn(process.execPath, [LAUNCHER, ...argv], { cwd: world.cwd, env: world.processEnv() });
}

function longSession(world) {
  const session = world.session();
  for (let turn = 0; turn < 30; turn++) session.user('続き'.repeat(10_000)).reply('Done.');
  session.save();
}

test('a closed pipe is no failure', async () => {
  const world = new World();
  longSession(world);
  const child = start(world, '--json');
  child.stdout.destroy();
  const [err, [code]] = await Promise.all([text(child.stderr), once(child, 'close')]);
  expect({ code, err }).toEqual({ code: 0, err: '' });
});

test('output larger than a pipe arrives whole', async () => {
  const world = new World();
  longSession(world);
  expect(JSON.parse(await text(start(world, '--json').stdout)).requests).toHaveLength(30);
});

test('reading changes no file, in the home or in the repository', () => {
  const world = new World().repository();
  world.session().user('Fix the total.').save();
  world.write('README.md', 'Shop\n');
  const files = () =>
    readdirSync(world.home, { recursive: true }).map((path) => [path, statSync(join(world.home, path)).mtimeMs]);
  const before = files();
  for (const argv of [[], ['--list'], ['--query', 'total']]) expect(world.spawn(argv).code).toBe(0);
  expect(files()).toEqual(before);
});

test.each([
  [['--budget', '12k'], 'whole number'],
  [['--budget', '10'], '500 or more'],
  [['--lang', 'fr'], 'en, ja'],
  [['--frobnicate'], 'unknown option'],
  [['--list', '--session', 'a'], 'cannot be used with'],
])('%j is a wrong call', async (argv, reason) => {
  expect(await new World().run(...argv)).toEqual({ code: 2, out: '', err: expect.stringContaining(reason) });
});

test.each(['briefing', 'hook', 'command'])('a fresh process accepts the bytecode for a %s', (kind) => {
  const load = `
    const [source, cachedData] = process.argv.slice(1).map((path) => fs.readFileSync(path));
    new vm.Script(source.toString('latin1'), { cachedData }).cachedDataRejected`;
  const paths = ['tsuzuki.js', `${kind}.cache`].map((name) => join(ROOT, 'dist', name));
  expect(execFileSync(process.execPath, ['-p', load, ...paths], { encoding: 'utf8', env: {} }).trim()).toBe('false');
});
