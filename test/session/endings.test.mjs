import { expect, test } from 'vitest';
import { ESC, jsonOf, notice, queued, REFUSAL, rewound, turnClosed } from '../support/sessions.mjs';
import { World } from '../support/world.mjs';

const retried = (times) => (session) => {
  for (let retry = 0; retry < times; retry++)
    session.chained({ type: 'system', subtype: 'api_error', error: { status: 529 } });
  return session;
};

test.each([
  ['a question', (s) => s.reply('どちらにしますか？'), 'completed', 'waiting on the user'],
  [
    'a local command after the reply',
    (s) => s.reply('Done.').user('<command-name>/exit</command-name>'),
    'completed',
    'finished',
  ],
  ['retries that succeeded', (s) => retried(5)(s).reply('Done.'), 'completed', 'finished'],
  [
    'an error in an earlier turn',
    (s) => s.apiError('API Error: 500').user('Again.').reply('Done.'),
    'completed',
    'finished',
  ],
  [
    'a refusal that the model answered',
    (s) => s.bash('rm -r src', REFUSAL, true).reply('I will not.'),
    'completed',
    'finished',
  ],
  [
    'an agent that has reported',
    (s) =>
      s
        .agent('A', 'Go.', (a) => a.reply('Fine.'))
        .notify()
        .reply('Done.'),
    'completed',
    'finished',
  ],
  [
    'Esc while a Stop hook ran',
    (s) =>
      Object.assign(s, { version: '2.1.45' })
        .assistant({ type: 'text', text: 'Done.' }, null)
        .chained({ type: 'progress', data: { hookEvent: 'Stop' } })
        .user('[Request interrupted by user]'),
    'completed',
    'finished',
  ],
  [
    'a plan closed with no comment',
    (s) => s.call('ExitPlanMode', { plan: '# Tax' }).result(REFUSAL, { failed: true }),
    'interrupted',
    'approved into a fresh session',
  ],
  [
    'a plan refused with a reason',
    (s) => s.call('ExitPlanMode', { plan: '# Tax' }).result(REFUSAL, { failed: true, userFeedback: 'Too big.' }),
    'interrupted',
    'refused',
  ],
  ['a remark before a call', (s) => s.remark('Now the tests.'), 'interrupted', 'between steps'],
  ['a refusal', (s) => s.bash('rm -r src', REFUSAL, true), 'interrupted', 'refused'],
  [
    'an open question',
    (s) => s.call('AskUserQuestion', { questions: [{ question: 'Which?' }] }),
    'interrupted',
    'question',
  ],
  ['an open plan', (s) => s.call('ExitPlanMode', { plan: '# Tax' }), 'interrupted', 'plan'],
  [
    'an agent left from an earlier turn',
    (s) =>
      s
        .agent('A', 'Go.', (a) => a)
        .reply('Started.')
        .user('Thanks.')
        .reply('Bye.'),
    'interrupted',
    'subagents',
  ],
  ['two retries after a step', (s) => retried(2)(s.bash('ls', 'src')), 'interrupted', 'between steps'],
  ['three retries', retried(3), 'error_cascade', 'overloaded'],
  ['a usage limit', (s) => s.apiError("You're out of extra usage · resets 11am"), 'error_cascade', 'resets 11am'],
  ['two retries', retried(2), 'abandoned', 'no reply'],
  ["the client's filler", (s) => s.reply('No response requested.'), 'abandoned', 'no reply'],
  ['a message that was never delivered', (s) => s.raw(queued('And the docs.')).reply('Done.'), 'abandoned', 'no reply'],
])('ending on %s', async (_, end, reason, detail) => {
  const world = new World();
  end(world.session().user('Fix the total.')).save();
  expect((await world.json()).ending).toEqual({ reason, detail: expect.stringContaining(detail) });
});

test("a marker in mid-sentence is the user's text", async () => {
  const world = new World();
  const text = 'What do [Request interrupted by user] and <task-notification> mean?';
  world.session().user(text).reply('They are markers.').save();
  expect(await world.json()).toMatchObject({ requests: [{ text }], ending: { reason: 'completed' } });
});

test.each([
  ['no turn has followed', (s) => s, 1],
  ['the next turn was cut too', (s) => s.user('Go on.').remark('Again.'), 1],
  ['a later turn finished without it', (s) => s.user('Read the review instead.').reply('Read.'), 0],
])('an agent that the user stopped, when %s', async (_, play, open) => {
  const world = new World();
  const session = world.session().user('Fix the total.').call('Agent', { description: 'Look', prompt: 'Look.' });
  play(session.result('[Request interrupted by user for tool use]', { failed: true })).save();
  expect((await world.json('--list')).sessions[0].open.agents).toBe(open);
  expect((await world.json()).agents).toMatchObject([{ state: 'interrupted', dismissed: open === 0 }]);
});

const INTERRUPT = '[Request interrupted by user]';
const waiting = (s) => turnClosed(s.agent('A', 'Go.', (a) => a.reply('Fine.')).reply('Waiting.'), 1);
const running = (s) => s.agent('A', 'Go.', (a) => a);
const workflow = (s) => s.call('Workflow', {}).result('Started.', { toolUseResult: { taskId: 'w1', runId: 'r1' } });
/** As older clients write it: with no word on whether the turn ended. */
const unsure = (s, text) => Object.assign(s, { version: '1.0.128' }).assistant({ type: 'text', text }, null);
const hookRan = (s) => s.chained({ type: 'system', subtype: 'stop_hook_summary' });
const afterHook = (s, text = 'Now the rates.') => unsure(hookRan(unsure(s, 'Fixed.')).user('Add tax.'), text);
const midTurn = (s) => s.chained({ type: 'attachment', attachment: { type: 'queued_command', prompt: 'And tax.' } });

test.each([
  ['results that were never read', (s) => waiting(s).raw(queued(notice(s.lastAgentId))), 'interrupted', 'never read'],
  ['a result that was never even queued', waiting, 'interrupted', 'never read'],
  [
    'one result read, and one not',
    (s) => waiting(s.agent('B', 'Go.', (a) => a.reply('Fine.')).notify()),
    'interrupted',
    'never read',
  ],
  ['results that were read', (s) => waiting(s).notify().reply('Done.'), 'completed', 'finished'],
  ['a result that got no answer', (s) => waiting(s).notify(), 'interrupted', 'between steps'],
  [
    'a result that the turn did not wait for',
    (s) => turnClosed(s.agent('A', 'Go.', (a) => a.reply('Fine.')).reply('Done.')),
    'completed',
    'finished',
  ],
  ['a wait for an agent', (s) => running(s).call('TaskOutput', { task_id: 'x' }), 'interrupted', 'still running'],
  ['a remark beside an agent', (s) => running(s).remark('Next.'), 'interrupted', 'still running'],
  ['an edit beside an agent', (s) => running(s).call('Sleep', {}).beginWrite('a', ''), 'interrupted', 'tool call'],
  ['an error beside an agent', (s) => running(s).apiError('API Error: 500'), 'error_cascade', 'API Error: 500'],
  ["an agent's call", (s) => s.call('Agent', { prompt: 'Go.' }), 'interrupted', 'still running'],
  ['a workflow that runs', (s) => workflow(s).reply('Started.'), 'interrupted', 'still running'],
  ['a workflow that ended', (s) => workflow(s).user(notice('r1')).reply('Done.'), 'completed', 'finished'],
  ['Esc before any work', (s) => s.user(INTERRUPT), 'interrupted', 'stopped by the user'],
  ['Esc between steps', (s) => s.bash('ls', 'src').user(INTERRUPT), 'interrupted', 'stopped by the user'],
  ['Esc in a reply', (s) => unsure(s, 'The total').user(INTERRUPT), 'interrupted', 'stopped by the user'],
  ['Esc in a call', (s) => s.bash('make', ESC, true), 'interrupted', 'stopped by the user'],
  ['Esc in an earlier turn', (s) => s.user(INTERRUPT).user('Again.').reply('Done.'), 'completed', 'finished'],
  [
    'the turn limit',
    (s) => s.bash('ls', 'src').chained({ type: 'attachment', attachment: { type: 'max_turns_reached' } }),
    'interrupted',
    'turn limit',
  ],
  ['a thought', (s) => s.assistant({ type: 'thinking', thinking: 'Hm.' }, null), 'interrupted', 'between steps'],
  ['a message in mid-turn', (s) => midTurn(s.reply('Done.')), 'interrupted', 'between steps'],
  ['a new request', (s) => s.reply('Done.').user('Add tax.'), 'abandoned', 'no reply'],
  ['a request after a rewind', (s) => rewound(s.reply('Done.'), running).user('No.'), 'interrupted', 'still running'],
  ['retries after the reply', (s) => retried(3)(s.reply('Done.')), 'completed', 'finished'],
  ['a retry after an error', (s) => retried(1)(s.apiError('Prompt is too long')), 'error_cascade', 'too long'],
  ['a reply that may not be the last', (s) => unsure(s, 'Note: it is fixed.'), 'completed', 'unconfirmed'],
  ['a reply that leads on', (s) => unsure(s, `${'So. '.repeat(99)}**Next:** `), 'interrupted', 'between steps'],
  ['an announced step', (s) => unsure(s, 'It is right. Now let me read `a.js`.'), 'interrupted', 'between steps'],
  [
    'a step announced in Japanese',
    (s) => unsure(s, '直しました。テストを実行します。'),
    'interrupted',
    'between steps',
  ],
  ['a step that was taken', (s) => unsure(s, 'Let me sum up. It is fixed.'), 'completed', 'unconfirmed'],
  ['an offer', (s) => unsure(s, 'Fixed. Let me know what else is needed.'), 'completed', 'unconfirmed'],
  ['an offer in Japanese', (s) => unsure(s, '直しました。必要なら対応します。'), 'completed', 'unconfirmed'],
  ['a description', (s) => unsure(s, `${'直しました。'.repeat(40)}合計を返します。`), 'completed', 'unconfirmed'],
  ['a text that the Stop hook did not follow', afterHook, 'interrupted', 'between steps'],
  ['a long reply before the Stop hook', (s) => afterHook(s, 'So. '.repeat(99)), 'completed', 'unconfirmed'],
  ['a question before the Stop hook', (s) => afterHook(s, 'Which rate?'), 'completed', 'waiting'],
  ['a text that the Stop hook followed', (s) => hookRan(afterHook(s)), 'completed', 'finished'],
  ['a colon in a turn that closed', (s) => turnClosed(unsure(s, 'Run:')), 'completed', 'finished'],
  ['a question with an aside', (s) => s.reply('**Shall I push? (It is green.)**\n'), 'completed', 'waiting'],
  ['a question after a long reply', (s) => s.reply(`${'So. '.repeat(99)}Push? Say so.`), 'completed', 'waiting'],
  ['a question that it answers itself', (s) => s.reply('Why? A typo. It is fixed.'), 'completed', 'finished'],
  ['a question on an earlier line', (s) => s.reply('Why?\nA typo'), 'completed', 'finished'],
])('ending on %s', async (_, end, reason, detail) => {
  expect((await jsonOf(end)).ending).toEqual({ reason, detail: expect.stringContaining(detail) });
});

/** The last two outputs came in one response. */
function together(session) {
  const [first, second] = session.records.filter(({ type }) => type === 'assistant').slice(-2);
  second.message.id = first.message.id;
  return session;
}
const begun = (s, command) => s.call('Bash', { command });

test.each([
  ['parallel calls', (s) => together(begun(begun(s, 'a'), 'b')), ['a', 'b']],
  ['parallel calls, of which one ended', (s) => together(begun(s, 'a').bash('b', 'No.', true)), ['a']],
  ['a refusal beside a later block of its response', (s) => together(s.bash('a', REFUSAL, true).remark('So.')), ['a']],
  ['a refusal that the next response saw', (s) => begun(s.bash('a', REFUSAL, true), 'b'), ['b']],
  ['a kill and a new prompt', (s) => begun(s, 'a').user('Go on.'), []],
  ['a kill and a message in mid-turn', (s) => midTurn(begun(s, 'a')), ['a']],
  ['a stop and a new prompt', (s) => s.bash('a', ESC, true).user('Go on.'), ['a']],
  ['a question', (s) => s.call('AskUserQuestion', { questions: [{ question: 'Which?' }] }), ['Which?']],
  ['a search', (s) => s.call('Grep', { pattern: 'rate' }), ['rate']],
])('the calls that are open after %s', async (_, work, subjects) => {
  expect((await jsonOf(work)).openCalls.map(({ subject }) => subject)).toEqual(subjects);
});
