import { expect, test } from 'vitest';
import { checksAfter, excerptOf } from '../../support/checks.mjs';
import { collected, ESC, inBackground, jsonOf, notice, REFUSAL, times } from '../../support/sessions.mjs';
import { World } from '../../support/world.mjs';

const factsOf = (work) => jsonOf((session) => work(session).reply('Done.'));

test.each([
  ['npm test | tail', 'Tests: 2 failed, 39 passed', 'failed'],
  ['uv run pytest -q', '=== 12 passed in 0.3s ===', 'passed'],
  ['cd api && cargo test', 'test result: FAILED. 3 passed; 1 failed', 'failed'],
  ['npx tsc', 'src/a.ts(1,1): error TS2304: Cannot find name', 'failed'],
  ['go test ./...', 'ok  \tshop/cart\t0.01s', 'passed'],
  ['pytest -v', 'a.py::test_tax FAILED [ 10%]\na.py::test_total PASSED', 'failed'],
  ['npm test', '3 passed\nCommand timed out after 2m 0.0s', 'failed'],
  ['npm test', 'starting the runner', 'unclear'],
])('%s is judged by its own verdict, not by a clean exit', async (command, output, status) => {
  const { checks, failures } = await factsOf((session) => session.bash(command, output));
  expect(checks).toMatchObject([{ command, status }]);
  expect(output).toContain(checks[0].verdict);
  expect(failures).toHaveLength(status === 'failed' ? 1 : 0);
});

test('a later pass of the same runner resolves a failure, and a pass of another does not', async () => {
  const { failures } = await factsOf((session) =>
    session.bash('pytest a.py', '1 failed', true).bash('npm run lint', '3 errors', true).bash('pytest', '9 passed'),
  );
  expect(failures).toMatchObject([{ text: '3 errors' }]);
});

test('a failed probe of an earlier turn is dropped', async () => {
  const { failures } = await factsOf((session) =>
    session.bash('cat old', 'no old', true).reply('Gone.').user('Go on.').bash('cat new', 'no new', true),
  );
  expect(failures).toMatchObject([{ text: 'no new' }]);
});

test('a check names the files edited after it', async () => {
  const { checks } = await factsOf((session) =>
    session.write('a.js', '').bash('npm test', '1 passed').write('b.js', ''),
  );
  expect(checks[0].editedSince).toEqual([expect.stringMatching(/b\.js$/)]);
});

test('facts from before the window and a compaction are kept', async () => {
  const { requests, files, openTasks, checks, agents } = await factsOf((session) => {
    session.write('a.js', '').todos({ Tax: 'pending', Total: 'completed' }).bash('npm test', '41 passed');
    session.agent('Audit', 'Go.', (agent) => agent.write('b.js', '').reply('Fine.')).notify();
    return session.bulk(1_500_000).compact('Nothing.').bulk(100_000);
  });
  expect(requests).toMatchObject([{ text: 'Fix the total.' }]);
  expect(files.changed).toEqual([expect.stringMatching(/a\.js$/), expect.stringMatching(/b\.js$/)]);
  expect(openTasks).toMatchObject([{ subject: 'Tax', status: 'pending' }]);
  expect(checks).toMatchObject([{ verdict: '41 passed' }]);
  expect(agents).toMatchObject([{ state: 'completed', result: 'Fine.' }]);
});

test("a subagent's last check counts until the session runs it again", async () => {
  const delegated = (session) =>
    session
      .bash('npm test', '3 passed')
      .agent('Add tax', 'Go.', (agent) =>
        agent.write('tax.js', '').bash('npm test', '1 failed', true).reply('All good.'),
      )
      .notify();
  const hidden = await factsOf(delegated);
  expect(hidden.checks.at(-1)).toMatchObject({ status: 'failed', editedSince: [] });
  expect(hidden.failures).toMatchObject([{ text: '1 failed' }]);
  const mended = await factsOf((session) => delegated(session).bash('npm test', '4 passed'));
  expect([mended.checks.at(-1).status, mended.failures]).toEqual(['passed', []]);
});

const GO_RED = '--- FAIL: TestRound (0.00s)\nFAIL\nFAIL\texample.com/shop/tax\t0.1s';
const GO_GREEN = 'ok  \texample.com/shop/tax\t0.2s';
const JEST_RED = 'Tests:       1 failed, 1 passed, 2 total';
const TS_ERROR = "src/a.ts(1,7): error TS2304: Cannot find name 'b'.";

test.each([
  ['the same runner behind a wrapper', ['go test ./...', GO_RED], ['./dev ci', GO_GREEN], 0],
  [
    'another runner behind the same task',
    ['pnpm -F api test', JEST_RED],
    ['pnpm -F web test', 'Tests  2 passed (2)'],
    1,
  ],
  ['a run with no verdict', ['go test ./... | tail', GO_RED], ['go test ./... | tail -0', ''], 1],
  ['a run of no tests', ['pytest', '1 failed in 0.1s'], ['pytest -k none', '1 deselected in 0.1s'], 1],
  ["CI's log of a pass", ['go test ./...', GO_RED], ['gh run view 1 --log', GO_GREEN], 1],
  [
    'a script that echoes the silent tool',
    ['npx tsc --noEmit', TS_ERROR],
    ['npm run build', '> tsc && node pack.js'],
    0,
  ],
  [
    'tests of the code that did not build',
    ['go build ./...', 'a.go:1:2: undefined: y', true],
    ['go test ./...', GO_GREEN],
    0,
  ],
  ['the formatter writing', ['ruff format --check', '1 file would be reformatted'], ['ruff format', ''], 0],
  ['a commit that passes the hook', ['git commit -m a', JEST_RED, true], ['git commit -m b', '[main 3fa9c1d] b'], 0],
  ['a commit that skips the hook', ['git commit -m a', JEST_RED, true], ['git commit --no-verify -m b', 'ok'], 1],
])('what is left of a failure after %s', async (_, first, second, left) => {
  const { checks, failures } = await factsOf((session) => session.bash(...first).bash(...second));
  expect(failures).toHaveLength(left);
  if (left === 0) expect(checks.map(({ status }) => status)).not.toContain('failed');
});

test('a log that is read later belongs to the run that wrote it', async () => {
  const command = 'go test ./... > /tmp/run.log 2>&1 &';
  const { checks } = await factsOf((session) => session.bash(command, '').bash('sleep 9; tail /tmp/run.log', GO_RED));
  expect(checks).toMatchObject([{ command, status: 'failed' }]);
});

test("a background run's output counts once it is read, and one package's pass once it has ended", async () => {
  const start = (session) => inBackground(session, './dev ci');
  const end = '<task-notification>\n<task-id>b1</task-id>\n<status>completed</status>\n</task-notification>';
  const statusOf = async (work) => (await factsOf(work)).checks.map(({ status }) => status);
  expect(await statusOf(start)).toEqual([]);
  expect(await statusOf((session) => start(session).read('/tmp/b1.output', 'Tests  2 passed (2)'))).toEqual(['passed']);
  expect(await statusOf((session) => start(session).read('/tmp/b1.output', GO_GREEN))).toEqual(['unclear']);
  expect(await statusOf((session) => start(session).user(end).read('/tmp/b1.output', GO_GREEN))).toEqual(['passed']);
});

test('a runner that is missing is a failed call, and a search with no match is none', async () => {
  const { checks, failures } = await factsOf((session) =>
    session.bash('pytest', 'bash: pytest: command not found', true).bash('grep -r rate src', 'Exit code 1', true),
  );
  expect([checks, failures]).toMatchObject([[], [{ text: 'bash: pytest: command not found' }]]);
});

test('a line of two checks is shown once, with both verdicts', async () => {
  const world = new World();
  world.session().user('Fix it.').bash('go test ./...; tsc --noEmit', `${GO_GREEN}\n${TS_ERROR}`).reply('Done.').save();
  const briefing = await world.text();
  expect(briefing).toMatch(/`go test` passed, .*; `tsc` FAILED, /);
});

test.each([
  ['| grep error | wc -l', '58', 1],
  ['| grep src/cart', '', 1],
  ['| grep -c error', '0', 1],
  ['| grep "error TS"', '', 1],
  ['> /dev/null; ls', '', 1],
  ['&', '', 1],
  ['; echo done', 'done', 0],
  ['', '', 0],
])("what is left of a compiler's failure after a run with `%s`", async (filter, output, left) => {
  const { failures } = await factsOf((session) =>
    session.bash('tsc --noEmit', TS_ERROR, true).bash(`tsc --noEmit ${filter}`, output),
  );
  expect(failures).toHaveLength(left);
});

test.each([
  ['npm test', '<tool_use_error>Sibling tool call errored</tool_use_error>', 0],
  ['gh pr checks 7', 'Exit code 8\nunit\tpending\t0', 0],
  ['gh pr checks 7', 'Exit code 1\nunit\tpending\t0\nlint\tfail\t9s', 1],
  ['ls old 2>/dev/null', 'Exit code 2', 0],
  ['./migrate', 'no database', 1],
])('what is left of an error of `%s` once the work has gone on', async (command, output, left) => {
  const { failures } = await factsOf((session) => session.bash(command, output, true).write('a.js', ''));
  expect(failures).toHaveLength(left);
});

test("a subagent's background run counts", async () => {
  const { checks } = await factsOf((session) =>
    session
      .agent('Add tax', 'Go.', (agent) =>
        inBackground(agent, 'go test ./...').read('/tmp/b1.output', GO_RED).reply('All good.'),
      )
      .notify(),
  );
  expect(checks).toMatchObject([{ command: 'go test ./...', status: 'failed' }]);
});

test('a server that was started twice is listed once', async () => {
  const world = new World();
  const session = world.session().user('Serve it.');
  for (const id of ['b1', 'b2']) inBackground(session, 'npm run dev', id);
  session.reply('Up.').save();
  expect((await world.text()).match(/no end recorded/g)).toHaveLength(1);
});

test('a call of a skill that does not exist is no failure once the agent has done without it', async () => {
  const slip = (session) =>
    session
      .call('Skill', { skill: 'ship' })
      .result('<tool_use_error>Unknown skill: ship</tool_use_error>', { failed: true });
  expect((await factsOf(slip)).failures).toHaveLength(1);
  expect((await factsOf((session) => slip(session).bash('git status', 'clean'))).failures).toEqual([]);
});

const JEST_GREEN = 'Tests:       2 passed, 2 total';
const NOT_FORMATTED = '[warn] Code style issues found in 2 files. Run Prettier with --write to fix.';
const played = (steps) => factsOf((session) => steps.reduce((s, step) => s.bash(...step), session));

test.each([
  [
    'only the last run of a runner',
    [
      ['jest a', JEST_GREEN],
      ['jest b', JEST_RED],
    ],
    'jest b: failed',
    1,
  ],
  [
    'each runner, oldest first',
    [
      ['go test', GO_GREEN],
      ['jest', JEST_RED],
    ],
    'go test: passed, jest: failed',
    1,
  ],
  [
    'the last of two failures',
    [
      ['jest', JEST_RED, true],
      ['jest', JEST_RED, true],
    ],
    'jest: failed',
    1,
  ],
  ['a failure behind three silent runs', [['jest', JEST_RED], ...Array(3).fill(['jest', ''])], 'jest: failed', 1],
  [
    'a task that now names no runner',
    [
      ['npm test', JEST_RED],
      ['npm test', '3 passed'],
    ],
    'npm test: passed',
    0,
  ],
  [
    'a clean exit of the line that failed',
    [
      ['npm test', 'Out of luck', true],
      ['npm test', ''],
    ],
    'npm test: unclear',
    0,
  ],
  [
    'a clean exit of another line',
    [
      ['npm test', JEST_RED, true],
      ['npm test a', ''],
    ],
    'npm test: failed',
    1,
  ],
  [
    'a runner that went missing',
    [
      ['jest', JEST_RED, true],
      ['jest', 'jest: not found'],
    ],
    'jest: failed',
    1,
  ],
  [
    'a missing runner that was then found',
    [
      ['jest a', 'jest: not found', true],
      ['jest b', JEST_RED],
    ],
    'jest b: failed',
    1,
  ],
  [
    'a build after a type check',
    [
      ['tsc --noEmit', TS_ERROR],
      ['tsc -b', ''],
    ],
    'tsc -b: unclear',
    0,
  ],
  [
    'a silent run behind a filter',
    [
      ['tsc', TS_ERROR],
      ['tsc | grep -iv warn', ''],
    ],
    'tsc: failed',
    1,
  ],
  [
    'a last line with a number',
    [
      ['tsc', TS_ERROR],
      ['tsc', '2 projects in 3'],
    ],
    'tsc: unclear',
    0,
  ],
  [
    "another language's tests",
    [
      ['go build', 'a.go:1:2: no y'],
      ['jest', JEST_GREEN],
    ],
    'go build: failed, jest: passed',
    1,
  ],
  [
    'tests that fail too',
    [
      ['go build', 'a.go:1:2: no y'],
      ['go test', GO_RED],
    ],
    'go build: failed, go test: failed',
    2,
  ],
  [
    'tests after a lint',
    [
      ['go vet', 'vet: a.go:1:2: no y'],
      ['go test', GO_GREEN],
    ],
    'go vet: failed, go test: passed',
    1,
  ],
  [
    'tests after a task that builds',
    [
      ['just build', '', true],
      ['just test', '3 passed'],
    ],
    'just build: failed, just test: passed',
    1,
  ],
  [
    'a formatter that wrote',
    [
      ['prettier --check .', NOT_FORMATTED],
      ['prettier --write .', ''],
    ],
    '',
    0,
  ],
  [
    'a formatter that failed to write',
    [
      ['prettier --check .', NOT_FORMATTED],
      ['prettier -w .', 'No.', true],
    ],
    'prettier --check .: failed',
    2,
  ],
  [
    'another program than the formatter',
    [
      ['prettier --check .', NOT_FORMATTED],
      ['./seed', ''],
    ],
    'prettier --check .: failed',
    1,
  ],
  [
    'an older pass, once a failure is mended',
    [
      ['jest', JEST_GREEN],
      ['git push', JEST_RED],
      ['git push -u', ''],
    ],
    'jest: passed',
    0,
  ],
  [
    'a hook that is turned off',
    [
      ['git push', JEST_RED],
      ['HUSKY=0 git push', ''],
    ],
    'git push: failed',
    1,
  ],
  [
    "another hook's pass",
    [
      ['git push', JEST_RED],
      ['git commit', ''],
    ],
    'git push: failed',
    1,
  ],
  [
    'a script that may hide its status',
    [
      ['./dev ci', JEST_RED],
      ['./dev ci', ''],
    ],
    './dev ci: failed',
    1,
  ],
  [
    'a log that could not be read',
    [
      ['jest > a.log', ''],
      ['cat a.log', JEST_RED, true],
    ],
    'jest > a.log: unclear',
    1,
  ],
  [
    "another run's log",
    [
      ['go test > a.log', ''],
      ['cat b.log', GO_GREEN],
    ],
    'go test > a.log: unclear',
    0,
  ],
  [
    'a refused or stopped run',
    [
      ['jest', REFUSAL, true],
      ['jest', ESC, true],
    ],
    '',
    0,
  ],
])('what stands: %s', async (_, steps, standing, failing) => {
  const { checks, failures } = await played(steps);
  expect([checks.map(({ command, status }) => `${command}: ${status}`).join(', '), failures.length]).toEqual([
    standing,
    failing,
  ]);
});

test('a stream of other commands does not push out the last test run', async () => {
  const { checks } = await factsOf((s) => times(50, s.bash('jest', JEST_RED), (_, n) => s.bash(`./step${n}`, '')));
  expect(checks).toMatchObject([{ status: 'failed' }]);
});

test.each([
  ['has not been read', (s) => s, []],
  ['was collected', (s) => collected(s, JEST_GREEN), ['passed']],
  ['was collected with an error status', (s) => collected(s, '', 1), ['failed']],
  ['failed, and its log was read', (s) => s.user(notice('b1', 'failed')).read('/tmp/b1.output', 'x'), ['failed']],
  ['was killed', (s) => s.user(notice('b1', 'killed')), []],
  ['was read twice', (s) => s.read('/tmp/b1.output', JEST_RED).read('/tmp/b1.output', 'bye'), ['failed']],
])('a run in the background that %s', async (_, work, statuses) => {
  const { checks } = await factsOf((session) => work(inBackground(session, 'jest')));
  expect(checks.map(({ status }) => status)).toEqual(statuses);
});

const failed =
  (command, output = 'No.') =>
  (s) =>
    s.bash(command, output, true);
const ran = (command) => (s) => s.bash(command, '');
const edited = (path) => (s) => s.edit(path, '1', '2');
const failedCall =
  (name, input, output = 'No.') =>
  (s) =>
    s.call(name, input).result(output, { failed: true });
const failedEdit = (output) => (s) => s.beginEdit('a.js', '1', '2').result(output, { failed: true });
const nothing = (s) => s;

test.each([
  ['the same program', failed('./migrate up'), ran('./migrate down'), 0],
  ['the same subcommand', failed('git push a'), ran('ls; git push b'), 0],
  ['another subcommand', failed('git push'), ran('git log'), 1],
  ['another program', failed('./migrate'), ran('./merge'), 1],
  ['one of its programs', failed('./seed && ./migrate'), ran('./migrate'), 0],
  ['only its filler', failed('cd db && ./migrate | tail'), ran('cd db | tail'), 1],
  ['the filler that was all of it', failed('cd db'), ran('cd api'), 0],
  ['a program whose name holds a filler', failed('cdk; ./x'), ran('cdk'), 0],
  ['a second failure', failed('./migrate a'), failed('./migrate b'), 1],
  ['an edit of that file', failedEdit('No.'), edited('a.js'), 0],
  ['an edit of another file', failedEdit('<tool_use_error>InputValidationError</tool_use_error>'), edited('b.js'), 1],
  ['an edit, if it was a read', failedCall('Read', { file_path: '/x' }), edited('a.js'), 0],
  ['a command, if it was a read', failedCall('Read', { file_path: '/x' }), ran('ls'), 1],
  ['an edit, if it was a search', failed('cd a && egrep x y'), edited('a.js'), 0],
  ['an edit, if it wrote a file', failed('cat a 2>&1 > b'), edited('a.js'), 1],
  ['an edit, if it looked and then worked', failed('ls && lsblk'), edited('a.js'), 1],
  ['an edit, if it was a fetch', failedCall('WebFetch', {}), edited('a.js'), 1],
  ['the same tool', failedCall('WebFetch', {}), (s) => s.call('WebFetch', {}).result(''), 0],
  ['nothing, if it kept a task list', failedCall('TodoWrite', {}), nothing, 0],
  ['nothing, if a search counted no match', failed('ls | grep -c x', 'Exit code 1\n0\n'), nothing, 0],
  ['nothing, if a count was all it printed', failed('grep -c x a', 'Exit code 1\n0'), nothing, 0],
  ['nothing, if a search printed nothing', failed('git grep x', ''), nothing, 0],
  ['nothing, if a search broke', failed('grep x gone', 'Exit code 2'), nothing, 1],
  ['nothing, if more followed the search', failed('grep x a && ./rg-sync', 'Exit code 1'), nothing, 1],
  ['nothing, if CI could not be asked', failed('gh pr checks', 'no pull request'), nothing, 1],
])('what is left of a failed call after %s', async (_, first, second, left) => {
  expect((await factsOf((session) => second(first(session)))).failures).toHaveLength(left);
});

test('failures are told oldest first', async () => {
  const { failures } = await played([
    ['./seed', 'One', true],
    ['jest', JEST_RED],
    ['./pack', 'Three', true],
  ]);
  expect(failures.map(({ text }) => text)).toEqual(['One', JEST_RED, 'Three']);
});

const standingAfter = async (steps) => {
  const { checks, failures } = await played(steps.map((step) => (Array.isArray(step) ? step : [step, ''])));
  return [checks.map(({ status }) => status).join(' '), failures.length];
};
const PYTEST = ['1 failed in 0.1s', '3 passed in 0.1s'];
const JEST = [JEST_RED, JEST_GREEN];
const GO = [GO_RED, GO_GREEN];
const CARGO = ['test result: FAILED. 0 passed; 1 failed', 'test result: ok. 3 passed; 0 failed; 0 ignored'];

test.each([
  ['npm test -- cart.test.js', 'npm test', JEST],
  ['npm test', 'npx jest --reporter dot --maxWorkers 2', JEST],
  ['npm run test:unit', 'npm test', JEST],
  ['cd api && npm test', 'pnpm -r test', JEST],
  ['jest -t "rounds down"', "jest -t 'rounds down' --silent", JEST],
  ['pytest tests/a.py::test_x', 'python -m pytest -q tests/', PYTEST],
  ['cd api && pytest tests/a.py', 'pytest api/tests', PYTEST],
  ['pytest -k tax', 'docker compose exec app pytest', PYTEST],
  ['go test ./tax -run Round', 'go test -count 1 ./...', GO],
  ['go test ./...', 'mise run test', GO],
  ['cargo test rounds', 'cargo test --workspace', CARGO],
])('a failure of `%s` is resolved by `%s`', async (first, second, [red, green]) => {
  expect(
    await standingAfter([
      [first, red],
      [second, green],
    ]),
  ).toEqual(['passed', 0]);
});

test.each([
  ['npm test', 'npm test -- cart.test.js', JEST],
  ['npm test', 'npm run test:unit', JEST],
  ['npm run test:e2e', 'npm test', JEST],
  ['npm test', 'npm test -w api', JEST],
  ['pnpm -F api test', 'pnpm -F web test', JEST],
  ['npm test', 'cd api && npm test', JEST],
  ['cd api && npm test', 'npm test', JEST],
  ['jest', 'jest --testNamePattern=tax', JEST],
  ['pytest', 'pytest --lf', PYTEST],
  ['pytest', 'pytest --deselect a.py::test_x', PYTEST],
  ['pytest a.py', 'pytest a.py::test_x', PYTEST],
  ['pytest a.py b.py', 'pytest a.py', PYTEST],
  ['pytest', 'cd ../shop-ops && pytest', PYTEST],
  ['cd .worktrees/tax && pytest', 'pytest', PYTEST],
  ['pytest', 'cd "$(mktemp -d)" && pytest', PYTEST],
  ['go test ./...', 'go test', GO],
  ['go test -race ./...', 'go test ./...', GO],
  ['cargo test', 'cargo test rounds', CARGO],
  ['pytest', 'git checkout -q release && pytest', PYTEST],
  ['pytest', 'git switch -c old v1.0 && pytest', PYTEST],
])('a failure of `%s` stays beside a pass of `%s`', async (first, second, [red, green]) => {
  expect(
    await standingAfter([
      [first, red],
      [second, green],
    ]),
  ).toEqual(['failed passed', 1]);
});

const [red, green] = PYTEST.map((output) => ['pytest', output]);

test.each([
  ['under a stash', [red, 'git stash -u', green, 'git stash pop'], 'failed', 1],
  ['under a stash that is still there', [red, ['git stash && pytest', PYTEST[1]]], 'failed', 1],
  ['that failed under a stash', [green, 'git stash', red, 'git stash apply'], 'passed', 0],
  ['just before a stash', [red, ['pytest && git stash', PYTEST[1]], 'git stash pop'], 'passed', 0],
  ['just after a stash', [red, 'git stash', ['git stash pop && pytest', PYTEST[1]]], 'passed', 0],
  ['after a stash of nothing', [red, ['git stash', 'No local changes to save'], green], 'passed', 0],
  ['after a look at the stashes', [red, 'git stash list', green], 'passed', 0],
  ["under another repository's stash", [red, 'git -C /srv/ops stash', green], 'passed', 0],
  ['on a visit to a branch', [red, 'git checkout release', green, 'git checkout -'], 'failed', 1],
  ['that failed on such a visit', [green, 'git switch release', red, 'git switch main'], 'passed', 0],
  ['back on the first branch', [red, 'git switch release', 'git switch main', green], 'passed', 0],
  ['on a new branch', [red, 'git checkout -b tax', green], 'passed', 0],
  ['after files were checked out', [red, 'git checkout a.py', 'git checkout main -- src', green], 'passed', 0],
  ['with no verdict and no edit before it', [green, ['pytest | wc -l', '7']], 'passed', 0],
])('what stands after a run %s', async (_, steps, statuses, failures) => {
  expect(await standingAfter(steps)).toEqual([statuses, failures]);
});

test('work goes on without a stash that is never restored', async () => {
  const { failures } = await factsOf((s) =>
    s
      .bash(...red)
      .bash('git stash', '')
      .edit('a.py', '1', '2')
      .bash(...green),
  );
  expect(failures).toEqual([]);
});

test('a pass is not shown for code that was edited and run again', async () => {
  const { checks } = await factsOf((s) =>
    s
      .bash(...green)
      .edit('a.py', '1', '2')
      .bash('pytest | wc -l', '7'),
  );
  expect(checks).toMatchObject([{ status: 'unclear' }]);
});

test("a subagent's pass resolves only what failed before it was started", async () => {
  const delegate = (session) => session.agent('Test', 'Go.', (agent) => agent.bash(...green).reply('Fine.'));
  expect((await factsOf((s) => delegate(s.bash(...red)).notify())).failures).toHaveLength(0);
  expect(
    (
      await factsOf((s) =>
        delegate(s)
          .bash(...red)
          .notify(),
      )
    ).failures,
  ).toHaveLength(1);
});

test.each([
  ['make build', 'unclear'],
  ['cargo build', 'passed'],
])("while `%s` runs, the compiler's pass makes it %s", async (command, status) => {
  const compiled = 'Finished `dev` profile [unoptimized + debuginfo] target(s) in 2.10s';
  const { checks } = await factsOf((session) => inBackground(session, command).read('/tmp/b1.output', compiled));
  expect(checks).toMatchObject([{ status }]);
});

test('a run of xcodebuild goes by that name', async () => {
  expect(await checksAfter('xcodebuild -scheme Shop build', '** BUILD FAILED **')).toMatchObject([
    { tool: 'xcodebuild', status: 'failed' },
  ]);
});

test("the failed test is quoted from behind a task runner's prefix, and no passing one", async () => {
  const passes = [1, 2, 3, 4, 5, 6].map((number) => `[test:sh] ok ${number} reports error ${number}`);
  const lines = [...passes, '[test:sh] not ok 7 rounds tax', '[test:sh] # 9 != 8', 'Took 2s', 'Stopped'];
  const text = await excerptOf(lines.join('\n'));
  expect(text).toContain('not ok 7 rounds tax');
  expect(text).not.toContain('ok 1 reports');
});

test("a library's stack frames do not crowd out the reason", async () => {
  const frames = [1, 2, 3, 4, 5, 6].map((line) => `    at makeError (/opt/node_modules/run/index.js:${line}:9)`);
  expect(await excerptOf(['No terminal is attached', ...frames].join('\n'))).toBe('No terminal is attached');
});

test("one failed step shows among the many that succeeded in CI's JSON", async () => {
  const steps = Array.from({ length: 41 }, (_, index) => ({ conclusion: index === 20 ? 'failure' : 'success' }));
  const world = new World();
  world.session().user('Is it green?').bash('gh run view 7 --json jobs', JSON.stringify({ steps })).reply('No.').save();
  expect(await world.text()).toContain('conclusion: success ×40, failure ×1');
});
