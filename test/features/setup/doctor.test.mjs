import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { HOUR, World } from '../../support/world.mjs';

async function problems(world) {
  const { findings, ok } = await world.json('doctor');
  const found = findings.filter(({ fix }) => fix);
  expect(ok).toBe(found.length === 0);
  return found.map(({ message, fix }) => `${message} ${fix}`).join('\n');
}

test('it follows an installation from missing, to never run, to in order', async () => {
  const world = new World();
  world.session().user('Fix the total.').save();
  expect(await problems(world)).toMatch(
    /Skills not installed.*tsuzuki install[\s\S]*SessionStart hook: not registered/,
  );
  await world.text('install');
  expect(await problems(world)).toBe('');
  world
    .session({ time: world.now + HOUR })
    .user('Fix the tax.')
    .save();
  world.now += 2 * HOUR;
  expect(await problems(world)).toMatch(/^SessionStart hook: installed but never ran.* Restart Claude Code/);
  const { findings } = await world.json('doctor');
  for (const { id } of findings) if (id.startsWith('hook:')) await world.hook(id.slice(5));
  expect(await problems(world)).toBe('');
  world.write('.claude/settings.json', '{"enabledPlugins":{"tsuzuki@tsuzuki":true}}');
  expect(await problems(world)).toContain('registered more than once');
  world.write('.claude/settings.local.json', '{"disableAllHooks":true}');
  expect(await problems(world)).toContain('disableAllHooks');
});

test.each([[[]], [['--client', 'codex']], [['--client', 'claude-code']]])(
  'straight after install %j on a new machine, all is in order',
  async (args) => {
    const world = new World();
    rmSync(join(world.config, 'projects'), { recursive: true });
    world.write(join(world.home, '.codex', 'config.toml'), '');
    world.write(join(world.home, '.config', 'opencode', 'opencode.json'), '{}');
    await world.text('install', ...args);
    expect(await problems(world)).toBe('');
  },
);

test("a run before this installation does not vouch for today's hooks", async () => {
  const world = new World();
  await world.hook('SessionStart');
  world.now += HOUR;
  await world.text('install');
  world
    .session({ time: world.now + HOUR })
    .user('Fix the tax.')
    .save();
  world.now += 2 * HOUR;
  expect(await problems(world)).toContain('SessionStart hook: installed but never ran');
});

test('it shows a format change, and no transcript text', async () => {
  const world = new World();
  world.session({ version: '2.10.0' }).user('PRIVATE').raw({ type: 'turn-v2' }).raw({ type: 'PRIVATE words' }).save();
  expect(await problems(world)).toMatch(/Record types: \?, turn-v2[\s\S]*2\.10\.0 is newer/);
  expect(await world.text('doctor')).not.toContain('PRIVATE');
});

test('it points to the sessions of a moved project, and to a short clean-up', async () => {
  const world = new World();
  world.session({ cwd: '/old/place/shop' }).user('Fix the total.').save();
  world.write(join(world.config, 'settings.json'), '{"cleanupPeriodDays":2}');
  expect(await problems(world)).toMatch(
    /-shop does not exist\. There are sessions of \/old\/place\/shop[\s\S]*after 2 days/,
  );
  world.write(join(world.config, 'settings.json'), '{"cleanupPeriodDays":"90"}');
  expect(await problems(world)).toContain("cleanupPeriodDays in Claude Code's settings.json is not a number");
});

test("the clean-up's line says what becomes of the desktop app's sessions", async () => {
  const world = new World();
  expect(await world.text('doctor')).toMatch(/after 30 days.*spares the desktop app's sessions/);
  world.write(join(world.config, 'settings.json'), '{"desktopSessionCleanupPeriodDays":90}');
  expect(await world.text('doctor')).toMatch(/after 30 days.*desktop app's sessions are deleted after 90 days/);
});

test.each([
  ['[plugins."tsuzuki@tsuzuki"]\nenabled = true\n\n[analytics]\nenabled = false\n', true],
  ["\ufeff[plugins.'tsuzuki@team']\r\nenabled=true\r\n", true],
  ['[plugins."tsuzuki@tsuzuki"]\nenabled = false\n', false],
  ['# [plugins."tsuzuki@tsuzuki"]\n[plugins."other@tsuzuki"]\nenabled = true\n', false],
])("in Codex's configuration %j, the plugin provides the skills: %s", async (config, isEnabled) => {
  const world = new World();
  rmSync(world.config, { recursive: true });
  world.write(join(world.home, '.codex', 'config.toml'), config);
  expect(await problems(world)).toMatch(isEnabled ? /^$/ : /Skills not installed/);
});
