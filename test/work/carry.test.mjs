// What a session takes over from one that it goes on from.
import { expect, test } from 'vitest';
import { PROJECT, rewound, times, worldOf } from '../support/sessions.mjs';

/** The briefing of the last of some sessions, each of which began by reading the briefing of the one before. */
async function briefingOfChain(options, first, ...later) {
  const world = worldOf(first);
  let last = ['--all'];
  for (const work of later) {
    const briefing = await world.text(...last);
    const session = world.session({ cwd: PROJECT }).user('Go on.').bash('tsuzuki', briefing);
    work(session).save();
    last = ['--session', session.id];
  }
  return world.text(...last, ...options);
}
const carried = async (...sessions) => JSON.parse(await briefingOfChain(['--json'], ...sessions));
const told = (...sessions) => briefingOfChain([], ...sessions);
const idle = (s) => s;
const finished = (s) => s.reply('Done.');

test('old tasks go no further than a session with a list of its own', async () => {
  const listed = (subject) => (s) => s.todos({ [subject]: 'pending' });
  const subjects = async (...sessions) => (await carried(...sessions)).openTasks.map(({ subject }) => subject);
  expect(await subjects(listed('Tax'), listed('VAT'))).toEqual(['VAT', 'Tax']);
  expect(await subjects(listed('Tax'), listed('VAT'), listed('Fee'))).toEqual(['Fee', 'VAT']);
  expect(await subjects(listed('Tax'), (s) => s.call('TaskCreate', { subject: 'Tax' }).result('#1'))).toEqual(['Tax']);
});

test('a plan is carried until there is another, and commits always are', async () => {
  const planned = (plan) => (s) =>
    s.call('ExitPlanMode', { plan }).result('Approved.').bash('git commit', `[main 3fa9c1d] ${plan}`);
  const from = expect.any(String);
  expect((await carried(planned('Tax'), idle, idle)).plan).toMatchObject({ text: 'Tax', from });
  expect(await carried(planned('Tax'), planned('Fee'))).toMatchObject({
    plan: { text: 'Fee' },
    effects: [{ text: 'Tax', from }, { text: 'Fee' }],
  });
});

test('a request that is made again is kept twice', async () => {
  const { requests } = await carried(finished, (s) => s.user('Fix the total.'));
  expect(requests.map(({ text }) => text)).toEqual(['Fix the total.', 'Go on.', 'Fix the total.']);
});

test.each([
  ['only looked', (s) => s.bash('ls', 'src'), true],
  ['edited', (s) => s.write('a.js', ''), false],
  ['tested', (s) => s.bash('npm test', '1 passed'), false],
  ['committed', (s) => s.bash('git commit', '[main 3fa9c1d] Save'), false],
  ['started an agent', (s) => s.call('Agent', { prompt: 'Go.' }).result('Seen.'), false],
])('a call that was cut off is still told after a session that %s: %s', async (_, work, isTold) => {
  expect((await told((s) => s.call('Bash', { command: './cut' }), work)).includes('./cut')).toBe(isTold);
});

const agent = (name, prompt, result) => (s) => {
  s.call('Agent', { description: name, prompt });
  return s.result(result ?? 'Crashed.', { failed: !result });
};
const halfDone = (s) => agent('Tax', 'Audit tax.')(agent('Cart', 'Audit the cart.', 'Sound.')(s));

test.each([
  ['all had reported, and the turn finished', (s) => finished(agent('Cart', 'Go.', 'Sound.')(s)), idle, []],
  ['all had reported, and the turn was cut', agent('Cart', 'Go.', 'Sound.'), idle, ['Cart']],
  ['one had failed', (s) => finished(halfDone(s)), idle, ['Cart', 'Tax']],
  ['one had failed, and the next session finished', halfDone, finished, ['Tax']],
  ['it was started again by name', halfDone, agent('Tax', 'Reworded.', 'Sound.'), ['Cart']],
  ['another was started', halfDone, agent('Fee', 'Audit fees.', 'Sound.'), ['Cart', 'Tax']],
  ['it had been tried twice', (s) => agent('Again', 'Audit tax.')(halfDone(s)), idle, ['Cart', 'Again']],
  [
    'one of two with a name was started again',
    (s) => agent('Tax', 'Audit VAT.')(halfDone(s)),
    agent('Tax', 'Reworded.', 'Sound.'),
    ['Cart', 'Tax'],
  ],
])('the agents that are carried when %s', async (_, first, second, names) => {
  const { agents } = await carried(first, second);
  expect(agents.filter(({ from }) => from).map(({ description }) => description)).toEqual(names);
});

test('a ticket is carried while it was read in the last turns', async () => {
  const read = (turns) => (s) =>
    times(turns, s.user('Do #113.').bash('gh issue view 113', 'TICKET').bash('ls', 'src'), () => s.user('More.'));
  expect(await told(read(3), idle, idle)).toContain('TICKET');
  expect(await told(read(4), idle)).not.toContain('TICKET');
});

test.each([
  ['npx tsuzuki@1.2.3', true],
  ['tsuzuki.ps1 --query show', true],
  ['tsuzuki --exclude showroom --project blog', true],
  ['bun --smol dist/tsuzuki.js', true],
  ['node.exe tsuzuki.mjs', true],
  ['tsuzuki --exclude $(cat id)', true],
  ['pwd; echo "--- briefing"; tsuzuki', true],
  ['tsuzuki; git branch; git log --oneline', true],
  ['tsuzuki --json | jq .ending | tail -n +20 | tee out.md', true],
  ['not-tsuzuki', false],
  ['tsuzuki-fake', false],
  ['nodemon tsuzuki.js', false],
  ['node fake.js tsuzuki', false],
  ["docker exec app sh -c 'tsuzuki'", false],
  ['cd tsuzuki', false],
  ['tsuzuki; lsof', false],
  ['tsuzuki; tools', false],
  ['tsuzuki; echo a "$page"', false],
  ['tsuzuki; echo "a\nb"', false],
  ['tsuzuki; git show', false],
  ['tsuzuki; git log --stat-width=1', false],
  ['tsuzuki; cat', false],
  ['tsuzuki | catalog', false],
  ['tsuzuki | jq . page.json', false],
  ['tsuzuki | head -5 1-page2', false],
])("`%s` prints only tsuzuki's own briefing: %s", async (command, isOwn) => {
  const world = worldOf(finished);
  const briefing = await world.text('--all');
  world.session({ cwd: PROJECT }).user('Go on.').bash(command, briefing).save();
  expect((await world.json('--all')).continues).toHaveLength(isOwn ? 1 : 0);
});

test('a rewind takes back the briefing that its turn read, and no earlier one', async () => {
  const tried = (s) => rewound(finished(s), finished).user('Add tax.');
  expect((await carried(finished, tried)).continues).toHaveLength(1);
  const world = worldOf(finished);
  const briefing = await world.text('--all');
  const session = finished(world.session({ cwd: PROJECT }).user('Hello.'));
  rewound(session, (s) => s.bash('tsuzuki', briefing))
    .user('Add tax.')
    .save();
  expect((await world.json('--all')).continues).toEqual([]);
});

test("a finished agent's result is carried, though a later agent has its name", async () => {
  const { agents } = await carried(halfDone, agent('Cart', 'Audit it again.', 'Still sound.'));
  expect(agents.map(({ result }) => result)).toEqual(['Sound.', null, 'Still sound.']);
});
