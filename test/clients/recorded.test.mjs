import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT, recording, refsIn, World } from '../support/world.mjs';

const FIX = 'Fix the cart total: it ignores quantity.';
const E2E = 'Now run the e2e suite.';
const TAX = 'Add 10% tax to the total.';
const CART = '/home/dev/shop-api/src/cart.js';

test.each([
  ['completed-exit@2.1.29', 'completed', 'the last turn finished', []],
  ['background-bash', 'completed', 'the last turn finished', []],
  ['queued-message@2.0.77', 'completed', 'unconfirmed', []],
  ['kill-in-tool-stream-open', 'interrupted', 'during a tool call', ['Bash']],
  ['permission-pending-killed@2.1.200', 'interrupted', 'during a tool call', ['Edit']],
  ['esc-in-tool@2.1.29', 'interrupted', 'stopped by the user', ['Bash']],
  ['esc-in-stream', 'interrupted', 'stopped by the user', []],
  ['compact-auto-then-killed', 'interrupted', 'between steps', []],
  ['max-turns-print', 'interrupted', 'turn limit', []],
  ['workflow-killed', 'interrupted', 'subagents were still running', []],
  ['api-529-cascade@2.1.29', 'error_cascade', 'overloaded', []],
  ['api-credit-balance', 'error_cascade', 'Credit balance is too low', []],
  ['kill-waiting-on-model@2.1.29', 'abandoned', 'no reply', []],
])('%s ends %s', async (name, reason, detail, calls) => {
  const { ending, openCalls } = await new World().json(...recording(name));
  expect(ending).toEqual({ reason, detail: expect.stringContaining(detail) });
  expect(openCalls.map((call) => call.name)).toEqual(calls);
});

test.each([
  ['completed-exit@2.1.29', [FIX]],
  ['esc-in-tool@2.1.29', [FIX, E2E]],
  ['queued-message@2.0.77', [FIX, 'Also, do not commit anything.']],
  ['queued-message@2.1.200', [FIX, 'Also, do not commit anything.']],
  ['permission-rejected-feedback', [FIX, 'Do not touch cart.js, explain the bug instead.']],
  ['ask-user-answered', [TAX, 'Round down']],
  ['rewind', [FIX, TAX]],
  ['compact-auto-then-killed', [FIX]],
  ['team', ['Audit every module, one subagent each.']],
])("%s gives the user's words and no others", async (name, said) => {
  const { requests } = await new World().json(...recording(name));
  expect(requests.map(({ text }) => text)).toEqual(said);
});

test.each([
  ['agent-nested-print', { completed: 'cart stock' }],
  ['agent-stopped-and-messaged', { interrupted: 'cart orders' }],
  [
    'agents-8-killed-print@1.0.128',
    { completed: 'cart orders search stock users', interrupted: 'billing reviews shipping' },
  ],
  ['agents-async-one-failed@2.0.77', { completed: 'cart users', failed: 'orders' }],
  ['team', { completed: 'cart', interrupted: 'orders' }],
  ['workflow-killed', { completed: 'cart orders', interrupted: 'users' }],
])('%s gives each subagent its state', async (name, states) => {
  const { agents } = await new World().json(...recording(name));
  const expected = Object.entries(states).flatMap(([state, modules]) =>
    modules.split(' ').map((module) => `Audit ${module}: ${state}`),
  );
  expect(agents.map(({ description, state }) => `${description}: ${state}`).sort()).toEqual(expected.sort());
  for (const { state, result, prompt } of agents) {
    expect(result !== null).toBe(state === 'completed');
    expect(prompt).toBeTruthy();
  }
});

test('a refused edit changes no file, and a plan is no changed file', async () => {
  const world = new World();
  expect((await world.json(...recording('permission-rejected-feedback'))).files.changed).toEqual([]);
  const { files, plan } = await world.json(...recording('plan-approved'));
  expect(files.changed).toEqual(['/home/dev/shop-api/src/tax.js']);
  expect(plan.status).toBe('approved');
});

test('a compaction keeps earlier edits, and its summary loses the wrapper', async () => {
  const { files, compactSummary } = await new World().json(...recording('compact-auto-then-killed'));
  expect(files.changed).toEqual([CART]);
  expect(compactSummary.text).toMatch(/^1\. Primary Request/);
  expect(compactSummary.text).not.toMatch(/system-reminder|Continue the conversation/i);
});

test('a session that entered a worktree is found from the main checkout', async () => {
  const [flag, projects] = recording('worktree-enter');
  const { session } = await new World().json(flag, projects, '--project', '/home/dev/shop-api');
  expect(session.cwd).toBe('/home/dev/shop-api/.claude/worktrees/qty');
});

test('a background command with no recorded end is open work', async () => {
  expect(await new World().text(...recording('background-bash'))).toMatch(/no end recorded: `npm run e2e`/);
});

test.each(readdirSync(join(ROOT, 'fixtures', 'recorded')))('every ref of %s resolves', async (name) => {
  const world = new World();
  const refs = refsIn(await world.text(...recording(name)));
  expect(refs).not.toEqual([]);
  for (const ref of refs) expect(await world.text('show', ref, ...recording(name).slice(0, 2))).toContain('```');
});
