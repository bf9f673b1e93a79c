import { exec } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { commitAll, emptyHome, freshRepository, megabytesIn, ROOT, scratchDirectory, shell } from './checkout.mjs';

const RECORDING = `--all --lang en --projects-dir "${join(ROOT, 'fixtures', 'recorded', 'kill-in-tool-stream-open', 'projects')}"`;
const BRIEFED = /interrupted, during a tool call[\s\S]*Now run the e2e suite/;
const MAX_MEGABYTES = 15;
let scratch;
let repository;

beforeAll(() => {
  scratch = scratchDirectory();
  repository = freshRepository(join(scratch, 'source'));
});
afterAll(() => rmSync(scratch, { recursive: true, force: true }));

/** Changes the source, so that a build from it prints this first. */
function announceBuild(checkout, line) {
  const main = join(checkout, 'src', 'main.ts');
  writeFileSync(main, readFileSync(main, 'utf8').replace('  process.exitCode =', `  writeTo(1, '${line}');\n$&`));
}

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
  expect(megabytesIn(prefix)).toBeLessThan(MAX_MEGABYTES);

  const tsuzuki = join(prefix, process.platform === 'win32' ? 'tsuzuki.cmd' : 'bin/tsuzuki');
  expect(shell(`"${tsuzuki}" ${RECORDING}`, scratch)).toMatch(BRIEFED);
  const config = join(scratch, 'claude');
  shell(`"${tsuzuki}" install`, scratch, { CLAUDE_CONFIG_DIR: config, HOME: scratch, USERPROFILE: scratch });
  expect(
    shell(`node "${join(scratch, '.tsuzuki', 'program', 'scripts', 'tsuzuki.cjs')}" ${RECORDING}`, scratch),
  ).toMatch(BRIEFED);
  // This copy has its bytecode too.
  expect(megabytesIn(join(scratch, '.tsuzuki', 'program'))).toBeLessThan(MAX_MEGABYTES);
});

test('npm start and npm test each set a fresh clone up', () => {
  const home = join(scratch, 'empty-home');
  const env = emptyHome(home);
  const clone = cloneAs('started');
  expect(shell('npm -s start 2>&1', clone, env)).toMatch(/this is the bundled sample[\s\S]*# b793a86f/);
  cpSync(join(ROOT, 'fixtures', 'recorded', 'kill-in-tool-stream-open'), join(home, '.claude'), { recursive: true });
  const own = shell('npm -s start -- --lang en 2>&1', clone, env);
  expect([BRIEFED.test(own), own.includes('bundled sample')]).toEqual([true, false]);
  announceBuild(clone, 'Pulled.');
  expect(shell('npm -s start -- --version', clone, env)).toMatch(/^Pulled\./);
  expect(shell('npm test -- test/doors/cli/help', cloneAs('tested'), { ...env, NO_COLOR: '1' })).toMatch(
    /Tests +\d+ passed/,
  );
});

test('it installs as a dependency from a git URL', () => {
  const project = join(scratch, 'dependent');
  mkdirSync(project);
  writeFileSync(join(project, 'package.json'), '{}');
  shell(`npm install --prefer-offline --allow-git=root "git+${pathToFileURL(repository)}"`, project);
  expect(megabytesIn(project)).toBeLessThan(MAX_MEGABYTES);
  expect(shell(`npx --no-install tsuzuki ${RECORDING}`, project)).toMatch(BRIEFED);
});

test('the one line of both READMEs installs for every client, and upgrades', () => {
  const source = cloneAs('upgraded');
  const home = join(scratch, 'npx-home');
  const lineOf = (readme) => /^npx .* install$/m.exec(readFileSync(join(ROOT, readme), 'utf8'))[0];
  const line = lineOf('README.md');
  expect(lineOf('README.ja.md')).toBe(line);
  const install = line.replace('<git URL>', pathToFileURL(source));
  // With a cache of its own, what it fetches can be seen.
  const cache = join(scratch, 'npx-cache');
  const env = { ...emptyHome(home), npm_config_cache: cache };
  env.PATH = [join(home, '.local', 'bin'), process.env.PATH].join(delimiter);
  for (const client of ['.claude', '.codex']) mkdirSync(join(home, client), { recursive: true });

  shell(install, home, env);
  for (const folder of ['.claude', '.agents'])
    expect(existsSync(join(home, folder, 'skills', 'continue-work'))).toBe(true);
  const fetched = shell('npm cache ls', home, env);
  expect([/esbuild/.test(fetched), /vitest|biome|typescript/.test(fetched)]).toEqual([true, false]);
  expect(shell(`tsuzuki ${RECORDING}`, home, env)).toMatch(BRIEFED);

  announceBuild(source, 'Upgraded.');
  commitAll(source, 'Update');
  shell(install, home, env);
  rmSync(join(cache, '_npx'), { recursive: true, maxRetries: 10 });
  expect(shell('tsuzuki --version', home, env)).toMatch(/^Upgraded\./);
  shell('tsuzuki uninstall', home, env);
  expect(readdirSync(join(home, '.local', 'bin'))).toEqual([]);
});

test('two first uses at once finish an install that was cut off', async () => {
  const clone = cloneAs('cut-off');
  shell('npm ci --ignore-scripts --prefer-offline', clone);
  for (const lost of ['.package-lock.json', 'zod/v4', 'esbuild/lib'])
    rmSync(join(clone, 'node_modules', lost), { recursive: true });
  const env = { ...process.env, ...emptyHome(join(scratch, 'cut-off-home')) };
  const firstUse = () => promisify(exec)(`node scripts/tsuzuki.cjs ${RECORDING}`, { cwd: clone, env });
  for (const { stdout, stderr } of await Promise.all([firstUse(), firstUse()])) {
    expect(stderr).toContain('finishing the installation');
    expect(stdout).toMatch(/^# /);
    expect(stdout).toMatch(BRIEFED);
  }
  expect([(await firstUse()).stderr, shell('git status --short', clone)]).toEqual(['', '']);
});
