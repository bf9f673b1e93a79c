import { cpSync, existsSync, lstatSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, expect, test } from 'vitest';
import { skipCompiling } from '../../support/no-compiling.mjs';
import { ROOT, World } from '../../support/world.mjs';

// The first test starts the installed program, and so needs its cache.
beforeEach(({ task }) => (task === task.file.tasks[0] ? undefined : skipCompiling()));

test('the installed skill runs from any directory and reaches its references', async () => {
  const world = new World();
  world.session().user('Fix the total.').save();
  await world.text('install');
  await world.text('install');
  const skill = readFileSync(join(world.config, 'skills', 'continue-work', 'SKILL.md'), 'utf8');
  const [, launcher] = /^\S+ "([^"]+\.cjs)"/m.exec(skill);
  expect(launcher.startsWith(world.home.replaceAll('\\', '/'))).toBe(true);
  expect(world.spawn([], { launcher }).out).toContain('Fix the total.');
  const references = [...skill.matchAll(/`tsuzuki (reference [\w-]+)`/g)].map(([, call]) => call.split(' '));
  expect(references.map((call) => world.spawn(call, { launcher }).out.slice(0, 2))).toEqual(['# ', '# ']);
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

test.each([
  '{"model": "opus",',
  '[]',
  '{"hooks":{"SessionStart":{}}}',
  '{"hooks":{"Stop":null}}',
  '{"hooks":{"Stop":[],"Stop":[]}}',
])('the settings %s are refused', async (text) => {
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

const read = (path) => readFileSync(path, 'utf8');
const skillIn = (world, folder) => join(world.home, folder, 'skills', 'continue-work', 'SKILL.md');
const programOf = (world) => join(world.home, '.tsuzuki', 'program');
const backups = (world) => {
  const folder = join(world.home, '.tsuzuki', 'backups');
  return existsSync(folder) ? readdirSync(folder).map((name) => read(join(folder, name))) : [];
};
const canLink = process.platform !== 'win32';

test('settings that are not UTF-8 are refused', async () => {
  const world = new World();
  const bytes = Buffer.from('{"language":"\x93\xfa\x96\x7b"}', 'latin1');
  const path = world.write(join(world.config, 'settings.json'), bytes);
  expect(await world.run('install')).toMatchObject({ code: 2, err: expect.stringContaining('not UTF-8') });
  expect(readFileSync(path)).toEqual(bytes);
});

test("the user's hooks stay, however like ours they look", async () => {
  const world = new World();
  const commands = [
    './backup.sh && tsuzuki hook',
    '~/bin/notify-tsuzuki hook',
    'echo tsuzuki hook',
    'DEBUG=1 tsuzuki hook',
    'node "/a/log.js" && node "/a/scripts/tsuzuki.cjs" hook',
    'node "$(./backup.sh)/scripts/tsuzuki.cjs" hook',
    'node "/a/scripts/my-tsuzuki.cjs" hook',
  ];
  const group = (commands) => [{ hooks: commands.map((command) => ({ type: 'command', command })) }];
  const hooks = { Stop: group(commands), PreCompact: group(['tsuzuki hook']) };
  const path = world.write(join(world.config, 'settings.json'), JSON.stringify({ hooks }));
  await world.text('install');
  expect(JSON.parse(read(path)).hooks).toMatchObject({ ...hooks, Stop: [...hooks.Stop, {}] });
  await world.text('uninstall');
  expect(JSON.parse(read(path))).toEqual({ hooks });
});

test('an upgrade leaves our hook in its group, with its time limit, and only once', async () => {
  const world = new World();
  const ours = { type: 'command', command: 'node "/old/program/scripts/tsuzuki.cjs" hook', timeout: 60 };
  const hooks = { Stop: [{ hooks: [ours, OWN_HOOK] }, { hooks: [ours] }] };
  const path = world.write(join(world.config, 'settings.json'), JSON.stringify({ hooks }));
  await world.text('install');
  const command = expect.stringContaining('.tsuzuki/program');
  expect(JSON.parse(read(path)).hooks.Stop).toEqual([{ hooks: [{ ...ours, command }, OWN_HOOK] }]);
});

test('an edited skill stays through install and is saved by uninstall, which leaves added files', async () => {
  const world = new World();
  await world.text('install');
  const path = skillIn(world, '.claude');
  const edited = `${read(path)}My rule.\n`;
  world.write(path, edited);
  const added = world.write(join(path, '..', 'references', 'mine.md'), 'Mine.');
  expect(await world.text('install')).toContain('which you have edited');
  expect(read(path)).toBe(edited);
  expect(await world.text('uninstall')).toMatch(/save .*backups[\s\S]*keep +your own files/);
  expect([existsSync(path), read(added), backups(world)]).toEqual([false, 'Mine.', [edited]]);
});

test.each(['', 'My rule.\n'])('a skill with no stamp is saved, and then upgraded: %j', async (edit) => {
  const world = new World();
  const released = read(join(ROOT, 'fixtures', 'skills-v1', 'continue-work.md'));
  const old = released.replaceAll(/\$\{CLAUDE_SKILL_DIR\}\/\.\.\/\.\./g, '/old/.tsuzuki/program') + edit;
  const path = world.write(skillIn(world, '.claude'), old);
  await world.text('install');
  expect(read(path)).not.toContain('/old/');
  expect(backups(world)).toEqual([old]);
});

test('clients are removed one at a time, and the program with the last', async () => {
  const world = new World();
  for (const client of ['claude-code', 'codex', 'opencode']) await world.text('install', '--client', client);
  const left = async (client) => {
    await world.text('uninstall', '--client', client);
    return [skillIn(world, '.claude'), skillIn(world, '.agents'), programOf(world)].map(existsSync);
  };
  expect(await left('codex')).toEqual([true, true, true]);
  expect(await left('claude-code')).toEqual([false, true, true]);
  expect(await left('opencode')).toEqual([false, false, false]);
});

test.each([
  ['.codex/config.toml', 'args = ["~/.tsuzuki/program/scripts/tsuzuki.cjs", "mcp"]'],
  ['.claude/settings.json', '{"statusLine":{"command":"node ~/.tsuzuki/program/scripts/tsuzuki.cjs --list"}}'],
])('the program stays while %s runs it', async (name, text) => {
  const world = new World();
  const path = world.write(join(world.home, name), text);
  await world.text('install');
  expect(await world.text('uninstall')).toContain(`which ${path} still uses`);
  expect(existsSync(programOf(world))).toBe(true);
});

test.runIf(canLink)('links stay links, and skills that two clients reach stay for the other', async () => {
  const world = new World();
  const settings = world.write(join(world.home, 'dotfiles', 'settings.json'), '{}');
  symlinkSync(settings, join(world.config, 'settings.json'));
  mkdirSync(join(world.home, '.codex'));
  mkdirSync(join(world.home, '.agents', 'skills'), { recursive: true });
  symlinkSync(join(world.home, '.agents', 'skills'), join(world.config, 'skills'));
  await world.text('install');
  expect(read(settings)).toContain('SessionStart');
  expect(await world.text('install')).not.toContain('SKILL.md');
  await world.text('uninstall', '--client', 'codex');
  expect(read(skillIn(world, '.claude'))).toContain('allowed-tools');
  await world.text('uninstall');
  expect(readdirSync(join(world.config, 'skills'))).toEqual([]);
  for (const name of ['settings.json', 'skills'])
    expect(lstatSync(join(world.config, name)).isSymbolicLink()).toBe(true);
});

test('a skill that was copied alone gives the command that mends it, and then finds the program', async () => {
  const world = new World();
  world.session().user('Fix the total.').save();
  const launchers = readdirSync(join(ROOT, 'skills')).map((name) => {
    const folder = join(world.cwd, '.agents', 'skills', name);
    cpSync(join(ROOT, 'skills', name), folder, { recursive: true });
    expect(read(join(folder, 'SKILL.md'))).not.toMatch(/\.\.\/|<<'?EOF/);
    return join(folder, 'scripts', 'tsuzuki.cjs');
  });
  expect(new Set(launchers.map(read)).size).toBe(1);
  const [launcher] = launchers;
  expect(world.spawn([], { launcher })).toMatchObject({
    code: 2,
    err: expect.stringContaining('npm start -- install'),
  });
  world.env.TSUZUKI_HOME = '~/elsewhere';
  await world.text('install');
  expect(world.spawn([], { launcher }).out).toContain('Fix the total.');
});

test.each([
  [{ sourceType: 'github', source: 'team/tsuzuki', ref: 'v1' }, 'https://github.com/team/tsuzuki.git#v1'],
  [{ sourceType: 'github', source: 'git@git.example:team/tsuzuki.git' }, 'ssh://git@git.example:team/tsuzuki.git'],
  [{ sourceType: 'git', sourceUrl: 'https://ann:hunter2@git.example/tsuzuki.git' }, 'https://git.example/tsuzuki.git'],
  [{ sourceType: 'git', sourceUrl: 'https://git.example/$(id).git' }, undefined],
  [{ sourceType: 'local', source: '/src/tsuzuki' }, undefined],
  [null, undefined],
])('a skill that `skills add` noted as %j names the repository %s', (entry, url) => {
  const world = new World();
  const folder = join(world.cwd, '.agents', 'skills', 'remember');
  cpSync(join(ROOT, 'skills', 'remember'), folder, { recursive: true });
  world.write('skills-lock.json', JSON.stringify({ skills: { remember: entry } }));
  const { err } = world.spawn([], { launcher: join(folder, 'scripts', 'tsuzuki.cjs') });
  expect(err).toContain(url ? `npx --yes --allow-git=root "git+${url}" install` : 'in a clone of the repository');
});
