import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { describe, expect, test } from 'vitest';
import { HOUR, NOW, World } from '../support/world.mjs';

const begun = (world, options) => world.session(options).user('Fix the total.').reply('Fixed.');
const chosen = async (world, ...argv) => (await world.json(...argv)).session.id;
const listed = async (world, ...argv) => (await world.json('--list', ...argv)).sessions.map(({ id }) => id);
const counts = async (world) => (await world.json('projects')).projects.map(({ path, sessions }) => [path, sessions]);
const at = (transcript, cwd) => Object.assign(transcript, { cwd });
const directory = (world, name) => {
  mkdirSync(join(world.home, name), { recursive: true });
  return join(world.home, name);
};

describe('after /cd', () => {
  test('a session belongs to the new directory, and has its git state', async () => {
    const world = new World().repository();
    world.git('checkout', '-qb', 'coupons');
    const blog = directory(world, 'blog');
    const [inShop, inBlog] = [begun(world).save(), begun(world, { cwd: blog }).save()];
    const moved = at(begun(world, { cwd: blog }).bulk(300_000).reply('Read.'), world.cwd).user('Now the shop.');
    at(moved.call('Bash', { command: 'cd src' }), join(world.cwd, 'src'))
      .result('')
      .bulk(300_000)
      .save();
    expect((await world.json()).session).toMatchObject({ id: moved.id, cwd: world.cwd });
    expect(await world.text('--session', moved.id, '--project', blog)).toContain('coupons');
    expect(await listed(world)).toEqual([moved.id, inShop.id]);
    expect(await listed(world, '--project', blog)).toEqual([inBlog.id]);
    expect(await counts(world)).toEqual([
      [world.cwd, 2],
      [blog, 1],
    ]);
    await world.text('archive');
    rmSync(moved.path);
    expect(await chosen(world)).toBe(moved.id);
  });

  test('the move counts with no work after it, and an empty old project still leads there', async () => {
    const world = new World();
    const moved = at(begun(world, { cwd: '/srv/blog' }), world.cwd);
    const content = `<local-command-stdout>Moved to ${world.cwd}</local-command-stdout>`;
    moved.chained({ type: 'system', subtype: 'local_command', content }).save();
    expect(await chosen(world)).toBe(moved.id);
    expect(await chosen(world, '--project', '/srv/blog')).toBe(moved.id);
  });

  test('the log of typed input finds a move that many later sessions have buried', async () => {
    const world = new World();
    const moved = at(begun(world, { cwd: '/srv/blog' }), world.cwd)
      .user('Now the shop.')
      .save();
    for (let n = 0; n < 120; n++) begun(world, { cwd: '/srv/wiki', time: NOW - HOUR }).save();
    const entry = { display: '/cd ../shop', project: '/srv/blog', sessionId: moved.id };
    world.write(join(world.config, 'history.jsonl'), `${JSON.stringify(entry)}\n`);
    expect(await chosen(world)).toBe(moved.id);
  });

  test.each([
    ['a command', (s, cwd) => at(s.user('Look.').call('Bash', { command: 'z shop' }), cwd).result('')],
    [
      'a `!` command',
      (s, cwd) => at(s.user('<bash-input>cd ~/shop</bash-input>'), cwd).user('<bash-stdout></bash-stdout>'),
    ],
    ['a cd that shows late', (s, cwd) => at(s.user('Look.').bash('cd ../shop', '').reply('There.'), cwd)],
  ])('a visit by %s takes nothing from either project', async (_, visit) => {
    const world = new World();
    const own = begun(world).save();
    const visitor = visit(begun(world, { cwd: '/srv/blog' }), world.cwd);
    visitor.user('And the tests?').bulk(100_000).reply('Green.').save();
    expect(await listed(world)).toEqual([own.id]);
    expect(await listed(world, '--project', '/srv/blog')).toEqual([visitor.id]);
  });
});

test('a transcript moved to a renamed project is held against the files under their new name', async () => {
  const world = new World().repository({ 'cart.js': 'a\n', 'tax.js': 'round(tax)\n', 'old.js': 'a\n' });
  const old = join(world.home, 'store');
  const session = world.session({ cwd: old, folder: world.folderOf(world.cwd) }).user('Fix it.');
  session
    .edit('cart.js', 'a', 'b')
    .edit('old.js', 'a', 'b')
    .beginEdit('tax.js', 'round(tax)', 'floor(tax * rate)')
    .save();
  world.write('cart.js', 'b\n', session.time - 1000);
  world.write('tax.js', 'floor(tax * rate)\n', session.time - 1000);
  rmSync(join(world.cwd, 'old.js'));
  for (const argv of [[], ['--session', session.id, '--project', '/srv/blog']]) {
    const briefing = await world.json(...argv);
    expect(briefing.session).toMatchObject({ id: session.id, cwd: world.cwd });
    expect(briefing.openCalls).toMatchObject([{ onDisk: 'applied' }]);
    expect(briefing.drift).toMatchObject({
      files: [{ path: join(old, 'old.js'), state: 'deleted' }],
      otherChanges: [],
    });
  }
  expect(await counts(world)).toEqual([[world.cwd, 1]]);
});

describe('recover --every-file', () => {
  const recovered = async (world, ...argv) => {
    const out = join(world.home, 'out');
    const { files } = await world.json('recover', '--every-file', '--out', out, ...argv);
    return files.map(({ name, isOutside, saved }) => [
      isOutside ? 'outside' : name,
      readFileSync(resolve(out, saved), 'utf8'),
    ]);
  };

  test('works when the project is gone', async () => {
    const world = new World();
    const cwd = join(world.home, 'gone');
    world.session({ cwd }).user('Add it.').write('src/cart.js', 'a\n').edit('src/cart.js', 'a', 'b').save();
    expect(await recovered(world, '--project', cwd)).toEqual([['src/cart.js', 'b\n']]);
  });

  test('names the files of a renamed folder from the top of its checkout', async () => {
    const world = new World().repository({ 'web/index.js': 'a\n' });
    const folder = world.folderOf(join(world.cwd, 'web'));
    const session = world.session({ cwd: join(world.home, 'store', 'web'), folder });
    session.user('Add it.').write('cart.js', 'a\n').save();
    const argv = ['--project', join(world.cwd, 'web')];
    expect(await recovered(world, ...argv)).toEqual([['web/cart.js', 'a\n']]);
  });

  test('does not take the project that a session began in for a worktree of this one', async () => {
    const world = new World().repository();
    const session = world.session({ cwd: directory(world, 'blog') }).user('Write a post.');
    at(session.write('README.md', 'Blog\n').reply('Done.'), world.cwd);
    const content = `<local-command-stdout>Moved to ${world.cwd}</local-command-stdout>`;
    session.chained({ type: 'system', subtype: 'local_command', content }).save();
    expect(await recovered(world)).toEqual([['outside', 'Blog\n']]);
  });
});

test("a removed worktree's session counts for its repository", async () => {
  const world = new World().repository();
  const session = begun(world, { cwd: join(world.cwd, '.claude', 'worktrees', 'tax') }).save();
  expect(await listed(world)).toEqual([session.id]);
  expect(await counts(world)).toEqual([[world.cwd, 1]]);
});

test('a stub or a stale copy of the same id hides nothing, at any door', async () => {
  const world = new World();
  const session = begun(world);
  const stale = session.toString();
  session.user('Add coupons.').reply('Added.').save();
  const beside = (name, content) =>
    world.write(join(world.folderOf(join(world.cwd, name)), `${session.id}.jsonl`), content, NOW - HOUR);
  beside('.claude/worktrees/a', '{"type":"file-history-snapshot"}\n');
  const copy = beside('lib', stale);
  const holds = async () => {
    const { requests } = await world.json('--session', session.shortId);
    expect(requests.map(({ text }) => text)).toEqual(['Fix the total.', 'Add coupons.']);
    expect(await world.text('show', requests[1].ref)).toContain('Add coupons.');
    expect(await listed(world)).toEqual([session.id]);
    expect((await world.json('search', 'total')).hits).toHaveLength(1);
    expect(await counts(world)).toEqual([[world.cwd, 1]]);
  };
  await holds();
  expect((await world.json('archive')).archived).toMatchObject({ copied: 1, unchanged: 0 });
  for (const path of [session.path, copy]) rmSync(path);
  await holds();
});

describe("another system's spelling", () => {
  const spellings = [
    [
      'C:\\Users\\Dev\\Shop',
      'c:/users/dev/shop/',
      '\\\\?\\C:\\Users\\Dev\\Shop',
      '/mnt/c/Users/Dev/Shop',
      '/mnt/c/users/dev/shop',
    ],
    ['D:\\Dev\\Shop', '/d/Dev/Shop'],
    ['\\\\nas\\Code\\Shop', '\\\\?\\UNC\\nas\\code\\shop'],
    ['/srv/dev/Shop', '\\\\wsl$\\Ubuntu-24.04\\srv\\dev\\Shop', '\\\\wsl.localhost\\Ubuntu-24.04\\srv\\dev\\Shop'],
  ];

  test.each(spellings.map((paths) => [paths]))('%j are one project, in the archive too', async (paths) => {
    const world = new World();
    const ids = paths.map((cwd) => begun(world, { cwd }).save().id).reverse();
    expect((await counts(world)).map(([, sessions]) => sessions)).toEqual([paths.length]);
    for (const path of paths) expect(await listed(world, '--project', path)).toEqual(ids);
    await world.text('archive', '--all');
    renameSync(join(world.config, 'projects'), join(world.config, 'gone'));
    for (const path of paths) expect(await listed(world, '--project', path)).toEqual(ids);
  });

  test.runIf(process.platform === 'linux').each([
    ['/mnt/c/shop', 'D:\\shop'],
    ['/c/shop', '/mnt/c/shop'],
    ['/mnt/data/Shop', '/mnt/data/shop'],
    ['\\\\wsl$\\Debian\\srv\\shop', '\\\\wsl$\\Ubuntu\\srv\\shop'],
  ])('%s is not %s', async (cwd, other) => {
    const world = new World();
    begun(world, { cwd }).save();
    expect(await world.run('--project', other)).toMatchObject({ code: 1 });
  });

  test.runIf(process.platform === 'linux')('gives the git state of the directory here', async () => {
    const world = new World().repository();
    world.git('checkout', '-qb', 'coupons');
    const cwd = `\\\\wsl$\\Ubuntu${world.cwd.replaceAll('/', '\\')}`;
    begun(world, { cwd }).save();
    for (const project of [cwd, world.cwd])
      expect((await world.json('--project', project)).drift.branch).toBe('coupons');
  });

  test.runIf(process.platform === 'linux').each([
    ['/mnt/c/Users/Dev/Shop', '-mnt-c-users-dev-shop-', 'shop-6c906423'],
    ['\\\\?\\C:\\Users\\Dev\\Shop', '----c--users-dev-shop-', 'shop-50ed4a6c'],
    ['\\\\wsl$\\Ubuntu\\srv\\Shop', '--wsl--ubuntu-srv-shop-', 'shop-ae9a62c4'],
  ])('%s is stored under the names that released versions gave it', async (cwd, archived, store) => {
    const world = new World();
    begun(world, { cwd }).save();
    await world.text('archive', '--project', cwd);
    await world.remember('Prices are in yen.\n', 'write', 'notes', '--project', cwd);
    const names = (folder) => readdirSync(join(world.home, '.tsuzuki', folder)).filter((name) => name[0] !== '.');
    expect([names('archive'), names('memory')]).toEqual([[archived], [store]]);
  });
});

test.each([0, 60_000, 5_000_000])('%i bytes of early records written again do not age a session', async (bytes) => {
  const world = new World();
  const session = begun(world).bulk(bytes);
  const early = [...session.records];
  const other = begun(world).save();
  session.time += 5 * HOUR;
  session.user('Add coupons.').reply('Added.');
  session.records.push(...early);
  session.save();
  expect(await listed(world)).toEqual([session.id, other.id]);
});

test.each([
  ['sdk-ts', 'marked as typed', true, (s) => s.user('Go.', { origin: { kind: 'human' } }).reply('Done.')],
  ['sdk-cli', 'marked as typed', true, (s) => s.user('Go.', { origin: { kind: 'human' } }).reply('Done.')],
  ['sdk-py', 'with a second request', true, (s) => s.user('Go.').reply('Done.').user('More.').reply('Done.')],
  ['sdk-ts', 'cut off in its first turn', true, (s) => s.user('Go.').call('Bash', { command: 'ls' })],
  ['claude-vscode', 'of one turn', true, (s) => s.user('Go.', { promptSource: 'sdk' }).reply('Done.')],
  ['sdk-py', 'of one turn', false, (s) => s.user('Go.', { promptSource: 'sdk' }).bash('ls', '').reply('Done.')],
  ['sdk-cli', 'continued by a script', false, (s) => s.user('Go.').reply('Done.').user('More.').reply('Done.')],
])("a session of %s %s is a person's: %s", async (entrypoint, _, isPersons, work) => {
  const world = new World();
  const earlier = begun(world).save();
  const hosted = work(world.session({ entrypoint })).save();
  expect(await chosen(world)).toBe((isPersons ? hosted : earlier).id);
});
