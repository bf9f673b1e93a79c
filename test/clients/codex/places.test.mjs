// Whose a thread is, where it works, whether it is open, and the forms that its file may have.
import { existsSync, mkdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { completed, event, idOf, remark, rollout, script, sent, start, tool, turn } from '../../support/rollout.mjs';
import { refsIn, World } from '../../support/world.mjs';
import { ID, played } from './support.mjs';

const movedTo = (cwd) => ({ type: 'turn_context', payload: { cwd } });
const ran = (cmd, output, code = 0) => tool('exec_command', { cmd }, `Exit code: ${code}\nOutput:\n${output}`);

test.each([0, 16_300, 700_000])('a thread is found where it moved to, %i bytes before its end', async (bytes) => {
  const world = new World();
  const words = `"turn_context","cwd":"/srv/other" ${'x'.repeat(bytes)}`;
  rollout(world, [turn('Look.'), movedTo(world.cwd), turn('Go on.', remark(words))], {
    cwd: '/srv/blog',
    git: { branch: 'blog' },
  });
  expect((await world.json()).session).toMatchObject({ id: ID, cwd: world.cwd, branch: null });
});

test('a thread that was opened through a link is found', async () => {
  const world = new World();
  const link = join(world.home, 'link');
  symlinkSync(world.cwd, link, 'junction');
  rollout(world, turn('Go.'), { cwd: link });
  expect((await world.json()).session.id).toBe(ID);
});

test("of threads whose directories are gone, only those with the repository's remote are listed", async () => {
  const world = new World();
  world.git('init');
  world.git('remote', 'add', 'origin', 'https://example.com/dev/shop.git');
  for (const [number, name] of [
    [1, 'shop'],
    [2, 'blog'],
  ]) {
    const git = { repository_url: `git@example.com:dev/${name}` };
    rollout(world, turn('Go.'), { number, cwd: join(world.home, 'gone', name), git });
  }
  expect((await world.json('--list')).sessions.map(({ id }) => id)).toEqual([ID]);
});

test.each([
  ['no folder of locks', undefined, true],
  ['no lock of its own', '.coordination.lock', false],
])('a thread that has just written, with %s', async (_, lock, mayRun) => {
  const world = new World();
  const path = rollout(world, [start(), sent('Go.'), tool('exec_command', { cmd: 'make' })]);
  const time = new Date(world.now - 1000).toISOString();
  const paginated = readFileSync(path, 'utf8').replace(/"timestamp":"[^"]+"/g, `"timestamp":"${time}","ordinal":0`);
  world.write(path, paginated, world.now);
  if (lock) world.write(`../.codex/thread-writer-locks/${lock}`, '');
  expect(/running/.test(await world.text())).toBe(mayRun);
});

const DELEGATED = '<codex_delegation><input>Audit it.</input></codex_delegation>';
test.each([
  [{ originator: 'Claude Code' }, ['Audit it.'], 1],
  [{ source: 'mcp' }, ['Audit it.'], 1],
  [{ thread_source: 'subagent' }, ['Audit it.'], 1],
  [{}, [DELEGATED, DELEGATED], 1],
  [{ thread_source: 'subagent' }, [DELEGATED, 'Now fix it.'], 2],
  [{ originator: 'Codex Desktop', thread_source: 'user' }, ['Audit it.'], 2],
])("beside the user's own thread, with a later one of %j asked %j, the latest is %i", async (meta, asked, latest) => {
  const world = new World();
  rollout(world, turn('Mine.'));
  rollout(
    world,
    asked.map((request) => turn(request)),
    { number: 2, ...meta },
  );
  expect((await world.json()).session.id).toBe(idOf(latest));
});

test.each([
  ['git switch -c tax', "Switched to a new branch 'tax'", 0, 'tax'],
  ['git checkout a && git checkout -', "Switched to branch 'a'\nSwitched to branch 'main'", 0, 'main'],
  ['git checkout -q tax', '', 0, null],
  ['git branch -m tax', '', 0, null],
  ['git checkout tax', "error: pathspec 'tax' did not match", 1, 'main'],
  ['git checkout -- a.js', '', 0, 'main'],
  ['git checkout a.js', 'Updated 1 path from the index', 0, 'main'],
  ['git -C ../ops switch tax', "Switched to branch 'tax'", 0, 'main'],
  ['cd vendor/lib && git switch tax', "Switched to branch 'tax'", 0, null],
  ['grep checkout ci.log', "Switched to branch 'tax'", 0, 'main'],
])('after `%s` printed %j with status %i, the branch is %s', async (command, output, code, branch) => {
  const { world } = played(turn('Go.', ran(command, output, code)), { git: { branch: 'main' } });
  expect((await world.json('--session', ID)).session.branch).toBe(branch);
});

test('an archived thread is on the branch that it ended on', async () => {
  const { world } = played(turn('Go.', ran('git switch -c tax', "Switched to a new branch 'tax'")), {
    git: { branch: 'main' },
  });
  await world.text('archive', '--all');
  rmSync(join(world.home, '.codex', 'sessions'), { recursive: true });
  expect((await world.json('--session', ID)).session.branch).toBe('tax');
});

/** A Zstandard frame of stored blocks. */
function zstandard(bytes) {
  const pieces = [Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0, 0x58])];
  for (let at = 0; at < bytes.length; at += 100) {
    const block = bytes.subarray(at, at + 100);
    const header = Buffer.alloc(3);
    header.writeUIntLE(block.length * 8 + Number(at + 100 >= bytes.length), 0, 3);
    pieces.push(header, block);
  }
  return Buffer.concat(pieces);
}

describe('a compressed rollout', () => {
  function compressedWorld() {
    const world = new World();
    const path = rollout(world, turn('Add the coupon field.', ran('make', 'Built 税.')));
    world.write(`${path}.zst`, zstandard(readFileSync(path)));
    return { world, path };
  }

  test('gives what the plain one gave', async () => {
    const { world, path } = compressedWorld();
    const calls = [[], ['--list'], ['search', 'coupon'], ['show', refsIn(await world.text())[0]]];
    const answers = async () => {
      const texts = [];
      for (const call of calls) texts.push((await world.text(...call)).replace('.jsonl.zst', '.jsonl'));
      return texts;
    };
    const plain = await answers();
    rmSync(path);
    expect(await answers()).toEqual(plain);
    expect((await world.json('--session', `${path}.zst`)).session.id).toBe(ID);
  });

  test('is archived and exported as plain text', async () => {
    const { world, path } = compressedWorld();
    rmSync(path);
    await world.text('archive');
    expect((await world.json('--list')).sessions).toHaveLength(1);
    const file = join(world.home, 'work.tsuzuki');
    await world.run('export', '--session', ID, '--out', file);
    expect(existsSync(file)).toBe(true);
    rmSync(`${path}.zst`);
    expect(await world.text()).toContain('Add the coupon field.');
    expect((await new World().run('--session', file)).out).toContain('Add the coupon field.');
  });

  test('that is damaged is named, and hides no other', async () => {
    const world = new World();
    rollout(world, turn('Mine.'));
    const path = world.write(`../.codex/sessions/rollout-a-${idOf(2)}.jsonl.zst`, 'This was never compressed at all.');
    const { code, out, err } = await world.run();
    expect([code, out, err]).toEqual([0, expect.stringContaining('Mine.'), expect.stringContaining(path)]);
  });
});

test('the doctor names what a rollout holds that is neither read nor noise', async () => {
  const world = new World();
  mkdirSync(join(world.home, '.codex'));
  const steps = [
    event('dream'),
    completed('Vision'),
    completed('CommandExecution', { command: 'ls', sandbox_verdict: 'secret' }),
    tool('teleport', { to: 'secret' }, 'secret'),
    script('tools.warp({}); tools.mcp__hub__pr({}); tools.exec_command({ cmd: "ls" })', ['secret']),
  ];
  rollout(world, turn('Go.', steps));
  const { findings } = JSON.parse((await world.run('doctor', '--json')).out);
  expect(findings.find(({ id, client }) => id === 'format' && client === 'codex').unknown).toEqual({
    types: ['event_msg/dream', 'item/Vision'],
    tools: ['teleport', 'warp'],
    fields: ['CommandExecution.sandbox_verdict'],
  });
});
