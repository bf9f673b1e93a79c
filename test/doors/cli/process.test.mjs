import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { describe, expect, test, vi } from 'vitest';
import { LAUNCHER, ROOT, World } from '../../support/world.mjs';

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

test('reading changes no file but the cache, in the home or in the repository', () => {
  const world = new World().repository();
  world.session().user('Fix the total.').save();
  world.write('README.md', 'Shop\n');
  const files = () =>
    readdirSync(world.home, { recursive: true })
      .filter((path) => !/^\.tsuzuki(?:$|[\\/]cache)/.test(path))
      .map((path) => [path, statSync(join(world.home, path)).mtimeMs]);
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

describe('dist/', () => {
  /** Notes on stderr what V8 was given, and what it made of it. */
  const SPY = `
    const vm = require('node:vm');
    vm.Script = class extends vm.Script {
      constructor(source, options) {
        super(source, options);
        console.error(!options.cachedData ? 'no bytecode' : this.cachedDataRejected ? 'rejected' : 'bytecode');
      }
    };`;

  /** A packed copy. `pretend` is code that runs before the launcher. */
  function installed({ mayRecompile = false } = {}) {
    const world = new World();
    world.session().user('Fix the total.').save();
    const root = join(world.home, 'package');
    for (const part of ['dist', 'fixtures/sample', 'scripts/compile.cjs', 'scripts/tsuzuki.cjs'])
      cpSync(join(ROOT, part), join(root, part), { recursive: true });
    const path = (name) => join(root, 'dist', name);
    if (mayRecompile) rmSync(path('recompiled'), { force: true });
    else writeFileSync(path('recompiled'), '');
    const run = (argv = [], pretend = '') => {
      const launcher = join(root, 'spy.cjs');
      writeFileSync(launcher, `${SPY}\n${pretend};\nrequire('./scripts/tsuzuki.cjs');`);
      return world.spawn(argv, { launcher, input: '{}' });
    };
    const damage = (name, change) => writeFileSync(path(name), change(readFileSync(path(name))));
    return { path, run, damage };
  }

  const briefed = (how) => ({ code: 0, out: expect.stringContaining('Fix the total.'), err: `${how}\n` });
  const cut = (bytes) => bytes.subarray(0, -2000);
  const flip = (share) => (bytes) => {
    bytes[Math.floor((bytes.length - 1) * share)] ^= 1;
    return bytes;
  };

  test.each([[[]], [['hook']], [['search', 'total']]])('%j starts from bytecode', (argv) => {
    expect(installed().run(argv)).toMatchObject({ code: 0, err: 'bytecode\n' });
  });

  test.each([
    ['that is empty', () => ''],
    ['that was cut short', cut],
    ['that has grown', (bytes) => Buffer.concat([bytes, Buffer.alloc(2)])],
    ['that ends in zeros', (bytes) => bytes.fill(0, bytes.length >> 1)],
    ...[0, 0.1, 0.5, 0.8, 1].map((share) => [`with a bit flipped at ${share} of its length`, flip(share)]),
  ])('a cache %s is not used', (_, change) => {
    const { run, damage } = installed();
    damage('briefing.cache', change);
    expect(run()).toEqual(briefed('no bytecode'));
  });

  test.each([
    ['version', "Object.defineProperty(process, 'version', { value: 'v20.0.0' })"],
    ['architecture', "Object.defineProperty(process, 'arch', { value: 'mips' })"],
    ['build', 'process.execPath = __filename'],
    ['set of flags', "process.env.NODE_OPTIONS = '--max-old-space-size=512'"],
  ])('a Node of another %s gets no bytecode', (_, pretend) => {
    expect(installed().run([], pretend)).toEqual(briefed('no bytecode'));
  });

  test('the caches are made again for the Node in use', async () => {
    const { path, run } = installed({ mayRecompile: true });
    const flags = "process.env.NODE_OPTIONS = '--max-old-space-size=512'";
    rmSync(path('command.cache'));
    expect(run([], flags)).toEqual(briefed('no bytecode'));
    await vi.waitFor(() => expect(existsSync(path('command.cache'))).toBe(true), { timeout: 50_000 });
    expect(readFileSync(path('briefing.cache'), 'latin1').split('\n', 1)[0]).toContain('--max-old-space-size=512');
  });

  test.each([
    ['tsuzuki.js', cut, []],
    ['tsuzuki.js', flip(0.5), []],
    ['files.json', () => '', []],
    ['node-sqlite3-wasm.wasm', cut, []],
    ['servers.cjs', flip(0.5), ['mcp']],
  ])('damage to %s gets one line, and fails no hook (%#)', (name, change, argv) => {
    const { run, damage } = installed();
    damage(name, change);
    const err = expect.stringMatching(`^tsuzuki: dist/${name} is missing or damaged. Install .*\n$`);
    expect(run(argv)).toEqual({ code: 2, out: '', err });
    expect(run(['hook']).code).toBe(0);
  });
});
