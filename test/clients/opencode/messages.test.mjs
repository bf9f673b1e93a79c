// What OpenCode's messages and calls mean, in both versions.
import { describe, expect, test } from 'vitest';
import { CUT_SHORT, passagesAt, recovered, STOPPED } from '../../support/story.mjs';
import { call, ID, message, played, said, step, text, told, user } from './support.mjs';

const A = '/srv/shop/a.js';
const gives = (words, metadata) => ({ content: [{}, text(words)], metadata });
const fails = (type, words) => ({ status: 'error', error: { type, message: words } });
const BRIEFING = 'See\n{"schemaVersion":1,"session":{"id":"abc"}}';

test.each([
  ['shell', { command: 'echo x > a', workdir: 'api' }, ['shell: echo x > a', 'ok', 'changed: /srv/shop/api/a']],
  ['bash', { command: 'echo x > a' }, ['bash: echo x > a', 'ok', 'changed: /srv/shop/a']],
  ['bash', {}, ['bash', 'ok']],
  ['read', { path: 'a.js', offset: 1 }, ['read: /srv/shop/a.js', 'ok', 'files read: /srv/shop/a.js']],
  ['read', { filePath: A, offset: 2 }, ['read: /srv/shop/a.js', 'ok', 'files read: /srv/shop/a.js']],
  ['read', {}, ['read', 'ok']],
  ['write', { path: A, content: '' }, ['write: /srv/shop/a.js', 'ok', 'changed: /srv/shop/a.js']],
  ['write', { path: A }, ['write: /srv/shop/a.js', 'ok']],
  ['edit', { path: A, oldString: 'a', newString: '' }, ['edit: /srv/shop/a.js', 'ok', 'changed: /srv/shop/a.js']],
  ...[{ oldString: 'a' }, { newString: 'a' }].map((half) => [
    'edit',
    { path: A, ...half },
    ['edit: /srv/shop/a.js', 'ok'],
  ]),
  ['lint', { path: A, content: '', oldString: '', newString: '' }, ['lint: /srv/shop/a.js', 'ok']],
  ['question', { questions: [{ question: 'A?' }, {}, { question: 'B?' }] }, ['question: A?\n\nB?', 'ok']],
  ['todowrite', { why: 'A' }, ['todowrite', 'ok']],
  ['todoread', { why: 'A' }, ['todoread', 'ok']],
  [
    'patch',
    { patchText: '*** Delete File: a.js' },
    ['patch: /srv/shop/a.js', 'ok', 'changed: /srv/shop/a.js', 'removed: /srv/shop/a.js'],
  ],
])('%s %j', async (name, input, events) => {
  expect(await told([step({}, call(name, input))])).toEqual(events);
});

test.each([
  [
    'subagent',
    { description: 'Audit', prompt: 'Look.', agent: 'explore' },
    { description: 'Audit', prompt: 'Look.', type: 'explore' },
  ],
  ['task', { subagent_type: 'plan' }, { prompt: null, type: 'plan' }],
])('%s %j starts an agent', async (name, input, agent) => {
  const world = played([user('Go.'), step({}, call(name, input))]);
  expect((await world.json('agents', '--session', ID)).agents).toMatchObject([agent]);
});

const contentAfter = (...calls) => recovered(played([user('Go.'), step({}, ...calls)]), ID, A);

test.each([
  ['write', { content: '' }, ''],
  ['edit', { oldString: 'a\n', newString: '' }, 'b b\n'],
  ['edit', { oldString: 'a', newString: '' }, '\nb b\n'],
  ['edit', { oldString: 'b', newString: 'c', replaceAll: true }, 'a\nc c\n'],
])('%s %j leaves %j', async (name, input, content) => {
  expect(await contentAfter(call('write', { path: A, content: 'a\nb b\n' }), call(name, { path: A, ...input }))).toBe(
    content,
  );
});

const ENDINGS = { stopped: [STOPPED], refused: ['ending: the user refused or stopped a call'] };
const TODOS = { todos: [{ content: 'A', status: 'pending' }, {}] };
const WRITE = { path: A, content: '' };
test.each([
  ['shell', {}, { status: 'running' }, []],
  ['shell', {}, gives('A', { exit: 0, sessionID: 's', shellID: 'j' }), ['ok: A']],
  ...[{ exit: 1 }, { signal: 'SIGKILL' }, { timeout: true }].map((end) => [
    'shell',
    {},
    gives('A', end),
    ['failed: A'],
  ]),
  [
    'shell',
    {},
    gives('User aborted the command'),
    ['stopped: User aborted the command', 'ending: stopped by the user'],
  ],
  ['shell', {}, gives('User aborted the command', { exit: 0 }), ['ok: User aborted the command']],
  ['shell', { command: 'make' }, gives('', { status: 'running', shellID: 'j' }), ['background', 'running: make']],
  ['shell', {}, gives('', { status: 'running', shellID: 'j', exit: 1 }), ['failed']],
  ['shell', {}, gives('<task_result>A</task_result>'), ['ok: <task_result>A</task_result>']],
  ['shell', { command: 'tsuzuki --json' }, gives(BRIEFING), ['ok: See\n…', 'continues: abc']],
  ['read', { path: A }, gives(BRIEFING), [`ok: ${BRIEFING}`, 'files read: /srv/shop/a.js']],
  ['shell', {}, { ...fails('x', 'No'), content: [text('A')] }, ['failed: No\nA']],
  ...[
    ['permission.rejected', 'Permission denied: rule', 'refused'],
    ['permission.rejected', 'This non-interactive run cannot ask', 'refused'],
    ['aborted', 'The user declined', 'refused'],
    ['aborted', 'Tool execution interrupted', 'stopped'],
    ['aborted', 'Tool execution interrupted: restart', 'lost'],
    ['tool.interrupted', 'Gone', 'lost'],
    ['x', 'Error: Tool execution aborted', 'stopped'],
    ['x', 'Tool execution was interrupted', 'stopped'],
    ['x', 'Error: The user dismissed it', 'refused'],
    ['x', 'The user has specified a rule', 'refused'],
    ['x', 'log: The user rejected, Tool execution aborted, Permission denied: x', 'failed'],
  ].map(([type, words, outcome]) => [
    'todowrite',
    TODOS,
    fails(type, words),
    [`${outcome}: ${words}`, ...(ENDINGS[outcome] ?? [])],
  ]),
  [
    'shell',
    {},
    fails('permission.rejected', 'Keep it.'),
    ['refused: Keep it.', 'mid_turn: Keep it.', 'ending: the user refused or stopped a call'],
  ],
  [
    'shell',
    {},
    fails('x', 'The user rejected it with the following feedback: Keep\nit.'),
    [expect.stringMatching(/^refused/), 'mid_turn: Keep\nit.', 'ending: the user refused or stopped a call'],
  ],
  [
    'patch',
    { patchText: '*** Add File: a.js\n*** Delete File: b.js' },
    {},
    ['ok', 'patch: /srv/shop/b.js', 'ok', 'changed: /srv/shop/a.js, /srv/shop/b.js', 'removed: /srv/shop/b.js'],
  ],
  ['task', {}, gives('id: 1\n<task_result>A</task_result>', { sessionId: 's' }), ['ok: A', 'agent completed: A']],
  [
    'subagent',
    {},
    gives('<subagent id="s">\nA\nB\n</subagent>', { sessionID: 's' }),
    ['ok: A\nB', 'agent completed: A\nB'],
  ],
  [
    'subagent',
    {},
    gives('Started', { sessionID: 's', status: 'running' }),
    ['background: Started', 'agent interrupted unread', 'ending: subagents were still running'],
  ],
  ['todowrite', TODOS, {}, ['ok', 'tasks: A pending']],
  ['todoread', TODOS, {}, ['ok']],
  [
    'question',
    { questions: [{ question: 'A?' }, { question: 'B?' }] },
    gives('', { answers: [[], ['X', 'Y'], ['Z']] }),
    ['ok', 'mid_turn: X, Y', 'mid_turn: Z'],
  ],
])('%s %j in the state %j', async (name, input, state, events) => {
  expect((await told([step({}, call(name, input, state))])).slice(1)).toEqual(events);
});

test.each([
  ['write', WRITE, gives('', { exists: false }), true],
  ['write', WRITE, gives('Created file a'), true],
  ['write', WRITE, gives('Wrote', { exists: true }), false],
  ['patch', { patchText: '*** Add File: a.js\n*** Delete File: b.js' }, {}, true],
])('%s %j in the state %j made a new file: %s', async (name, input, state, isNew) => {
  const world = played([
    user('Go.'),
    step({}, call(name, input, state)),
    step({ finish: 'stop' }, text('Done.')),
    user('More.'),
  ]);
  expect((await world.text('--session', ID)).includes('Created `a.js`')).toBe(isNew);
});

describe('version 2', () => {
  const synthetic = (words, metadata, more) => message('synthetic', { text: words, metadata, ...more });
  const pending = (each) => ({ ...each, isPending: true });
  const idle = (outcome, error) => message('idle', { outcome, error });
  const paused = (finish = 'tool-calls') => step({ finish, time: { completed: 1000 } });
  const sentAt = (created) => user('A', { time: { created } });
  const shell = (status, exit) => message('shell', { command: 'npm test', status, exit, output: { output: 'A' } });
  const moved = (directory, previous) => message('location-switched', { location: { directory }, previous });
  const started = (shellID) => step({}, call('shell', { command: 'make' }, gives('', { status: 'running', shellID })));
  const launched = (sessionID) => step({}, call('subagent', {}, gives('', { status: 'running', sessionID })));
  const GOAL = '<untrusted_objective>&lt;a&gt; &amp; b</untrusted_objective>';
  const BUSY = { type: 'provider.rate-limit', status: 500 };
  const changes = (...parts) => step({ snapshot: { files: ['a.js', 'b.js'] } }, ...parts);
  test.each([
    [
      'quotes',
      [' "A \\"b\\"\nc" ', '"A"', '"A" or "b c"', 'Say "a b"', '"a b" is', ' '].map((words) => user(words)),
      ['A "b"\nc', '"A"', '"A" or "b c"', 'Say "a b"', '"a b" is'].map((words) => `prompt: ${words}`),
    ],
    ['a pasted briefing', [user(BRIEFING)], [`prompt: ${BRIEFING}`, 'continues: abc']],
    [
      'messages between steps',
      [paused(), sentAt(2999), sentAt(3000), idle(), sentAt(0), paused('stop'), sentAt(1000)],
      ['mid_turn: A', 'prompt: A', 'prompt: A', 'prompt: A'],
    ],
    [
      'the inbox',
      [user('A'), user('B', { metadata: { schedule: {} } }), synthetic('C', { jobID: 'j', state: 'done' })].map(
        pending,
      ),
      ['undelivered: A'],
    ],
    ['a timer', [user('A', { metadata: { schedule: {} } })], ['client: A']],
    ['a goal', [synthetic(GOAL, { source: 'goal' }, { description: 'Set' })], ['prompt: <a> & b']],
    ...[
      synthetic(GOAL, { source: 'goal' }),
      synthetic(GOAL, {}, { description: 'Set' }),
      synthetic('A', { source: 'goal' }, { description: 'Set' }),
    ].map((each) => ['what only looks like a goal', [each], [CUT_SHORT]]),
    ["a goal's tag that the user typed", [user(GOAL)], [`prompt: ${GOAL}`]],
    [
      'the end of a command',
      [started('s'), synthetic('', { shellID: 's', state: 'error' })],
      ['shell: make', 'background'],
    ],
    [
      'a command with no end',
      [started('s'), synthetic('', { shellID: 's' }), synthetic('', { state: 'done' })],
      ['shell: make', 'background', 'running: make'],
    ],
    [
      'an agent that fails',
      [launched('j'), synthetic('<shell cmd="a>\nb">\nA\n</shell>\n', { jobID: 'j', state: 'error' })],
      ['subagent', 'background', 'agent failed: A'],
    ],
    [
      'an agent that is cancelled',
      [launched('c'), synthetic('', { childID: 'c', state: 'cancelled' })],
      ['subagent', 'background', 'agent interrupted'],
    ],
    [
      'a job that exits badly',
      [launched('j'), synthetic('', { jobID: 'j', state: 'done', exit: 1 })],
      ['subagent', 'background', 'agent failed'],
    ],
    [
      'an end in the inbox',
      [launched('j'), pending(synthetic('C', { jobID: 'j', state: 'done' }))],
      ['subagent', 'background', 'agent completed unread: C'],
    ],
    ['a final reply', [step({ finish: 'stop' }, text(' A '))], ['reply: A']],
    ['a reply that may be final', [step({ finish: 'unknown' }, text(' A '))], ['reply: A', 'ending: unconfirmed']],
    ['a reply that was cut', [step({ finish: 'length' }, text(' A '))], ['reply: A', 'ending: between steps']],
    [
      'parts with no words',
      [step({}, { type: 'reasoning' }, text(' '), { type: 'text' }, { type: 'file', text: 'A' })],
      ['ending: between steps'],
    ],
    [
      'an error that the end repeats',
      [user('A'), step({ error: BUSY }), idle('failed', BUSY)],
      ['prompt: A', 'client: 500 provider.rate-limit', 'ending: a usage or rate limit was reached'],
    ],
    ['an abort', [step({ error: { type: 'aborted' } })], [STOPPED]],
    [
      'two retries',
      [user('A'), step({ retry: { attempt: 3, error: { type: 'x', message: 'No' } } })],
      ['prompt: A', 'ending: the last message got no reply'],
    ],
    [
      'three retries',
      [user('A'), step({ retry: { attempt: 4, error: { type: 'x', message: 'No' } } })],
      ['prompt: A', 'ending: an API error'],
    ],
    [
      'retries that succeeded',
      [user('A'), step({ retry: { attempt: 4, error: BUSY }, time: { completed: 1 } })],
      ['prompt: A'],
    ],
    [
      'an absurd count of retries',
      [user('A'), step({ retry: { attempt: 1e9, error: { type: 'x' } } })],
      ['prompt: A', 'ending: an API error'],
    ],
    [
      'an end with a request open',
      [user('A'), idle('interrupted'), idle('interrupted')],
      ['prompt: A', 'ending: stopped by the user'],
    ],
    [
      'an end with a notice open',
      [synthetic('B'), idle('failed', { type: 'x' })],
      ['client: x', 'ending: an API error'],
    ],
    [
      'an end between steps',
      [user('A'), paused(), pending(synthetic('C')), idle('interrupted')],
      ['prompt: A', 'ending: stopped by the user'],
    ],
    [
      'ends with none open',
      [idle('interrupted'), paused('stop'), pending(synthetic('C')), idle('interrupted'), idle('succeeded')],
      [],
    ],
    [
      'compactions',
      [['completed', ' A '], ['failed', 'B'], ['completed', ' '], ['completed']].map(([status, summary]) =>
        message('compaction', { status, summary }),
      ),
      ['summary: A'],
    ],
    ["the client's text", [message('system', { text: 'A' }), message('skill', {}), message('user')], ['damaged: 1']],
    [
      'a snapshot after a command',
      [changes(call('write', WRITE, { status: '' }), call('shell', {}, { status: '' }))],
      ['write: /srv/shop/a.js', 'shell', 'changed: /srv/shop/b.js'],
    ],
    [
      'a snapshot after an unknown tool',
      [changes(text('A'), call('x', {}, { status: '' }))],
      ['reply: A', 'x', `changed: ${A}, /srv/shop/b.js`],
    ],
    ['a snapshot after a read', [changes(call('read', { path: A }, { status: '' }))], ['read: /srv/shop/a.js']],
    [
      'moves',
      [
        changes(call('x', {}, { status: '' })),
        moved('/new', { location: { directory: '/old/api/v1' }, subpath: 'api/v1' }),
        moved(),
        step({}, call('read', { path: 'a' }, { status: '' })),
      ],
      ['x', 'read: /new/a', 'changed: /old/a.js, /old/b.js'],
    ],
  ])('%s', async (_, messages, events) => {
    expect(await told(messages)).toEqual(events);
  });

  test.each([
    ['exited', 0, ['npm test unclear']],
    ['exited', 1, ['npm test failed']],
    ['timeout', undefined, ['npm test failed']],
    ['killed', undefined, []],
    ['running', undefined, []],
  ])("a test run of the user's that is %s with %s", async (status, exit, statuses) => {
    const world = played([user('Go.'), step({ finish: 'stop' }, text('Done.')), shell(status, exit)]);
    const { checks, ending } = await world.json('--session', ID);
    expect(checks.map((check) => `${check.command} ${check.status}`)).toEqual(statuses);
    expect(ending.reason).toBe('completed');
  });

  test.each([
    [user('A'), 0, ['user: A']],
    [user('A'), 1, undefined],
    [user('A', { metadata: { schedule: {} } }), 0, ['client: A']],
    [message('system', { text: 'A' }), 0, ['client: A']],
    [message('compaction', { status: 'completed', summary: 'A' }), 0, ['summary: A']],
    [step({ error: BUSY }, { type: 'reasoning' }, text('A')), 0, undefined],
    [step({ error: BUSY }, { type: 'reasoning' }, text('A')), 2, ['assistant: A']],
    [step({ error: BUSY }), 1294, ['client: 500 provider.rate-limit']],
    [step({}), 1294, undefined],
    [step({}), 2592, undefined],
    [step({}, call('shell', { command: 'ls' })), 0, ['call shell: command: ls']],
    [step({}, call('question', {}, gives('Asked', { answers: [['A']] }))), 1, ['result: Asked', 'user: A']],
    [step({}, call('shell', {}, fails('permission.rejected', 'No.'))), 1, ['user: No.']],
  ])('%j at place %i shows as %j', async (each, at, passages) => {
    expect(await passagesAt(played([each, user('Next.')]), 'ses_main', at)).toEqual(passages);
  });
});

describe('version 1', () => {
  const tool = (state) => said('assistant', {}, { type: 'tool', tool: 'bash', state });
  const error = (name, data) => ({ error: { name, data } });
  const RAN = 'bash';
  test.each([
    [
      said(
        'user',
        { summary: {} },
        text('Note', { synthetic: true }),
        text('"A b"'),
        text('Old', { ignored: true }),
        text('C'),
      ),
      ['prompt: A b', 'mid_turn: C'],
    ],
    [
      said(
        'assistant',
        { finish: 'stop' },
        { type: 'reasoning' },
        text(' A '),
        text(' '),
        { type: 'text' },
        { type: 'file', text: 'B' },
      ),
      ['reply: A'],
    ],
    [said('assistant', {}, text('A')), ['reply: A', 'ending: between steps']],
    [said('assistant', { summary: true, ...error('APIError') }, { type: 'reasoning' }, text(' A ')), ['summary: A']],
    [said('user', error('APIError')), []],
    [said('assistant', error('MessageAbortedError')), [STOPPED]],
    [
      said('assistant', error('APIError', { statusCode: 529, message: 'Busy' })),
      ['client: 529 Busy', 'ending: the API was overloaded'],
    ],
    [
      said('assistant', error('MessageOutputLengthError')),
      ['client: MessageOutputLengthError', 'ending: the output limit was reached'],
    ],
    [tool({ status: 'running' }), [RAN]],
    [tool({ status: 'completed' }), [RAN, 'ok']],
    [tool({ status: 'completed', output: 'A', metadata: { exit: 2 } }), [RAN, 'failed: A']],
    [
      tool({ status: 'error', error: 'Tool execution aborted' }),
      [RAN, 'stopped: Tool execution aborted', 'ending: stopped by the user'],
    ],
    [said('assistant', {}, { type: 'tool' }, { type: 'patch', files: [A] }), ['', `changed: ${A}`]],
    [{}, ['damaged: 1']],
  ])('%j gives %j', async (each, events) => {
    expect(await told([each], { format: undefined })).toEqual(events);
  });
});

test.each([
  ['Read file a\n1: a\n2: \n10: b 3: c', 'a\n\nb 3: c\n'],
  ['Read file a\n1: See [Output truncated\n2:', 'See [Output truncated\n'],
  ['Read file a\n1: a\n[Output truncated]', undefined],
  ['Read file a\n2: b', undefined],
  ['Read file a', undefined],
  ['00001| a\n(End of file - 1 line)', 'a\n'],
  ['00001| a (line truncated)', undefined],
  [`1: ${'x'.repeat(2000)}\n2: a`, undefined],
])('what read %# shows of its file', async (output, content) => {
  expect(await contentAfter(call('read', { path: A }, gives(output)))).toBe(content);
});

test('an edit shows its whole file', async () => {
  const state = gives('1: a', { filediff: { before: 'a\nz', after: 'b\nz' } });
  expect(await contentAfter(call('edit', { path: A, oldString: 'a', newString: 'b' }, state))).toBe('b\nz');
});
