import { execFileSync } from 'node:child_process';
import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { NOW, World } from '../../support/world.mjs';

const OLD = 'let total = sum(price);\nexport { total };\n';
const NEW = 'let total = sum(price) * quantity;\nexport { total };\n';
const FILES = { 'README.md': 'Shop\n', 'api/README.md': 'API\n', 'api/cart.js': OLD, 'api/税.js': 'round(tax)\n' };
const isPosix = process.platform !== 'win32';

const sent = (world, cwd, branch) =>
  world.session({ cwd, branch, folder: join(world.home, 'inbox') }).user('Fix the total.');
const here = (session, project = '.') => ['--session', session.path, '--project', project];
const editCart = (session, path) =>
  session
    .beginEdit(path, 'sum(price)', 'sum(price) * quantity')
    .result('Updated.', { toolUseResult: { originalFile: OLD } });

/** A session that edited the cart and was cut off in the tax, with its paths exactly as given. */
function cutOff(world, cwd, prefix) {
  const session = Object.assign(sent(world, cwd), { file: (name) => prefix + name });
  return editCart(session, 'cart.js').beginEdit('税.js', 'round(tax)', 'floor(tax * rate)').save();
}

test.each([
  ['another path', '/srv/store', '/srv/store/api/', '.'],
  ['a Japanese path', '/Users/花子/ショップ', '/Users/花子/ショップ/api/', '.'],
  ['Windows, in another case', 'C:\\Users\\Dev\\Shop', 'c:\\users\\dev\\shop\\API\\', '.'],
  ['a share', '\\\\nas\\code\\store', '\\\\nas\\code\\store\\api\\', '.'],
  ['a subdirectory', '/srv/store/api', '/srv/store/api/', '.'],
  ['a subdirectory, named here too', '/srv/store/api', '/srv/store/api/', 'api'],
  ['the top, with a subdirectory named here', '/srv/store', '/srv/store/api/', 'api'],
  ['a directory that is a folder here', '/srv/backend', '/srv/backend/', 'api'],
  ['the folder above', '/srv', '/srv/shop/api/', '.'],
  ['a worktree', '/srv/store/.claude/worktrees/tax', '/srv/store/.claude/worktrees/tax/api/', '.'],
  ['a worktree named after a branch', '/srv/store', '/srv/store/.git/wt/fix/tax/api/', '.'],
  ['the top, with edits in a worktree', '/srv/store', '/srv/store/.worktrees/tax/api/', '.'],
])('a session from %s is held against this checkout', async (_, cwd, prefix, project) => {
  const world = new World().repository(FILES);
  const session = cutOff(world, cwd, prefix);
  expect(await world.json(...here(session, project))).toMatchObject({
    session: { cwd },
    git: { branch: 'main' },
    openCalls: [{ onDisk: 'not_applied' }],
    drift: { directory: world.cwd, files: [], clone: { unrelated: false, lacks: [`${prefix}cart.js`] } },
  });
  world.write('api/cart.js', NEW.replaceAll('\n', '\r\n'));
  world.write('api/税.js', 'floor(tax * rate)\r\n');
  world.write('stray.js', '');
  expect(await world.json(...here(session, project))).toMatchObject({
    openCalls: [{ onDisk: 'applied' }],
    drift: { files: [], otherChanges: [{ path: 'stray.js' }], clone: { lacks: [], unchecked: [] } },
  });
});

test('what else is at the recorded path does not count', async () => {
  const world = new World().repository(FILES);
  const other = join(world.home, 'other');
  world.write(join(other, 'api', 'cart.js'), NEW);
  const session = cutOff(world, other, join(other, 'api', '/'));
  expect(await world.text(...here(session))).toMatch(/This checkout lacks its edits to `api.cart\.js`/);
  expect(await world.text(...here(session), '--lang', 'ja')).toContain('このチェックアウトに入っていないファイル');
});

test('without --project, the briefing offers it', async () => {
  const world = new World().repository(FILES);
  const session = cutOff(world, '/srv/store', '/srv/store/api/');
  expect(await world.text('--session', session.path)).toMatch(/run there: `tsuzuki --session .* --project \.`/);
  expect(await world.text(...here(session))).not.toContain('run there');
});

test('a checkout of another repository is not compared', async () => {
  const world = new World().repository({ 'README.md': 'Blog\n', 'posts/a.md': '' });
  const session = sent(world, '/srv/store', 'tax').read('README.md', 'Shop\n').read('api/tax.js', '');
  editCart(session, 'api/cart.js').beginWrite('api/new.js', 'x').save();
  expect(await world.json(...here(session))).toMatchObject({
    openCalls: [{ onDisk: 'unknown' }],
    drift: { branch: null, files: [], clone: { unrelated: true, lacks: [], runHere: [] } },
  });
  expect(await world.text(...here(session))).toContain('looks like another repository');
});

test.runIf(isPosix).each([
  ['another directory', (world) => join(world.home, 'private', 'key.txt')],
  ['`..`', () => '/srv/store/../private/key.txt'],
  ['a linked folder', () => '/srv/store/folder/key.txt'],
  ['a linked file', () => '/srv/store/key.txt'],
  ['a dangling link', () => '/srv/store/dangling'],
  ['.git', () => '/srv/store/.git/key.txt'],
])('a path through %s is not looked at', async (_, pathIn) => {
  const world = new World().repository(FILES);
  const key = world.write(join(world.home, 'private', 'key.txt'), 'guess');
  world.write('.git/key.txt', 'guess');
  symlinkSync(join(world.home, 'private'), join(world.cwd, 'folder'));
  symlinkSync(key, join(world.cwd, 'key.txt'));
  symlinkSync(`${key}.gone`, join(world.cwd, 'dangling'));
  // To a session from elsewhere, all that is in this world's temporary home would be scratch.
  const cwd = pathIn(world).startsWith('/srv/') ? '/srv/store' : join(world.home, 'store');
  const session = Object.assign(sent(world, cwd), { file: () => pathIn(world) });
  session.write('', 'other').beginWrite('', 'guess').save();
  expect(await world.json(...here(session))).toMatchObject({
    openCalls: [{ onDisk: 'unknown' }],
    drift: { files: [], clone: { lacks: [], unchecked: [pathIn(world)] } },
  });
});

/** A laptop and a desktop with one remote. The session committed on the laptop, and the world is on the desktop. */
function committed(branch, isPushed) {
  const world = new World().repository(FILES);
  const [laptop, remote, desktop] = [world.cwd, join(world.home, 'shop.git'), join(world.home, 'desk')];
  world.git('clone', '-q', '--bare', laptop, remote);
  world.git('remote', 'add', 'origin', remote);
  world.git('clone', '-q', remote, desktop);
  world.git('switch', '-qC', branch);
  world.write('api/cart.js', NEW);
  const session = editCart(sent(world, '/srv/store', branch), 'api/cart.js');
  world.gitTime = session.time;
  // An older commit has this subject too.
  session.bash("git commit -am 'Open the shop'", world.git('commit', '-am', 'Open the shop'));
  const hash = world.git('rev-parse', '--short', 'HEAD');
  if (isPushed) {
    world.git('push', '-q', 'origin', branch);
    session.bash('git push', `To ${remote}\n * [new branch]      ${branch} -> ${branch}`);
  }
  world.cwd = desktop;
  return { world, laptop, hash, session: session.reply('Done.').save() };
}

test.runIf(isPosix).each([
  ['main', true],
  ['main', false],
  ['fix/合計', true],
  ["it's;$(false)", false],
])('the commands offered bring the branch %s (pushed: %s)', async (branch, isPushed) => {
  const { world, laptop, hash, session } = committed(branch, isPushed);
  const { clone } = (await world.json(...here(session))).drift;
  expect(clone).toMatchObject({
    missingBranch: branch === 'main' ? null : branch,
    missingCommits: [{ hash, state: isPushed ? 'pushed' : 'not_pushed' }],
    lacks: [session.file('api/cart.js')],
  });
  expect(clone.runThere).toHaveLength(isPushed ? 0 : 1);
  const text = await world.text(...here(session));
  const run = (command, cwd) => {
    expect(text).toContain(command);
    execFileSync('sh', ['-c', command], { cwd, env: world.processEnv(), stdio: 'pipe' });
  };
  for (const command of clone.runThere) run(command, laptop);
  run(clone.runHere[0], world.cwd);
  expect((await world.json(...here(session))).drift.clone).toMatchObject({
    missingCommits: [{ state: 'fetched' }],
    runThere: [],
    runHere: clone.runHere.slice(1),
  });
  for (const command of clone.runHere.slice(1)) run(command, world.cwd);
  expect((await world.json(...here(session))).drift).toMatchObject({
    branch: null,
    files: [],
    clone: { missingBranch: null, missingCommits: [], runHere: [], lacks: [] },
  });
});

test('a rebased commit counts as here, and what undid it later is drift', async () => {
  const { world, session } = committed('main', false);
  world.gitTime = NOW;
  world.write('api/cart.js', NEW);
  world.git('commit', '-qam', 'Open the shop');
  world.write('api/cart.js', OLD);
  expect((await world.json(...here(session))).drift).toMatchObject({
    files: [{ state: 'reverted' }],
    clone: { missingCommits: [], lacks: [] },
  });
});

test.each(['--force', '+main', 'a:main', 'a b'])('a recorded branch %s gets no command', async (branch) => {
  const world = new World().repository(FILES);
  const session = sent(world, '/srv/store', branch).reply('Done.').save();
  const { clone } = (await world.json(...here(session))).drift;
  expect(clone).toMatchObject({ missingBranch: branch, runThere: [], runHere: [] });
});

test('a copy without git is compared too', async () => {
  const world = new World();
  mkdirSync(join(world.cwd, 'api'));
  world.write('api/cart.js', 'let total = sum(price) * quantity * 2;\n');
  const session = editCart(sent(world, '/srv/store'), 'api/cart.js').write('api/new.js', 'x').reply('Done.').save();
  expect((await world.json(...here(session))).drift).toMatchObject({
    files: [{ path: session.file('api/cart.js'), state: 'changed' }],
    clone: { lacks: [session.file('api/new.js')] },
  });
});

test('the command for the next page names the same checkout', async () => {
  const world = new World().repository(FILES);
  const session = sent(world, '/srv/store').reply('Found it. '.repeat(400)).save();
  expect(await world.text(...here(session), '--budget', '1500')).toMatch(/--project \S*shop'? --page 2 --budget 1500/);
});

test('one namesake above the session does not draw a sibling repository into the checkout', async () => {
  const world = new World().repository(FILES);
  const session = sent(world, '/srv/code/store').write('../README.md', 'All\n').write('../blog/post.md', 'Hi\n').save();
  const { clone } = (await world.json(...here(session))).drift;
  expect([clone.lacks, clone.unchecked.length]).toEqual([[], 2]);
});

test("a file that the session's own formatter may have rewritten is not said to differ", async () => {
  const world = new World().repository({ ...FILES, 'api/cart.js': NEW.replaceAll(';', '') });
  const session = editCart(sent(world, '/srv/store'), 'api/cart.js').bash('npm run tidy', '').reply('Done.').save();
  expect((await world.json(...here(session))).drift).toMatchObject({ files: [], clone: { lacks: [] } });
});
