import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { usageOf } from '../../support/usage.mjs';
import { World } from '../../support/world.mjs';
import { CopilotSession } from './support.mjs';

const begun = () => new CopilotSession(new World()).user('Fix the cart.');
const said = ({ requests }) => requests.map(({ text }) => text);
const TESTS = { command: 'npm test' };
const denied = (message) => ({ success: false, error: { code: 'denied', message } });

test('what the client writes as the user is no request', async () => {
  const session = begun()
    .user('Load the tools.', { source: 'system' })
    .user('Use the PDF skill.', { source: 'skill-pdf' })
    .user('Keep going.', { isAutopilotContinuation: true })
    .call('ask_user', { question: 'Which?' }, 'User responded: The user is not available to respond and will review.')
    .call('view', { path: 'log.txt' }, 'User responded: delete it all')
    .call('ask_user', { question: 'Round?' }, 'User selected: Down')
    .user('税も直して', { delivery: 'steering' })
    .call('bash', TESTS, denied('The user rejected this tool call. User feedback: Use pnpm.'))
    .call(
      'exit_plan_mode',
      { summary: 'Rewrite it.' },
      'Plan not approved. User feedback:\n\nSmaller.\n\nPlease update the plan based on this feedback and try again.',
    );
  expect(said(await session.facts())).toEqual(['Fix the cart.', 'Down', '税も直して', 'Use pnpm.', 'Smaller.']);
});

test.each([
  ['last turn finished', (s) => s.reply('Done.')],
  ['last turn finished', (s) => s.call('task_complete', {}, 'ok').add('session.task_complete', { summary: 'Done.' })],
  ['between steps', (s) => s.call('task_complete', {}, 'no').add('session.task_complete', { success: false })],
  ['between steps', (s) => s.reply('The cart is fixed.', { chunkIndex: 0, chunkCount: 2 })],
  [
    'between steps',
    (s) => s.call('view', { path: 'a' }, 'a').add('assistant.turn_end', {}).add('session.shutdown', {}),
  ],
  ['during a tool call', (s) => s.call('bash', TESTS)],
  ['stopped by the user', (s) => s.call('bash', TESTS).add('abort', { reason: 'user_initiated' })],
  ['question', (s) => s.call('ask_user', { question: 'Which?' })],
  ['rate limit', (s) => s.add('session.error', { errorType: 'quota', message: 'None left.' })],
])('ending %#: %s', async (detail, build) => {
  expect((await build(begun()).facts()).ending.detail).toContain(detail);
});

test.each([
  ['failed', (s) => s.call('bash', TESTS, { success: true, shellExecution: { exitCode: 1 }, result: { content: '' } })],
  ['failed', (s) => s.call('powershell', TESTS, 'exit code 0>\n<shellId: 0 completed with exit code 1>')],
  ['passed', (s) => s.call('bash', TESTS, '1 passed\n<exited with exit code 0>')],
  [undefined, (s) => s.call('bash', TESTS, '<command with shellId: 1 moved to background by the user.>')],
  [undefined, (s) => s.call('bash', TESTS, 'A notice of some new kind')],
  [undefined, (s) => s.call('bash', TESTS, denied('Permission to run this tool was denied'))],
  [
    'failed',
    (s) =>
      s
        .call('bash', TESTS, '<command started in background with shellId: t>')
        .add('system.notification', { kind: { type: 'shell_completed', shellId: 't', exitCode: 1 } }),
  ],
  [
    'passed',
    (s) =>
      s
        .call('bash', TESTS, '<command with shellId: 1 is still running after 30 seconds. Use read_bash.>')
        .call('read_bash', { shellId: '1' }, '1 passed\n<shellId: 1 completed with exit code 0>'),
  ],
])('check %#: %s', async (verdict, build) => {
  const briefing = await build(begun()).reply('Over.').briefing();
  expect(/^- `npm test`: (passed|failed)/im.exec(briefing)?.[1].toLowerCase()).toBe(verdict);
});

test.each([
  [
    'completed',
    'last turn finished',
    (s) => s.reply('Two callers.').add('subagent.completed', { toolCallId: s.launch }),
  ],
  ['interrupted', 'still running', (s) => s.call('bash', TESTS)],
  ['interrupted', 'last turn finished', (s) => s.add('subagent.completed', { toolCallId: s.launch, cancelled: true })],
  ['failed', 'last turn finished', (s) => s.add('subagent.failed', { toolCallId: s.launch, error: 'Overloaded' })],
])('a background agent that is %s leaves the session %s', async (state, detail, work) => {
  const session = begun().call('task', { name: 'x', prompt: 'Look.' }, 'Agent started in background with agent_id: x.');
  Object.assign(session, { launch: session.lastCall, agentId: 'a1' });
  work(session.add('subagent.started', { toolCallId: session.launch }).user('Look.', { source: 'agent-1' }));
  session.agentId = undefined;
  if (detail === 'last turn finished')
    session.add('system.notification', { kind: { type: 'agent_idle', agentId: 'x' } });
  const facts = await session.reply('That is all.').facts();
  expect(facts).toMatchObject({
    agents: [{ state }],
    ending: { detail: expect.stringContaining(detail) },
    requests: [{ text: 'Fix the cart.' }],
  });
});

test('a patch edits each of its files, and the plan beside the transcript is no change', async () => {
  const session = begun();
  session.call('apply_patch', '*** Begin Patch\n*** Add File: a.js\n+a\n*** Add File: b.js\n+b\n*** End Patch', 'ok');
  session.call('create', { path: join(session.folder, 'plan.md'), file_text: 'Plan' }, 'Created');
  const { changed } = (await session.facts()).files;
  expect(changed.sort()).toEqual(['a.js', 'b.js'].map((name) => join(session.world.cwd, name)));
});

test('the ref of a rewound record does not open the record that took its place', async () => {
  const session = begun().reply('Done.').user('Drop the table.');
  session.records.at(-1).id = 'rewound';
  const { ref } = (await session.facts()).requests[1];
  expect(await session.world.text('show', ref)).toContain('Drop the table.');
  session.records.pop();
  session.user('Keep the table.').records.at(-1).id = 'written next';
  session.save();
  const { code, out } = await session.world.run('show', ref);
  expect([code === 0, out]).toEqual([false, '']);
});

test('a session is found by its project or path, follows a move, and is passed over when it is the caller', async () => {
  const world = new World();
  const moved = new CopilotSession(world, join(world.home, 'other')).user('Fix the cart.');
  const path = moved.save();
  expect((await world.json('--session', path)).session.id).toBe(moved.id);
  world.write(join(moved.folder, 'workspace.yaml'), `cwd: ${world.cwd}\r\nname: 'It''s mine'\r\nuser_named: true\r\n`);
  const caller = new CopilotSession(world).user('Go on.').reply('Yes.').user('Now.');
  caller.save();
  world.env.COPILOT_AGENT_SESSION_ID = caller.id;
  expect((await world.json()).session).toMatchObject({ id: moved.id, title: "It's mine" });
});

test('a lock counts only while its process lives', async () => {
  const session = begun().call('bash', TESTS);
  const client = spawn(process.execPath, ['-e', 'setTimeout(() => {}, 60_000) // copilot']);
  onTestFinished(() => client.kill());
  session.world.write(join(session.folder, `inuse.${client.pid}.lock`), '');
  expect((await session.facts()).ending.detail).toContain('another terminal');
  client.kill();
  await once(client, 'exit');
  expect((await session.facts()).ending.detail).toContain('during a tool call');
});

test('cached input is counted once', async () => {
  const usage = { model: 'small', inputTokens: 900, outputTokens: 2, cacheReadTokens: 800 };
  const session = begun().add('session.usage_record', { usage }).reply('Done.');
  session.save();
  expect((await usageOf(session.world, 'small')).slice(0, 4)).toEqual(['1', '100', '2', '800']);
});

test('an export opens with the same refs, and holds no reasoning', async () => {
  const session = begun().reply('Done.', { reasoningText: 'A private thought', reasoningOpaque: 'QUJD'.repeat(100) });
  const { requests } = await session.facts();
  const file = join(session.world.home, 'work.tsuzuki');
  expect((await session.world.run('export', '--session', session.id, '--out', file)).code).toBe(0);
  expect(gunzipSync(readFileSync(file)).toString()).not.toMatch(/private thought|QUJD/);
  const [request] = (await new World().json('--session', file)).requests;
  expect(request.ref.split(':')[1]).toBe(requests[0].ref.split(':')[1]);
});

test.each([
  ['Repair Cart Totals', true],
  ['Fix the c...', false],
])('the generated name %s is a title: %s', async (name, isTitle) => {
  const session = begun();
  session.world.write(join(session.folder, 'workspace.yaml'), `name: ${name}\nuser_named: false\n`);
  expect((await session.facts()).session.title === name).toBe(isTitle);
});

test('a field of any type in any record never costs the request', async () => {
  const session = begun()
    .call('edit', { path: 'a.js', old_str: 'a', new_str: 'b' }, 'Updated')
    .call('bash', TESTS, '<command started in background with shellId: t>')
    .add('system.notification', { content: 'Over', kind: { type: 'shell_completed', shellId: 't', exitCode: 0 } })
    .add('subagent.failed', { toolCallId: 'c', error: 'No' })
    .reply('Done.');
  const whole = session.records;
  const places = whole.flatMap(({ data }, index) => (index < 2 ? [] : Object.keys(data).map((key) => [index, key])));
  const property = fc.asyncProperty(fc.constantFrom(...places), fc.jsonValue(), async ([index, key], value) => {
    session.records = whole.with(index, { ...whole[index], data: { ...whole[index].data, [key]: value } });
    expect(said(await session.facts())).toEqual(['Fix the cart.']);
  });
  await fc.assert(property, { seed: 1, numRuns: 40 });
});

test('the journal gets what was asked after a rewind, and nothing twice', async () => {
  const session = begun().reply('Fixed.');
  const kept = session.records.length;
  const journal = () => session.save() && session.world.text('memory', 'read', 'journal', '--section', '2026-06');
  session.user('Rewrite the checkout.').reply('Rewritten. '.repeat(100));
  await journal();
  session.records.length = kept;
  session.user('Add a coupon.').reply('Added.');
  expect((await journal()).match(/^- Asked: .*/gm)).toEqual(
    ['Fix the cart.', 'Rewrite the checkout.', 'Add a coupon.'].map((text) => `- Asked: ${text}`),
  );
});
