import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, expect, test } from 'vitest';
import { skipCompiling } from '../../support/no-compiling.mjs';
import { World } from '../../support/world.mjs';

beforeEach(skipCompiling);

const RULES = ['Skill(continue-work)', 'Skill(history-recall)', 'Skill(remember)'];

function withSettings(text) {
  const world = new World();
  const path = world.write(join(world.config, 'settings.json'), text);
  const current = () => readFileSync(path, 'utf8');
  return { world, current, allowed: () => JSON.parse(current().trim()).permissions?.allow };
}

test('with nobody to ask, nothing is allowed, and the way to allow it is told', async () => {
  const { world, allowed } = withSettings('{}');
  expect(await world.text('install')).toContain('tsuzuki install --allow-skills');
  await world.text('install', '--allow-skills', '--dry-run');
  expect(allowed()).toBeUndefined();
});

test('an agent is not asked, even in a terminal, and cannot allow the skills for itself', async () => {
  const { world, allowed } = withSettings('{}');
  world.env.CLAUDE_CODE_SESSION_ID = 'aaaaaaaa-0000-4000-8000-000000000000';
  world.terminal = { columns: 80 };
  await world.text('install');
  expect(await world.run('install', '--allow-skills')).toMatchObject({
    code: 2,
    err: expect.stringContaining('your own'),
  });
  expect(allowed()).toBeUndefined();
});

test.each([
  ['no permissions', '{\n  "model": "opus"\n}\n', RULES],
  [
    'tabs, CRLF and a BOM',
    '\ufeff{\r\n\t"permissions": {\r\n\t\t"allow": [\r\n\t\t\t"Read"\r\n\t\t]\r\n\t}\r\n}\r\n',
    ['Read', ...RULES],
  ],
  ['a deny list', '{\n  "permissions": {\n    "deny": [\n      "Bash(rm *)"\n    ]\n  }\n}\n', RULES],
  ["one of the rules as the user's own", `${JSON.stringify({ permissions: { allow: [RULES[0]] } }, null, 2)}\n`, RULES],
  ['every skill allowed', `${JSON.stringify({ permissions: { allow: ['Skill'] } }, null, 2)}\n`, ['Skill']],
  [
    'the plugin',
    `${JSON.stringify({ enabledPlugins: { 'tsuzuki@tsuzuki': true } }, null, 2)}\n`,
    RULES.map((rule) => rule.replace('(', '(tsuzuki:')),
  ],
])('settings with %s get each rule once, and come back as they were', async (_, original, rules) => {
  const { world, current, allowed } = withSettings(original);
  for (const flags of [['--allow-skills'], [], ['--allow-skills']]) {
    expect(await world.text('install', ...flags)).not.toContain('will ask');
    expect(allowed()).toEqual(rules);
  }
  await world.text('uninstall');
  expect(current()).toBe(original);
});

test('a rule that the user has taken out does not come back with an upgrade', async () => {
  const { world, current, allowed } = withSettings('');
  await world.text('install', '--allow-skills');
  world.write(join(world.config, 'settings.json'), current().replace(`"${RULES[0]}",`, ''));
  await world.text('install');
  expect(allowed()).toEqual(RULES.slice(1));
});

test.each(['{"permissions":[]}', '{"permissions":{"allow":"Read"}}', '{"permissions":{"allow":[],"allow":[]}}'])(
  'the settings %s take no rule, and nothing is changed',
  async (text) => {
    const { world, current } = withSettings(text);
    expect(await world.run('install', '--allow-skills')).toMatchObject({ code: 2 });
    expect([current(), existsSync(join(world.home, '.tsuzuki'))]).toEqual([text, false]);
  },
);
