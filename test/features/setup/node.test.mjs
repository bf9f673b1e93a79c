// Starting where the client's PATH has no Node, or an old one.
import { spawnSync } from 'node:child_process';
import { chmodSync, cpSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { skipCompiling } from '../../support/no-compiling.mjs';
import { LAUNCHER, ROOT, World } from '../../support/world.mjs';

const NODE = process.execPath;
const SKILLS = readdirSync(join(ROOT, 'skills'));
const read = (...path) => readFileSync(join(...path), 'utf8');
const eventIn = (world, hook_event_name) =>
  JSON.stringify({ hook_event_name, source: 'startup', session_id: 'new', cwd: world.cwd });

function cutOffWorld() {
  const world = new World();
  world.now = Date.now();
  world
    .session({ time: Date.now() - 600_000 })
    .user('Fix the total.')
    .call('Bash', { command: 'npm test' })
    .save();
  return world;
}

describe.skipIf(process.platform === 'win32')('after install', () => {
  async function installWith(world, node) {
    onTestFinished(skipCompiling());
    process.execPath = node;
    await world.text('install').finally(() => Object.assign(process, { execPath: NODE }));
    world.write(join(world.home, world.env.TSUZUKI_HOME?.slice(2) ?? '.tsuzuki', 'program/dist/recompiled'), '');
  }

  function script(world, path, body) {
    const file = world.write(join(world.home, path), `#!/bin/sh\n${body}\n`);
    chmodSync(file, 0o755);
    return file;
  }

  /** What the first hook and a skill's command do under this PATH. */
  function runBoth(world, PATH) {
    const [hook] = JSON.parse(read(world.config, 'settings.json')).hooks.SessionStart[0].hooks;
    const [, skill] = /^```sh\n(.*)/m.exec(read(world.config, 'skills/remember/SKILL.md'));
    const options = { cwd: world.cwd, env: { ...world.processEnv(), PATH }, encoding: 'utf8' };
    return [hook.command, skill].map((command) => {
      const done = spawnSync('/bin/sh', ['-c', command], { ...options, input: eventIn(world, 'SessionStart') });
      return { code: done.status, said: done.stdout + done.stderr };
    });
  }

  const both = (code, text) => Array(2).fill({ code, said: expect.stringContaining(text) });
  const nodeProblems = async (world) => (await world.json('doctor')).findings.filter(({ id }) => id === 'node');

  test.each(['~/.tsuzuki', "~/Ann's 道具"])('hooks and skills in %s run whatever is on the PATH', async (home) => {
    const world = cutOffWorld();
    world.env.TSUZUKI_HOME = home;
    await installWith(world, NODE);
    await installWith(world, NODE);
    for (const PATH of [world.cwd, dirname(script(world, 'old/node', 'exit 9'))])
      expect(runBoth(world, PATH)).toEqual(both(0, 'Fix the total.'));
    expect(JSON.parse(read(world.config, 'settings.json')).hooks.Stop).toHaveLength(1);
    expect((await world.json('doctor')).findings.filter(({ id, fix }) => fix && /^hook|^skills/.test(id))).toEqual([]);
    await world.text('uninstall');
    expect(JSON.parse(read(world.config, 'settings.json'))).toEqual({});
  });

  test("a Node that is removed gives way to the client's, and install mends it", async () => {
    const world = cutOffWorld();
    const managed = script(world, 'versions/20/node', `exec '${NODE}' "$@"`);
    await installWith(world, managed);
    expect(await nodeProblems(world)).toEqual([]);
    rmSync(managed);
    expect(runBoth(world, dirname(NODE))).toEqual(both(0, 'Fix the total.'));
    expect(runBoth(world, world.cwd)).toEqual(both(1, 'Run tsuzuki install'));
    expect(await nodeProblems(world)).toMatchObject([{ message: expect.stringContaining('versions/20/node') }]);
    expect(world.spawn(['install'], { launcher: join(world.home, '.tsuzuki/program/scripts/tsuzuki.cjs') }).code).toBe(
      0,
    );
    expect(runBoth(world, world.cwd)).toEqual(both(0, 'Fix the total.'));
    expect(await nodeProblems(world)).toEqual([]);
  });

  test('a Node that is upgraded behind its link is still found', async () => {
    const world = cutOffWorld();
    const [kept, link] = [script(world, 'cellar/20/node', `exec '${NODE}' "$@"`), join(world.home, 'bin/node')];
    mkdirSync(dirname(link));
    symlinkSync(kept, link);
    world.env.PATH = dirname(link);
    await installWith(world, kept);
    for (const path of [link, kept]) rmSync(path);
    symlinkSync(NODE, link);
    expect(runBoth(world, world.cwd)).toEqual(both(0, 'Fix the total.'));
    expect(await nodeProblems(world)).toEqual([]);
  });
});

describe('on Node 18', () => {
  function run(world, launcher, argv, input) {
    const pretend = "Object.defineProperty(process.versions, 'node', { value: '18.20.5' });";
    const old = world.write('old.cjs', `${pretend} require(${JSON.stringify(launcher)});`);
    return world.spawn(argv, { launcher: old, input });
  }
  const refusal = { code: 2, out: '', err: expect.stringMatching(/^tsuzuki: Node 20 or later .* Node 18\.20\.5\./) };

  test('a command, the MCP server and each skill say what they need', () => {
    const world = new World();
    for (const argv of [[], ['mcp']]) expect(run(world, LAUNCHER, argv)).toEqual(refusal);
    cpSync(join(ROOT, 'skills'), join(world.cwd, 'skills'), { recursive: true });
    for (const root of [ROOT, world.cwd])
      for (const name of SKILLS)
        expect(run(world, join(root, 'skills', name, 'scripts/tsuzuki.cjs'), [])).toEqual(refusal);
  });

  test.each([
    [[], 'auto', 'ja_JP.UTF-8', '以降が必要'],
    [[], 'ja', 'C', '以降が必要'],
    [['--lang', 'ja'], 'en', 'C', '以降が必要'],
    [['--lang=en'], 'ja', 'ja_JP.UTF-8', 'or later'],
  ])('%j with lang %s and LANG=%s says %s', (argv, lang, LANG, words) => {
    const world = new World();
    world.configure({ lang });
    world.env.LANG = LANG;
    expect(run(world, LAUNCHER, argv).err).toContain(words);
  });

  test('a hook succeeds, and tells the user only as a session starts', () => {
    const world = new World();
    const { code, out } = run(world, LAUNCHER, ['hook'], eventIn(world, 'SessionStart'));
    expect([code, JSON.parse(out)]).toEqual([0, { systemMessage: refusal.err }]);
    for (const input of [eventIn(world, 'UserPromptSubmit'), 'null', ''])
      expect(run(world, LAUNCHER, ['hook'], input)).toMatchObject({ code: 0, out: '' });
  });
});

test.each(SKILLS)('%s may run its command in Bash and in PowerShell', (name) => {
  expect(read(ROOT, 'skills', name, 'SKILL.md')).toMatch(/^allowed-tools: Bash(\(node .+\)) PowerShell\1$/m);
});
