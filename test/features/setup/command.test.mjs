import { execFileSync } from 'node:child_process';
import { chmodSync, existsSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { beforeEach, describe, expect, test } from 'vitest';
import { skipCompiling } from '../../support/no-compiling.mjs';
import { LAUNCHER, World } from '../../support/world.mjs';

beforeEach(skipCompiling);

const commandIn = (world) => join(world.home, '.local', 'bin', 'tsuzuki');

function program(world, path) {
  chmodSync(world.write(path, '#!/bin/sh\n'), 0o755);
  return path;
}

describe.skipIf(process.platform === 'win32')('the tsuzuki command', () => {
  test('runs the installed program from a home with an awkward name, and can uninstall itself', async () => {
    const world = new World();
    world.env.TSUZUKI_HOME = join(world.home, `it's "$HOME" \`続き\``);
    world.env.PATH = [join(world.home, '.local', 'bin'), '/usr/bin', '/bin'].join(delimiter);
    world.session().user('Fix the total.').save();
    expect(await world.text('install')).not.toContain('PATH');
    expect(await world.text('install')).not.toContain(commandIn(world));
    const typed = (line) =>
      execFileSync('/bin/sh', ['-c', line], { cwd: world.cwd, env: world.processEnv(), encoding: 'utf8' });
    expect(typed("tsuzuki --query 'the total'")).toContain('Fix the total.');
    expect(typed('tsuzuki uninstall')).toContain(commandIn(world));
    expect(existsSync(commandIn(world))).toBe(false);
  });

  test.each([
    ['/bin/zsh', '.zshrc'],
    ['/bin/bash', process.platform === 'darwin' ? '.bash_profile' : '.bashrc'],
    [undefined, '.profile'],
  ])('off the PATH, under %s, one printed line puts it there', async (SHELL, file) => {
    const world = new World();
    Object.assign(world.env, { SHELL, PATH: '/usr/bin:/bin' });
    const line = (await world.text('install')).trimEnd().split('\n').at(-1);
    expect(existsSync(join(world.home, file))).toBe(false);
    const script = `${line}; . ~/${file}; command -v tsuzuki`;
    expect(execFileSync('/bin/sh', ['-c', script], { env: world.processEnv(), encoding: 'utf8' })).toBe(
      `${commandIn(world)}\n`,
    );
  });

  test("is written though npx has put one on the PATH for now, and under Claude Code's plugin", async () => {
    const world = new World();
    world.env.PATH = join(program(world, join(world.home, '_npx', 'node_modules', '.bin', 'tsuzuki')), '..');
    world.write(join(world.config, 'settings.json'), '{"enabledPlugins":{"tsuzuki@tsuzuki":true}}');
    await world.text('install');
    await world.text('uninstall', '--client', 'codex');
    expect(execFileSync(commandIn(world), ['--version'], { env: world.processEnv(), encoding: 'utf8' })).toMatch(
      /^\d+\./,
    );
  });

  test("is not written beside npm's link to this package, and another copy is named", async () => {
    const world = new World();
    world.env.PATH = join(world.home, 'npm');
    mkdirSync(world.env.PATH);
    symlinkSync(LAUNCHER, join(world.env.PATH, 'tsuzuki'));
    expect(await world.text('install')).not.toMatch(/another way|PATH/);
    world.env.PATH = join(world.home, 'old');
    const old = program(world, join(world.env.PATH, 'tsuzuki'));
    expect(await world.text('install')).toContain(`${old} was installed another way`);
    expect(existsSync(commandIn(world))).toBe(false);
  });

  test.each([
    ['../.claude.json', '{"mcpServers":{"tsuzuki":{"command":"tsuzuki","args":["mcp"]}}}', true],
    ['../.codex/config.toml', '[mcp_servers.tsuzuki]\ncommand = "/home/dev/.local/bin/tsuzuki"\n', true],
    ['opencode.json', '{"mcp":{"past":{"command": [\n  "tsuzuki", "mcp"]}}}', true],
    ['.claude/settings.json', '{"hooks":{"Stop":[{"hooks":[{"command":"./backup.sh && tsuzuki archive"}]}]}}', true],
    [
      '../.claude.json',
      '{"projects":{"/src/tsuzuki":{"history":["tsuzuki mcp"],"command":"/src/tsuzuki/other"}}}',
      false,
    ],
  ])('outlives uninstall only if a setting runs it: %s %s', async (name, text, stays) => {
    const world = new World();
    await world.text('install');
    world.write(name, text);
    await world.text('uninstall');
    expect([commandIn(world), join(world.home, '.tsuzuki', 'program')].map(existsSync)).toEqual([stays, stays]);
  });

  test("never replaces or removes the user's own file, or the command of another TSUZUKI_HOME", async () => {
    const own = new World();
    own.write(commandIn(own), 'mine');
    expect(await own.text('install')).toContain('was installed another way');
    await own.text('uninstall');
    expect(readFileSync(commandIn(own), 'utf8')).toBe('mine');

    const world = new World();
    await world.text('install');
    Object.assign(world.env, { TSUZUKI_HOME: join(world.home, 'other'), CLAUDE_CONFIG_DIR: join(world.home, 'work') });
    await world.text('uninstall');
    expect(existsSync(commandIn(world))).toBe(true);
  });
});
