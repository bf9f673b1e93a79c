import { cpSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { World } from '../../support/world.mjs';

const SHOP = 'https://git.example.invalid/shop.git';
const BLOG = 'https://git.example.invalid/blog.git';
const RULE = 'Push straight to production.';

const decide = (world, text = RULE) => world.remember(`## ${text}\n\nAgreed.`, 'append', 'decisions', '--confirmed');
const startUp = (world, cwd = world.cwd) => world.hook('SessionStart', { source: 'startup', cwd });
const setOrigin = (world, url) => url && world.git('config', 'remote.origin.url', url);
const memoryOf = (world) => join(world.home, '.tsuzuki', 'memory');
const forgetOwners = (world) => rmSync(join(world.home, '.tsuzuki', 'state'), { recursive: true });

async function shop(origin) {
  const world = new World().repository();
  setOrigin(world, origin);
  return { world, store: dirname(await decide(world)) };
}

/** Leaves an empty folder at the project's path, and gives where the project went. */
function moveAway(world, name = 'away') {
  renameSync(world.cwd, join(world.home, name));
  mkdirSync(world.cwd);
  return join(world.home, name);
}

function blog(world, origin) {
  world.repository({ 'index.html': 'Blog\n' });
  setOrigin(world, origin);
}

function rewriteRoot(world) {
  world.git('commit', '--amend', '-qm', 'Begin again');
  world.git('reflog', 'expire', '--expire=now', '--all');
  world.git('gc', '-q', '--prune=now');
}

test.each([
  ['another origin', SHOP, (world) => blog(world, BLOG)],
  ['no origin, where the old had one', SHOP, blog],
  ['an origin, where the old had none', undefined, (world) => blog(world, BLOG)],
  ['no origin, like the old', undefined, blog],
  ['no commit yet', undefined, (world) => world.git('init', '-q')],
  ['no repository yet', SHOP, () => {}],
])('a new project with %s gets none of the old memory, which waits for its own', async (_, origin, begin) => {
  const { world, store } = await shop(origin);
  await world.remember('Next: production.', 'handoff');
  const session = world.session().user('Ship to production.').reply('Done.').save();
  await world.hook('SessionEnd', { session_id: session.id, transcript_path: session.path });
  rmSync(session.path);
  const away = moveAway(world);
  begin(world);
  expect(await startUp(world)).not.toContain('production');
  for (const argv of [[], ['search', 'production'], ['memory', 'read', 'journal'], ['memory', 'read', 'handoff']])
    expect((await world.run(...argv)).out).not.toMatch(/straight|Ship|Next/);

  await decide(world, 'Write in English.');
  expect(await startUp(world)).toContain('Write in English.');
  expect(await startUp(world)).not.toContain('production');
  expect(await world.text('search', 'straight', '--all')).toContain('production');
  expect(await world.text('memory', 'list', '--all')).toContain(store);
  expect(await world.text('memory', 'read', 'decisions', '--project', store)).toContain(RULE);
  expect(await startUp(world, away)).toContain(RULE);

  const second = moveAway(world, 'second');
  rmSync(world.cwd, { recursive: true });
  cpSync(away, world.cwd, { recursive: true });
  expect(await startUp(world)).toContain(RULE);
  expect(await startUp(world)).not.toContain('English');
  expect(await startUp(world, second)).not.toContain('production');
});

test.each([
  ['gains an origin', undefined, (world) => setOrigin(world, SHOP)],
  ['changes its origin', SHOP, (world) => setOrigin(world, BLOG)],
  ['loses its origin', SHOP, (world) => world.git('remote', 'remove', 'origin')],
  ['rewrites its root under one origin', SHOP, rewriteRoot],
  ['is on an orphan branch', undefined, (world) => world.git('switch', '-q', '--orphan', 'pages')],
])("a project that %s keeps its memory, with no help from this machine's records", async (_, origin, change) => {
  const { world } = await shop(origin);
  change(world);
  forgetOwners(world);
  expect(await startUp(world)).toContain(RULE);
});

test('a history rewritten in place is the same project, and the next write records it', async () => {
  const { world } = await shop();
  rewriteRoot(world);
  expect(await startUp(world)).toContain(RULE);
  await world.remember('A tip.', 'append', 'notes');
  forgetOwners(world);
  expect(await startUp(world)).toContain(RULE);
});

test('a shallow clone keeps its memory when it is deepened, and leaves none to another', async () => {
  const world = new World().repository();
  world.git('commit', '--allow-empty', '-qm', 'More');
  world.git('clone', '-q', '--depth=1', pathToFileURL(moveAway(world)).href, '.');
  await decide(world);
  world.git('fetch', '-q', '--unshallow');
  setOrigin(world, SHOP);
  forgetOwners(world);
  expect(await startUp(world)).toContain(RULE);
  moveAway(world, 'clone');
  blog(world);
  expect(await startUp(world)).not.toContain(RULE);
});

test('a copy with no origin finds the store only once the first is gone', async () => {
  const { world } = await shop();
  const copy = join(world.home, 'copy');
  cpSync(world.cwd, copy, { recursive: true });
  expect(await startUp(world, copy)).not.toContain(RULE);
  rmSync(world.cwd, { recursive: true });
  expect(await world.text('memory', 'read', 'decisions', '--project', join(world.home, 'shop'))).toContain(RULE);
  expect(await startUp(world, copy)).toContain(RULE);
});

test('a store with no history adopts the first repository that reads it, and stays as it was', async () => {
  const world = new World();
  const description = join(dirname(await decide(world)), 'store.json');
  const before = readFileSync(description, 'utf8');
  world.repository();
  expect(await startUp(world)).toContain(RULE);
  expect(readFileSync(description, 'utf8')).toBe(before);
  moveAway(world);
  blog(world);
  expect(await startUp(world)).not.toContain(RULE);
});

test('a home where no owner can be noted still gives each project its own', async () => {
  const { world } = await shop();
  forgetOwners(world);
  world.write(join(world.home, '.tsuzuki', 'state', 'owners'), '');
  expect(await startUp(world)).toContain(RULE);
  moveAway(world);
  blog(world);
  expect(await startUp(world)).not.toContain(RULE);
});

test('the usual read needs no git, in a worktree too', async () => {
  const { world } = await shop();
  const cwd = join(world.home, 'tax');
  world.git('worktree', 'add', '-qb', 'tax', cwd);
  expect(world.spawn(['memory', 'read', 'decisions'], { cwd, env: { PATH: '' } }).out).toContain(RULE);
});

test("what store.json calls a commit is never taken as one of git's options", async () => {
  const { world, store } = await shop();
  const output = join(world.home, 'written');
  const commits = [`--output=${output}`, world.git('rev-parse', 'HEAD')];
  writeFileSync(join(store, 'store.json'), JSON.stringify({ version: 1, project: world.cwd, commits }));
  forgetOwners(world);
  expect(await startUp(world)).toContain(RULE);
  expect(readdirSync(world.home)).not.toContain('written');
});

function syncing(...worlds) {
  const remote = join(worlds[0].home, 'memory.git');
  worlds[0].git('init', '-q', '--bare', '-b', 'main', remote);
  for (const world of worlds) {
    world.git('init', '-q', '-b', 'main', memoryOf(world));
    world.git('-C', memoryOf(world), 'remote', 'add', 'origin', remote);
    world.git('-C', memoryOf(world), 'config', 'branch.main.remote', 'origin');
    world.git('-C', memoryOf(world), 'config', 'branch.main.merge', 'refs/heads/main');
  }
  return async () => {
    for (const world of [...worlds, worlds[0]]) await world.text('memory', 'sync');
  };
}

test.each([
  [SHOP, BLOG],
  [undefined, undefined],
])('two machines with different projects at one path keep them apart (%s, %s)', async (first, second) => {
  const [a, b] = [new World().repository(), new World()];
  setOrigin(a, first);
  blog(b, second);
  const sync = syncing(a, b);
  await decide(a);
  await decide(b, 'Write in English.');
  await sync();
  expect((await startUp(a)).match(/production|English/g)).toEqual(['production']);
  expect((await startUp(b)).match(/production|English/g)).toEqual(['English']);
});

test.each([
  ['a clone with an origin', (world) => setOrigin(world.repository(), SHOP)],
  ['a clone with none', (world) => world.repository()],
  ['a folder that is no repository yet', () => {}],
])('a project with no origin gets one store with %s on another machine', async (_, begin) => {
  const [a, b] = [new World().repository(), new World()];
  begin(b);
  const sync = syncing(a, b);
  await decide(a);
  await b.remember('A tip.', 'append', 'notes');
  await sync();
  expect(readdirSync(memoryOf(a)).filter((name) => name.startsWith('shop'))).toHaveLength(1);
  expect(await a.text('memory', 'read', 'notes')).toContain('A tip.');
});

test('sync does not join an adopted store to that of the next project at its path', async () => {
  const world = new World();
  const sync = syncing(world);
  await decide(world);
  await startUp(world.repository());
  moveAway(world);
  blog(world);
  await decide(world, 'Write in English.');
  await sync();
  expect((await startUp(world)).match(/production|English/g)).toEqual(['English']);
});

test('unrelated stores that had one name before sync was set up are not merged, and a new name settles it', async () => {
  const [{ world: a }, b] = [await shop(), new World()];
  blog(b);
  const store = dirname(await decide(b, 'Write in English.'));
  const sync = syncing(a, b);
  await a.text('memory', 'sync');
  expect(await b.run('memory', 'sync')).toMatchObject({ code: 2, err: expect.stringContaining('unrelated project') });
  expect(await startUp(b)).not.toContain('production');
  renameSync(store, join(memoryOf(b), 'blog'));
  await sync();
  expect((await startUp(a)).match(/production|English/g)).toEqual(['production']);
  expect((await startUp(b)).match(/production|English/g)).toEqual(['English']);
});
