import { expect, test } from 'vitest';
import { World } from '../../support/world.mjs';

const REPORT = 'Tax is rounded for each line.\n\nSee tax.js.';
const ACCEPTED = { toolUseResult: { success: true }, toolEndsTurn: true };
const handBack = (agent, marks = ACCEPTED) => agent.call('SubagentHandback', { message: REPORT }).result('{}', marks);
const peerMessage = (id) =>
  `Another Claude session sent a message:\n<agent-message from="${id}">\n[Subagent hand-back] Report:\n${REPORT.replace(/^/gm, '  ')}\n</agent-message>`;

async function agentAfter(work) {
  const world = new World();
  const session = world.session().user('Check the tax.').agent('Check tax', 'Look at the rounding.', work);
  session.notify().reply('It is checked.').save();
  return { world, agent: (await world.json()).agents[0] };
}

test.each([
  ['ends its turn', handBack],
  ['is followed by a remark', (agent) => handBack(agent, {}).reply('Sent.')],
])('a subagent whose hand-back %s is completed with its report, and is not retried', async (_, work) => {
  const { world, agent } = await agentAfter(work);
  expect(agent).toMatchObject({ state: 'completed', result: REPORT });
  expect((await world.run('agents', '--retry')).out).not.toContain('Look at the rounding.');
  expect(await world.text('search', 'rounded')).toContain('for each line');
});

test.each([
  ['was turned down', (agent) => handBack(agent, { toolUseResult: { success: false } })],
  ['has no result', (agent) => agent.call('SubagentHandback', { message: REPORT })],
  ['was followed by more work', (agent) => handBack(agent).user('Check the fees too.').call('Bash', { command: 'ls' })],
])('a subagent whose hand-back %s is interrupted', async (_, work) => {
  expect((await agentAfter(work)).agent.state).toBe('interrupted');
});

test("without the agent's file, the report comes from the message to its parent", async () => {
  const world = new World();
  const session = world.session().user('Check the tax.').call('Agent', { description: 'Check tax', prompt: 'Look.' });
  session.result('Launched.', { toolUseResult: { status: 'async_launched', agentId: 'a1' } });
  session.raw({ type: 'queue-operation', operation: 'enqueue', content: peerMessage('a1') });
  const notice = `<task-id>a1</task-id><status>completed</status><result>${'It came as a message. '.repeat(5)}</result>`;
  session.user(`<task-notification>${notice}</task-notification>`).reply('It is checked.').save();
  const { agents, requests } = await world.json();
  expect(agents).toMatchObject([{ state: 'completed', result: REPORT }]);
  expect(requests).toMatchObject([{ text: 'Check the tax.' }]);
});

test.each(['StructuredOutput', 'mcp__desk__sign_off'])('a result of %s can close the turn', async (tool) => {
  const world = new World();
  const session = world.session().user('Rate it.').call(tool, { stars: 4 }).result('OK', { toolEndsTurn: true }).save();
  expect((await world.json()).ending.reason).toBe('completed');
  session.user('Rate the next.').save();
  expect((await world.json()).ending.reason).toBe('abandoned');
});

test("the doctor names unknown types, tools and fields, a subagent's too, but no MCP tool and no text", async () => {
  const world = new World();
  const session = world.session().user('Go.').chained({ type: 'system', subtype: 'weather' });
  session.call('mcp__desk__open', {}).result('OK', { toolUseResult: { ticket: 1 } });
  session
    .call('Bash', { command: 'ls' })
    .result('OK', { toolUseResult: { mood: 1, 'my own words': 1 }, toolNaps: true });
  session.agent('Look', 'Look.', (agent) => handBack(agent.call('Teleport', {}).result('OK'))).save();
  const { findings } = JSON.parse((await world.run('doctor', '--json')).out);
  expect(findings.find(({ id }) => id === 'format')).toMatchObject({
    client: 'claude-code',
    unknown: { types: ['system/weather'], tools: ['Teleport'], fields: ['Bash.?', 'Bash.mood', 'toolNaps'] },
  });
});
