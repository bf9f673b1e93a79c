// Which commands are checks, going by their words alone.
import { expect, test } from 'vitest';
import { checksAfter } from '../../support/checks.mjs';

const started = async (command, output = '') =>
  (await checksAfter(command, output)).map(({ kind, tool }) => `${kind} ${tool}`);
const GO_RED = 'FAIL\texample.com/shop/tax\t0.1s';

test.each([
  ['lint', 'lint lint:css web:eslint typecheck type-check tsc clippy go-vet mypy test:lint check'],
  ['lint', 'check:all format:check verify validate precommit'],
  ['build', 'build compile build:test build-check web:build web.compile'],
  ['test', 'test tests test:unit unit-test e2e spec specs pytest unittest unittests check:test test:database'],
  ['test', 'test:backup'],
  [undefined, 'dev splint linter latest testing rebuild builder web:build:watch spellcheck checkout'],
  [undefined, 'test:setup install-lint clean:build test:db:x e2e:report test/a test.js lint.mts'],
])('a task is of the kind %s if it is named %s', async (kind, names) => {
  for (const name of names.split(' '))
    expect(await started(`just ${name}`), name).toEqual(kind ? [`${kind} just ${name}`] : []);
});

test.each([
  ['npm run-script -s test', 'test npm test'],
  ['npm -w api --prefix web test', 'test npm test'],
  ['pnpm -w lint', 'lint npm lint'],
  ['pnpm --filter=api lint', 'lint npm lint'],
  ['yarn workspace api build', 'build npm build'],
  ['yarn workspaces foreach -A run test', 'test npm test'],
  ['bun run test', 'test npm test'],
  ['bun test', 'test bun test'],
  ['deno task test', 'test deno test'],
  ['deno lint', 'lint deno lint'],
  ['node --run lint', 'lint npm lint'],
  ['pnpm vitest run', 'test vitest'],
  ['just vitest', 'test just vitest'],
  ['make -C api JOBS=4 test', 'test make test'],
  ['gmake -f ci.mk lint', 'lint gmake lint'],
  ['make -j4', 'build make'],
  ['make run-tests', 'test make run-tests'],
  ['make dry-run-test', 'test make dry-run-test'],
  ['nx run-many -t build', 'build nx build'],
  ['nox -s unit', 'test nox'],
  ['scripts/run_tests.sh', 'test run_tests.sh'],
  ['bash ci/lint-all.sh', 'lint lint-all.sh'],
  ['sh runtests', 'test runtests'],
  ['python3.12 build.py', 'build build.py'],
  ['node check.mjs', 'lint check.mjs'],
  ['node node_modules/jest/bin/jest.js', 'test jest'],
  ['node node_modules/vitest/vitest.mjs run', 'test vitest'],
  ['docker compose exec -T app go test ./...', 'test go test'],
  ['docker run --rm image npm run lint', 'lint npm lint'],
  ['kubectl exec pod -- vendor/bin/phpunit', 'test phpunit'],
  ['pytest --color=yes', 'test pytest'],
  ['pytest a; pytest b', 'test pytest'],
  ['echo y | pytest', 'test pytest'],
])('`%s` starts %s', async (command, check) => {
  expect(await started(command)).toEqual([check]);
});

test.each([
  'pytest --collect-only -q',
  'jest --listTests',
  'npm test -h',
  'npm',
  'npm install jest',
  'make install',
  'cmake test',
  'taskset test',
  'detox',
  'toxic',
  'ssh build',
  'nodemon build.js',
  './prebuild.sh',
  './build.sh.in',
  'bin/test',
  'sponge pytest',
  'docker run image pip install pytest',
  'docker exec app which pytest',
  'docker rerun pytest',
  'docker runner pytest',
])('`%s` starts no check', async (command) => {
  expect(await started(command)).toEqual([]);
});

test.each([
  ...'bat x|Get-Content x|jq . x|curl x|git log|git diff|find . -exec x|kubectl log x|./view run.log'.split('|'),
  ...'echo x|ls|git status|git|test -f x|test a != b|find .|> x|./dev ci; cat notes|cat x; cat y'.split('|'),
])('a tally in the output of `%s` is no run', async (command) => {
  expect(await started(command, GO_RED)).toEqual([]);
});

test.each([
  'git push',
  'git commit -m logs',
  'bin/test --unit',
  'bin/test -race',
  './dev catalog',
  './dev blog',
  './dev -exec',
  './dev ci; ls',
  './dev ci | tee out; grep FAIL out',
  './dev ci $(cat targets)',
  'cat a > b; ./dev ci',
])('a tally in the output of `%s` is a run', async (command) => {
  expect(await started(command, GO_RED)).toEqual(['test go test']);
});
