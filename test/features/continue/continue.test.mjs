import { execSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, existsSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { HOUR, LAUNCHER, NOW, World } from '../../support/world.mjs';

const REQUEST = '合計を直して。billing/ には触らないで。';
const FAKE = `const { writeFileSync } = require('node:fs');
const [record, program, ...args] = process.argv.slice(2);
writeFileSync(record, JSON.stringify({ program, args, cwd: process.cwd(), env: process.env }));
process.exit(Number(process.env.FAKE_EXIT ?? 0));`;

/** A world whose PATH has only these programs. Each notes how it was started. */
function worldWith(...programs) {
  const world = new World();
  const record = join(world.home, 'started.json');
  const run = `"${process.execPath}" "${world.write('../fake.cjs', FAKE)}" "${record}"`;
  for (const name of programs) {
    if (process.platform === 'win32') world.write(`../bin/${name}.cmd`, `@${run} ${name} %*\r\n`);
    else chmodSync(world.write(`../bin/${name}`, `#!/bin/sh\nexec ${run} ${name} "$@"\n`), 0o755);
  }
  world.env.PATH = join(world.home, 'bin');
  return { world, started: () => (existsSync(record) ? JSON.parse(readFileSync(record, 'utf8')) : undefined) };
}

const cut = (world, options) => world.session(options).user(REQUEST).call('Bash', { command: 'make' }).save();
const limited = (world, error, time = NOW - HOUR) => world.session({ time }).user(REQUEST).apiError(error).save();
const localTime = (instant) => new Date(instant).toLocaleString('sv').slice(0, 16);
const commandIn = ({ args }) => /`(.*)`/.exec(args.at(-1))[1];

test("the session's own client starts in its directory, with a command that prints the briefing", async () => {
  const { world, started } = worldWith('claude', 'codex');
  const cwd = join(world.home, "Ann's 通販");
  mkdirSync(cwd);
  const { id } = cut(world, { cwd });
  world.env.FAKE_EXIT = '7';
  expect(await world.run('continue', '--session', id.slice(0, 8))).toMatchObject({ code: 7, out: '' });
  expect(started()).toMatchObject({ program: 'claude', cwd, args: [expect.stringContaining(`--session ${id}`)] });
  expect(started().args[0]).not.toMatch(/billing|make|Another model/);
  const env = { ...world.processEnv(), PATH: process.env.PATH };
  expect(execSync(commandIn(started()), { cwd, env, encoding: 'utf8' })).toContain(REQUEST);
});

test.each([
  ['codex', []],
  ['opencode', ['--prompt']],
])('%s is told that another model did the work', async (client, flags) => {
  const { world, started } = worldWith(client, 'tsuzuki');
  const { id } = cut(world);
  world.session().user('Write the docs.').reply('Done.').save();
  await world.run('continue', '--query', 'billing', '--in', client);
  expect(started().args).toEqual([...flags, expect.stringContaining('Another model did that work, in Claude Code')]);
  expect(commandIn(started())).toBe(`tsuzuki --session ${id}`);
});

test('a transcript outside the store is named by its path', async () => {
  const { world, started } = worldWith('claude');
  cut(world, { folder: world.cwd, id: 'saved' });
  await world.run('continue', '--session', './saved.jsonl');
  expect(commandIn(started())).toMatch(/--session .*shop.saved\.jsonl/);
});

test("the new client inherits the user's settings, and no mark of the calling session", async () => {
  const { world, started } = worldWith('claude');
  cut(world);
  const marks = ['CLAUDECODE', 'CLAUDE_CODE_SESSION_ID', 'CLAUDE_CODE_CHILD_SESSION', 'CODEX_THREAD_ID', 'OPENCODE'];
  marks.push('CLAUDE_CODE_MESSAGING_TOKEN', 'CODEX_TOOL_CALL_ID');
  Object.assign(world.env, Object.fromEntries(marks.map((name) => [name, 'calling'])), {
    CLAUDE_CODE_USE_BEDROCK: '1',
  });
  await world.run('continue');
  expect(marks.filter((name) => name in started().env)).toEqual([]);
  expect(started().env.CLAUDE_CODE_USE_BEDROCK).toBe('1');
});

test('--print starts nothing, and needs no client', async () => {
  const { world, started } = worldWith('claude');
  const { id } = cut(world);
  const line = await world.text('continue', '--print', '--in', 'codex', '--lang', 'ja');
  expect(line).toMatch(new RegExp(`shop.*codex 'セッション.*--session ${id} --lang ja.*別のモデル`));
  expect(started()).toBeUndefined();
});

test('a missing client is named, with those that are there', async () => {
  const { world, started } = worldWith('codex');
  cut(world);
  const { code, err } = await world.run('continue');
  expect([code, started()]).toEqual([2, undefined]);
  expect(err).toMatch(/no `claude` on the PATH[\s\S]*--in codex/);
});

test('a missing directory stops it until the project is named', async () => {
  const { world, started } = worldWith('claude');
  const { id } = cut(world, { cwd: '/srv/tsuzuki-test/shop' });
  const { code, err } = await world.run('continue', '--session', id);
  expect([code, started()]).toEqual([1, undefined]);
  expect(err).toMatch(/\/srv\/tsuzuki-test\/shop\n.*--project DIR/);
  await world.run('continue', '--session', id, '--project', '.');
  expect(started().cwd).toBe(world.cwd);
});

test('with nobody to confirm, a running session is refused', async () => {
  const { world, started } = worldWith('claude');
  const { id } = cut(world);
  world.write(join(world.config, 'sessions', '1.json'), JSON.stringify({ pid: process.pid, sessionId: id }));
  const refusal = expect.stringMatching(/still open[\s\S]*--print/);
  expect(await world.run('continue', '--session', id)).toMatchObject({ code: 2, err: refusal });
  const printed = { code: 0, out: expect.stringContaining(id), err: expect.stringContaining('still open') };
  expect(await world.run('continue', '--session', id, '--print')).toMatchObject(printed);
  expect(started()).toBeUndefined();
});

describe('a usage limit', () => {
  test.each([
    ["You've hit your limit · resets 11pm (Asia/Tokyo)", '2026-06-15T14:00Z'],
    ["You've hit your limit · resets 12:30am (Asia/Tokyo)", '2026-06-15T15:30Z'],
    ["You're out of extra usage · resets Jun 18 at 11am (America/New_York)", '2026-06-18T15:00Z'],
    ["You've hit your weekly limit · resets Jan 2, 12pm (Europe/London)", '2027-01-02T12:00Z'],
    [`Claude AI usage limit reached|${NOW / 1000 + 3600}`, '2026-06-15T13:00Z'],
  ])('says when it resets, and offers the other clients: %s', async (error, resets) => {
    const { world, started } = worldWith('claude', 'opencode');
    limited(world, error);
    const { code, err } = await world.run('continue');
    expect([code, started()]).toEqual([2, undefined]);
    expect(err).toContain(`resets at ${localTime(resets)}.\nTo use another installed client, add --in opencode\n`);
    await world.run('continue', '--in', 'claude-code');
    expect(started().program).toBe('claude');
  });

  test('that has reset is not mentioned, though the session was closed only afterwards', async () => {
    const { world, started } = worldWith('claude', 'codex');
    const session = limited(world, "You've hit your limit · resets 9am (UTC)", NOW - 5 * HOUR);
    session.time = NOW - HOUR;
    session.user('<command-name>/exit</command-name>').save();
    expect((await world.run('continue')).err).not.toContain('limit');
    expect(started().program).toBe('claude');
  });

  test('with no time that can be read is only a warning', async () => {
    const { world, started } = worldWith('claude', 'codex');
    limited(world, "You've hit your limit · resets 9pm (Nowhere/Land)");
    expect((await world.run('continue')).err).toMatch(/may not have reset yet.*\n.*--in codex/);
    expect(started().program).toBe('claude');
  });
});

// util-linux's `script` gives the terminal.
describe.runIf(process.platform === 'linux')('in a terminal', () => {
  const [ENTER, DOWN, CTRL_C] = ['\r', '\x1b[B', '\x03'];

  /** Each step waits for a text to be drawn, and then presses keys. Gives the exit code. */
  async function answering(world, ...steps) {
    const command = `stty cols 80 rows 24; PATH='${world.env.PATH}' '${process.execPath}' '${LAUNCHER}' continue`;
    const env = { ...world.processEnv(), PATH: process.env.PATH, SHELL: '/bin/sh' };
    const child = spawn('script', ['--quiet', '--return', '--command', command, '/dev/null'], { cwd: world.cwd, env });
    onTestFinished(() => child.kill('SIGKILL'));
    const closed = once(child, 'close');
    let drawn = '';
    child.stdout.setEncoding('utf8').on('data', (text) => {
      drawn += text;
    });
    for (const [text, keys] of steps) {
      await vi.waitFor(() => expect(drawn).toMatch(text), { timeout: 15_000 });
      drawn = '';
      child.stdin.write(keys);
    }
    return (await closed)[0];
  }

  test("the picker has this project's work first, filters, and asks for the client", async () => {
    const { world, started } = worldWith('claude', 'codex');
    cut(world);
    const cwd = join(world.home, 'blog');
    mkdirSync(cwd);
    const { id } = world.session({ cwd }).user('RSS を追加して。').call('Bash', { command: 'make' }).save();
    const code = await answering(
      world,
      [/This project.*合計を直して.*other projects.*RSS/s, 'ｒｓｓ'],
      ['Last request: RSS', ENTER],
      ['In which client?', DOWN + ENTER],
    );
    expect(code).toBe(0);
    expect(started()).toMatchObject({ program: 'codex', cwd, args: [expect.stringContaining(id)] });
  });

  test('Ctrl+C starts nothing, and neither does a running session without a yes', async () => {
    const { world, started } = worldWith('claude');
    const { id } = cut(world);
    world.write(join(world.config, 'sessions', '1.json'), JSON.stringify({ pid: process.pid, sessionId: id }));
    expect(await answering(world, ['Last request', CTRL_C])).toBe(130);
    expect(await answering(world, ['Last request', ENTER], ['anyway?', ENTER])).toBe(130);
    expect(started()).toBeUndefined();
    expect(await answering(world, ['Last request', ENTER], ['anyway?', DOWN + ENTER])).toBe(0);
    expect(started().program).toBe('claude');
  });
});
