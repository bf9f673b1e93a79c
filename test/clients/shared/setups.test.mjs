// Which clients are on a machine, and where each is set up.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { findingsOf } from '../../support/story.mjs';
import { World } from '../../support/world.mjs';

test.each([
  [[], ['claude-code']],
  [
    ['.codex', '.local/share/opencode'],
    ['codex', 'opencode'],
  ],
  [
    ['.claude', '.config/codex', '.config/opencode'],
    ['claude-code', 'codex', 'opencode'],
  ],
])('a home with %j has %j', async (folders, names) => {
  const world = new World();
  rmSync(world.config, { recursive: true });
  for (const folder of folders) world.write(`../${folder}/a`, '');
  // The doctor has a finding on the sessions of each.
  const ids = (await findingsOf(world)).map(({ id }) => (id === 'folder' ? 'claude-code' : id));
  expect(['claude-code', 'codex', 'opencode'].filter((name) => ids.includes(name))).toEqual(names);
});

test.each([
  ['claude-code', '.claude/skills', '.claude.json'],
  ['codex', '.agents/skills', '.codex/config.toml'],
  ['opencode', '.agents/skills', 'xdg/opencode/opencode.json'],
  ['opencode', '.agents/skills', 'xdg/opencode/opencode.jsonc'],
])('%s has its skills in %s, and its servers in %s', async (client, skills, servers) => {
  const world = new World();
  world.env.XDG_CONFIG_HOME = join(world.home, 'xdg');
  expect(await world.text('install', '--client', client, '--dry-run')).toContain(
    join(world.home, skills, 'continue-work'),
  );
  const launcher = join(world.home, '.tsuzuki', 'program', 'scripts', 'tsuzuki.cjs');
  const path = world.write(join(world.home, servers), JSON.stringify({ args: [launcher, 'mcp'] }));
  world.write(launcher, '');
  expect((await world.run('uninstall', '--dry-run')).out).toContain(path);
});

test.each([
  ['[plugins."tsuzuki@market"]\n# enabled = false\n[other]\nenabled = false', true],
  ["a = 1\n  [ plugins.'tsuzuki@market' ]", true],
  ['[plugins."tsuzuki@market"]\n  enabled = false', false],
  ['[plugins."tsuzuki@market"]\nenabled=false', false],
  ['# [plugins."tsuzuki@market"]\n[plugins."other@market"]', false],
])('with %j Codex has the plugin: %s', async (toml, hasPlugin) => {
  const world = new World();
  world.write('../.codex/config.toml', toml);
  const skills = (await findingsOf(world)).filter(({ id }) => id === 'skills');
  expect(skills.some(({ message }) => /codex.*plugin|plugin.*codex/i.test(message))).toBe(hasPlugin);
});
