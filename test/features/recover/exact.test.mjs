// What `exact` promises, held against a real shell and against each kind of unseen writer.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { SEEDED } from '../../support/arbitrary.mjs';
import { World } from '../../support/world.mjs';

const begun = (world) => world.session().user('Fix the total.');

async function recovered(world) {
  const { directory, files } = JSON.parse(
    (await world.run('recover', '--every-file', '--out', '../out', '--json')).out,
  );
  const withContent = (file) => ({ ...file, content: file.saved && readFileSync(join(directory, file.saved), 'utf8') });
  return Object.fromEntries(files.map((file) => [file.name, withContent(file)]));
}

/** The state and content of a.js, which was written before `work`. */
async function after(work) {
  const world = new World();
  const session = begun(world).write('a.js', 'one\ntwo\n');
  work(session, world);
  session.reply('Done.').save();
  const { state, content } = (await recovered(world))['a.js'];
  return [state, content];
}

const SPELLED = [
  "cat > a.txt <<'EOF'\n$HOME `x` \\n\nEOF",
  'cat >> b.txt <<EOF\nmore\nEOF',
  'echo one two >> a.txt',
  'echo "it\'s \\"so\\"" > b.txt',
  "printf 'x\\ty\\n' >> a.txt",
  "printf '%s\\n' one two > c.txt",
  'echo 税 | tee -a a.txt b.txt',
  '{ echo a; echo b; } > c.txt',
  'mkdir -p d && cd d && echo in > a.txt',
  'cp a.txt c.txt',
  'mv b.txt c.txt',
  'mkdir -p d; mv a.txt d',
  'rm -f a.txt; echo again >> a.txt',
  'cat a.txt | wc -l; ls',
];
const TRICKY = [
  'cat > a.txt <<EOF\n$HOME\nEOF',
  'echo {"a","b"} > a.txt',
  'echo *.txt ~ > b.txt',
  'echo -n x >> a.txt',
  "echo -e 'a\\nb' > a.txt",
  "printf '%d\\n' 3 > a.txt",
  "printf 'a\\x41' > a.txt",
  '{ echo a; date; echo b; } > a.txt',
  '(echo a; echo b) | tee a.txt',
  'echo a | tr a b > a.txt',
  'echo a > a.txt > b.txt',
  'false && echo no > a.txt; true',
  'true || echo no > a.txt',
  'ls none 2>/dev/null && echo no >> a.txt; true',
  'for i in 1 2; do echo x >> a.txt; done',
  'f=a.txt; echo x >> $f',
  'x=`echo y >> a.txt`',
  'echo $(echo z >> b.txt)',
  'ls none 2> a.txt',
  'echo x &> a.txt',
  ': > b.txt',
  'sort -r a.txt -o a.txt',
  "sed -n 'w b.txt' a.txt",
  "find . -name '*.txt' -exec sed -i.bak s/o/0/ {} +",
  'cp -n a.txt b.txt',
  'mv d e',
  'cp a.txt b.txt 2>/dev/null; true',
  'rm -f *.txt; echo x >> b.txt',
  'set -C; echo no > a.txt; true',
  'exit 0; echo no > a.txt',
  'cd none; echo here > a.txt',
  "sh -c 'echo a; echo b' > b.txt",
];

/** Runs the lines, and holds each file that is called exact against what they left. Gives how many there were. */
async function exactAfter(lines) {
  const [world, real] = [new World(), new World()];
  const session = begun(world);
  for (const name of ['a.txt', 'b.txt']) {
    real.write(name, `${name} one\ntwo\n`);
    session.write(name, `${name} one\ntwo\n`);
  }
  for (const line of lines) {
    const env = { PATH: process.env.PATH, HOME: real.home };
    const { status, stdout, stderr } = spawnSync('bash', ['-c', line], { cwd: real.cwd, env, encoding: 'utf8' });
    session.bash(line, `${status ? `Exit code ${status}\n` : ''}${stdout}${stderr}`, status !== 0);
  }
  session.reply('Done.').save();
  const exact = Object.values(await recovered(world)).filter(({ state }) => state === 'exact');
  for (const { name, content } of exact.filter(({ name }) => existsSync(join(real.cwd, name))))
    expect([name, content]).toEqual([name, readFileSync(join(real.cwd, name), 'utf8')]);
  return exact.length;
}

const withBash = test.skipIf(process.platform === 'win32');

withBash.each(SPELLED)('what bash wrote is rebuilt exactly: %j', async (line) => {
  expect(await exactAfter([line])).toBeGreaterThanOrEqual(2);
});

withBash.each(TRICKY)('nothing is wrongly called exact: %j', async (line) => {
  await exactAfter([line]);
});

withBash('nor after any run of such lines', async () => {
  const line = fc.oneof({ arbitrary: fc.constantFrom(...SPELLED), weight: 3 }, fc.constantFrom(...TRICKY));
  const property = fc.asyncProperty(fc.array(line, { minLength: 2, maxLength: 5 }), async (lines) => {
    await exactAfter(lines);
  });
  await fc.assert(property, { ...SEEDED, numRuns: 40 });
});

test.each([
  ['an unknown program', (session) => session.bash('npm install zod', '')],
  ['an MCP tool', (session) => session.call('mcp__ide__format', {}).result('ok')],
  ["a commit's hook", (session) => session.bash('git commit -am Fix', '[main 5dffb3a] Fix')],
  [
    "a subagent's command",
    (session) => session.agent('Tidy', 'Tidy up.', (agent) => agent.bash('make', '').reply('Done.')).notify(),
  ],
  ['a watcher that began earlier', (session) => session.bash('npm run watch &', '').write('a.js', 'one\ntwo\n')],
])('%s could have written the file', async (_, work) => {
  expect(await after(work)).toEqual(['doubtful', 'one\ntwo\n']);
});

test.each([
  ['a later read', (session) => session.read('a.js', 'one\ntwo\n')],
  ['the disk', (_, world) => world.write('a.js', 'one\ntwo\n')],
])('%s confirms the bytes', async (_, confirm) => {
  expect(await after((session, world) => confirm(session.bash('npm test', ''), world))).toEqual([
    'exact',
    'one\ntwo\n',
  ]);
});

function recordedEdit(session, lines, counts = { oldLines: 2, newLines: 2 }) {
  const filePath = session.file('a.js');
  const files = [{ filePath, hunks: [{ oldStart: 1, newStart: 1, ...counts, lines }] }];
  const toolUseResult = { stdout: '', bashEditDiff: { files, moreFiles: 0, changedFiles: [filePath] } };
  return session.call('Bash', { command: 'python3 fix.py' }).result('', { toolUseResult });
}

test.each([
  [[' one', '-two', '+2'], 'exact', 'one\n2\n'],
  [[' one', '-two', '+2', '\\ No newline at end of file'], 'exact', 'one\n2'],
  [[' uno', '-two', '+2'], 'doubtful', 'one\ntwo\n'],
  [[' one', '-two'], 'doubtful', 'one\ntwo\n'],
])("the client's diff of a command is replayed if it is whole and fits: %j", async (lines, ...expected) => {
  expect(await after((session) => recordedEdit(session, lines))).toEqual(expected);
});

test.each([
  [[' one', '-two', '+2'], 'exact', 'one\r\n2\r\n'],
  [['-one', '+1', ' two'], 'exact', '1\r\ntwo\r\n'],
  [[' one\r', '-two\r', '+2\r'], 'exact', 'one\r\n2\r\n'],
  // The command also changed the line breaks, which the diff does not show.
  [['-one', '-two', '+one', '+2'], 'doubtful', 'one\r\ntwo\r\n'],
])('a diff fits a CRLF file with or without its carriage returns: %j', async (lines, ...expected) => {
  expect(await after((session) => recordedEdit(session.write('a.js', 'one\r\ntwo\r\n'), lines))).toEqual(expected);
});

test('a new file that the client saw `git clean` delete is brought back', async () => {
  const clean = (session) => {
    const bashEditDiff = { files: [{ filePath: session.file('a.js'), deleted: true, hunks: [] }] };
    session.call('Bash', { command: 'git clean -fd' }).result('', { toolUseResult: { bashEditDiff } });
  };
  expect(await after(clean)).toEqual(['exact', 'one\ntwo\n']);
});

test("the client's diff of a command makes an earlier check stale", async () => {
  const world = new World();
  const session = begun(world).bash('npx vitest run', ' Test Files  1 passed (1)\n      Tests  3 passed (3)');
  recordedEdit(session, [' one', '-two', '+2']).reply('Done.').save();
  const { files, checks } = await world.json();
  expect([files.changed, checks[0].editedSince]).toEqual([[session.file('a.js')], [session.file('a.js')]]);
});

test("an edit's own diff shows that the known content was out of date", async () => {
  const edit = (lines) => (session) => {
    const structuredPatch = [{ oldStart: 1, oldLines: 2, newStart: 1, newLines: 2, lines }];
    session
      .beginEdit('a.js', 'two', '2')
      .result('Updated.', { toolUseResult: { originalFile: null, structuredPatch } });
  };
  expect(await after(edit([' one', '-two', '+2']))).toEqual(['exact', 'one\n2\n']);
  expect(await after(edit([' uno', '-two', '+2']))).toEqual(['doubtful', 'one\n2\n']);
});

test("a later session's command is a doubt too", async () => {
  const world = new World();
  begun(world).write('a.js', 'one\n').save();
  begun(world).bash('npm run format', '').save();
  expect(await world.run('recover', 'a.js')).toEqual({
    code: 0,
    out: 'one\n',
    err: expect.stringContaining('may have'),
  });
});
