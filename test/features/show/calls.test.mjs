import { copyFileSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { completed, rollout, tool, turn } from '../../support/rollout.mjs';
import { ROOT, World } from '../../support/world.mjs';

async function callsOf(world, id) {
  const { turns } = await world.json('show', id, '--view', 'full');
  return turns.flatMap(({ lines }) => lines).filter(({ speaker }) => speaker === 'call');
}

test('a call comes with its result, however early it was, and a result names its call', async () => {
  const world = new World();
  const session = world
    .session()
    .user('Look.')
    .bash('cat .env', `KEY=ghp_${'a1'.repeat(18)}`)
    .bulk(600_000)
    .save();
  const [{ ref, resultRef }] = await callsOf(world, session.id);
  const call = { name: 'Bash', subject: 'cat .env', ref };
  expect(await world.json('show', ref)).toMatchObject({
    passages: [{ role: 'call' }],
    calls: [{ ...call, result: { outcome: 'ok', text: 'KEY=[redacted]', ref: resultRef } }],
    answers: [],
  });
  expect(await world.text('show', ref)).toContain(`Result [${resultRef}]:\n\`\`\`\nKEY=[redacted]\n`);
  expect(await world.json('show', resultRef)).toMatchObject({ calls: [], answers: [call] });
  expect(await world.text('show', resultRef)).toContain(`Result of Bash \`cat .env\` [${ref}]`);
});

test('each call of a record gets its own result, or is said to have none', async () => {
  const world = new World();
  const session = world.session().user('Check.');
  const content = ['lint', 'test', 'build'].map((id) => ({
    type: 'tool_use',
    id,
    name: 'Bash',
    input: { command: `make ${id}` },
  }));
  session.chained({ type: 'assistant', message: { id: 'm', role: 'assistant', content } });
  Object.assign(session, { callId: 'test' }).result('2 failed', { failed: true });
  Object.assign(session, { callId: 'lint' }).result('').save();
  const [{ ref }] = await callsOf(world, session.id);
  expect((await world.json('show', ref)).calls).toMatchObject([
    { subject: 'make lint', result: { outcome: 'ok', text: '' } },
    { subject: 'make test', result: { outcome: 'failed', text: '2 failed' } },
    { subject: 'make build', result: null },
  ]);
  expect(await world.text('show', ref)).toMatch(
    /`make lint` .*no output[\s\S]*`make test` .*failed:\n```\n2 failed[\s\S]*No result is recorded for Bash `make build`/,
  );
});

test("a subagent's call has its result from the subagent's file", async () => {
  const world = new World();
  world
    .session()
    .user('Go.')
    .agent('Audit', 'Go.', (agent) => agent.bash('ls vendor', 'left-pad'))
    .save();
  const [{ ref }] = (await world.json('search', 'vendor', '--tools')).hits;
  const [{ result }] = (await world.json('show', ref)).calls;
  expect((await world.json('show', result.ref)).passages).toEqual([{ role: 'result', text: 'left-pad' }]);
});

test('Codex: an output names its call, though an event told of its end first', async () => {
  const world = new World();
  const ended = (id) =>
    completed('CommandExecution', { id, command: ['ls'], exit_code: 0, aggregated_output: 'left-pad' });
  const path = rollout(world, turn('Look.', tool('exec_command', { cmd: 'ls' }, 'Output:\nleft-pad', ended)));
  const [{ ref }] = await callsOf(world, path);
  expect((await world.json('show', ref)).calls).toMatchObject([{ result: { text: 'left-pad' } }]);
  const [hit] = (await world.json('search', 'left-pad', '--tools')).hits;
  expect((await world.json('show', hit.ref)).answers).toMatchObject([{ subject: 'ls', ref }]);
});

test('OpenCode: a call and its result lead to each other', async () => {
  const world = new World();
  const folder = join(world.home, '.local', 'share', 'opencode');
  mkdirSync(folder, { recursive: true });
  copyFileSync(join(ROOT, 'fixtures', 'opencode-2', 'opencode.db'), join(folder, 'opencode.db'));
  const calls = [];
  for (const { id } of (await world.json('--list', '--all')).sessions) calls.push(...(await callsOf(world, id)));
  const { ref, resultRef } = calls.find((call) => call.resultRef);
  const { passages, answers } = await world.json('show', resultRef);
  expect(answers).toMatchObject([{ ref }]);
  expect((await world.json('show', ref)).calls).toMatchObject([{ result: { ref: resultRef, text: passages[0].text } }]);
});
