import { mkdirSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { HOUR, NOW, World } from '../support/world.mjs';

const worked = (world, options, text = 'Fix the total.') => world.session(options).user(text).reply('Fixed.').save();
const chosen = async (world, ...argv) => (await world.json(...argv)).session.id;

test('the latest session is the one last worked in, whatever was touched or indexed since', async () => {
  const world = new World();
  const older = worked(world);
  const latest = worked(world);
  world.session().user('<command-name>/clear</command-name>').save();
  world.session().save();
  worked(world, { cwd: `${world.cwd}-admin` });
  utimesSync(older.path, NOW / 1000, NOW / 1000);
  world.write(
    join(world.folderOf(world.cwd), 'sessions-index.json'),
    JSON.stringify({ entries: [{ sessionId: older.id }] }),
  );
  expect(await chosen(world)).toBe(latest.id);
  expect((await world.json('--list')).sessions.map(({ id }) => id)).toEqual([latest.id, older.id]);
  expect((await world.json('--list', '--all', '--limit', '９')).sessions).toHaveLength(3);
});

test('the calling session is never briefed', async () => {
  const world = new World();
  const earlier = worked(world);
  const own = worked(world, { time: NOW - 5000 });
  expect(await chosen(world)).toBe(own.id);
  expect(await chosen(world, '--exclude', own.shortId)).toBe(earlier.id);
  world.env.CLAUDECODE = '1';
  expect(await chosen(world)).toBe(earlier.id);
  world.now += HOUR;
  expect(await chosen(world)).toBe(own.id);
  world.env.CLAUDE_CODE_SESSION_ID = own.id;
  expect(await chosen(world)).toBe(earlier.id);
});

test("a person's stopped session is preferred, and the others are named", async () => {
  const world = new World();
  const own = worked(world);
  const scripted = worked(world, { entrypoint: 'sdk-cli' });
  const alive = worked(world);
  world.write(join(world.config, 'sessions', '1.json'), JSON.stringify({ pid: process.pid, sessionId: alive.id }));
  const briefing = await world.text();
  expect(briefing).toMatch(new RegExp(`^# ${own.shortId}`));
  expect(briefing).toMatch(new RegExp(`${alive.shortId} .*another terminal.*${scripted.shortId} .*by a program`));
});

test.each([
  ['/home/dev/開発/ショップ', '/home/dev/開発/カタログ'],
  ['/home/dev/my.app_v2 (old)', '/home/dev/my-app-v2--old-'],
  ['C:\\Users\\dev\\shop api', 'C:\\Users\\dev\\shop.api'],
])('%s is told from %s, which shares its folder', async (cwd, other) => {
  const world = new World();
  const wanted = worked(world, { cwd });
  expect(world.folderOf(worked(world, { cwd: other }).cwd)).toBe(world.folderOf(cwd));
  expect(await chosen(world, '--project', cwd)).toBe(wanted.id);
  expect(await chosen(world, '--project', `${cwd.normalize('NFD')}/`)).toBe(wanted.id);
});

test("a repository's subdirectories and worktrees are one project", async () => {
  const world = new World().repository();
  const worktree = join(world.home, 'shop-tax');
  world.git('worktree', 'add', '-q', worktree);
  mkdirSync(join(world.cwd, 'src'));
  const inWorktree = worked(world, { cwd: worktree });
  expect(await chosen(world)).toBe(inWorktree.id);
  const below = worked(world, { cwd: join(world.cwd, 'src') });
  expect(await chosen(world)).toBe(below.id);
  expect(await chosen(world, '--project', worktree)).toBe(inWorktree.id);
});

test('--session takes an id, either end of one, or a path, across projects', async () => {
  const world = new World();
  const { id, shortId, path } = worked(world, { cwd: '/elsewhere' });
  worked(world);
  for (const name of [id, shortId.toUpperCase(), id.slice(-6), path])
    expect(await chosen(world, '--session', name)).toBe(id);
  expect(await world.run('--session', 'aaaa')).toMatchObject({ code: 2, out: '', err: expect.stringContaining(id) });
  expect(await world.run('--session', 'fff')).toMatchObject({ code: 1, err: expect.stringContaining('--list --all') });
});

test('--query looks in what was said, in subagents too', async () => {
  const world = new World();
  const asked = worked(world, {}, '認証機能: the Auth feature');
  const delegated = world.session().user('Look around.');
  delegated.agent('Audit', 'Go.', (agent) => agent.reply('The coupon table is unused.')).save();
  world.session().user('Logs?').bash('cat log', 'auth feature coupon').reply('None.').save();
  expect(await chosen(world, '--query', 'ＡＵＴＨ feature')).toBe(asked.id);
  expect(await chosen(world, '--query', '認証')).toBe(asked.id);
  expect(await chosen(world, '--query', 'coupon')).toBe(delegated.id);
  expect(await world.run('--query', 'auth coupon')).toMatchObject({ code: 1, out: '' });
  expect(await world.run('--query', ' ')).toMatchObject({ code: 2, out: '' });
});

test('"nothing found" says where it looked and what to try', async () => {
  const world = new World();
  const { code, err } = await world.run();
  expect(code).toBe(1);
  for (const part of [world.cwd, join(world.config, 'projects'), '--project DIR']) expect(err).toContain(part);
  world.env.CLAUDE_CONFIG_DIR = join(world.home, 'none');
  expect(await world.run()).toMatchObject({ code: 2, err: expect.stringContaining('CLAUDE_CONFIG_DIR') });
});
