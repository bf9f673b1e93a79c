import { cpSync, mkdirSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { freshRepository, megabytesIn, ROOT, scratchDirectory, shell } from './checkout.mjs';

const RECORDING = `--all --lang en --projects-dir "${join(ROOT, 'fixtures', 'recorded', 'kill-in-tool-stream-open', 'projects')}"`;
const BRIEFED = /interrupted, during a tool call[\s\S]*Now run the e2e suite/;
let scratch;
let repository;

beforeAll(() => {
  scratch = scratchDirectory();
  repository = freshRepository(join(scratch, 'source'));
});
afterAll(() => rmSync(scratch, { recursive: true, force: true }));

function cloneAs(name) {
  shell(`git clone -q -c core.longpaths=true "${repository}" ${name}`, scratch);
  return join(scratch, name);
}

test('without scripts or development packages, a clone builds on first use, and again after damage', () => {
  const clone = cloneAs('production');
  const env = { NODE_ENV: 'production' };
  shell('npm ci --ignore-scripts --omit=dev --prefer-offline', clone, env);
  expect(shell(`node scripts/tsuzuki.cjs ${RECORDING}`, clone, env)).toMatch(BRIEFED);
  writeFileSync(join(clone, 'dist', 'tsuzuki.js'), '(function (');
  expect(shell(`node scripts/tsuzuki.cjs ${RECORDING}`, clone, env)).toMatch(BRIEFED);
});

test('a clone is small, briefs the sample, and packs for a global install', () => {
  const clone = cloneAs('clone');
  shell('npm ci --ignore-scripts --prefer-offline', clone);
  expect(megabytesIn(clone)).toBeLessThan(120);
  expect(shell('npm run -s sample', clone, { LC_ALL: 'C' })).toContain('Where it stopped: interrupted');
  shell('npm pack', clone);
  const tarball = readdirSync(clone).find((name) => name.endsWith('.tgz'));
  expect(statSync(join(clone, tarball)).size).toBeLessThan(3e6);
  const prefix = join(scratch, 'global');
  shell(`npm install --global --prefer-offline --prefix "${prefix}" ./${tarball}`, clone);
  rmSync(clone, { recursive: true });

  const tsuzuki = join(prefix, process.platform === 'win32' ? 'tsuzuki.cmd' : 'bin/tsuzuki');
  expect(shell(`"${tsuzuki}" ${RECORDING}`, scratch)).toMatch(BRIEFED);
  const config = join(scratch, 'claude');
  shell(`"${tsuzuki}" install`, scratch, { CLAUDE_CONFIG_DIR: config, HOME: scratch, USERPROFILE: scratch });
  expect(
    shell(`node "${join(scratch, '.tsuzuki', 'program', 'scripts', 'tsuzuki.cjs')}" ${RECORDING}`, scratch),
  ).toMatch(BRIEFED);
});

test('npm start and npm test each set a fresh clone up', () => {
  const home = join(scratch, 'empty-home');
  const cache = shell('npm config get cache', scratch).trim();
  const userconfig = shell('npm config get userconfig', scratch).trim();
  const npm = { npm_config_cache: cache, npm_config_userconfig: userconfig, npm_config_prefer_offline: 'true' };
  const env = { ...npm, HOME: home, USERPROFILE: home, CLAUDE_CONFIG_DIR: join(home, '.claude'), LC_ALL: 'C' };
  const clone = cloneAs('started');
  expect(shell('npm -s start 2>&1', clone, env)).toMatch(/this is the bundled sample[\s\S]*# b793a86f/);
  cpSync(join(ROOT, 'fixtures', 'recorded', 'kill-in-tool-stream-open'), join(home, '.claude'), { recursive: true });
  const own = shell('npm -s start -- --lang en 2>&1', clone, env);
  expect([BRIEFED.test(own), own.includes('bundled sample')]).toEqual([true, false]);
  expect(shell('npm test -- test/doors/cli/help', cloneAs('tested'), { ...env, NO_COLOR: '1' })).toMatch(
    /Tests +\d+ passed/,
  );
});

test('it installs as a dependency from a git URL', () => {
  const project = join(scratch, 'dependent');
  mkdirSync(project);
  writeFileSync(join(project, 'package.json'), '{}');
  shell(`npm install --prefer-offline "git+${pathToFileURL(repository)}"`, project);
  expect(shell(`npx --no-install tsuzuki ${RECORDING}`, project)).toMatch(BRIEFED);
});
