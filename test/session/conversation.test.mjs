import { expect, test } from 'vitest';
import { ESC, jsonOf, markdownOf, PROJECT, queued, REFUSAL, rewound, times, worldOf } from '../support/sessions.mjs';

const texts = (quotes) => quotes.map(({ text }) => text);
const midTurn = (s, prompt) => s.chained({ type: 'attachment', attachment: { type: 'queued_command', prompt } });
const beat = (s, text = 'Look at the build.') => s.user(text, { promptSource: 'system' });
const recap = (s) => s.chained({ type: 'system', subtype: 'away_summary', content: 'RECAP' });

test('the last three replies are given, oldest first', async () => {
  const { replies } = await jsonOf((s) => times(5, s, (_, turn) => s.user('More.').reply(`Reply ${turn}`)));
  expect(texts(replies)).toEqual(['Reply 2', 'Reply 3', 'Reply 4']);
});

test('a rewind takes back requests, replies and open calls, and leaves what came before', async () => {
  const facts = await jsonOf((s) => {
    s.reply('Old.').compact('SUMMARY').user('Add tax.').remark('Adding.').reply('Added.');
    rewound(s, () => s.reply('Tried.').user('Again.').bash('make', ESC, true)).user('Add fees.');
  });
  expect(texts(facts.requests)).toEqual(['Fix the total.', 'Add tax.', 'Add fees.']);
  expect(texts(facts.replies)).toEqual(['Old.', 'Adding.', 'Added.']);
  expect(facts).toMatchObject({ openCalls: [], compactSummary: { text: 'SUMMARY' } });
});

test('a rewind past a compaction takes back its summary', async () => {
  const facts = await jsonOf((s) => rewound(s.reply('Fixed.'), () => s.compact('SUMMARY')).user('Add fees.'));
  expect(facts.compactSummary).toBeNull();
});

test('a message that was never delivered stands where it was typed', async () => {
  const work = (s) => s.raw(queued('And the docs.')).reply('Fixed.').user('Add tax.').reply('Added.');
  const { requests, ending } = await jsonOf(work);
  expect(texts(requests)).toEqual(['Fix the total.', 'And the docs.', 'Add tax.']);
  expect(ending.reason).toBe('completed');
  expect(await markdownOf(work)).toMatch(/And the docs\.[\s\S]*Add tax\./);
});

test.each([
  ['a refusal', (s) => s.bash('make', REFUSAL, true), 1],
  ['Esc', (s) => s.bash('make', ESC, true), 1],
  ['a failure', (s) => s.bash('make', 'No.', true), 0],
  ['a refusal that was answered', (s) => s.bash('make', REFUSAL, true).reply('I will not.'), 0],
  ['a refusal and another message', (s) => s.bash('make', REFUSAL, true).user('Wait.'), 1],
])('messages that say what was stopped, after %s', async (_, work, count) => {
  expect((await markdownOf((s) => work(s).user('No.'))).match(/after stopping/g) ?? []).toHaveLength(count);
});

const generated = (aiTitle) => ({ type: 'ai-title', aiTitle });
const chosen = (customTitle) => ({ type: 'custom-title', customTitle });

test.each([
  [[generated('A'), generated('B')], 'B'],
  [[chosen('A'), generated('B')], 'A'],
  [[generated('A'), chosen('B'), chosen('C')], 'C'],
])("the title is the user's last, or else the client's: %j", async (records, title) => {
  expect((await jsonOf((s) => s.records.push(...records))).session.title).toBe(title);
});

test("the client's recap is told until the user says more", async () => {
  expect(await markdownOf((s) => recap(s.reply('Fixed.')))).toContain('RECAP');
  expect(await markdownOf((s) => recap(s.reply('Fixed.')).user('Add tax.'))).not.toContain('RECAP');
});

test('the last summary and the last plan stand at their places in the thread', async () => {
  const briefing = await markdownOf((s) => {
    s.call('ExitPlanMode', { plan: 'OLD PLAN' }).result('Approved.').reply('Fixed.').compact('OLD SUMMARY');
    s.user('Add tax.').call('ExitPlanMode', { plan: 'NEW PLAN' }).result('Approved.').reply('Added.');
    s.user('Add fees.').call('ExitPlanMode', { plan: 'BAD PLAN' }).result('No.', { failed: true }).reply('No.');
    s.compact('NEW SUMMARY').user('Ship it.');
  });
  expect(briefing.match(/\w+ (?:PLAN|SUMMARY)|Add \w+|Ship it/g)).toEqual([
    'Add tax',
    'NEW PLAN',
    'Add fees',
    'NEW SUMMARY',
    'Ship it',
  ]);
});

test.each([
  ['only looked', (s) => s.bash('ls', 'src'), 1],
  ['edited a file', (s) => s.edit('a.js', '1', '2'), 2],
  ['had a word from the user', (s) => midTurn(s.bash('ls', 'src'), 'Be quick.'), 2],
  ['was compacted', (s) => s.compact('SUMMARY'), 2],
])('scheduled turns that are told, if the first of two %s', async (_, work, count) => {
  const briefing = await markdownOf((s) => beat(work(beat(s.reply('Fixed.'))).reply('Green.')).reply('Still green.'));
  expect(briefing.match(/scheduled prompt/g)).toHaveLength(count);
});

test("an old turn keeps its request, its subagent's verdict, its ticket and its closing reply", async () => {
  const briefing = await markdownOf((s) => {
    s.reply('Fixed.').user('Do #113.').bash('gh issue view 113', 'TICKET');
    s.agent('Review', 'Review it.', (agent) => agent.reply('VERDICT')).notify();
    midTurn(s.bash('./probe', 'PROBED'), 'MIDWAY').reply('CLOSING');
    times(12, s, (_, turn) => s.user(`Chore ${turn}.`).reply('Done.'));
  });
  expect(briefing).toMatch(/Do #113\.[\s\S]*TICKET[\s\S]*VERDICT[\s\S]*MIDWAY[\s\S]*CLOSING[\s\S]*Chore 0/);
  expect(briefing).not.toContain('PROBED');
});

test('a very long turn keeps its request, its plan, its ticket and its last steps', async () => {
  const briefing = await markdownOf((s) => {
    s.reply('Fixed.').user('Do #113.').bash('gh issue view 113', 'TICKET');
    s.call('ExitPlanMode', { plan: 'PLANNED' }).result('Approved.');
    times(620, s, (_, step) => s.bash(`./step ${step}`, ''));
  });
  expect(briefing).toMatch(/Do #113\.[\s\S]*TICKET[\s\S]*PLANNED[\s\S]*step 590\b[\s\S]*step 619\b/);
});

test('a command that the user ran at the prompt is a step of the thread', async () => {
  const briefing = await markdownOf((s) =>
    s.reply('Fixed.').user('<bash-input>./smoke</bash-input>').user('<bash-stdout>SMOKED</bash-stdout>'),
  );
  expect(briefing).toMatch(/Fixed\.[\s\S]*smoke.*SMOKED/);
});

test('a reply that was written before its prompt belongs to the first turn', async () => {
  const world = worldOf((s) => s.reply('EARLY').records.reverse());
  const [{ id }] = (await world.json('--list', '--all')).sessions;
  expect(await world.text('--all')).toMatch(/Fix the total\.\n.*EARLY/);
  expect((await world.json('show', id, '--view', 'full')).turns).toHaveLength(1);
});

test('a session is read back turn by turn, with who said what', async () => {
  const world = worldOf((s) => {
    midTurn(s.bash('make', 'No.', true), 'Be quick.')
      .apiError('API Error: 500')
      .raw(queued('And the docs.'));
    rewound(s, () => s.reply('Tried.')).user('Add tax.');
    beat(s.call('Agent', { description: 'Look', prompt: 'Go.' }).result('Seen.').compact('SUMMARY'));
  });
  const [{ id }] = (await world.json('--list', '--all')).sessions;
  const { turns } = await world.json('show', id, '--view', 'full');
  const told = ({ speaker, text, mark, resultRef }) => [speaker, text, mark, resultRef && 'answered'].filter(Boolean);
  expect(turns.map(({ number, rewound, lines }) => [number, rewound, ...lines.map(told)])).toEqual([
    [
      1,
      false,
      ['user', 'Fix the total.'],
      ['call', 'make', 'answered'],
      ['user', 'Be quick.'],
      ['client', 'API Error: 500'],
      ['user', 'And the docs.', 'undelivered'],
    ],
    [2, true, ['user', 'Try another way.', 'rewound'], ['assistant', 'Tried.', 'rewound']],
    [3, false, ['user', 'Add tax.'], ['call', 'Look', 'answered'], ['summary', 'SUMMARY']],
    [4, false, ['client', 'Look at the build.']],
  ]);
});

const ran = (command) => ['Bash', { command }];
const read = (file_path) => ['Read', { file_path }];
const tool = (input) => ['mcp__tracker__fetch', input];

test.each([
  ['Fix 113', ran('gh issue view 113'), true],
  ['Fix #7', ran('curl https://api.example/issues/7'), true],
  ['Fix 7 bugs', ran('gh issue view 7'), false],
  ['Fix #113', ran('gh issue view 1130'), false],
  ['Fix #113', ran('gh issue close 113'), false],
  ['Fix #113 and #114', ran('gh issue view 114 --repo shop-api'), true],
  ['Move to v1.113', ran('gh issue view 113'), false],
  ['Do shop-a0y.12', ran('bd show shop-a0y.12'), true],
  ['Do shop-a0y.12', ran('bd show shop-a0y.13'), false],
  ['Do SHOP-12', tool({ id: 'SHOP-12' }), true],
  ['Do SHOP-12', tool({ id: 'SHOP-13' }), false],
  ['Do SHOP-12', ['Grep', { pattern: 'SHOP-12' }], false],
  ['Do it (http://wiki.example/tax).', tool({ url: 'http://wiki.example/tax' }), true],
  ['See https://wiki.example/fee and https://wiki.example/tax', tool({ url: 'https://wiki.example/tax' }), true],
  ['See https://wiki.example/tax', tool({ url: 'https://wiki.example/fee' }), false],
  ['Build TAX.MD', read('/docs/TAX.MD'), true],
  ['Build tax.md', read('/docs/fee.md'), false],
  ['Fix tax.md.js', read('/src/tax.md.js'), false],
  [`Fix #113. ${'It says what to do. '.repeat(40)}`, ran('gh issue view 113'), false],
])('"%.60s" points at what %j looks up: %s', async (request, call, points) => {
  // Of an old turn's calls, only the one that read its ticket is told with its output.
  const briefing = await markdownOf((s) => {
    s.reply('Fixed.')
      .user(request)
      .call(...call)
      .result('TICKET')
      .reply('Done.');
    times(12, s, (_, turn) => s.user(`Chore ${turn}.`).reply('Done.'));
  });
  expect(briefing.includes('TICKET')).toBe(points);
});

const STRANGER = { origin: { kind: 'gadget' } };

test.each([
  ['after a reply', (s) => s.reply('Fixed.').user('Ping.', STRANGER), 'completed'],
  ['after a request with no reply', (s) => s.user('Ping.', STRANGER), 'abandoned'],
  ['alone', (s) => s.user('Ping.', STRANGER).records.shift(), 'interrupted'],
])('a message that a program may have written is marked, and %s it leaves the ending %s', async (_, work, reason) => {
  const world = worldOf(work);
  const { requests, ending } = await world.json('--session', 'aaaaaaa1');
  expect([requests.at(-1).mark, ending.reason]).toEqual(['doubtful', reason]);
});

test("unfinished work is named by the user's first and last sure prompts", async () => {
  const world = worldOf((s) => {
    s.records.pop();
    s.user('Ping.', STRANGER).user('Add tax.').reply('Added.').user('Add fees.').edit('a.js', '1', '2');
    midTurn(s, 'Be quick.').user('Pong.', STRANGER).beginEdit('b.js', '1', '2');
  });
  world.session({ cwd: PROJECT }).user('What is a rebase?').reply('It moves commits.').save();
  expect((await world.json('--project', PROJECT)).unfinished).toMatchObject([
    { firstRequest: 'Add tax.', lastRequest: 'Add fees.', open: { calls: 1, tasks: 0, agents: 0 } },
  ]);
});

test("damaged lines are counted, a subagent's too", async () => {
  const damaged = (s) =>
    Object.assign(s, {
      toString: () => `{"type":"user","mess\n${s.records.map((r) => `${JSON.stringify(r)}\n`).join('')}`,
    });
  const facts = await jsonOf((s) => damaged(s).agent('Audit', 'Go.', (agent) => damaged(agent.reply('Sound.'))));
  expect(facts.skippedLines).toBe(2);
});
