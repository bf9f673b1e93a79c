import { expect, test } from 'vitest';
import {
  ESC,
  inBackground,
  jsonOf,
  markdownOf,
  notice,
  queued,
  REFUSAL,
  times,
  worldOf,
} from '../support/sessions.mjs';

const launch = (s, prompt = 'Look.') => s.call('Agent', { description: 'Look', subagent_type: 'Explore', prompt });
const started = (s) => launch(s).result('Launched.', { toolUseResult: { status: 'async_launched', agentId: 'a1' } });
const own = (work) => (s) => s.agent('Audit', 'Audit the cart.', work);
const resumed = (s) =>
  s.call('SendMessage', { to: s.lastAgentId }).result('Sent.', { toolUseResult: { resumedAgentId: s.lastAgentId } });
const done = (agent) => agent.reply('Sound.');
const broken = (agent) => agent.apiError('API Error: 500');

test.each([
  [
    'reported',
    (s) => launch(s).result('Seen.'),
    { description: 'Look', type: 'Explore', prompt: 'Look.', state: 'completed', result: 'Seen.', delivered: true },
  ],
  [
    'failed',
    (s) => launch(s).result('Crashed.', { failed: true }),
    { state: 'failed', result: null, lastOutput: 'Crashed.', delivered: true },
  ],
  ['reported an API error', (s) => launch(s).result('API Error: 500'), { state: 'failed' }],
  ['gave no result', launch, { state: 'interrupted', lastOutput: null, delivered: false, changed: [], openCalls: [] }],
  ['was stopped', (s) => launch(s).result(ESC, { failed: true }), { state: 'interrupted', lastOutput: null }],
  [
    'was refused in a turn that is long over',
    (s) => launch(s).result(REFUSAL, { failed: true }).user('Do it yourself.').reply('Done.').user('Now the tax.'),
    { dismissed: true, delivered: false },
  ],
  ['was lost in a turn that is over', (s) => launch(s).user('Go on.').reply('Done.'), { dismissed: false }],
  ['runs in the background', started, { id: 'a1', state: 'interrupted', delivered: false }],
  ['ended in the background', (s) => started(s).user(notice('a1')), { state: 'completed', delivered: true }],
  ['failed in the background', (s) => started(s).user(notice('a1', 'failed')), { state: 'failed' }],
  ['ended unheard', (s) => started(s).raw(queued(notice('a1'))), { state: 'completed', delivered: false }],
  [
    'was heard of, and queued again',
    (s) =>
      started(s)
        .user(notice('a1'))
        .raw(queued(notice('a1'))),
    { delivered: true },
  ],
  ['has no description', (s) => s.call('Agent', { prompt: 'Look.\nThen tell.' }), { description: 'Look.', type: null }],
])('an agent with no file of its own that %s', async (_, work, agent) => {
  expect((await jsonOf(work)).agents).toMatchObject([agent]);
});

test.each([
  ['replied', own(done), { description: 'Audit', type: 'general-purpose', result: 'Sound.', lastOutput: null }],
  [
    'met an error, though its parent was told "completed"',
    (s) => own(broken)(s).notify(),
    { state: 'failed', result: null, lastOutput: 'API Error: 500' },
  ],
  [
    'was cut in an edit',
    own((a) => a.remark('First.').edit('/x/a.js', '1', '2').remark('Second.').beginEdit('/x/b.js', '1', '2')),
    { state: 'interrupted', lastOutput: 'Second.', changed: ['/x/a.js'], openCalls: [{}] },
  ],
  [
    'answered in two blocks',
    own((a) => {
      const [first, second] = a.remark('Early.').reply('One.').reply('Two.').records.slice(-2);
      second.message.id = first.message.id;
      return a;
    }),
    { result: 'One.\n\nTwo.' },
  ],
  ['was given more, and never saw it', (s) => resumed(own(done)(s).notify()), { state: 'interrupted' }],
  ['was given more, and has ended again', (s) => resumed(own(done)(s).notify()).notify(), { state: 'completed' }],
  [
    'was given more, and did it',
    (s) => resumed(own((a) => done(a).user('And tax?').reply('Too.'))(s).notify()),
    { state: 'completed', result: 'Too.' },
  ],
])('an agent whose own file shows that it %s', async (_, work, agent) => {
  expect((await jsonOf(work)).agents).toMatchObject([agent]);
});

test('a call with invalid input started no agent', async () => {
  const refused = (s) => launch(s).result('<tool_use_error>No such type</tool_use_error>', { failed: true });
  expect(await jsonOf(refused)).toMatchObject({ agents: [], failures: [] });
});

test.each([
  ['after its end, with its prompt inside a longer one', (s) => launch(s.notify(), 'Again: Audit the cart.'), true],
  ['after its end, with another prompt', (s) => launch(s.notify(), 'Audit orders.'), false],
  ['beside it, with the same prompt', (s) => own(done)(s).notify(), false],
])('a failed agent is relaunched by one that starts %s: %s', async (_, work, relaunched) => {
  const { agents } = await jsonOf((s) => work(own(broken)(s)));
  expect(agents.map((agent) => agent.relaunched)).toEqual([relaunched, false]);
});

test("an agent's own agent ends with it", async () => {
  const nested = own((a) => launch(a));
  expect((await jsonOf((s) => nested(s).reply('Started.'))).ending.reason).toBe('interrupted');
  const { agents, ending } = await jsonOf((s) => nested(s).notify('killed').reply('Gave up.'));
  expect([agents.length, ending.reason]).toEqual([2, 'completed']);
});

test("a packet has a cut agent's later orders, commits and weightiest steps", async () => {
  const world = worldOf(
    own((a) => {
      a.bash('./before', '').reply('Sound.').user('Mend it too.').bash('git commit -am Mend', '[main 3fa9c1d] Mend');
      a.bash('./migrate', '').todos({ Tax: 'pending' });
      return times(12, a, (_, file) => a.read(`/x/f${file}.js`, '')).call('Bash', { command: './cut' });
    }),
  );
  const packet = await world.text('agents', '--retry', '--all');
  for (const told of ['Mend it too.', '3fa9c1d', './migrate', 'f5.js', 'f11.js', './cut'])
    expect(packet).toContain(told);
  for (const old of ['./before', 'f4.js', 'TodoWrite']) expect(packet).not.toContain(old);
  expect(packet.match(/\.\/cut/g)).toHaveLength(1);
});

const JEST_RED = 'Tests:       1 failed, 1 passed, 2 total';
const JEST_GREEN = 'Tests:       2 passed, 2 total';
const PYTEST_GREEN = '=== 3 passed in 0.1s ===';
const ran = (s, ...step) => own((a) => done(a.bash(...step)))(s).notify();

test.each([
  ['its pass resolves a failure of that runner', (s) => ran(s.bash('jest', JEST_RED), 'jest', JEST_GREEN), 'passed', 0],
  [
    "its pass leaves another runner's failure",
    (s) => ran(s.bash('jest', JEST_RED), 'pytest', PYTEST_GREEN),
    'failed passed',
    1,
  ],
  [
    "its failure outlasts another runner's pass",
    (s) => ran(s, 'jest', JEST_RED).bash('pytest', PYTEST_GREEN),
    'failed passed',
    1,
  ],
  ['its failure outlasts a run with no verdict', (s) => ran(s, 'jest', JEST_RED).bash('jest', ''), 'failed unclear', 1],
  [
    "its pass gives way to the session's next run of that runner",
    (s) => ran(s, 'jest', JEST_GREEN).bash('jest', JEST_GREEN),
    'passed',
    0,
  ],
  ['its pass outlasts a lint', (s) => ran(s, 'jest', JEST_GREEN).bash('eslint .', ''), 'passed unclear', 0],
  ["its pass leaves the session's own", (s) => ran(s.bash('jest', JEST_GREEN), 'jest', JEST_GREEN), 'passed passed', 0],
  ["its failed probe is not the session's", (s) => ran(s, './probe', 'No.', true), '', 0],
  [
    'its job that failed in the background counts',
    (s) => own((a) => done(inBackground(a, 'jest').user(notice('b1', 'failed'))))(s).notify(),
    'failed',
    1,
  ],
  [
    'its check outlasts many reads',
    (s) => own((a) => done(times(25, a.bash('jest', JEST_RED), () => a.read('/x/a.js', '').todos({}))))(s).notify(),
    'failed',
    1,
  ],
  [
    'one that has not ended may have run last',
    (s) => own((a) => a.bash('jest', JEST_RED))(s).bash('jest', JEST_GREEN),
    'passed failed',
    1,
  ],
])("a subagent's checks: %s", async (_, work, statuses, failing) => {
  const { checks, failures } = await jsonOf(work);
  expect([checks.map(({ status }) => status).join(' '), failures.length]).toEqual([statuses, failing]);
});

test("a subagent's check is stale after its own edits and the session's", async () => {
  const work = own((a) => done(a.bash('jest', JEST_GREEN).write('/x/a.js', '')));
  const { checks } = await jsonOf((s) => work(s.write('early.js', '')).notify().write('b.js', ''));
  expect(checks[0].editedSince.map((path) => path.slice(-4))).toEqual(['a.js', 'b.js']);
});

test("a subagent's commit stands where it ended, and its reads are not the session's", async () => {
  const commit = (s, id) => s.bash('git commit -am Save', `[main ${id}] Save`);
  const work = own((a) => done(commit(a.read('/x/a.js', ''), '2222222')));
  const { effects, files } = await jsonOf((s) => commit(work(commit(s, '1111111')).notify(), '3333333'));
  expect([effects.map(({ id }) => id), files.read]).toEqual([['1111111', '2222222', '3333333'], []]);
});

test('the longest report of an end is the one that is kept', async () => {
  const report = (s, output) =>
    s.call('TaskOutput', { task_id: 'a1' }).result('', { toolUseResult: { task: { status: 'completed', output } } });
  expect(await markdownOf((s) => report(report(report(started(s), ''), 'Sound.'), ''))).toContain('Sound.');
});
