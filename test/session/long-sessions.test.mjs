// The window and what expires may make a briefing shorter, never false.
import { expect, test } from 'vitest';
import { World } from '../support/world.mjs';

const FAILED = 'Tests:       1 failed, 40 passed, 41 total';
const PASSED = 'Tests:       41 passed, 41 total';

function lookAround(session, times) {
  for (let index = 0; index < times; index++) session.bash(`grep -n total src/part${index}.js`, `${index}: total`);
  return session;
}

test('what never expires is still told after thousands of looks, and show has the looks too', async () => {
  const world = new World();
  const session = world.session().user('Fix the total.');
  session.read('src/tax.js', 'tax\n').edit('src/cart.js', 'sum', 'total').bash('npm test', FAILED, true);
  session.bash('git commit -m "Fix the total"', '[main 1a2b3c4] Fix the total\n 1 file changed');
  lookAround(session, 10).reply('The rounding is still wrong.').user('Look further.');
  const { id } = lookAround(session, 7000).reply('Nothing else.').save();

  const briefing = await world.json();
  expect(briefing.requests.map(({ text }) => text)).toEqual(['Fix the total.', 'Look further.']);
  expect(briefing.files).toMatchObject({ changed: [session.file('src/cart.js')], read: [session.file('src/tax.js')] });
  expect(briefing.checks).toMatchObject([{ status: 'failed' }]);
  expect(briefing.effects).toMatchObject([{ id: '1a2b3c4' }]);
  expect(await world.text()).toContain('The rounding is still wrong.');
  expect(await world.text('show', id, '--turn', '1')).toContain('src/part3.js');
});

test('an old look at a log still gives its check the verdict', async () => {
  const world = new World();
  const session = world.session().user('Run the tests.').bash('npm test', PASSED);
  session.bash('npm test > run.log 2>&1; true', '').bash('tail -5 run.log', FAILED);
  lookAround(session, 7000).reply('One fails.').save();
  expect((await world.json()).checks).toMatchObject([{ status: 'failed' }]);
});

test('an old failed look is not left behind by the look that made up for it', async () => {
  const world = new World();
  const session = world.session().user('Find the total.');
  session.bash('cat src/cart.js', 'Exit code 1\ncat: src/cart.js: No such file', true).bash('cat lib/cart.js', 'sum');
  lookAround(session, 7000).reply('It is in lib.').save();
  expect((await world.json()).failures).toEqual([]);
});

test('a long failure and an answer that lie before the window are read as they were written', async () => {
  const world = new World();
  const session = world.session().user('Fix the total.');
  session.bash('npm test', `Exit code 1\n${'  at cart.js\n'.repeat(500)}${FAILED}`, true);
  session.call('AskUserQuestion', { questions: [{ question: 'Round down?' }] });
  session.result('The user has answered your questions.', { toolUseResult: { answers: { 'Round down?': 'Yes' } } });
  session.bulk(1e6).compact('The total is wrong.').bulk(2e5).reply('Stuck.').save();
  const { requests, checks } = await world.json();
  expect(requests.map(({ text }) => text)).toEqual(['Fix the total.', 'Yes']);
  expect(checks).toMatchObject([{ status: 'failed', verdict: expect.stringContaining('1 failed') }]);
});

test('the window holds the last turn, however much bookkeeping follows it', async () => {
  const world = new World();
  const session = world.session().user('Fix the total.').reply('Fixed.').user('And the tax?').reply('Also fixed.');
  for (let index = 0; index < 50; index++) session.raw({ type: 'api-request-blob', message: 'x'.repeat(60_000) });
  // The last reply is written before its prompt.
  const lines = session.toString().split('\n');
  const reply = lines.findIndex((line) => line.includes('Also fixed.'));
  const prompt = lines.findIndex((line) => line.includes('And the tax?'));
  lines.splice(prompt, 0, ...lines.splice(reply, 1));
  session.save(lines.join('\n'));
  expect((await world.json()).ending.reason).toBe('completed');
  expect((await world.json('--list')).sessions).toMatchObject([{ ending: { reason: 'completed' } }]);
});

test("the client's record of what a command changed is read before the window too", async () => {
  const world = new World();
  const session = world.session().user('Generate the routes.');
  const bashEditDiff = { files: [], changedFiles: [session.file('src/routes.js')] };
  session.call('Bash', { command: './generate' });
  session.result('The routes were generated without any problem.', { toolUseResult: { bashEditDiff } });
  session.bulk(1e6).reply('Done.').save();
  expect((await world.json()).files.changed).toEqual([session.file('src/routes.js')]);
});
