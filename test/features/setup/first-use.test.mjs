import { spawnSync } from 'node:child_process';
import { chmodSync, cpSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { ROOT, World } from '../../support/world.mjs';

/** A plugin as it is before its packages arrive, on a machine whose npm notes each call and fails. */
function plugin() {
  const world = new World();
  const copy = join(world.home, 'plugin');
  for (const part of ['package.json', 'package-lock.json', 'scripts', 'src', 'hooks', 'fixtures/sample'])
    cpSync(join(ROOT, part), join(copy, part), { recursive: true });
  const calls = join(world.home, 'npm-calls');
  chmodSync(world.write(join(world.home, 'bin', 'npm'), `#!/bin/sh\necho "$@" >> "${calls}"\nexit 1\n`), 0o755);
  world.write(join(world.home, 'bin', 'npm.cmd'), `@echo %* >> "${calls}"\r\n@exit /b 1\r\n`);
  const env = { PATH: [join(world.home, 'bin'), process.env.PATH].join(delimiter) };
  const run = (argv, input) => world.spawn(argv, { launcher: join(copy, 'scripts', 'tsuzuki.cjs'), env, input });
  return { world, copy, env, run, npmCalls: () => (existsSync(calls) ? readFileSync(calls, 'utf8') : '') };
}

test.each([
  ['en', /^tsuzuki: finishing the installation.*package-lock\.json[\s\S]*Run "npm ci" in /],
  ['ja', /^tsuzuki: インストールの仕上げ/],
])('after a cut-off install, a command says that it fetches, and what to do if that fails (%s)', (lang, message) => {
  const { copy, run, npmCalls } = plugin();
  // Every folder is there, but npm never wrote its closing list.
  for (const name of readdirSync(join(ROOT, 'node_modules')))
    if (!name.startsWith('.')) mkdirSync(join(copy, 'node_modules', name), { recursive: true });
  expect(run(['--lang', lang])).toEqual({ code: 2, out: '', err: expect.stringMatching(message) });
  expect(npmCalls()).toMatch(/^ci .*--ignore-scripts/);
  // With it, npm would not find its global settings, such as a company's registry.
  expect(npmCalls()).not.toContain('--prefix');
  expect(readdirSync(copy).filter((name) => name.startsWith('.fetching'))).toEqual([]);
});

test('a hook never fetches', () => {
  const { world, copy, env, run, npmCalls } = plugin();
  // This stands in for the work that the hook leaves running, which a test could not wait for.
  const spy = world.write(
    join(world.home, 'spy.cjs'),
    `require('node:child_process').spawn = (_, args) => (console.log(JSON.stringify(args)), { on: () => ({ unref() {} }) });`,
  );
  env.NODE_OPTIONS = `--require ${JSON.stringify(spy)}`;
  for (const command of ['hook', 'chores']) {
    const left = JSON.parse(run([command], '{}').out);
    expect(spawnSync(process.execPath, left, { env: { PATH: env.PATH } }).status).toBe(1);
  }
  expect([npmCalls(), existsSync(join(copy, 'dist'))]).toEqual(['', false]);
});

test('with its packages but unbuilt, a hook returns at once and leaves the build running', async () => {
  const { world, copy, run, npmCalls } = plugin();
  symlinkSync(join(ROOT, 'node_modules'), join(copy, 'node_modules'), 'junction');
  expect(run(['hook'], '{}')).toEqual({ code: 0, out: '', err: '' });
  expect(existsSync(join(world.home, '.tsuzuki'))).toBe(false);
  await vi.waitFor(() => expect(existsSync(join(copy, 'dist', 'command.cache'))).toBe(true), { timeout: 50_000 });
  expect(run(['--version'])).toEqual({ code: 0, out: expect.stringMatching(/^\d+\.\d+\.\d+\n$/), err: '' });
  expect(npmCalls()).toBe('');
});
