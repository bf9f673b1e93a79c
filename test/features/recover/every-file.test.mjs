import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { call, exported, step, user } from '../../clients/opencode/support.mjs';
import { event, item, rollout, script, tool, turn } from '../../support/rollout.mjs';
import { HOUR, NOW, World } from '../../support/world.mjs';

const SECRET = `ghp_${'a1B2c3D4e5F6'.repeat(3)}`;
const OFFER = 'recover --every-file';
const begun = (world, options) => world.session(options).user('Fix the total.');

/** The report, with each file's state by its name and a reader of what was written. */
async function recovered(world, ...argv) {
  const { out, err } = await world.run('recover', '--every-file', '--out', "../it's back", '--json', ...argv);
  expect(err).toBe('');
  const report = JSON.parse(out);
  const states = Object.fromEntries(report.files.map(({ name, state }) => [name, state]));
  return { ...report, states, read: (path) => readFileSync(join(report.directory, path), 'utf8') };
}

test.skipIf(process.platform === 'win32')(
  'discarded work comes back to the byte, by the command that is printed',
  async () => {
    const world = new World().repository({ 'cart.js': '\ufeffone\r\ntwo\r\nend', 'tax.js': 'rate = 8\nround\n' });
    const session = begun(world).read('cart.js', 'one\ntwo\nend').edit('cart.js', 'two', 'two\nthree');
    session.agent('Tax', 'Raise it.', (agent) => agent.edit('tax.js', 'rate = 8', 'rate = 10').reply('Done.')).notify();
    session.time += 60_000;
    session.write('src/.env', `TOKEN=${SECRET}`).bash('git checkout . && git clean -fd', '');
    session.read('cart.js', 'one\ntwo\nend').reply('Oops.').save();
    expect(await world.text()).toContain(`${OFFER} --session ${session.shortId}`);

    const { states, copies, files } = await recovered(world);
    expect(states).toEqual({ 'cart.js': 'exact', 'tax.js': 'exact', 'src/.env': 'exact' });
    expect(files.filter(({ isFromGit }) => isFromGit)).toMatchObject([{ name: 'tax.js' }]);
    expect(world.git('status', '--porcelain')).toBe('');
    execFileSync('sh', ['-c', copies[0].command]);
    const inTree = ['cart.js', 'tax.js', 'src/.env'].map((name) => readFileSync(join(world.cwd, name), 'utf8'));
    expect(inTree).toEqual(['\ufeffone\r\ntwo\r\nthree\r\nend', 'rate = 10\nround\n', `TOKEN=${SECRET}`]);
    expect(await world.text()).not.toContain(OFFER);
  },
);

test('a later read wins only if it still shows the work, and what was started over is kept aside', async () => {
  const world = new World().repository({ 'a.js': 'old a\n', 'b.js': 'old b\n', 'c.js': 'old c\n' });
  const session = begun(world).write('a.js', 'new a\n').read('a.js', 'old a\n');
  session.edit('b.js', 'old b', 'new b').bash('npx prettier --write .', '').read('b.js', 'new b;\n');
  session.edit('c.js', 'old', 'first try').bash('git restore c.js', '').edit('c.js', 'old', 'second try');
  session
    .write('scratch.js', 'x')
    .bash('rm scratch.js', '')
    .write('d.js', 'd')
    .bash('mv d.js e.js', '')
    .reply('Done.')
    .save();
  const { read, states } = await recovered(world);
  expect(['files/a.js', 'files/b.js', 'files/c.js', 'earlier/1/c.js', 'files/e.js'].map(read)).toEqual([
    'new a\n',
    'new b;\n',
    'second try c\n',
    'first try c\n',
    'd',
  ]);
  expect(states).toEqual({
    'a.js': 'doubtful',
    'b.js': 'exact',
    'c.js': 'exact',
    'scratch.js': 'removed',
    'e.js': 'exact',
  });
});

test("git's version is a base only if every edit fits, and never one that has the edit already", async () => {
  const world = new World().repository({ 'a.js': 'one\ntwo\n', 'b.js': 'start\n' });
  const session = begun(world)
    .edit('a.js', 'one', 'uno')
    .edit('a.js', 'three', 'tres')
    .edit('b.js', 'start', 'start\nmore');
  session.bash('date > c.txt', '').beginEdit('b.js', 'more', 'most').save();
  world.write('b.js', 'start\nmore\n');
  world.gitTime = NOW - HOUR;
  world.git('commit', '-qam', 'More');
  const { files, read } = await recovered(world);
  const causes = Object.fromEntries(
    files.map(({ name, state, doubts }) => [name, [state, ...doubts.map(({ cause }) => cause)]]),
  );
  expect(causes).toEqual({
    'a.js': ['not_rebuilt', 'no_base'],
    'b.js': ['doubtful', 'cut_off'],
    'c.txt': ['not_rebuilt', 'shell_only'],
  });
  expect(read('files/b.js')).toBe('start\nmore\n');
});

test.each(['shop/.claude/worktrees/tax', 'shop-tax'])(
  'the work of a removed worktree at %s is offered until it is committed',
  async (path) => {
    const world = new World().repository({ 'src/tax.js': 'rate = 8\n' });
    const cwd = join(world.home, path);
    world.git('branch', 'tax');
    const { id } = begun(world, { cwd, branch: 'tax' })
      .edit('src/tax.js', 'rate = 8', 'rate = 10')
      .reply('Done.')
      .save();
    expect(await world.text('--session', id)).toContain(OFFER);
    const { read, copies } = await recovered(world, '--session', id);
    expect(read('files/src/tax.js')).toBe('rate = 10\n');
    expect(copies).toHaveLength(1);

    world.git('switch', '-q', 'tax');
    world.write('src/tax.js', 'rate = 10\n');
    world.gitTime = NOW - HOUR;
    world.git('commit', '-qam', 'Tax');
    world.git('switch', '-q', 'main');
    expect(await world.text('--session', id)).not.toContain(OFFER);
  },
);

test('each removed worktree gets a folder and a command of its own, also if its name has a slash', async () => {
  const world = new World().repository({ 'src/tax.js': 'rate = 8\n' });
  const session = begun(world)
    .write('.worktrees/cart/lib/cart.js', 'cart')
    .bash('cd .worktrees/fix/tax && git status', '');
  session.edit('.worktrees/fix/tax/src/tax.js', '8', '10').reply('Done.').save();
  const { read, copies } = await recovered(world);
  expect(['worktree-cart/lib/cart.js', 'worktree-tax/src/tax.js'].map(read)).toEqual(['cart', 'rate = 10\n']);
  expect(copies).toHaveLength(2);
});

test('the briefing offers it for work that was reverted since, and not for work that was carried on', async () => {
  const world = new World().repository({ 'a.js': 'old\n' });
  begun(world).write('a.js', 'new\n').write('../scratch.txt', 'x').reply('Done.').save();
  for (const [content, isOffered] of [
    ['new\n', false],
    ['newer\n', false],
    ['old\n', true],
  ]) {
    world.write('a.js', content, NOW - HOUR);
    expect((await world.text()).includes(OFFER)).toBe(isOffered);
    expect((await recovered(world)).files.find(({ name }) => name === 'a.js').replacesOther).toBe(
      content === 'newer\n',
    );
  }
});

test('nothing is overwritten, and nothing is written outside the directory or copied into .git', async () => {
  const world = new World().repository();
  const session = begun(world).write('a.js', 'a');
  const odd = [
    `${world.cwd}/../../../../../../../../up.txt`,
    '../../up2.txt',
    `${world.cwd}/.git/hooks/pre-commit`,
    'C:\\..\\x.txt',
    `${world.cwd}/a\0b`,
  ];
  for (const file_path of odd) session.call('Write', { file_path, content: 'x' }).result('File created successfully.');
  session.reply('Done.').save();
  const directory = join(world.home, "it's back");
  mkdirSync(directory);
  symlinkSync(world.cwd, join(directory, 'files'), 'junction');
  const before = readdirSync(world.home);
  const { files } = await recovered(world);
  expect(files.map(({ saved }) => saved.split('/')[0]).sort()).toEqual(['files-2', ...odd.map(() => 'outside')]);
  expect(files.every(({ saved }) => !saved.split('/').includes('..') && existsSync(join(directory, saved)))).toBe(true);
  expect([readdirSync(world.home), world.git('status', '--porcelain')]).toEqual([before, '']);
});

test("Codex's patches and OpenCode's edits are replayed on git's version", async () => {
  const world = new World().repository({ 'a.js': 'let total\nfirst\ntotal\nend\n', 'b.js': 'one\r\ntwo' });
  const input = '*** Begin Patch\n*** Update File: a.js\n@@\n-total\n+sum\n*** Add File: new.js\n+fresh\n*** End Patch';
  const patch = [
    item('custom_tool_call', { name: 'apply_patch', call_id: 'patch', input }),
    item('custom_tool_call_output', { call_id: 'patch', output: 'Success. Updated the following files:\nM a.js' }),
  ];
  const path = rollout(
    world,
    turn('Rename it.', patch, tool('exec_command', { cmd: 'git reset --hard' }, 'Process exited with code 0')),
  );
  const codex = await recovered(world);
  expect(['files/a.js', 'files/new.js'].map(codex.read)).toEqual(['let total\nfirst\nsum\nend\n', 'fresh\n']);

  rmSync(path);
  const edit = call('edit', { path: join(world.cwd, 'b.js'), oldString: 'one', newString: 'zero\none' });
  exported(world, { directory: world.cwd, messages: [user('Count.'), step({}, edit)] });
  expect((await recovered(world)).read('files-2/b.js')).toBe('zero\r\none\r\ntwo');
});

test('from an export, a file that lost a secret is listed and not written', async () => {
  const laptop = new World().repository({ 'a.js': 'old\n' });
  begun(laptop).edit('a.js', 'old', 'new').write('.env', `TOKEN=${SECRET}`).reply('Done.').save();
  const file = join(laptop.home, 'cart.tsuzuki');
  await laptop.run('export', '--out', file);
  const { states, read } = await recovered(new World().repository({ 'a.js': 'old\n' }), '--session', file);
  expect([states, read('files/a.js')]).toEqual([{ 'a.js': 'exact', '.env': 'not_rebuilt' }, 'new\n']);
});

test('a wrong call says what is needed, and writes nothing', async () => {
  const world = new World();
  begun(world).reply('No.').save();
  for (const argv of [[], ['--every-file'], ['a.js', '--every-file', '--out', 'x']])
    expect(await world.run('recover', ...argv)).toMatchObject({
      code: 2,
      err: expect.stringContaining('--every-file with --out'),
    });
  expect((await world.run('recover', '--every-file', '--out', 'x')).code).toBe(1);
  expect(readdirSync(world.cwd)).toEqual([]);
});

test.each([
  ["cat > a.sh <<'EOF'\necho $HOME\nEOF", 'exact', 'echo $HOME\n'],
  ['mkdir -p x && cat <<EOF > a.sh\nplain\nEOF\nchmod +x a.sh', 'exact', 'plain\n'],
  ["cat > a.sh <<'EOF'\nplain\nEOF\nshfmt -w .", 'doubtful', 'plain\n'],
  ["cat > a.sh <<'EOF'\nplain\nEOF\ndate >> a.sh", 'doubtful', 'plain\n'],
  ['cat > a.sh <<\\EOF\necho $HOME\nEOF', 'exact', 'echo $HOME\n'],
  ["cat > a.sh <<'EOF'\n  cat <<EOF\n  EOF\nlast\nEOF\necho x > b.txt", 'exact', '  cat <<EOF\n  EOF\nlast\n'],
  ["cat > a.sh <<'EOF'\nplain\nEOF\ncat b.js > a.sh", 'doubtful', 'plain\n'],
  ["cat > a.sh > b.sh <<'EOF'\nplain\nEOF", 'not_rebuilt'],
  ['cat > a.sh <<EOF\necho $HOME\nEOF', 'not_rebuilt'],
  ['cat > a.sh <<!\necho $HOME\n!', 'not_rebuilt'],
  ["cat > a.sh <<'EOF'\nnever closed", 'not_rebuilt'],
  ["cat > a.sh <<-'EOF'\n\tplain\nEOF", 'not_rebuilt'],
  ["cat >> a.sh <<'EOF'\nmore\nEOF", 'not_rebuilt'],
])('a here-document is rebuilt only as the shell wrote it: %j', async (line, state, content) => {
  const world = new World().repository();
  begun(world).write('b.js', 'b\n').bash(line, '').reply('Done.').save();
  const { states, read } = await recovered(world);
  expect(states['a.sh']).toBe(state);
  if (content) expect(read('files/a.sh')).toBe(content);
});

test.each(['call', 'event'])('a patch that moves a file is traced and replayed, from its %s', async (form) => {
  const world = new World().repository({ 'a.js': 'let first\nlet total\n' });
  const unified_diff = '@@\n let first\n-let total\n+let sum = add(items)\n';
  const input = `*** Begin Patch\n*** Update File: a.js\n*** Move to: b.js\n${unified_diff}*** End Patch`;
  const changes = { [join(world.cwd, 'a.js')]: { type: 'update', unified_diff, move_path: join(world.cwd, 'b.js') } };
  const patch = {
    call: [
      item('custom_tool_call', { name: 'apply_patch', call_id: 'patch', input }),
      item('custom_tool_call_output', { call_id: 'patch', output: 'Success. Updated the following files:\nM b.js' }),
    ],
    event: script('await tools.apply_patch(patch)', [{}], {
      events: event('patch_apply_end', { call_id: 'inner', success: true, changes }),
    }),
  };
  rollout(world, turn('Rename it.', patch[form]));
  const { states, read } = await recovered(world);
  // A script whose words do not show what it does may have written more.
  const state = form === 'call' ? 'exact' : 'doubtful';
  expect([states, read('files/b.js')]).toEqual([{ 'b.js': state }, 'let first\nlet sum = add(items)\n']);

  rmSync(join(world.cwd, 'a.js'));
  world.write('b.js', read('files/b.js'));
  expect((await world.json('why', 'b.js:2')).hits).toMatchObject([{ request: 'Rename it.' }]);
  expect((await world.run('why', 'b.js:1')).code).toBe(1);
});
