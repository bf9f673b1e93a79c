import { mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { HOUR, NOW, World } from '../../support/world.mjs';

const OLD = 'let total = sum(price);\nexport { total };\n';
const NEW = 'let total = sum(price) * quantity;\nexport { total };\n';
const NO_DRIFT = { directory: null, branch: null, commits: [], files: [], otherChanges: [] };

const edit = (session) => session.beginEdit('cart.js', 'sum(price)', 'sum(price) * quantity');
const afterRead = (begin) => (session) => begin(session.read('cart.js', OLD));
const write = (session) => session.beginWrite('cart.js', NEW);
const removal = (session) => session.beginEdit('cart.js', 'export { total };', '');

test.each([
  ['an edit whose new text is there', edit, NEW, 'applied'],
  ['the same, saved with a BOM and CRLF', afterRead(edit), `\ufeff${NEW.replaceAll('\n', '\r\n')}`, 'applied'],
  ['an edit whose old text is there', edit, OLD, 'not_applied'],
  ['an edit with both texts there', edit, OLD + NEW, 'unknown'],
  ['an edit with neither', edit, 'rewritten\n', 'unknown'],
  ['an edit of a file that is gone', edit, null, 'unknown'],
  ['a removal from a known file', afterRead(removal), 'let total = sum(price);\n', 'applied'],
  ['a removal from a file never read', removal, 'let total = sum(price);\n', 'unknown'],
  ['a write that is there', write, NEW, 'applied'],
  ['a write with no file', write, null, 'not_applied'],
  ['a write over a file that is as it was read', afterRead(write), OLD, 'not_applied'],
  ['half a write', afterRead(write), NEW.slice(0, 30), 'unknown'],
])('on disk: %s', async (_, begin, disk, onDisk) => {
  const world = new World().repository({ 'cart.js': OLD });
  begin(world.session().user('Fix the total.')).save();
  if (disk === null) rmSync(join(world.cwd, 'cart.js'));
  else world.write('cart.js', disk);
  expect((await world.json()).openCalls).toMatchObject([{ onDisk }]);
  expect(await world.text()).toContain(`On disk: ${onDisk.replace('_', ' ')}.`);
});

test('a write in a project that is not on this machine is unknown', async () => {
  const world = new World();
  write(world.session({ cwd: join(world.home, 'gone') }).user('Fix the total.')).save();
  expect((await world.json('--all')).openCalls).toMatchObject([{ onDisk: 'unknown' }]);
});

/** A session that edited cart.js, in a repository that is as it left it. */
function edited(more = (session) => session) {
  const world = new World().repository({ 'cart.js': OLD, 'tax.js': '' });
  const session = edit(world.session().user('Fix the total.')).result('Updated.', {
    toolUseResult: { originalFile: OLD },
  });
  const path = world.write('cart.js', NEW, session.time);
  world.gitTime = NOW - HOUR;
  more(session, world).reply('Fixed.').save();
  return { world, path, session };
}

test('a workspace that is as the session left it has no drift, even if a file was touched', async () => {
  const { world } = edited();
  world.write('cart.js', NEW, NOW);
  expect((await world.json()).drift).toEqual(NO_DRIFT);
  expect(await world.text()).not.toContain('Drift');
});

test('another branch, and another directory', async () => {
  const { world } = edited();
  world.git('switch', '-qc', 'release');
  world.cwd = join(world.cwd, 'docs');
  mkdirSync(world.cwd);
  expect((await world.json()).drift).toEqual({ ...NO_DRIFT, branch: 'release', directory: world.cwd });
  expect(await world.text()).toMatch(
    /another directory, `.*docs`\n- Drift: the branch has changed, `main` → `release`/,
  );
});

test("commits made since, without the session's own", async () => {
  const { world } = edited((session, world) => session.bash('git commit -am Fix', world.git('commit', '-am', 'Fix')));
  const own = world.git('rev-parse', '--short', 'HEAD');
  world.git('commit', '--allow-empty', '-qm', 'Release 2');
  const { drift, effects } = await world.json();
  expect(drift).toEqual({ ...NO_DRIFT, commits: [{ hash: expect.any(String), subject: 'Release 2' }] });
  expect(effects).toMatchObject([{ kind: 'commit', id: own, text: 'Fix' }]);
  expect(await world.text()).toMatch(/1 commit since: `\w+` Release 2\n/);
});

test.each([
  ['changed', ({ world }) => world.write('cart.js', `${NEW}// more\n`, NOW), 'changed again since'],
  ['reverted', ({ world }) => world.write('cart.js', OLD, NOW), 'reverted'],
  ['reverted', ({ world, session }) => world.write('cart.js', OLD, session.time - 500), 'reverted'],
  ['deleted', ({ path }) => rmSync(path), 'no longer on disk'],
])('a file of the session that was %s', async (state, change, wording) => {
  const scene = edited();
  change(scene);
  expect((await scene.world.json()).drift).toEqual({ ...NO_DRIFT, files: [{ path: scene.path, state }] });
  expect(await scene.world.text()).toMatch(new RegExp(`${wording}.*cart.js`));
});

test("what the session's own formatter changed is no drift", async () => {
  const { world, session } = edited();
  world.write('cart.js', NEW.replaceAll(';', ''), session.time - 500);
  expect((await world.json()).drift).toEqual(NO_DRIFT);
});

test('uncommitted changes that are not its own', async () => {
  const { world } = edited();
  world.write('tax.js', 'by hand');
  expect((await world.json()).drift).toEqual({ ...NO_DRIFT, otherChanges: [{ status: 'M', path: 'tax.js' }] });
  expect(await world.text()).toMatch(/uncommitted: `M cart.js`\n[\s\S]*Also uncommitted.*: `M tax.js`\n/);
});

test('pushes and pull requests are named, and tries that failed are not', async () => {
  const url = 'https://example.com/shop/api/pull/7';
  const { world } = edited((session) =>
    session
      .bash('git push', 'To example.com:shop\n ! [rejected] main -> main (fetch first)', true)
      .bash('git commit -qm Fix', 'nothing to commit', true)
      .bash('git commit -qam Fix', '')
      .bash('git push -u origin fix', 'To example.com:shop\n * [new branch]      fix -> fix')
      .bash('gh pr create --fill', url)
      .call('mcp__github__create_pull_request', { title: 'Tax' })
      .result(JSON.stringify({ url: `${url}8` })),
  );
  expect((await world.json()).effects.map(({ kind, id }) => `${kind} ${id}`)).toEqual([
    'commit ',
    'push fix',
    `pull_request ${url}`,
    `pull_request ${url}8`,
  ]);
});

test("a subagent's cut-off edit is applied, although the session read the file afterwards", async () => {
  const world = new World().repository({ 'cart.js': NEW });
  const session = world.session().user('Fix the total.');
  session.agent('Cart', 'Fix it.', (agent) => edit(agent.read('cart.js', OLD)));
  session.time += 60_000;
  session.read('cart.js', NEW).save();
  expect(await world.text()).toContain('On disk: applied.');
});

test('a file that was only touched is no drift, if the record has it as a read and edits', async () => {
  const world = new World().repository({ 'cart.js': OLD });
  edit(world.session().user('Fix the total.').read('cart.js', OLD)).result('Updated.').reply('Fixed.').save();
  world.write('cart.js', NEW, NOW);
  expect((await world.json()).drift).toEqual(NO_DRIFT);
});
