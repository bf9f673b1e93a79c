import { spawnSync } from 'node:child_process';
import { mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { Server } from '../../support/server.mjs';
import { HOUR, NOW, World } from '../../support/world.mjs';

const DAY = 24 * HOUR;
const ENTITIES = { amp: '&', lt: '<', gt: '>', quot: '"', '#39': "'" };
const all = ({ body }, pattern) =>
  [...body.matchAll(pattern)].map(([, text]) => text.replace(/&(#?\w+);/g, (_, name) => ENTITIES[name]));
const listedIn = (page) => all(page, /class="title" href="\/session\?id=([^"]*)"/g);
const commandsIn = (page) => all(page, /data-copy="([^"]*)"/g);
const follow = (server, link) => server.send(link, { headers: { authorization: `Bearer ${server.key}` } });
const done = (world, options) => world.session(options).user('Fix the cart.').reply('Done.').save();
const cut = (world, options) => world.session(options).user('Add tax.').call('Bash', { command: 'npm test' }).save();

test.each(['an empty folder', 'no folder'])('with %s, every page says where it looked', async (state) => {
  const world = new World();
  if (state === 'no folder') rmSync(world.config, { recursive: true });
  const server = await Server.start(world);
  for (const path of ['/', '/sessions', '/sessions?unfinished=1', '/search', '/search?q=tax', '/usage', '/memory']) {
    const { status, body } = await follow(server, path);
    expect([path, status]).toEqual([path, 200]);
    for (const part of [join(world.config, 'projects'), '.codex', '--projects-dir']) expect(body).toContain(part);
  }
});

test('the log leads through every day that has work, however long ago', async () => {
  const world = new World();
  const ids = Array.from({ length: 16 }, (_, index) => done(world, { time: NOW - index * 40 * DAY }).id);
  const server = await Server.start(world);
  const pages = [];
  for (let link = '/'; link; [link] = all(pages.at(-1), /rel="next" href="([^"]*)"/g))
    pages.push(await follow(server, link));
  expect(pages.map(listedIn)).toEqual([ids.slice(0, 7), ids.slice(7, 14), ids.slice(14)]);
  expect(pages.map(({ body }) => body.includes('no work from the last seven days'))).toEqual([true, false, false]);
  expect((await server.open('/', { until: '2001-01-01' })).body).toContain('No work is recorded up to this day.');
  expect((await server.open('/', { until: 'someday' })).status).toBe(400);
});

test("a project's count is the length of its list, in the viewer and on the command line", async () => {
  const world = new World();
  const outer = '/srv/tsuzuki-test/shop';
  done(world, { cwd: outer });
  done(world, { cwd: `${outer}-two` });
  for (const name of ['tax', 'tax', 'tax/build']) done(world, { cwd: `${outer}/.claude/worktrees/${name}` });
  done(world, { cwd: '/srv/tsuzuki-test/blog', folder: world.folderOf('/copied/from/elsewhere') });
  const { projects } = await world.json('projects');
  expect(projects.map(({ sessions }) => sessions)).toEqual([1, 4, 3, 1, 1]);
  const server = await Server.start(world);
  const links = all(await server.open('/'), /href="(\/sessions\?project=[^"]*)"/g);
  for (const [index, { path, sessions }] of projects.entries()) {
    expect((await world.json('--list', '--project', path)).sessions).toHaveLength(sessions);
    expect(listedIn(await follow(server, links[index]))).toHaveLength(sessions);
  }
  expect((await server.open('/sessions', { project: '/srv/tsuzuki-test' })).status).toBe(404);
});

test('only unfinished work that is not running has the button to continue it', async () => {
  const world = new World();
  done(world);
  const [left, running] = [cut(world), cut(world)];
  const registration = { pid: process.pid, sessionId: running.id };
  world.write(join(world.config, 'sessions', `${process.pid}.json`), JSON.stringify(registration));
  const server = await Server.start(world);
  for (const path of ['/', '/sessions'])
    expect(commandsIn(await server.open(path))).toEqual([expect.stringContaining(`--session ${left.id}`)]);
  expect(commandsIn(await server.open('/session', { id: running.id }))).toEqual([]);
});

test('only a session is dismissed, and only by its owner from the viewer itself', async () => {
  const world = new World();
  const { id, path } = cut(world);
  const server = await Server.start(world);
  const foreign = { authorization: `Bearer ${server.key}`, origin: 'https://example.test' };
  expect((await server.send('/sessions', { body: `id=${id}` })).status).toBe(401);
  expect((await server.send('/sessions', { body: `id=${id}`, headers: foreign })).status).toBe(403);
  for (const wrong of [path, '', 'ffffffff'])
    expect([400, 404]).toContain((await server.open('/sessions', {}, { id: wrong })).status);
  expect(listedIn(await server.open('/sessions', { unfinished: 1 }))).toEqual([id]);
  expect((await server.open('/sessions', { dismissed: id })).body).not.toContain('is dismissed');
  expect((await server.open('/', {}, { id })).headers.location).toBe(`/?dismissed=${id}`);
  expect(listedIn(await server.open('/sessions', { unfinished: 1 }))).toEqual([]);
});

test("a removed worktree's work goes on in its repository, and an absent directory is named", async () => {
  const world = new World().repository();
  cut(world, { cwd: join(world.cwd, '.claude', 'worktrees', 'tax') });
  const { id } = cut(world, { cwd: '/srv/tsuzuki-test/shop' });
  const page = await (await Server.start(world)).open('/sessions', { lang: 'ja' });
  const [absent, removed] = commandsIn(page);
  expect(absent).toMatch(new RegExp(`^claude 'セッション.* --session ${id} --lang ja`));
  expect(page.body).toContain('/srv/tsuzuki-test/shop はこのコンピューターにありません');
  expect([removed.includes(world.cwd), removed.includes('worktrees')]).toEqual([true, false]);
});

describe.each(
  process.platform === 'win32'
    ? [['pwsh', ['-NoProfile', '-NonInteractive', '-Command']]]
    : [
        ['sh', ['-c']],
        ['bash', ['-c']],
      ],
)('the command to continue, in %s', (program, flags) => {
  const NAMES = ["Ann's shop", 'Ann’s [1]', "$(echo x) `echo y`; $HOME & '!", '-通販 サイト'];
  if (process.platform !== 'win32') NAMES.push("a\\'; echo b", '-通販\nサイト');
  const PRINT = 'console.log(JSON.stringify([process.cwd(), process.argv[1]]))';

  test('keeps every word whole, and runs nothing if the directory is gone', async ({ skip }) => {
    skip(!!spawnSync(program, ['--version']).error, `needs ${program} on the PATH`);
    const world = new World();
    const env = { ...world.processEnv(), POWERSHELL_TELEMETRY_OPTOUT: '1', POWERSHELL_UPDATECHECK: 'Off' };
    const server = await Server.start(world);
    for (const name of NAMES) {
      const cwd = join(world.home, name);
      mkdirSync(cwd);
      const { id } = cut(world, { cwd });
      const [offered] = commandsIn(await server.open('/session', { id }));
      // A program that prints where it is and what it was given takes the client's place.
      const line = offered.replace(/claude (?='Continue)/, `node -e '${PRINT}' -- `);
      expect(line).not.toBe(offered);
      const run = () => spawnSync(program, [...flags, line], { env, encoding: 'utf8' }).stdout;
      expect(JSON.parse(run())).toEqual([
        cwd,
        expect.stringMatching(new RegExp(`^Continue.* --session ${id}.*stopped\\.$`)),
      ]);
      rmSync(cwd, { recursive: true });
      expect(run()).toBe('');
    }
  });
});

test('an error page leaves out the advice that the terminal gets', async () => {
  const world = new World();
  cut(world);
  const { status, body } = await (await Server.start(world)).open('/session', { id: 'ffffffff' });
  expect((await world.run('--session', 'ffffffff')).err).toContain('--list');
  expect([status, body.includes('ffffffff'), body.includes('--list')]).toEqual([404, true, false]);
});
