import { expect, test } from 'vitest';
import { checksAfter, excerptOf } from '../../support/checks.mjs';

const RED = '--- FAIL: TestRound (0.00s)\nFAIL\nFAIL\texample.com/shop/tax\t0.1s';
const GREEN = 'ok  \texample.com/shop/cart\t0.2s';
const VITEST = ' Test Files  2 passed (2)\n      Tests  9 passed (9)';
const TS_ERROR = "src/a.ts(1,7): error TS2304: Cannot find name 'b'.";
const cargo = (passed) =>
  `test result: ok. ${passed} passed; 0 failed; 0 ignored; 0 measured; 0 filtered out; finished in 0.00s`;
const summary = async (command, output, failed = false) =>
  (await checksAfter(command, output, failed)).map(({ kind, tool, status }) => `${kind} ${tool} ${status}`);

test.each([
  ['a wrapper', 'docker compose run --rm app ./ci | tail', RED, ['test go test failed']],
  ['a script named test', 'bin/test unit', GREEN, ['test go test passed']],
  ["a commit's hook", 'git commit -am Fix', VITEST, ['test vitest passed']],
  ['one failing package of many', 'go test ./... | tail', `${RED}\n${GREEN}`, ['test go test failed']],
  ['a logged error', 'npm test', `${TS_ERROR}\nerror: declined\n${VITEST}`, ['test vitest passed']],
  ["a logged tally of another tool's", 'vitest run', `1 failed in 0.1s\n${VITEST}`, ['test vitest passed']],
  ['a logged crash', 'tsc && vitest run', `Node.js v20.1.0\n${VITEST}`, ['build tsc unclear', 'test vitest passed']],
  ['two checks', 'npm test; npm run typecheck', `${VITEST}\n${TS_ERROR}`, ['test vitest passed', 'lint tsc failed']],
  ['tests that do not compile', 'npm test | tail', TS_ERROR, ['test npm test failed']],
  ["pnpm's thin spaces", 'pnpm lint | tail -1', '\u2009ELIFECYCLE\u2009 Command failed.', ['lint npm lint failed']],
  [
    'a script that fails after a pass',
    'yarn test | tail && yarn lint | tail',
    `${VITEST}\nerror Command failed with exit code 1.`,
    ['test vitest passed', 'lint npm lint failed'],
  ],
  ['a log of its own', 'go test ./... > /tmp/o.log 2>&1; tail /tmp/o.log', RED, ['test go test failed']],
  ['a log that a script wrote', './dev ci > o.log; tail o.log', RED, ['test go test failed']],
  ['an old log beside a run', 'cat old.log; go test ./...', `${RED}\n${GREEN}`, ['test go test unclear']],
  ['a run cut by head', 'go test ./... | head -2', `${GREEN}\n${GREEN}`, ['test go test unclear']],
  ['a filter for passes', 'go test ./... | grep ^ok', GREEN, ['test go test unclear']],
  ['no tests', 'cargo test nothing', cargo(0), ['test cargo test unclear']],
  ['silence behind a pipe', 'npm test | tail -0', '', ['test npm test unclear']],
  ['an unknown tool', './tools/run-suite', 'Results: 7 passed, 1 failed', ['test run-suite failed']],
  ['counts that are not of tests', './import', 'Rows: 7 imported, 1 failed', []],
  ['a runner that is missing', 'npm test | tail', 'sh: 1: vitest: not found', []],
  ['a run of the stashed tree', 'git stash && go test ./...; git stash pop', RED, []],
  ['an install', 'pnpm add -D vitest', 'Done in 2s', []],
])('%s', async (_, command, output, expected) => {
  expect(await summary(command, output)).toEqual(expected);
});

test.each([
  'cat ci.txt',
  'gh run view 12 --log-failed | tail',
  'git show HEAD:notes.md',
  'docker logs app',
  "ssh build 'tail out'",
  'grep -h FAIL old.log | python3 sum.py',
  'cat > notes.md <<EOF\ngo test ./...\nEOF\ncat notes.md',
])('%s only shows a log', async (command) => {
  expect(await summary(command, RED)).toEqual([]);
});

test("CI's log is no run, whatever fetched it", async () => {
  expect(await summary('python3 fetch.py', '2026-01-02T03:04:05.1234567Z 1 failed in 0.1s')).toEqual([]);
});

test.each([
  ['npm test', 'Segmentation fault', ['test npm test failed']],
  ['npm test', VITEST, ['test vitest failed']],
  ['npm test && git push', `${VITEST}\n! [rejected]`, ['test vitest passed']],
  ['npm test | grep FAIL', '', ['test npm test unclear']],
  ['npm test; ls gone', VITEST, ['test vitest passed']],
  ['tsc --noEmit && npm test', TS_ERROR, ['lint tsc failed']],
  ['npm test && npm run lint', `${VITEST}\nbad style`, ['test vitest passed', 'lint npm lint failed']],
  ['cd gone && pytest', 'bash: cd: gone: No such file or directory', []],
  ['pytest', 'bash: pytest: command not found', []],
  ['pytest -k nothing', '=== 2 deselected in 0.01s ===', ['test pytest unclear']],
])('an error exit of `%s` is laid to the right command', async (command, output, expected) => {
  expect(await summary(command, output, true)).toEqual(expected);
});

test('the largest suite of a workspace is quoted', async () => {
  expect((await checksAfter('cargo test', [3, 40, 19, 0].map(cargo).join('\n')))[0].verdict).toBe(cargo(40));
});

test('a verdict is found at the end of a huge output', async () => {
  expect(await summary('./dev ci', `${'noise\n'.repeat(2_000_000)}${RED}`)).toEqual(['test go test failed']);
});

test('an excerpt has the complaint and the end, without colour, timestamps or passing tests', async () => {
  const passing = Array.from({ length: 20 }, (_, n) => `✓ reports error ${n}`);
  const lines = [...passing, '\x1b[31mTypeError: no rate\x1b[0m', ...passing, '1 failing'];
  const excerpt = (await excerptOf(lines.map((line) => `2026-01-02T03:04:05.678Z ${line}`).join('\r\n'))).split('\n');
  expect([excerpt[0], excerpt.at(-1), excerpt.length]).toEqual(['TypeError: no rate', '1 failing', 6]);
});

const BUILT = '    Finished `dev` profile [unoptimized + debuginfo] target(s) in 1.11s';
const NOT_BUILT = 'error: could not compile `shop` (lib) due to 1 previous error';

test.each([
  ['cargo build && cargo clippy', `${BUILT}\n${NOT_BUILT}`, ['build cargo build passed', 'lint clippy failed']],
  ['cargo build && cargo clippy', NOT_BUILT, ['build cargo build failed']],
  ['cargo build && cargo clippy', `${BUILT}\n${BUILT}`, ['build cargo build passed', 'lint clippy passed']],
  ['cargo clippy && cargo test', `${BUILT}\n${NOT_BUILT}`, ['lint clippy passed', 'test cargo test failed']],
  ['just lint && cargo test', NOT_BUILT, ['lint just lint failed']],
  ['cargo test && cargo clippy', `${BUILT}\ntest result: FAILED. 0 passed; 1 failed`, ['test cargo test failed']],
  ['mise run lint && cargo test', '[lint] $ ./lint\n[lint] ERROR task failed', ['lint mise lint failed']],
  ['mise run lint && cargo test && ./pack', 'All checks passed!\n[lint] ERROR task failed', ['lint ruff failed']],
  ['mise run test:bats', '[test:bats] 1..1\n[test:bats] ok 1 adds', ['test bats passed']],
  ['git commit -m "All tests passed"', '[main 3fa9c1d] All tests passed', []],
  ['git commit -am Fix', '[main 3fa9c1d] fix: 3 tests failed', []],
])('each line of `%s` goes to the command that printed it', async (command, output, expected) => {
  expect(await summary(command, output)).toEqual(expected);
});

test.each([
  ['npm test', '<tool_use_error>Sibling tool call errored</tool_use_error>'],
  ['npm test', 'PreToolUse:Bash hook error: use pnpm'],
  ['npm test', 'npm error code ENOENT\nnpm error enoent Could not read package.json'],
  ['cd api && npm test', '(eval):cd:1: no such file or directory: api'],
  ['source env/bin/activate && pytest', '(eval):source:1: no such file or directory: env/bin/activate'],
  ['git pull && npm test', 'fatal: Not possible to fast-forward, aborting.'],
  ['./seed.sh && pytest', 'no database'],
  ['docker compose exec app pytest', 'service "app" is not running'],
  ['cargo test', 'error: could not find `Cargo.toml` in `/srv` or any parent directory'],
])('`%s` ran no tests if it ended on: %s', async (command, output) => {
  expect(await summary(command, output, true)).toEqual([]);
});

test('a task that its launcher announced has begun, whatever it waited for', async () => {
  expect(await summary('git pull && npm test', '> shop@1.0.0 test\nout of luck', true)).toEqual([
    'test npm test failed',
  ]);
});

test('nothing runs after a task that its launcher says has failed', async () => {
  const found = await summary(
    'mise run lint && cargo test && mise run build',
    `${NOT_BUILT}\n[lint] ERROR task failed`,
  );
  expect(found.filter((check) => check.startsWith('test'))).toEqual([]);
});

const JEST_RED = 'Tests:       1 failed, 1 passed, 2 total';
const NPM_FAILED = 'npm error Lifecycle script `test` failed with error:';
const YARN_FAILED = 'error Command failed with exit code 1.';
const TIMED_OUT = 'Command timed out after 2m 0s';
const noise = (count) => 'noise\n'.repeat(count);

test.each([
  ['go test | grep -v FAIL', GREEN, 'unclear'],
  ['go test | egrep -iv "fail|skip"', GREEN, 'unclear'],
  ['go test | rg PASS', GREEN, 'unclear'],
  ['go test | grep -v ok-v', GREEN, 'passed'],
  ['go test | grep -E "ok|FAIL"', GREEN, 'passed'],
  ['go test | grep shop', GREEN, 'passed'],
  ['go test | sed s/ok/ok/', GREEN, 'passed'],
  ['go test | grep ok', RED, 'failed'],
  ['go test | head', `${noise(8)}${GREEN}\n`, 'passed'],
  ['go test | head', `${noise(9)}${GREEN}`, 'unclear'],
  ['go test | head -n 20', `${noise(9)}${GREEN}`, 'passed'],
  ['go test | head -c 2', `${noise(9)}${GREEN}`, 'passed'],
  ['go test | tail -1', GREEN, 'passed'],
  ['ruff check | head -1', 'All checks passed!', 'passed'],
  ['go test; go test', `${RED}\n${GREEN}`, 'unclear'],
  ['go test; go test', RED, 'failed'],
  ['go test ./a; go test ./b', `${RED}\n${GREEN}`, 'failed'],
  ['go test; git stash; go test ./a; git stash apply', `${RED}\n${GREEN}`, 'unclear'],
  ['git stash; git stash pop; go test', RED, 'failed'],
  ['git stash; go test', RED, 'failed'],
  ['gh run view 1; go test', `${RED}\n${GREEN}`, 'unclear'],
  ['gh pr view 1; cat a.log.go; go test', `${RED}\n${GREEN}`, 'failed'],
  ['go test > a.log; cat a.log', `${RED}\n${GREEN}`, 'failed'],
  ['cat a.log > /dev/null; go test', `${RED}\n${GREEN}`, 'unclear'],
  ['cat a.log > b; go test', `${RED}\n${GREEN}`, 'failed'],
  ['cat a.log; go test', `${JEST_RED}\n${GREEN}`, 'passed'],
  ['cat a.log; just test', '3 passed', 'unclear'],
  ['just test', `3 passed\n${noise(29)}`, 'passed'],
  ['just test', `3 passed\n${noise(30)}`, 'unclear'],
  ['pytest', 'FAILED a.py::test_x\n=== 3 passed in 0.1s ===', 'passed'],
  ['pytest', '=== 3 passed in 0.1s ===\nFAILED a.py::test_x', 'failed'],
  ['python -m unittest', 'Ran 0 tests in 0.000s\nOK', 'unclear'],
  ['go test', '?   \tshop/cmd\t[no test files]\nok  \tshop/tax\t(cached)', 'passed'],
  ['npm test', `${TIMED_OUT}\n${noise(5)}`, 'failed'],
  ['npm test; ls', `${noise(5)}${TIMED_OUT}\nbye`, 'failed'],
  ['npm test', `${noise(2)}${TIMED_OUT}\n${noise(2)}`, 'unclear'],
  ['npm test', `it says ${TIMED_OUT}`, 'unclear'],
  ['npm test', `${noise(12)}sh: x: not found`, 'unclear'],
  ['npm test | tail', `${VITEST}\n${NPM_FAILED}`, 'failed'],
  ['npm test | tail; ./pack', `${VITEST}\n${NPM_FAILED}`, 'failed'],
  ['npm test && ./pack', `${VITEST}\n${YARN_FAILED}`, 'passed'],
  ['npm test', `Permission to use the camera\n${VITEST}`, 'passed'],
  ['make test', `[100%] Built target shop\n100% tests passed, 0 tests failed out of 1`, 'passed'],
  ['./dev ci', `[100%] Built target shop\n100% tests passed, 0 tests failed out of 1`, 'passed'],
  ['./dev ci', TS_ERROR, 'failed'],
])('`%s` that prints %j is %s', async (command, output, status) => {
  expect((await checksAfter(command, output)).map((check) => check.status)).toEqual([status]);
});

test.each([
  ['npm test | tee a | tail', '', ['test npm test failed']],
  ['npm test && echo ok', '', ['test npm test failed']],
  ['npm test && ./pack', '', []],
  ['npm test || true', '', ['test npm test unclear']],
  ['git status && cd api && npm test', '', ['test npm test failed']],
  ['./seed; npm test', '', ['test npm test failed']],
  ['./seed && cd api && npm test', '', []],
  ['./seed && npm test', TIMED_OUT, ['test npm test failed']],
  ['./seed && npm test && npm run lint', VITEST, ['test vitest passed', 'lint npm lint failed']],
  ['./seed && bun run test', 'error: script "test" exited with code 1', ['test npm test failed']],
  ['npm run lint && npm test', '', ['lint npm lint failed']],
  ['npm run lint && npm test', '> a@1 lint\n> a@1 test', ['lint npm lint unclear', 'test npm test failed']],
  ['npm run lint; npm test', '', ['lint npm lint unclear', 'test npm test failed']],
  ['npm run lint && npm test', VITEST, ['lint npm lint unclear', 'test vitest failed']],
  ['npm run lint && npm test && ./pack', VITEST, ['lint npm lint unclear', 'test vitest passed']],
  ['npm test && npm run lint', JEST_RED, ['test jest failed']],
  ['jest; ruff check', `${JEST_RED}\nruff: command not found`, ['test jest failed']],
  ['npm test', `sh: x: not found\n${noise(12)}`, ['test npm test failed']],
  ['npm test', `${noise(20)}sh: x: not found`, []],
  ['npm test', `sh: x: not found\n${VITEST}`, ['test vitest failed']],
  ['npm test', 'Error: user: not found here', ['test npm test failed']],
  ['npm test', 'open a.json: No such file or directory', ['test npm test failed']],
  ['npm test', 'it logs <tool_use_error>', ['test npm test failed']],
])('an error exit of `%s` after %j', async (command, output, expected) => {
  expect(await summary(command, output, true)).toEqual(expected);
});

test.each([
  "'pytest' is not recognized as an internal or external command",
  '/bin/bash:12: ./pytest: Permission denied',
  'env: python: No such file or directory',
  'npm ERR! code ERESOLVE',
  'ERR_PNPM_NO_PKG_MANIFEST',
  'Cannot connect to the Docker daemon',
  'Error response from daemon: gone',
  'error Command "pytest" not found.',
  '/usr/bin/python3.12: No module named pytest',
  'error: Failed to spawn: `pytest`',
  'error: no such command: `x`',
  "error: unrecognized subcommand 'x'",
  'Error: Hook PreToolUse:Bash denied this tool',
  'Permission for this action was denied',
])('a runner never began if the output is: %s', async (output) => {
  expect(await summary('pytest', output, true)).toEqual([]);
});

test.each([
  ['npm run check', VITEST, ['test vitest passed']],
  ['npm run check; ruff check', VITEST, ['lint npm check unclear', 'lint ruff unclear', 'test vitest passed']],
  ['npm run build', 'All checks passed!', ['lint ruff passed']],
  ['npm test', 'All checks passed!', ['test npm test unclear', 'lint ruff passed']],
  ['npm run test:a; npm run test:b', `${VITEST}\n${VITEST}`, ['test vitest passed']],
  ['npm run test:a; npm run test:b', `${VITEST}\n${JEST_RED}`, ['test vitest passed', 'test jest failed']],
  ['npm run lint', '> shop@1 lint\n> tsc -b; eslint .', ['lint eslint unclear']],
  ['npm run lint', '> eslint . && biome check', ['lint npm lint unclear']],
  ['npm run lint', 'use a > eslint .', ['lint npm lint unclear']],
  ['npm test', 'api:test: $ ava\napi:test: 2 tests passed', ['test ava passed']],
  ['vitest; npm run lint', `${TS_ERROR}\n${VITEST}`, ['lint tsc failed', 'test vitest passed']],
  ['./dev ci', `${JEST_RED}\n${VITEST}`, ['test jest failed', 'test vitest passed']],
  ['vitest; ./pack', `${JEST_RED}\n${VITEST}`, ['test jest failed', 'test vitest passed']],
  ['vitest', `${VITEST}\n${JEST_RED}`, ['test vitest passed', 'test jest failed']],
  ['just test; just lint', '3 passed', ['lint just lint unclear', 'test just test passed']],
  ['go test; just test:e2e', `3 passed\n${GREEN}`, ['test just test:e2e unclear', 'test go test passed']],
  ['./seed; ./suite', 'Results: 7 passed, 0 failed', ['test suite passed']],
  ['./suite', 'FAIL to connect', []],
  ['./dev ci', 'Checked 9 files in 3ms. No fixes applied.\nFound 2 errors.', ['lint biome failed']],
  ['yarn lint | tail; vitest', `${YARN_FAILED}\n${VITEST}`, ['test vitest passed', 'lint npm lint failed']],
  ['yarn lint | tail; vitest', `${VITEST}\n${YARN_FAILED}`, ['lint npm lint unclear', 'test vitest failed']],
  ['turbo build', ' Tasks:    2 successful, 2 total', ['build turbo build passed']],
])('whose is what `%s` prints: %j', async (command, output, expected) => {
  expect(await summary(command, output)).toEqual(expected);
});

test.each([
  ['pytest', '===== 3 passed in 0.1s =====', '3 passed in 0.1s'],
  ['go test', `${GREEN}\nok  \tshop/tax\t0.3s`, 'ok  \tshop/tax\t0.3s'],
  ['just lint', 'first\nTidy.\n-----\nShell cwd was reset to /shop\n</output>', 'Tidy.'],
  ['just lint', 'first\n問題なし', '問題なし'],
  ['just lint && ls', 'src', ''],
  ['just lint; just build', 'Tidy.', ''],
  ['npm test', `${VITEST}\n${TIMED_OUT}`, TIMED_OUT],
  ['yarn test | tail', `${YARN_FAILED}\nbye`, YARN_FAILED],
])('of `%s` and %j it quotes %j', async (command, output, verdict) => {
  expect((await checksAfter(command, output))[0].verdict).toBe(verdict);
});

test.each([
  '   12→',
  '12\t',
  'db_1    | ',
  '#12 10.35 ',
  'packages/api test: ',
  'api:ci-test-unit: ',
  '@shop/API | ',
  '[CI/unit tests]   | ',
  '[api] ',
  '09:10:23 ',
  '[9 AM] [09:10:23 AM] ',
  '2026/01/02 09:10:23,456 ',
  '2026-01-02T09:10:23+09:00 ',
  '2026-01-02T09:10:23.456-0500 ',
  'app-1  | [api] 09:10:23Z ',
])('a tally is read behind %j', async (prefix) => {
  expect(await checksAfter('./dev ci', `${prefix}${JEST_RED}`)).toMatchObject([{ verdict: JEST_RED }]);
});

test('a count is never read from half a line of a long output', async () => {
  const tail = '0 failed, 0 passed in 0.1s\n'.padEnd(48_000, '\n');
  expect(await summary('pytest', `=== 3 passed in 0.1s ===\n${noise(9000)}Skipped 1${tail}`)).toEqual([
    'test pytest passed',
  ]);
  expect(await summary('pytest', `${'\n'.repeat(15_991)}3 passed, 1 failed in 0.1s\n${noise(9000)}`)).toEqual([
    'test pytest unclear',
  ]);
});

const excerptAround = async (lines) => (await excerptOf([...lines, ...'abcdef'].join('\n'))).split('\n');
const WORDY = ['an error', 'a failure', 'fatal', 'a panic'];

test.each([
  '  FAIL  cart.test.js',
  '--- FAIL: TestRound',
  'FAILED a.py::test_x',
  '  (fail) rounds',
  'not ok 2 rounds',
  TS_ERROR,
  'error[E0425]: no y',
  'cart.c:12:10: error: no y',
  '** (MatchError) no match',
  'E   assert 1 == 2',
  'error: no y',
  '  12) rounds',
  '  src/cart.rb:12',
  '  KeyError: rate',
  'Exception: no rate',
])('an excerpt prefers %j to lines that only hold a bad word', async (line) => {
  expect(await excerptAround([...WORDY, line])).toEqual([...WORDY.slice(0, 3), line, 'e', 'f']);
});

test.each([
  'a.py::test_error PASSED',
  'npm warn cannot find x',
  '  (pass) reports an error',
  'ok 1 reports an error',
  '--- PASS: TestError',
  'test reports_error ... ok',
  'see E   and 1) at a.js:1',
])('an excerpt passes over %j', async (line) => {
  expect(await excerptAround([line])).toEqual([...'abcdef']);
});

test('an excerpt repeats no line, and has no mere words beside three complaints', async () => {
  const complaints = ['FAIL one', 'FAIL two', 'FAIL three'];
  expect(await excerptAround(['an error', 'FAIL one', ...complaints])).toEqual([...complaints, 'd', 'e', 'f']);
  expect(await excerptOf('<tool_use_error>No such file</tool_use_error>')).toBe('No such file');
});

test.each([
  'npm error code ERESOLVE',
  'error: could not find `Cargo.toml`',
  'service "app" is not running',
  'Cannot connect to the Docker daemon',
  'Error response from daemon: gone',
  'python: No module named x',
  'error: Failed to spawn',
  'error: no such command',
  'bash: x: Permission denied',
])('a test that fails and quotes %j has run', async (line) => {
  expect(await summary('pytest', `expected to see ${line}`, true)).toEqual(['test pytest failed']);
});

test("CI's lines are known by their stamp, also behind a job and a step", async () => {
  const line = `2026-01-02T03:04:05.1234567Z ${JEST_RED}`;
  expect(await excerptOf(`unit\tRun the tests\t\ufeff${line}`)).toBe(JEST_RED);
  expect(await excerptOf(`sent at ${line}`)).toBe(`sent at ${line}`);
});

test("a failed test may quote git's line", async () => {
  expect(await summary('pytest', 'FAILED a.py::test_log - [main 3fa9c1d] Fix')).toEqual(['test pytest failed']);
});

test('a file that `find` prints is no run of the script beside it', async () => {
  expect(await summary('./seed; find . -exec cat {} +', RED)).toEqual([]);
  expect(await summary('./dev ci; find . -name x', RED)).toEqual(['test go test failed']);
});
