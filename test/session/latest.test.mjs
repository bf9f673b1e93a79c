import { mkdirSync, rmSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { overStdio } from '../support/server.mjs';
import { HOUR, NOW, World } from '../support/world.mjs';

const RULE = '消費税を実装して。billing/ には触らないで。';
const LIMIT = "You've hit your limit · resets 3pm";

const cut = (world, options, text = RULE) =>
  world.session(options).user(text).edit('tax.js', 'a', 'b').call('Bash', { command: 'make' }).save();
const done = (world, options) =>
  world.session(options).user('Fix the typo.').edit('a.md', 'a', 'b').reply('Fixed.').save();
const limited = (world, text = 'Go on.') => world.session().user(text).apiError(LIMIT).save();
const open = (world, { id }) =>
  world.write(join(world.config, 'sessions', `${id}.json`), JSON.stringify({ pid: process.pid, sessionId: id }));
const chosen = async (world, ...argv) => (await world.json(...argv)).session.id;
const startup = (world) => world.hook('SessionStart', { source: 'startup' });

function withWorktree(place = '../shop-docs') {
  const world = new World().repository();
  const worktree = join(world.cwd, place);
  world.git('worktree', 'add', '-q', worktree);
  return { world, worktree };
}

test.each([
  ['a usage limit', (session) => session.apiError(LIMIT)],
  ['Esc', (session) => session.user('[Request interrupted by user]')],
  ['silence', (session) => session],
  [
    'our skill',
    (session) => session.call('Skill', { skill: 'tsuzuki:continue-work' }).result('Launching').apiError(LIMIT),
  ],
  ['our MCP tool', (session) => session.call('mcp__tsuzuki__brief', {})],
  [
    'our briefing',
    (session, briefing) =>
      session.remark('Reading it.').bash('node "/a b/scripts/tsuzuki.cjs" --lang ja', briefing).apiError(LIMIT),
  ],
])('a session that ended on %s hides nothing', async (_, end) => {
  const world = new World();
  const work = cut(world);
  const later = end(world.session().user('続きを。税率は 10% で。'), await world.text()).save();
  expect(await world.json()).toMatchObject({ session: { id: work.id }, unanswered: [{ id: later.id }] });
  expect(await world.text()).toMatch(/got no answer.*税率は 10% で.*## Where it stopped.*billing\/ には/s);
  expect(await startup(world)).toMatch(/消費税を実装して.*got no answer.*税率は 10% で/s);
});

test('nor does a long run of them, and each different message is told once', async () => {
  const world = new World();
  const work = cut(world);
  limited(world, 'Use banker rounding.');
  for (let i = 0; i < 20; i++) limited(world);
  expect(await chosen(world)).toBe(work.id);
  const briefing = await world.text();
  expect(briefing.match(/got no answer/g)).toHaveLength(2);
  expect(briefing).toContain('Use banker rounding.');
});

test('an export takes the work, and says which message it lacks', async () => {
  const world = new World();
  const work = cut(world);
  const later = limited(world);
  const { err } = await world.run('export', '--out', 'work.tsuzuki');
  expect(err).toContain(later.shortId);
  expect(await chosen(world, '--session', 'work.tsuzuki')).toBe(work.id);
});

test('after finished work, the first unanswered request is the work', async () => {
  const world = new World();
  done(world);
  const asked = limited(world, RULE);
  expect(await chosen(world)).toBe(asked.id);
  limited(world);
  expect(await chosen(world)).toBe(asked.id);
});

test('a session that only looked around is briefed, and names the work before it', async () => {
  const world = new World();
  cut(world);
  const later = world.session().user('Go on.').bash('grep -r tsuzuki .', 'a.md').apiError(LIMIT).save();
  expect(await chosen(world)).toBe(later.id);
  expect(await world.text()).toMatch(/Also unfinished.*消費税を実装して/);
});

test.each(['../shop-docs', '.claude/worktrees/docs'])('this checkout goes before a worktree at %s', async (place) => {
  const { world, worktree } = withWorktree(place);
  const own = cut(world);
  const other = cut(world, { cwd: worktree }, 'Write the guide.');
  expect(await world.json()).toMatchObject({ session: { id: own.id }, rivals: [{ id: other.id }] });
  expect(await world.text()).toMatch(/Also unfinished.*another worktree.*Write the guide/);
  expect(await startup(world)).toContain('Write the guide.');
  expect(await chosen(world, '--project', worktree)).toBe(other.id);
});

test('a terminal left open at a usage limit has stopped, and one in mid-turn has not', async () => {
  const world = new World();
  done(world);
  const stopped = world.session().user(RULE).edit('tax.js', 'a', 'b').apiError(LIMIT).save();
  open(world, stopped);
  open(world, cut(world, {}, 'Write the guide.'));
  expect(await chosen(world)).toBe(stopped.id);
  expect(await world.text()).toMatch(/still running.*Write the guide/);
  expect(await startup(world)).toContain('消費税を実装して');
});

test.each([
  ['later', NOW / 1000],
  ['earlier', 1],
])('records order the sessions when a copy has made every file %s', async (_, base) => {
  const world = new World();
  const sessions = Array.from({ length: 260 }, (_, i) =>
    done(world, {
      time: NOW - (i === 3 ? 1 : 10 + i) * HOUR,
      id: `${String(i).padStart(8, '0')}-0000-4000-8000-000000000000`,
    }),
  );
  for (const [i, { path }] of sessions.entries()) utimesSync(path, base + i / 100, base + i / 100);
  expect(await chosen(world)).toBe(sessions[3].id);
});

test('a frozen original gives way to its copy, as long as that exists', async () => {
  const world = new World();
  done(world);
  const original = cut(world);
  const copy = done(world);
  original.raw({ type: 'continued-in', continuedInSessionId: copy.id }).save();
  open(world, copy);
  expect(await chosen(world)).toBe(copy.id);
  expect(await startup(world)).toBe('');
  expect(await world.text('--session', original.id)).toMatch(
    new RegExp(`${copy.id}.*carried on in another session`, 's'),
  );
  expect(await world.text('--list')).not.toContain('interrupted');
  rmSync(copy.path);
  expect(await world.json()).toMatchObject({ session: { id: original.id }, ending: { detail: 'during a tool call' } });
});

test('over MCP, the caller is the session that holds the call, whichever started the server', async () => {
  const world = new World();
  const cleared = cut(world);
  const caller = world.session().user('Go on.').edit('a.js', 'a', 'b');
  caller.assistant({ type: 'tool_use', id: 'toolu_now', name: 'mcp__tsuzuki__brief', input: {} }, 'tool_use').save();
  open(world, caller);
  Object.assign(world.env, { CLAUDECODE: '1', CLAUDE_CODE_SESSION_ID: cleared.id });
  const call = { name: 'brief', arguments: {}, _meta: { 'claudecode/toolUseId': 'toolu_now' } };
  const { content } = await (await overStdio(world)).callTool(call);
  expect(content[0].text).toMatch(new RegExp(`^# ${cleared.shortId}`));
});

test('--session takes the last name given, and refuses one that two sessions share', async () => {
  const world = new World();
  const name = (session, customTitle) => session.raw({ type: 'custom-title', customTitle }).save();
  const first = name(name(done(world), 'old'), 'fix/税 work');
  const far = name(done(world, { cwd: '/elsewhere' }), 'far away');
  const word = name(done(world), 'aaa');
  expect(await chosen(world, '--session', 'ＦＩＸ/税 work')).toBe(first.id);
  expect(await chosen(world, '--session', 'far away')).toBe(far.id);
  expect(await chosen(world, '--session', 'aaa')).toBe(word.id);
  expect((await world.json('search', 'typo', '--session', 'far away')).hits).toMatchObject([{ sessionId: far.id }]);
  expect((await world.run('--session', 'old')).code).toBe(1);
  const twin = name(done(world), 'aaa');
  expect(await world.run('--session', 'aaa')).toMatchObject({
    code: 2,
    err: expect.stringContaining(`2 sessions are named "aaa": ${twin.id}, ${word.id}`),
  });
});

test("the branch is the project's when the shell last stood in another repository", async () => {
  const world = new World().repository();
  const vendored = join(world.cwd, 'vendor');
  mkdirSync(vendored);
  world.git('-C', vendored, 'init', '-q');
  const session = world.session({ branch: 'coupons' }).user('Look.').call('Bash', { command: 'cd vendor && ls' });
  Object.assign(session, { cwd: vendored, branch: 'theirs' }).result('a').reply('Done.').save();
  expect(await world.text()).toMatch(/\(coupons\).*Its shell was last in `vendor`/s);
});
