import { join } from 'node:path';
import { expect, test } from 'vitest';
import { World } from '../../support/world.mjs';

const cut = (world, options) =>
  world.session(options).user('Migrate billing.').edit('billing.js', 'a', 'b').call('Bash', { command: 'make' }).save();
const aside = (world) => world.session().user('What is a rebase?').bash('man git', 'GIT(1)').reply('A move.').save();
const markRunning = (world, { id }) =>
  world.write(join(world.config, 'sessions', '1.json'), JSON.stringify({ pid: process.pid, sessionId: id }));

/** The ids that the briefing names, once the start-up hook is seen to name the same. */
async function named(world) {
  const ids = (await world.json()).unfinished.map(({ id }) => id);
  const hook = await world.hook('SessionStart', { source: 'startup' });
  expect([...hook.matchAll(/--session (\w+)/g)].map(([, id]) => id)).toEqual(ids.map((id) => id.slice(0, 8)));
  return ids;
}

test('side questions do not hide unfinished work', async () => {
  const world = new World();
  const work = cut(world);
  aside(world);
  const latest = aside(world);
  expect(await named(world)).toEqual([work.id]);
  expect(await world.json()).toMatchObject({
    session: { id: latest.id },
    unfinished: [{ lastRequest: 'Migrate billing.', ending: { reason: 'interrupted' }, open: { calls: 1 } }],
  });
  expect(await world.hook('SessionStart', { source: 'startup' })).toMatch(/^An earlier session.*\n.*Migrate billing/);
  expect((await world.json('--session', latest.id)).unfinished).toEqual([]);
});

test('nor does a question that got no answer', async () => {
  const world = new World();
  const work = cut(world);
  const unanswered = world.session().user('What time is it?').save();
  aside(world);
  expect(await named(world)).toEqual([unanswered.id, work.id]);
});

test.each([
  ['edited', (session) => session.edit('a.js', 'a', 'b')],
  ['committed', (session) => session.bash('git commit -m Tax', '[main 1a2b3c4] Tax\n 1 file changed')],
  ['delegated', (session) => session.agent('Audit', 'Go.', (agent) => agent.reply('Fine.')).notify()],
  ['read its briefing', (session, briefing) => session.bash('tsuzuki', briefing)],
])('a later session that %s is no side question', async (_, work) => {
  const world = new World();
  cut(world);
  const briefing = await world.text();
  work(world.session().user('Go.'), briefing).reply('Done.').save();
  expect(await named(world)).toEqual([]);
  aside(world);
  expect(await named(world)).toEqual([]);
});

test('a running or scripted session is not named, nor one that such a session took up', async () => {
  const world = new World();
  const work = cut(world);
  markRunning(world, cut(world));
  cut(world, { entrypoint: 'sdk-cli' });
  aside(world);
  expect(await named(world)).toEqual([work.id]);
  const plan = `Implement the following plan:\n\nMigrate.\n\nread the full transcript at: ${work.path}`;
  markRunning(world, world.session().user(plan).save());
  expect(await named(world)).not.toContain(work.id);
});

test('the look back ends after five sessions', async () => {
  const world = new World();
  const work = cut(world);
  for (let count = 0; count < 5; count++) aside(world);
  expect(await named(world)).toEqual([work.id]);
  aside(world);
  expect(await named(world)).toEqual([]);
});
