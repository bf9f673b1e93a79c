import { cpSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT, refsIn, World } from '../../support/world.mjs';

const FINISHED = ['--session', '6cef52ff'];
const TASKS = [
  { subject: 'Fix the total', status: 'in_progress' },
  { subject: 'Update the changelog', status: 'pending' },
];

function recorded() {
  const world = new World();
  world.now = Date.UTC(2027, 0, 3);
  cpSync(join(ROOT, 'fixtures', 'copilot'), join(world.home, '.copilot'), { recursive: true });
  return world;
}

test('a finished session has its request, files, todos and subagent, and every ref opens', async () => {
  const world = recorded();
  expect(await world.json(...FINISHED)).toMatchObject({
    ending: { reason: 'completed' },
    requests: [{ text: 'Fix the cart total: it ignores quantity.' }],
    openTasks: TASKS,
    agents: [{ description: 'callers', state: 'completed', result: 'Only test.js calls total().' }],
  });
  const refs = refsIn(await world.text(...FINISHED));
  expect(refs.length).toBeGreaterThan(3);
  for (const ref of refs) await world.text('show', ref);
  expect((await world.run('recover', '/home/dev/shop-api/src/cart.js', ...FINISHED)).out).toContain('i.price * i.qty');
  expect(await world.text('search', 'other callers', '--all', '--tools')).toContain('6cef52ff');
});

test('a stop is still the ending after a compaction and a rewind', async () => {
  const world = recorded();
  expect((await world.json('--session', '17bfa676')).ending.detail).toBe('stopped by the user');
  expect(await world.text('--session', '17bfa676')).toContain('now multiplies by quantity');
});

test('the todos outlive their database in the archive', async () => {
  const world = recorded();
  await world.text('archive', '--all');
  rmSync(join(world.home, '.copilot'), { recursive: true });
  expect((await world.json(...FINISHED)).openTasks).toMatchObject(TASKS);
});
