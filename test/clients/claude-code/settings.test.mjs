// What `install`, the doctor and the hooks read from the client and write into its settings.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, describe, expect, test } from 'vitest';
import { skipCompiling } from '../../support/no-compiling.mjs';
import { findingsOf } from '../../support/story.mjs';
import { World } from '../../support/world.mjs';

const EVENTS = ['SessionStart', 'UserPromptSubmit', 'Stop', 'SessionEnd'];
const OURS = { command: 'tsuzuki hook' };
const THEIRS = { command: 'lint' };
const plugin = (isOn, name = 'tsuzuki@market') => ({ enabledPlugins: { other: true, [name]: isOn } });

/** A world whose user, project and local settings are these. */
function worldWith(...layers) {
  const world = new World();
  const paths = ['../.claude/settings.json', '.claude/settings.json', '.claude/settings.local.json'];
  world.paths = layers.map((layer, index) => world.write(paths[index], JSON.stringify(layer)));
  return world;
}

const findingOf = async (world, id) => (await findingsOf(world)).find((finding) => finding.id === id);

test.each([
  ['startup', /notes/],
  ['clear', /notes/],
  ['compact', /Fix the total/],
  ['resume', /^$/],
])('a start from %s gives %s', async (source, told) => {
  const world = new World();
  await world.remember('Prices are whole yen.', 'write', 'notes');
  const { id, path } = world.session().user('Fix the total.').reply('Fixed.').compact('Totals.').save();
  expect(await world.hook('SessionStart', { source, session_id: id, transcript_path: path })).toMatch(told);
});

test.each([
  ...EVENTS.map((event) => [event, true]),
  ...['../Stop', 'Stop/..', undefined].map((event) => [event, false]),
])('a hook call of %s is a proper one: %s', async (event, isProper) => {
  const world = new World();
  world.input = JSON.stringify({ hook_event_name: event, session_id: 's', cwd: world.cwd });
  await world.run('hook');
  expect((await findingOf(world, 'hooks')) === undefined).toBe(isProper);
});

test.each([
  [[plugin(true)], true],
  [[plugin(true), { enabledPlugins: null }, []], true],
  [[plugin(true), plugin(false)], false],
  [[plugin(false), {}, plugin(true)], true],
  [[plugin('yes')], false],
  [[plugin(true, 'my-tsuzuki@market')], false],
])('with the settings %j the plugin is on: %s', async (layers, isOn) => {
  const world = worldWith(...layers);
  expect(/plugin/.test((await findingOf(world, 'skills')).message)).toBe(isOn);
  await world.remember('Prices are whole yen.', 'write', 'notes');
  /** An installed hook says nothing where the plugin's will. */
  const defers = async (env) =>
    (await Object.assign(world, { env }).hook('SessionStart', { source: 'startup' })) === '';
  const inProject = { CLAUDE_PROJECT_DIR: world.cwd };
  expect(await defers(inProject)).toBe(isOn);
  expect([await defers({}), await defers({ ...inProject, CLAUDE_PLUGIN_ROOT: '/p' })]).toEqual([false, false]);
});

test('settings that are broken, or that turn hooks off, are named', async () => {
  const world = worldWith({ disableAllHooks: false }, [], { disableAllHooks: true });
  expect((await findingOf(world, 'settings')).message).toContain(world.paths[1]);
  expect((await findingOf(world, 'hooks')).message).toContain(world.paths[2]);
});

test.runIf(process.platform !== 'win32')('a hook is found through the quotes of its command', async () => {
  const world = new World();
  const command = String.raw`node "${world.home}/a \"b\" \$c $d/scripts/tsuzuki.cjs" hook`;
  world.write('../.claude/settings.json', JSON.stringify({ hooks: { Stop: [null, { hooks: [null, { command }] }] } }));
  expect(await findingOf(world, 'hook:Stop')).toHaveProperty('fix');
  world.write('../a "b" $c $d/scripts/tsuzuki.cjs', '');
  expect(await findingOf(world, 'hook:Stop')).not.toHaveProperty('fix');
});

describe('an edit of the settings', () => {
  beforeEach(skipCompiling);

  async function edit(text, command, world = new World()) {
    const path = world.write('../.claude/settings.json', text);
    return { ...(await world.run(command)), text: readFileSync(path, 'utf8') };
  }

  test('takes only the whole of our command for our hook', async () => {
    const ours = [' tsuzuki hook ', String.raw`node "/a \"b\" \$c $d/scripts/tsuzuki.cjs" hook`];
    const theirs = [
      'my-tsuzuki hook',
      'tsuzuki hook; ls',
      ...['$(a)', '`a`', 'a" "b'].map((root) => `node "${root}/scripts/tsuzuki.cjs" hook`),
      7,
    ];
    const settings = (commands) => ({
      hooks: { Stop: [null, { hooks: [null, ...commands.map((command) => ({ command }))] }] },
    });
    const { text } = await edit(JSON.stringify(settings([...ours, ...theirs])), 'uninstall');
    expect(JSON.parse(text)).toEqual(settings(theirs));
  });

  test.each([
    ['[]', 2, false],
    ['{"hooks":[]}', 2, false],
    ['{"hooks":{"Stop":{}}}', 2, false],
    ['{"hooks":{},"hooks":{}}', 2, false],
    ['{"a":1,"hooks":{"Stop":[{"a":1,"a":2}]}}', 2, false],
    ['{"a":{"b":1,"b":2},"a":1,"hooks":{"Stop":[1,1],"Other":1}}', 0, true],
    [JSON.stringify(plugin(true)), 0, false],
  ])('of %s exits with %i, and changes them: %s', async (before, exit, isChanged) => {
    const { code, text } = await edit(before, 'install');
    expect([code, text !== before]).toEqual([exit, isChanged]);
  });

  test.each([
    [{ Stop: [{ hooks: [OURS] }] }, undefined],
    [{ Stop: [{ hooks: [OURS] }], Other: [] }, { Other: [] }],
    [{ Stop: [{ hooks: [THEIRS] }, { hooks: [OURS, OURS] }] }, { Stop: [{ hooks: [THEIRS] }] }],
    [{ Stop: [{ hooks: [THEIRS, OURS, THEIRS, OURS] }] }, { Stop: [{ hooks: [THEIRS, THEIRS] }] }],
  ])('takes ours out of %j, with what held nothing else', async (hooks, left) => {
    expect(JSON.parse((await edit(JSON.stringify({ a: 1, hooks }), 'uninstall')).text)).toEqual({ a: 1, hooks: left });
  });

  test.each([
    [' \n', '  '],
    ['{\n\t"a": "b c"\n}', '\t'],
    ['{\n    "a": "b c"\n}', '    '],
  ])('of %j indents by %j, and a second changes nothing', async (text, indent) => {
    const world = new World();
    world.env.TSUZUKI_HOME = join(world.home, '$a');
    const { text: changed } = await edit(text, 'install', world);
    const { hooks } = JSON.parse(changed);
    expect(changed.trim()).toBe(JSON.stringify(JSON.parse(changed), null, indent));
    expect(Object.keys(hooks)).toEqual(EVENTS);
    const command = expect.stringMatching(/node(?:\.exe|")? "[^\\]*\/\\\$a\/[^\\]*scripts\/tsuzuki.cjs" hook$/);
    expect(hooks.Stop).toMatchObject([{ hooks: [{ type: 'command', command }] }]);
    expect((await edit(changed, 'install', world)).text).toBe(changed);
  });

  test('keeps the place of our first hook, and drops its repeats', async () => {
    const Stop = [{ hooks: [THEIRS, { ...OURS, timeout: 3 }] }, { hooks: [OURS] }];
    const { text } = await edit(JSON.stringify({ hooks: { Stop } }), 'install');
    expect(JSON.parse(text).hooks.Stop).toEqual([
      { hooks: [THEIRS, { command: expect.stringMatching(/tsuzuki.cjs" hook$/), timeout: 3 }] },
    ]);
  });

  test('is made where the variable of the client says', async () => {
    const world = new World();
    world.env.CLAUDE_CONFIG_DIR = world.cwd;
    await world.text('install');
    expect(['settings.json', 'skills/continue-work'].map((name) => existsSync(join(world.cwd, name)))).toEqual([
      true,
      true,
    ]);
  });
});

test('the doctor names new types and versions, and nothing that could be content', async () => {
  const world = worldWith({ cleanupPeriodDays: 7, desktopSessionCleanupPeriodDays: 9 });
  const session = world.session();
  for (const type of ['alpha', 'Zeta-1', 'a secret', '1a', ['beta'], 'user', 'mode', 'tools-used'])
    session.raw({ type });
  for (const version of ['10.20.30-beta', '2.1.1000', '2.1.99', 'v9.0.0', ['9.0.0']])
    session.raw({ type: 'user', version });
  session.save();
  const message = async (id) => (await findingOf(world, id)).message;
  expect(await message('format')).toMatch(/: \?, Zeta-1, alpha[^,]*$/);
  expect((await message('version')).match(/\d+\.\d+\.\d+/g).slice(0, -1)).toEqual(['10.20.30', '2.1.1000']);
  expect((await message('cleanup')).match(/\d+/g)).toEqual(['7', '9']);
  expect(await message('folder')).toContain(world.cwd.replace(/[^A-Za-z0-9]/g, '-'));
  world.env.CLAUDE_CODE_PROJECT_DIR_NAME = 'own-name';
  expect(await message('folder')).toContain('own-name');
});
