import { expect, test } from 'vitest';
import { NOW, World } from '../../support/world.mjs';

const daysAgo = (days, hour = 10) => {
  const date = new Date(NOW);
  return +new Date(date.getFullYear(), date.getMonth(), date.getDate() - days, hour);
};
const weekday = (days) => new Date(daysAgo(days)).toLocaleDateString('en-US', { weekday: 'long' });

function history() {
  const world = new World();
  const on = (time, request) => world.session({ time }).user(request).reply('Done.').save();
  const sessions = {
    named: on(daysAgo(40), `Fix the ${weekday(1)} report bug, 今日の一言機能 and yesterday().`),
    old: on(daysAgo(7), 'Plan the migration. 認証の移行'),
    three: on(daysAgo(3), '認証を直して'),
    two: on(daysAgo(2), 'Tidy the stylesheet.'),
    morning: on(daysAgo(1, 8), 'A bug in the sales report.'),
    evening: on(daysAgo(1, 19), 'Rename the button.'),
    today: on(NOW - 3_600_000, 'Run the migration. 認証の移行'),
  };
  return { world, sessions };
}

test.each([
  ['昨日の続き', 'evening'],
  ['昨日の朝の続きをお願いします', 'morning'],
  ['今日は昨日の続き', 'evening'],
  ['昨日の15時の作業', 'evening'],
  ['昨日の作業を引き継いで', 'evening'],
  [`on ${weekday(0)}`, 'old'],
  ['last night', 'evening'],
  ['おとといの', 'two'],
  ['two days ago', 'two'],
  ['３日前にやってた認証', 'three'],
  [`what I did on ${weekday(3)}`, 'three'],
  ["last week's migration work", 'old'],
  ['先週の移行作業', 'old'],
  [`the ${weekday(1)} report bug`, 'named'],
  ['「今日の一言」機能', 'named'],
  ['今日の一言機能', 'named'],
  ['yesterday()', 'named'],
  ["yesterday's stylesheet", 'two'],
])('%s finds its session', async (query, name) => {
  const { world, sessions } = history();
  expect((await world.json('--query', query)).session.id).toBe(sessions[name].id);
});

test('the output says how the time was read', async () => {
  const { world, sessions } = history();
  expect(await world.text('--query', "yesterday's stylesheet")).toContain('This session is from another time');
  expect(await world.text('--list', '--query', 'yesterday')).toMatch(/Read "yesterday" as \d{4}-\d\d-\d\d\./);
  const listed = (await world.json('--list', '--query', '昨日')).sessions;
  expect(listed.map(({ id }) => id)).toEqual([sessions.evening.id, sessions.morning.id]);
  expect((await world.json('--query', 'yesterday', '--exact')).session.id).toBe(sessions.named.id);
});

test('agents and export choose by the time too', async () => {
  const { world, sessions } = history();
  expect((await world.run('agents', '--query', 'two days ago', '--json')).out).toContain(sessions.two.id);
  const { code, out, err } = await world.run('export', '--query', 'two days ago');
  expect(code).toBe(0);
  expect(out).toContain(sessions.two.id.slice(0, 8));
  expect(err).toContain('Read "two days ago" as');
});

test('a session counts on the days of its records, and not on those between', async () => {
  const world = new World();
  const session = world.session();
  for (const days of [5, 3, 1]) {
    session.time = daysAgo(days);
    session.user('Go on.').reply('Done.');
  }
  const { id } = session.save();
  expect((await world.json('--query', '3 days ago')).session.id).toBe(id);
  const { code, err } = await world.run('--query', '2 days ago');
  expect(code).toBe(1);
  expect(err).toContain('No session was active then.');
});
