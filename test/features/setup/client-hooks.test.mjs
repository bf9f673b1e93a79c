import { existsSync, lstatSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { parse } from 'jsonc-parser';
import { beforeEach, describe, expect, test } from 'vitest';
import { skipCompiling } from '../../support/no-compiling.mjs';
import { HOUR, World } from '../../support/world.mjs';

beforeEach(skipCompiling);

const THEIRS = { type: 'command', command: 'notify-send hello' };
const FILES = {
  codex: '../.codex/hooks.json',
  copilot: '../.copilot/hooks/tsuzuki.json',
  gemini: '../.gemini/settings.json',
};
const read = (path) => readFileSync(path, 'utf8');

async function problems(world) {
  const { findings } = await world.json('doctor');
  return findings.flatMap(({ message, fix }) => (fix ? `${message} ${fix}` : [])).join('\n');
}

describe.each([
  ['codex', { hooks: { SessionStart: [{ hooks: [THEIRS] }] } }],
  ['copilot', { version: 1, hooks: { sessionStart: [THEIRS] } }],
  ['gemini', { hooks: { SessionStart: [{ hooks: [THEIRS] }] }, theme: 'dark' }],
])('%s', (client, settings) => {
  test("gets one hook after the user's own, and its file comes back as it was", async () => {
    const world = new World();
    const original = `\ufeff${JSON.stringify(settings, null, '\t')}\n`.replaceAll('\n', '\r\n');
    const path = world.write(FILES[client], original);
    await world.text('install');
    const installed = read(path);
    expect(installed.match(/notify-send|hook --client \w+/g)).toEqual(['notify-send', `hook --client ${client}`]);
    expect(installed).not.toMatch(/[^\r]\n/);
    expect(await problems(world)).toBe('');
    expect(await world.text('install')).not.toContain('hooks');
    expect(read(path)).toBe(installed);
    await world.text('uninstall');
    expect(read(path)).toBe(original);
  });

  test('has a broken file refused, and named by the doctor', async () => {
    const world = new World();
    const path = world.write(FILES[client], '{"hooks": {},}');
    expect(await world.run('install')).toMatchObject({ code: 2, err: expect.stringContaining(path) });
    expect([read(path), existsSync(join(world.config, 'settings.json'))]).toEqual(['{"hooks": {},}', false]);
    expect(await problems(world)).toContain(`${path} is not valid`);
  });

  test.runIf(process.platform !== 'win32')('keeps a link in place of its file', async () => {
    const world = new World();
    const target = world.write('../dotfiles/hooks.json', '');
    world.write(`${FILES[client]}/../other.txt`, '');
    const path = join(world.cwd, FILES[client]);
    symlinkSync(target, path);
    await world.text('install', '--client', client);
    expect(read(target)).toContain('tsuzuki.cjs');
    await world.text('uninstall');
    expect([lstatSync(path).isSymbolicLink(), read(target).includes('tsuzuki')]).toEqual([true, false]);
  });
});

test('a file that only held our hook goes, and nothing is trusted for the user', async () => {
  const world = new World();
  const config = world.write('../.codex/config.toml', '');
  world.write('../.copilot/config.json', '{}');
  expect(await world.text('install')).toMatch(/Codex runs .* only once you have trusted it.*\/hooks/);
  expect([read(config), existsSync(join(world.home, '.gemini'))]).toEqual(['', false]);
  const present = () => [FILES.codex, FILES.copilot].map((name) => existsSync(join(world.cwd, name)));
  await world.text('uninstall', '--client', 'codex');
  expect(present()).toEqual([false, true]);
  await world.text('uninstall');
  expect(present()).toEqual([false, false]);
});

test.runIf(process.platform !== 'win32')('a file that two clients share gets each hook once', async () => {
  const world = new World();
  const path = world.write('../.claude/settings.json', '{}');
  world.write('../.codex/config.toml', '');
  symlinkSync(path, join(world.cwd, FILES.codex));
  await world.text('install');
  for (const command of ['install', 'uninstall'])
    expect(await world.text(command, '--client', 'codex', '--dry-run')).not.toContain('hooks');
  expect(Object.values(JSON.parse(read(path)).hooks).map(({ length }) => length)).toEqual([1, 1, 1, 1]);
  expect(await problems(world)).toBe('');
});

test.each([
  '// Mine\n{\n  "theme": "dark" // for the night\n  // "vim": true\n}\n',
  '{\n  // nothing yet\n}\n',
  '{\n  "hooks": {\n    // none for now\n  }, /* see https://example.com */\n  "theme": "dark"\n}\n',
])('the comments of %j stay where they were', async (original) => {
  const world = new World();
  const path = world.write(FILES.gemini, original);
  await world.text('install', '--client', 'gemini');
  expect(read(path)).not.toMatch(/[\]}] \/\/ for the night/);
  expect(parse(read(path)).hooks.SessionStart).toHaveLength(1);
  await world.text('uninstall');
  expect(read(path)).toBe(original);
});

test('wherever comments stand, removing our hook loses none of them and no setting', async () => {
  const world = new World();
  const gap = fc.constantFrom('', '', '\n  ', ' /* a, b */ ', ' // c, d\n');
  const ours = { hooks: [{ command: 'tsuzuki hook' }] };
  const list = fc.shuffledSubarray([ours, { hooks: [THEIRS] }, { hooks: [THEIRS] }], { minLength: 1 });
  const comments = (text) => text.match(/a, b|c, d/g);
  const property = fc.asyncProperty(list, fc.infiniteStream(gap), async (groups, gaps) => {
    const spaced = (json) => gaps.next().value + json + gaps.next().value;
    const items = groups.map((group) => spaced(JSON.stringify(group))).join();
    const hooks = `"hooks":{${spaced(`"SessionStart":[${items}]`)}}`;
    const original = `{${['"a":1', hooks, '"z":2'].slice(0, 1 + groups.length).map(spaced)}}`;
    const path = world.write(FILES.gemini, original);
    await world.text('uninstall', '--client', 'gemini');
    const { hooks: left, ...others } = parse(read(path));
    expect(left?.SessionStart ?? []).toEqual(groups.filter((group) => group !== ours));
    expect({ ...others, hooks: 0 }).toEqual({ ...parse(original), hooks: 0 });
    expect(comments(read(path))).toEqual(comments(original));
  });
  await fc.assert(property, { seed: 1, numRuns: 80 });
});

test.each([
  ['../.codex/config.toml', '[features]\r\nhooks = false\r\n', /hooks = false is set .* restart Codex/],
  ['../.codex/config.toml', '[features]\n# hooks = false\n[other]\nhooks = false\n', /^$/],
  ['../.copilot/settings.json', '{"disableAllHooks":true}', /disableAllHooks is set .* restart Copilot CLI/],
  [FILES.gemini, '{"hooksConfig":{"enabled":false}}', /hooksConfig.enabled: false is set/],
  [FILES.gemini, '{"hooksConfig":{"disabled":["tsuzuki"]}}', /hooksConfig.disabled: "tsuzuki" is set/],
])('with %s as %j, the doctor says %s', async (path, text, said) => {
  const world = new World();
  world.write(path, text);
  await world.text('install');
  expect(await problems(world)).toMatch(said);
});

test("a run in Claude Code does not vouch for Codex's hook", async () => {
  const world = new World();
  world.write('../.codex/config.toml', '');
  await world.text('install');
  world.now += HOUR;
  await world.hook('SessionStart', { source: 'startup' });
  expect(await world.text('doctor')).toMatch(/Codex SessionStart hook: registered; .* trusted/);
});
