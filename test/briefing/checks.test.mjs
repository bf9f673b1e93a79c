import { expect, test } from 'vitest';
import { World } from '../support/world.mjs';

function factsOf(work) {
  const world = new World();
  work(world.session().user('Fix the total.')).reply('Done.').save();
  return world.json();
}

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

test("a subagent's last check counts until the session runs one of that kind", async () => {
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
  const mended = await factsOf((session) => delegated(session).bash('npx vitest', '4 passed'));
  expect([mended.checks.at(-1).status, mended.failures]).toEqual(['passed', []]);
});
