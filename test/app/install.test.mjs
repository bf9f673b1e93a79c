import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { World } from '../support/world.mjs';

test('the installed skill runs from any directory and reaches its references', async () => {
  const world = new World();
  world.session().user('Fix the total.').save();
  await world.text('install');
  await world.text('install');
  const skill = readFileSync(join(world.config, 'skills', 'continue-work', 'SKILL.md'), 'utf8');
  const [, launcher] = /^node "([^"]+)"/m.exec(skill);
  expect(launcher.startsWith(world.home.replaceAll('\\', '/'))).toBe(true);
  expect(world.spawn([], { launcher }).out).toContain('Fix the total.');
  const references = [...skill.matchAll(/`([^`]+\/references\/\w+\.md)`/g)];
  expect(references.map(([, path]) => existsSync(path))).toEqual([true, true]);
});

test("somebody else's skill of the same name is left alone", async () => {
  const world = new World();
  const skill = world.write(join(world.config, 'skills', 'continue-work', 'SKILL.md'), 'Mine.');
  expect(await world.run('install')).toMatchObject({ code: 2, err: expect.stringContaining('Nothing was changed') });
  expect(readFileSync(skill, 'utf8')).toBe('Mine.');
  expect(existsSync(join(world.home, '.tsuzuki'))).toBe(false);
});

const OWN_HOOK = { type: 'command', command: 'notify-send hello' };

test.each([
  [
    'tabs, CRLF and a BOM',
    '\ufeff{\r\n\t"permissions": {"allow": ["Read", "Bash(ls)"]},\r\n\t"model": "opus"\r\n}\r\n',
  ],
  [
    'hooks of their own',
    `${JSON.stringify({ hooks: { SessionStart: [{ hooks: [OWN_HOOK] }], PreCompact: [] }, z: 1 }, null, 4)}\n`,
  ],
])('settings with %s get each hook once, and come back as they were', async (_, original) => {
  const world = new World();
  const path = world.write(join(world.config, 'settings.json'), original);
  const current = () => readFileSync(path, 'utf8');
  expect(await world.text('install', '--dry-run')).toContain(`add hooks to ${path}`);
  expect(current()).toBe(original);
  await world.text('install');
  const installed = current();
  expect(await world.text('install')).not.toContain('hooks');
  expect(current()).toBe(installed);
  expect(
    JSON.stringify(JSON.parse(installed.replace('\ufeff', '')).hooks.SessionStart).match(/tsuzuki\.cjs/g),
  ).toHaveLength(1);
  expect(await world.text('uninstall')).toContain(`remove hooks from ${path}`);
  expect(current()).toBe(original);
  expect(await world.text('uninstall')).toContain('Nothing to change');
});

test.each(['{"model": "opus",', '[]', '{"hooks":{"SessionStart":{}}}'])('the settings %s are refused', async (text) => {
  const world = new World();
  const path = world.write(join(world.config, 'settings.json'), text);
  for (const command of ['install', 'uninstall'])
    expect(await world.run(command)).toMatchObject({ code: 2, err: expect.stringContaining(path) });
  expect([readFileSync(path, 'utf8'), existsSync(join(world.config, 'skills'))]).toEqual([text, false]);
});

test('beside the plugin, install takes its own hooks away', async () => {
  const world = new World();
  await world.text('install');
  const path = join(world.config, 'settings.json');
  const enabledPlugins = { 'tsuzuki@tsuzuki': true };
  world.write(path, JSON.stringify({ ...JSON.parse(readFileSync(path, 'utf8')), enabledPlugins }));
  expect(await world.text('install')).toContain('plugin is enabled');
  expect(JSON.parse(readFileSync(path, 'utf8'))).toEqual({ enabledPlugins });
});

test('a hook is taken from the end of a list that has no white space', async () => {
  const world = new World();
  const ours = { type: 'command', command: 'tsuzuki hook' };
  const hooks = { Stop: [{ hooks: [OWN_HOOK] }, { hooks: [ours] }], SessionStart: [{ hooks: [OWN_HOOK, ours] }] };
  const path = world.write(join(world.config, 'settings.json'), JSON.stringify({ hooks }));
  await world.text('uninstall');
  const own = [{ hooks: [OWN_HOOK] }];
  expect(readFileSync(path, 'utf8')).toBe(JSON.stringify({ hooks: { Stop: own, SessionStart: own } }));
});
