import { mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { World } from '../../support/world.mjs';

test('the branch, status and log are those of now', async () => {
  const world = new World().repository({ 'cart.js': 'a' });
  world.session().user('Fix the total.').save();
  world.git('switch', '-qc', 'fix/税');
  world.write('cart.js', 'changed');
  world.write('新規 file.js', '');
  expect((await world.json()).git).toEqual({
    branch: 'fix/税',
    changes: [
      { status: 'M', path: 'cart.js' },
      { status: '??', path: '新規 file.js' },
    ],
    log: [{ hash: world.git('rev-parse', '--short', 'HEAD'), subject: 'Open the shop' }],
  });
});

test('a repository with no commit, and one with a detached head', async () => {
  const world = new World();
  world.session().user('Fix the total.').save();
  world.git('init', '-q', '-b', 'main');
  expect((await world.json()).git).toEqual({ branch: 'main', changes: [], log: [] });
  world.repository().git('switch', '-q', '--detach');
  expect(await world.text()).toContain('detached HEAD');
});

test('without a repository or without git, the briefing says so', async () => {
  const world = new World();
  world.session().user('Fix the total.').save();
  expect(await world.text()).toContain('not in a repository');
  world.repository();
  expect(world.spawn([], { env: { PATH: world.home } })).toEqual({
    code: 0,
    out: expect.stringContaining('git did not run'),
    err: '',
  });
});

test("a worktree's session gets the main checkout's MEMORY.md, to 200 lines", async () => {
  const world = new World().repository();
  const worktree = join(world.home, 'shop-tax');
  world.git('worktree', 'add', '-q', worktree);
  world.session({ cwd: worktree }).user('Add tax.').save();
  const lines = Array.from({ length: 250 }, (_, line) => `- note ${line + 1}`);
  world.write(join(world.folderOf(world.cwd), 'memory', 'MEMORY.md'), lines.join('\n'));
  expect((await world.json()).memory).toMatchObject([{ text: lines.slice(0, 200).join('\n') }]);
});

test('an empty .git above two projects does not make them one', async () => {
  const world = new World();
  const [cart, blog] = ['cart', 'blog'].map((name) => dirname(world.write(`${name}/README.md`, '')));
  mkdirSync(join(world.cwd, '.git'));
  const own = world.session({ cwd: cart }).user('Fix the total.').save();
  world.session({ cwd: blog }).user('Write a post.').save();
  expect((await world.json('--project', cart)).session.id).toBe(own.id);
});

test('the worktrees of a bare repository are one project, with one memory', async () => {
  const world = new World().repository();
  const [bare, cart, tax] = ['shop.git', 'cart', 'tax'].map((name) => join(world.home, name));
  world.git('clone', '-q', '--bare', '.', bare);
  world.git('-C', bare, 'remote', 'remove', 'origin');
  for (const worktree of [cart, tax]) world.git('-C', bare, 'worktree', 'add', '-q', worktree);
  world.session({ cwd: cart }).user('Fix the total.').save();
  await world.remember('Shared.', 'write', 'notes', '--project', cart);
  for (const project of [tax, bare]) {
    expect(await world.text('memory', 'read', 'notes', '--project', project)).toContain('Shared.');
    expect(await world.text('--list', '--project', project)).toContain('Fix the total.');
  }
});

test("a user's setting to detect copies invents no file", async () => {
  const text = 'One line.\n'.repeat(20);
  const world = new World().repository({ 'a b.txt': text });
  world.session().user('Fix the total.').save();
  world.git('config', 'status.renames', 'copies');
  world.write('copy.txt', text);
  world.write('a b.txt', `${text}More.\n`);
  world.git('add', '.');
  expect((await world.json()).git.changes.map(({ path }) => path).sort()).toEqual(['a b.txt', 'copy.txt']);
});

test("MEMORY.md is found where the project's local settings moved it", async () => {
  const world = new World();
  world.session().user('Fix the total.').save();
  const autoMemoryDirectory = dirname(world.write('../notes/MEMORY.md', '- Moved.'));
  world.write('.claude/settings.local.json', JSON.stringify({ autoMemoryDirectory }));
  expect((await world.json()).memory).toMatchObject([{ text: '- Moved.' }]);
});
