import { expect, test } from 'vitest';
import { collected, ESC, inBackground, jsonOf, markdownOf, notice, REFUSAL, rewound } from '../support/sessions.mjs';

const created = (s, id, subject, description) =>
  s.call('TaskCreate', { subject, description }).result(`Task #${id} created`);
const updated = (s, taskId, fields) => s.call('TaskUpdate', { taskId, ...fields }).result('Updated');
const afterRewind = (s, work) => rewound(s.reply('Listed.'), work).user('Go on.').reply('Done.');

test.each([
  ['a list replaces the one before it', (s) => s.todos({ Tax: 'pending' }).todos({ Fee: 'pending' }), ['Fee pending']],
  [
    'a task keeps its subject as its status changes',
    (s) => updated(created(s, 1, 'Tax'), '1', { status: 'in_progress' }),
    ['Tax in_progress'],
  ],
  [
    'a task keeps its status as it is renamed',
    (s) => updated(updated(created(s, 1, 'Tax'), '1', { status: 'in_progress' }), '1', { subject: 'VAT' }),
    ['VAT in_progress'],
  ],
  ['a deleted task is closed', (s) => updated(created(s, 1, 'Tax'), '1', { status: 'deleted' }), []],
  ['a task from elsewhere goes by its number', (s) => updated(s, '7', { status: 'pending' }), ['#7 pending']],
  ['a task from elsewhere is taken to be pending', (s) => updated(s, '7', { subject: 'Tax' }), ['Tax pending']],
  [
    'a list and single tasks stand side by side',
    (s) => created(created(s, 1, 'Tax').todos({ Fee: 'pending' }), 2, 'Docs'),
    ['Fee pending', 'Tax pending', 'Docs pending'],
  ],
  ['a rewind takes back a task', (s) => afterRewind(s, (t) => created(t, 1, 'Tax')), []],
  ['a rewind takes back a list', (s) => afterRewind(s, (t) => t.todos({ Tax: 'pending' })), []],
  [
    'a rewind brings back the list before it',
    (s) => afterRewind(s.todos({ Tax: 'pending' }), (t) => t.todos({ Tax: 'completed', Fee: 'pending' })),
    ['Tax pending'],
  ],
  [
    'a rewind opens a task again',
    (s) => afterRewind(created(s, 1, 'Tax'), (t) => updated(t, '1', { status: 'completed' })),
    ['Tax pending'],
  ],
])('%s', async (_, work, open) => {
  expect((await jsonOf(work)).openTasks.map(({ subject, status }) => `${subject} ${status}`)).toEqual(open);
});

test('an open task keeps its description, and is told beside those that are done', async () => {
  const briefing = await markdownOf((s) => {
    created(created(created(s, 1, 'Tax', 'Round it down.'), 2, 'Fee'), 3, 'Docs');
    updated(updated(updated(s, '1', { status: 'in_progress' }), '2', { status: 'completed' }), '3', {
      status: 'deleted',
    });
  });
  expect(briefing).toMatch(/Marked done: Fee\n.*Tax.*Round it down\./);
});

const planned = (s, plan = '# Tax') => s.call('ExitPlanMode', { plan });
const rejected = (s) => s.result(REFUSAL, { failed: true, userFeedback: 'Too big.' });

test.each([
  ['is approved', (s) => planned(s).result('Approved.'), { text: '# Tax', status: 'approved', path: null }],
  ['is rejected', (s) => rejected(planned(s)), { status: 'rejected' }],
  ['has no answer', planned, { status: 'pending' }],
  ['was cut by Esc', (s) => planned(s).result(ESC, { failed: true }), { status: 'pending' }],
  ['was closed with no comment', (s) => planned(s).result(REFUSAL, { failed: true }), { status: 'pending' }],
  [
    'follows a rejected one',
    (s) => planned(rejected(planned(s)), '# Fee').result('Approved.'),
    { text: '# Fee', status: 'approved' },
  ],
  [
    'precedes a call that failed',
    (s) => planned(planned(s).result('Approved.'), '# Fee').result('Not in plan mode.', { failed: true }),
    { text: '# Tax', status: 'approved' },
  ],
  [
    'precedes a rewound one',
    (s) => afterRewind(planned(s).result('Approved.'), (t) => planned(t, '# Fee').result('Approved.')),
    { text: '# Tax' },
  ],
  [
    'was saved',
    (s) => planned(s).result('Your plan has been saved to: /plans/tax.md.d/a.md\nYou can start.'),
    { path: '/plans/tax.md.d/a.md' },
  ],
])('a plan that %s', async (_, work, plan) => {
  expect((await jsonOf(work)).plan).toMatchObject(plan);
});

const asked = (command) => (s) => s.bash(command, 'unit\tpass');

test.each([
  ['gh pr checks', true, asked('git push && gh pr checks 7')],
  ['gh run view', true, asked('gh run view 12 | grep -v -- --log')],
  ['glab ci status', true, asked('glab ci status')],
  ["a run's log", false, asked('gh run view 12 --log-failed')],
  ['another command of gh', false, asked('gh pr view 7')],
  ['a refused call', false, (s) => s.bash('gh pr checks', REFUSAL, true)],
  ['a watch that still runs', false, (s) => inBackground(s, 'gh run watch')],
])("%s gives CI's answer: %s", async (_, isAnswer, work) => {
  expect((await markdownOf(work)).includes('CI, when last asked')).toBe(isAnswer);
});

const serving = (s) => inBackground(s, 'npm run dev');

test.each([
  ['nothing ended it', serving, 1],
  ['a notice ended it', (s) => serving(s).user(notice('b1')), 0],
  ['its output was collected', (s) => collected(serving(s), 'bye'), 0],
  ['it was killed', (s) => serving(s).call('KillShell', { shell_id: 'b1' }).result('Killed.'), 0],
  ['another job ended', (s) => serving(s).user(notice('b9')), 1],
  ['another command was started', (s) => inBackground(serving(s), 'npm run worker', 'b2'), 2],
  [
    'it was started in another folder too',
    (s) => inBackground(Object.assign(serving(s), { cwd: `${s.cwd}/web` }), 'npm run dev', 'b2'),
    2,
  ],
])('background commands that may still run, when %s', async (_, work, count) => {
  expect((await markdownOf(work)).match(/no end recorded/g) ?? []).toHaveLength(count);
});
