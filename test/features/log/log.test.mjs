import { rmSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { isMainThread } from 'node:worker_threads';
import { describe, expect, onTestFinished, TestRunner, test } from 'vitest';
import { exported, step, text, user } from '../../clients/opencode/support.mjs';
import { idOf, reply, rollout, sent, start, turn } from '../../support/rollout.mjs';
import { overStdio } from '../../support/server.mjs';
import { HOUR, NOW, suggested, World } from '../../support/world.mjs';

const CART = 'The cart total ignores the quantity. Please fix it.';
const BILLING = 'Move the billing code over to the new payments API.';

/** Now is Monday 2026-06-15, 12:00 UTC. */
function worldIn(zone = 'UTC') {
  // Mutants are tried in worker threads, which cannot change the zone.
  TestRunner.getCurrentTest().context.skip(!isMainThread && zone !== Intl.DateTimeFormat().resolvedOptions().timeZone);
  const before = process.env.TZ;
  process.env.TZ = zone;
  onTestFinished(() => {
    if (before === undefined) delete process.env.TZ;
    else process.env.TZ = before;
  });
  return new World();
}

const june = (day, hour = 9) => Date.UTC(2026, 5, day, hour);
const later = (session, time) => Object.assign(session, { time });
const commit = (session, hash, subject) => session.bash(`git commit -m "${subject}"`, `[main ${hash}] ${subject}`);
const logged = async (world, ...argv) => (await world.json('log', ...argv)).sessions;
const listed = async (world, ...argv) => (await world.json('--list', ...argv)).sessions.map(({ id }) => id);
const asked = (entries) => entries.map(({ requests }) => requests.map(({ text }) => text));
const cutOff = (world, time) =>
  world.session({ time }).user(BILLING).todos({ Refunds: 'pending' }).call('Bash', { command: 'make' }).save();

describe('the log', () => {
  test('reads as a report in both languages', async () => {
    const world = worldIn();
    const cart = world.session({ time: june(11) }).raw({ type: 'ai-title', aiTitle: 'Cart total' });
    commit(cart.user(CART), '5dffb3a', 'Count quantities');
    cart.bash('gh pr create --fill', 'https://github.com/ann/shop/pull/12').reply('## Done\n\n**Fixed** `sum`.').save();
    cutOff(world, june(12));
    expect(await world.text('log', 'last', 'week')).toBe(`# Work log · ${world.cwd} · 2026-06-08 to 2026-06-14

2 sessions, 1 commit, 1 pull request, 1 session with work still open.

## Thursday 2026-06-11

- **Cart total** · completed · main · aaaaaaa1
  - Asked: ${CART}
  - Agent: Fixed \`sum\`.
  - Commit \`5dffb3a\`: Count quantities
  - Pull request: https://github.com/ann/shop/pull/12

## Friday 2026-06-12

- **${BILLING}** · interrupted, during a tool call · main · aaaaaaa2

## Still open

- **${BILLING}** · interrupted, during a tool call · 2026-06-12 · aaaaaaa2
  - To do: Refunds
`);
    expect(await world.text('log', '先週', '--lang', 'ja')).toMatch(
      /## 2026-06-11（木）.*依頼: The cart.*残タスク: Refunds/s,
    );
    const { sessions } = await world.json('log');
    expect(sessions[0].pullRequests).toMatchObject([{ url: 'https://github.com/ann/shop/pull/12' }]);
    expect(sessions[1].open).toEqual({ calls: 1, tasks: ['Refunds'], agents: [] });
  });

  test.each([
    ['UTC', ['2026-06-11', '2026-06-13']],
    ['Asia/Tokyo', ['2026-06-12', '2026-06-13']],
  ])('splits a session into the local days of %s, and ends it on the last', async (zone, days) => {
    const world = worldIn(zone);
    const session = commit(world.session({ time: june(11, 20) }).user(CART), 'aaaa111', 'One').reply('Half.');
    commit(later(session, june(13)).user('はい'), 'bbbb222', 'Two')
      .reply('All.')
      .save();
    const entries = await logged(world);
    expect(entries).toMatchObject([
      { day: days[0], commits: [{ hash: 'aaaa111' }], ending: null },
      { day: days[1], commits: [{ hash: 'bbbb222' }], ending: { reason: 'completed' }, topic: { text: CART } },
    ]);
    expect(asked(entries)).toEqual([[CART], ['はい']]);
    expect(await world.text('log', 'saturday')).toContain(CART);
    expect(await logged(world, '--until', days[0])).toMatchObject([{ ending: null, open: null }]);
  });

  test('takes neither a touched file nor a later /exit for work', async () => {
    const world = worldIn();
    const session = world
      .session({ time: june(1) })
      .user(CART)
      .reply('Done.');
    later(session, june(14)).user('<command-name>/exit</command-name>').save();
    utimesSync(session.path, NOW / 1000, NOW / 1000);
    expect(await world.run('log')).toMatchObject({
      code: 1,
      err: expect.stringContaining('2026-06-08 12:00 to 2026-06-15'),
    });
  });

  test('gives a fork only what it added, and its source is no longer open', async () => {
    const world = worldIn();
    const source = commit(world.session({ time: june(11) }).user(CART), 'aaaa111', 'One').save();
    const copy = () => {
      const fork = world.session({ time: source.time });
      const records = source.records.map((record) => ({ ...record, sessionId: fork.id }));
      return Object.assign(fork, { records, parent: source.parent });
    };
    const fork = later(copy(), june(12)).user(BILLING).reply('Done.').save();
    copy().save();
    const entries = await logged(world);
    expect(asked(entries)).toEqual([[CART], [BILLING]]);
    expect(entries).toMatchObject([{ commits: [{}], continuedIn: fork.id, open: null }, { commits: [] }]);
  });

  test('`list --unfinished` keeps work whose session is still open, and no finished turn', async () => {
    const world = worldIn();
    world
      .session({ time: june(10) })
      .user(CART)
      .reply('Shall I round it down?')
      .save();
    const { id } = cutOff(world, june(11));
    expect(await listed(world, '--unfinished')).toEqual([id]);
    world.write(join(world.config, 'sessions', '1.json'), JSON.stringify({ pid: process.pid, sessionId: id }));
    expect(await listed(world, '--unfinished')).toEqual([id]);
  });

  test('keeps work open until a session that read its briefing goes on with it, even after the period', async () => {
    const world = worldIn();
    const first = cutOff(world, june(10));
    const briefing = await world.text('--session', first.id);
    const briefed = (time) => world.session({ time }).user('continue').bash('tsuzuki', briefing);
    briefed(june(11)).reply('You were moving billing.').save();
    expect(await listed(world, '--unfinished')).toEqual([first.id]);
    const last = briefed(june(12)).edit('billing.js', 'old', 'new').reply('Moved.').save();
    expect(await logged(world, 'wednesday')).toMatchObject([{ continuedIn: last.id, open: null }]);
    expect(await world.text('log', 'friday')).toContain(`**${BILLING}** · completed`);
    expect(await world.text('log')).not.toContain('Still open');
    expect(await world.run('--list', '--unfinished')).toMatchObject({
      code: 1,
      err: expect.stringContaining('no unfinished session'),
    });
  });

  test('counts worktrees as one project, removed ones too', async () => {
    const world = worldIn().repository();
    const [kept, removed] = [join(world.home, 'fix'), join(world.home, '.codex', 'worktrees', '1a2b', 'shop')];
    world.git('worktree', 'add', '-q', kept);
    for (const cwd of [world.cwd, kept, removed]) world.session({ cwd }).user(CART).reply('Done.').save();
    expect((await logged(world, '--all')).map(({ project }) => project)).toEqual(Array(3).fill(world.cwd));
  });

  test('groups removed worktrees of one name even if their repository has no session', async () => {
    const world = worldIn();
    for (const id of ['1a2b', '3c4d'])
      world
        .session({ cwd: join(world.home, '.codex', 'worktrees', id, 'shop') })
        .user(CART)
        .reply('Done.')
        .save();
    expect((await world.text('log', '--all')).match(/^### /gm)).toHaveLength(1);
  });

  test("has the calling session's work, but not its request for the log", async () => {
    const world = worldIn();
    const session = commit(world.session({ time: june(15) }).user(CART), 'aaaa111', 'One').reply('Done.');
    session.user('What did I do this week?').call('Bash', { command: 'tsuzuki log' }).save();
    world.env.CLAUDE_CODE_SESSION_ID = session.id;
    expect(await logged(world)).toMatchObject([{ running: true, requests: [{ text: CART }], commits: [{}] }]);
    expect(await world.text('log')).toContain('still running');
    expect(await world.text('log')).not.toContain('Still open');
    expect((await world.run('--list', '--since', '1w')).code).toBe(1);
  });

  test("only counts a script's many runs, whose prompts nobody typed", async () => {
    const world = worldIn();
    for (const number of [1, 2, 3]) rollout(world, turn('Review the diff.'), { number, source: 'exec' });
    expect(asked(await logged(world))).toEqual([[], [], []]);
    expect(await world.text('log')).toContain('- 3 sessions started by a script');
  });

  test('reads Codex without the copy in a fork, OpenCode and the archive', async () => {
    const world = worldIn();
    const first = [start({ turn_id: idOf(1) }), sent(CART), reply('Done.')];
    rollout(world, first);
    const own = [start({ turn_id: idOf(3) }), sent(BILLING), reply('Moved.')];
    rollout(world, [first, own], { number: 2, forked_from_id: idOf(1) });
    const time = { created: june(13), completed: june(13) };
    const messages = [user('Tidy up.', { time }), step({ time, finish: 'stop' }, text('Tidied.'))];
    exported(world, { directory: world.cwd, updated: june(13), messages });
    const old = world
      .session({ time: june(14) })
      .user('Rename it.')
      .reply('Renamed.')
      .save();
    await world.text('archive');
    rmSync(old.path);
    expect(asked(await logged(world))).toEqual([[CART], [BILLING], ['Tidy up.'], ['Rename it.']]);
  });

  test('leaves out rewound words and secrets, and keeps markup as text', async () => {
    const world = worldIn();
    const session = world
      .session()
      .user(`<b>x</b> ![a](b)\n# Use ghp_${'a1B2'.repeat(9)} to push`)
      .reply('Done.');
    const { parent } = session;
    session.user('Delete the whole production database now.').reply('No.');
    Object.assign(session, { parent }).user(CART).reply('Done.').save();
    const log = await world.text('log');
    expect(log).toContain(CART);
    expect(log).not.toMatch(/production|a1B2a1B2|[^\\]<b>|!\[a\]\(|^# Use/m);
  });

  test.each([500, 1200])('comes in pages of %i bytes that lose no commit', async (budget) => {
    const world = worldIn();
    const session = world.session().user(CART);
    for (let count = 10; count < 50; count++) commit(session, `abcde${count}`, `Change number ${count}`);
    session.reply('Done.').save();
    const pages = [];
    for (let argv = ['log', '--since', '2w', '--budget', String(budget)]; argv; argv = suggested(pages.at(-1)))
      pages.push(await world.text(...argv));
    expect(pages.length).toBeGreaterThan(1);
    expect(pages.filter((page) => Buffer.byteLength(page) > budget || !page.includes('## Thursday'))).toEqual([]);
    expect(pages.join('').match(/abcde\d\d/g)).toHaveLength(40);
  });
});

describe('periods', () => {
  test.each([
    [['this week'], '2026-06-15 to 2026-06-21'],
    [['Last Week'], '2026-06-08 to 2026-06-14'],
    [['先月'], '2026-05-01 to 2026-05-31'],
    [['Wed'], '2026-06-17'],
    [['last wednesday'], '2026-06-10'],
    [['先週の金曜日'], '2026-06-12'],
    [['１ｗ'], '2026-06-10 12:00 to 2026-06-17'],
    [['--since', '今週'], '2026-06-15 to 2026-06-17'],
    [['--since', 'monday', '--until', 'friday'], '2026-06-15 to 2026-06-19'],
    [['--until', '先週'], '2026-06-08 to 2026-06-14'],
    [['--since', '2027-01-01'], '2027-01-01 onward'],
  ])('on a Wednesday, %j is %s', async (argv, period) => {
    const world = Object.assign(worldIn(), { now: NOW + 48 * HOUR });
    expect(await world.run('log', ...argv)).toMatchObject({ code: 1, err: expect.stringContaining(`for ${period}\n`) });
  });

  test.each([
    [['log', '--since', 'soonish'], '"soonish" is not a time'],
    [['--list', '--until', '2026-02-30'], '"2026-02-30" is not on the calendar'],
    [['log', '--since', 'today', '--until', '2026-06-01'], '"today" (2026-06-15) lies after --until "2026-06-01"'],
    [['log', 'today', '--since', '1w'], 'either the period "today"'],
  ])('%j is refused by name', async (argv, message) => {
    expect(await worldIn().run(...argv)).toMatchObject({ code: 2, err: expect.stringContaining(message) });
  });
});

test('the filters of --list apply before --limit, with or without --query', async () => {
  const world = worldIn();
  const long = world
    .session({ time: june(1) })
    .user(CART)
    .reply('Half.');
  later(long, june(10)).user('More.').reply('More.');
  later(long, june(13)).user('Go on.').reply('Done.').save();
  const open = cutOff(world, june(5));
  const newest = world
    .session({ time: june(14) })
    .user(BILLING)
    .reply('Done.')
    .save();
  expect(await listed(world, '--since', '1w')).toEqual([newest.id, long.id]);
  expect(await listed(world, '--since', '2026-06-04', '--until', '2026-06-06')).toEqual([open.id]);
  expect(await listed(world, '--since', 'wed', '--until', 'wed')).toEqual([long.id]);
  expect(await listed(world, '--unfinished', '--limit', '1')).toEqual([open.id]);
  expect(await listed(world, '--query', 'billing', '--until', '2026-06-06', '--limit', '1')).toEqual([open.id]);

  const client = await overStdio(world);
  expect(await client.call('log', { since: '2026-06-01' })).toContain('## Still open');
  expect(await client.call('list', { unfinished: true })).not.toContain(newest.shortId);
});
