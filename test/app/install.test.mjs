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
  expect(launcher.startsWith(world.config.replaceAll('\\', '/'))).toBe(true);
  expect(world.spawn([], { launcher }).out).toContain('Fix the total.');
  const references = [...skill.matchAll(/`([^`]+\/references\/\w+\.md)`/g)];
  expect(references.map(([, path]) => existsSync(path))).toEqual([true, true]);
});

test("somebody else's skill of the same name is left alone", async () => {
  const world = new World();
  const skill = world.write(join(world.config, 'skills', 'continue-work', 'SKILL.md'), 'Mine.');
  expect(await world.run('install')).toMatchObject({ code: 2, err: expect.stringContaining('Nothing was changed') });
  expect(readFileSync(skill, 'utf8')).toBe('Mine.');
  expect(existsSync(join(world.config, 'tsuzuki'))).toBe(false);
});
