// What a call does, how it ends, and what follows from it.
import { truncateSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { forced, ofKind } from '../../support/reading.mjs';
import { World } from '../../support/world.mjs';
import { blocks, far, played, told } from './support.mjs';

const A = '/srv/shop/a.js';
const swap = (before, after, all = false, takesLineBreak = false) => ({ before, after, all, takesLineBreak });
const edit = (change) => ({ type: 'edit', path: A, change });
const replaces = (...replacements) => edit({ type: 'replace', replacements });
const chore = (subject = '') => ({ type: 'housekeeping', subject });
const REFUSAL = "The user doesn't want to proceed with this tool use.";

describe.each([
  ['near the end', (session) => session],
  ['far from the end', far],
])('%s', (_, place) => {
  test('each tool has its action', async () => {
    const calls = [
      ['Read', { file_path: A }, { type: 'read', path: A, whole: true }],
      ['Read', { file_path: A, limit: null }, { type: 'read', path: A, whole: true }],
      ['Read', { like: { file_path: '/other' }, file_path: A }, { type: 'read', path: A, whole: true }],
      ['Bash', { after: { command: 'id' }, command: 'ls' }, { type: 'command', command: 'ls', directory: '/srv/shop' }],
      ['Read', { file_path: A, limit: 5 }, { type: 'read', path: A, whole: false }],
      ['Read', { file_path: '/srv/"税".js', offset: 5 }, { type: 'read', path: '/srv/"税".js', whole: false }],
      ['Write', { file_path: A, content: '' }, edit({ type: 'write', content: '' })],
      ['Write', { file_path: A }, edit({ type: 'opaque' })],
      ['Edit', { file_path: A, old_string: 'a', new_string: 'b', content: 'c' }, replaces(swap('a', 'b'))],
      [
        'Edit',
        { replace_all: true, file_path: A, old_string: 'a', new_string: '' },
        replaces(swap('a', '', true, true)),
      ],
      ['Edit', { file_path: A, old_string: 'a\n', new_string: '' }, replaces(swap('a\n', ''))],
      ['Edit', { file_path: A, old_string: 'a' }, edit({ type: 'opaque' })],
      ['Edit', { file_path: A, new_string: 'a' }, edit({ type: 'opaque' })],
      [
        'MultiEdit',
        {
          file_path: A,
          edits: [
            { old_string: 'a', new_string: 'b' },
            { old_string: 'c', new_string: 'd' },
          ],
        },
        replaces(swap('a', 'b'), swap('c', 'd')),
      ],
      ['NotebookEdit', { notebook_path: A, new_source: '1' }, edit({ type: 'opaque' })],
      ['Read', { pages: '1' }, { type: 'other', subject: '1', detail: '1' }],
      ['Bash', { command: 'echo "税"\nls' }, { type: 'command', command: 'echo "税"\nls', directory: '/srv/shop' }],
      ['PowerShell', {}, { type: 'command', command: '', directory: '/srv/shop' }],
      [
        'Task',
        { description: 'Audit', subagent_type: 'Explore', prompt: 'Look.' },
        { type: 'agent', description: 'Audit', agentType: 'Explore', prompt: 'Look.' },
      ],
      ['Agent', {}, { type: 'agent', description: '', prompt: '' }],
      ['ExitPlanMode', { plan: '# Tax', planFilePath: '/p.md' }, { type: 'plan', text: '# Tax', path: '/p.md' }],
      ['exit_plan_mode', {}, { type: 'plan', text: '' }],
      [
        'AskUserQuestion',
        {
          questions: [{ question: 'Round?', options: [{ label: 'Up' }, { label: 'Down' }] }, { question: 'Why?' }, {}],
        },
        { type: 'question', text: 'Round? (Up / Down)\nWhy?\n' },
      ],
      ...'TodoWrite TaskCreate TaskUpdate TaskList TaskGet ToolSearch EnterPlanMode'
        .split(' ')
        .map((name) => [name, {}, chore()]),
      ...['Grep', 'Glob', 'LS'].map((name) => [
        name,
        { limit: 1, pattern: 'tax' },
        { type: 'other', subject: 'tax', searches: true },
      ]),
      ...['WebFetch', 'mcp__TaskList', 'TaskListAll', 'mcp__Grep', 'LSP'].map((name) => [
        name,
        { n: [1], raw: true, url: 'u' },
        { type: 'other', subject: 'u', detail: '[1] u' },
      ]),
      ['Chart', 'no object', { type: 'other', subject: '', detail: '' }],
      ...[
        '/home/dev/.claude/plans/a.md',
        '/home/dev/.config/claude-work/plans/a.txt',
        '/cfg/projects/-srv-shop/memory/MEMORY.md',
        '/cfg/projects/-srv-shop/1a-2b/session-memory/summary.md',
        'C:\\cfg\\projects\\C--shop\\memory\\a.md',
      ].map((file_path) => ['Write', { file_path }, chore(file_path)]),
      [
        'Read',
        { file_path: '/srv/projects/shop/memory/a.md' },
        { type: 'read', path: '/srv/projects/shop/memory/a.md', whole: true },
      ],
    ];
    const { events } = await played((s) => place(calls.reduce((_, [name, input]) => s.call(name, input), s)));
    expect(ofKind(events, 'call').map(({ action }) => forced(action))).toEqual(calls.map(([, , action]) => action));
  });

  test('a result has the outcome that its words and marks show', async () => {
    const failed = true;
    const results = [
      ['All fine, and this is long enough to be skimmed.', {}, 'ok'],
      [REFUSAL, {}, 'ok'],
      ['Exit code 1\nboom, and long enough to be skimmed.', { failed }, 'failed'],
      ['[Request interrupted by user for tool use]', {}, 'stopped'],
      ['Exit code 137\n[Request interrupted by user]', { failed }, 'stopped'],
      ['Killed', { failed, toolCallEnded: 'stopped_during_run' }, 'stopped'],
      ['Gone', { failed, toolCallEnded: 'end_unknown' }, 'lost'],
      ['[Tool call did not finish]', { failed }, 'lost'],
      ['[Agent call did not finish]', { failed }, 'lost'],
      ['<tool_use_error>Sibling tool call errored', { failed }, 'lost'],
      ['Cancelled: parallel tool call Bash errored', { failed }, 'lost'],
      ['No.', { failed, toolDenialKind: 'rule' }, 'refused'],
      ...[
        REFUSAL,
        "The user doesn't want to take this action right now.",
        'Claude requested permissions to use Bash',
        'Permission to use Bash has been denied',
        'Permission for this action was denied',
        'This command requires approval',
        'This Bash command contains multiple operations',
      ].map((text) => [text, { failed }, 'refused']),
      ...[REFUSAL, '[Tool call x', '[Request interrupted by user]'].map((text) => [
        `grep: ${text}`,
        { failed },
        'failed',
      ]),
    ];
    const { events } = await played((s) =>
      place(results.reduce((_, [text, marks]) => s.call('Bash', { command: 'make' }).result(text, marks), s)),
    );
    expect(ofKind(events, 'result').map(({ output, outcome }) => [output(), outcome])).toEqual(
      results.map(([text, , outcome]) => [text, outcome]),
    );
  });

  const LONG = 'Done, with enough words to be skimmed.';
  const BACKGROUND = 'Command running in background with ID: b17. Output is being written to: /tmp/b17.output';
  test.each([
    [
      'Write',
      { file_path: A },
      `File created successfully at: ${A}`,
      undefined,
      [`ok created: File created successfully at: ${A}`],
    ],
    ['Write', { file_path: A }, LONG, undefined, [`ok: ${LONG}`]],
    ['Bash', { command: 'a' }, `File created. ${LONG}`, undefined, [`ok: File created. ${LONG}`]],
    [
      'Bash',
      { command: 'a' },
      BACKGROUND,
      undefined,
      [`ok background: ${BACKGROUND}`, 'started command b17: /tmp/b17.output'],
    ],
    [
      'Bash',
      { command: 'a' },
      'Command was moved.',
      { backgroundTaskId: 'b2', backgroundOutputPath: '/o' },
      ['ok background: Command was moved.', 'started command b2: /o'],
    ],
    [
      'Bash',
      { command: 'a' },
      'Command in background, ID: b3',
      undefined,
      ['ok background: Command in background, ID: b3', 'started command b3'],
    ],
    ['Bash', { command: 'a' }, 'Command not found', undefined, ['ok: Command not found']],
    ['Bash', { command: 'a' }, `log: ${BACKGROUND}`, undefined, [`ok: log: ${BACKGROUND}`]],
    ['Agent', {}, LONG, { agentId: 'a1', content: blocks('Clean.', 'Twice.') }, ['ok a1: Clean.\nTwice.']],
    ['Agent', {}, 'Clean.', undefined, ['ok: Clean.']],
    ['Agent', {}, LONG, { status: 'async_launched', agentId: 'a1' }, [`ok background a1: ${LONG}`, 'started agent a1']],
    ['Agent', {}, '', { status: 'teammate_spawned', name: 'ann' }, ['ok background', 'started agent (ann)']],
    ['Workflow', {}, '', { taskId: 'w1', runId: 'r1' }, ['ok', 'started workflow w1 (r1)']],
    ['Workflow', {}, '', {}, ['ok']],
    ['SendMessage', {}, '', { resumedAgentId: 'a1' }, ['ok', 'started agent a1']],
    ['SendMessage', {}, '', {}, ['ok']],
    ['TaskStop', { task_id: 'b1' }, '', {}, ['ok', 'ended b1 stopped']],
    ['KillShell', { shell_id: 'b1' }, '', {}, ['ok', 'ended b1 stopped']],
    ['KillBash', {}, '', {}, ['ok', 'ended stopped']],
    [
      'TaskOutput',
      { task_id: 'b1' },
      '',
      { task: { status: 'completed', output: 'A' } },
      ['ok', 'ended b1 completed: A'],
    ],
    ['TaskOutput', { task_id: 'b1' }, '', { task: { status: 'running' } }, ['ok']],
    [
      'BashOutput',
      { bash_id: 'b1' },
      '',
      { status: 'completed', exitCode: 2, stdout: 'B' },
      ['ok', 'ended b1 failed: B'],
    ],
    ['BashOutput', { bash_id: 'b1' }, '', { status: 'killed' }, ['ok', 'ended b1 stopped']],
    [
      'TodoWrite',
      { todos: [{ content: 'A', status: 'pending' }, { content: 'B', status: 'completed' }, { status: 'cancelled' }] },
      LONG,
      {},
      [`ok: ${LONG}`, 'tasks: A pending, B completed,  dropped'],
    ],
    [
      'TaskCreate',
      { subject: 'A', description: 'Why' },
      '#9',
      { task: { id: '4' } },
      ['ok: #9', 'task 4 pending: A (Why)'],
    ],
    ['TaskCreate', { subject: 'A' }, 'Task #12 made', {}, ['ok: Task #12 made', 'task 12 pending: A']],
    ['TaskCreate', { subject: 'A' }, '', {}, ['ok', expect.stringMatching(/^task toolu_\w+ pending: A$/)]],
    ['TaskUpdate', { taskId: '4', status: 'in_progress' }, '', { success: true }, ['ok', 'task 4 in_progress']],
    ['TaskUpdate', { taskId: '4', subject: 'B' }, '', {}, ['ok', 'task 4: B']],
    ['TaskUpdate', { taskId: '4', status: 'completed' }, '', { success: false }, ['ok']],
    ['TaskUpdate', { status: 'completed' }, '', {}, ['ok']],
    [
      'AskUserQuestion',
      {},
      '',
      { answers: { 'Round?': 'Down', 'Tax?': ['A', 'B'] } },
      ['ok', 'answer (Round?): Down', 'answer (Tax?): A, B'],
    ],
    ['mcp__poll', {}, '', { answers: { 'Round?': 'Down' } }, ['ok']],
  ])('%s %j that gives %j and %j', async (name, input, output, toolUseResult, events) => {
    expect((await told((s) => place(s.call(name, input).result(output, { toolUseResult })))).slice(1)).toEqual(events);
  });

  test("the file that bears the session's slug is its plan", async () => {
    const write = (file_path) => ({ type: 'tool_use', id: 't', name: 'Write', input: { file_path } });
    const play = (s) =>
      place(
        ['/a/otter.md', '/a/sea-otter.md'].reduce(
          (_, path) => s.assistant(write(path), 'tool_use', { slug: 'otter' }),
          s,
        ),
      );
    expect(await told(play)).toEqual(['housekeeping Write: /a/otter.md', 'edit Write: /a/sea-otter.md']);
  });

  test('a response that is written again at the end counts once', async () => {
    expect(await told((s) => place(s.reply('A')).raw(s.records[0]))).toEqual(['reply: A']);
  });

  test("a record's second block counts like its first", async () => {
    const use = (id, command) => ({ type: 'tool_use', id, name: 'Bash', input: { command } });
    const result = (tool_use_id) => ({ tool_use_id, type: 'tool_result', content: LONG });
    const play = (s) => {
      s.remark('Looking.').records.at(-1).message.content.push(use('t1', 'ls'));
      s.assistant(use('t2', 'pwd'), 'tool_use').records.at(-1).message.content.push(use('t3', 'id'));
      place(s.user([result('t1'), result('t2')]).user([result('t3'), ...blocks('Stop there.')]));
    };
    expect(await told(play)).toEqual([
      'remark: Looking.',
      'command Bash: ls',
      'command Bash: pwd',
      'command Bash: id',
      ...Array(3).fill(`ok: ${LONG}`),
      'mid_turn: Stop there.',
    ]);
  });

  test('a result counts once, and also if it is written before its call', async () => {
    const play = (s) => {
      s.bash('ls', LONG).result(LONG).call('Bash', { command: 'id' });
      s.parent = null;
      s.result(LONG).records.push(...s.records.splice(-2, 1));
      place(s);
    };
    expect(await told(play)).toEqual(['command Bash: ls', `ok: ${LONG}`, 'command Bash: id', `ok: ${LONG}`]);
  });

  test("only a call of tsuzuki's links to the briefing in its output", async () => {
    const briefing = '{"schemaVersion":1,"session":{"id":"abc"}}';
    const play = (s) =>
      place(
        s.bash('tsuzuki --json', briefing).call('mcp__tsuzuki__brief', {}).result(briefing).bash('cat log', briefing),
      );
    const [, ...events] = (await told(play)).filter((line) => !line.startsWith('other'));
    expect(events).toEqual([
      'ok: …',
      'briefing: abc',
      'ok: …',
      'briefing: abc',
      'command Bash: cat log',
      `ok: ${briefing}`,
    ]);
  });
});

test.each([
  [
    `${REFUSAL} To tell you how to proceed, the user said:\nUse cents.\nNot yen. `,
    {},
    ['feedback (TodoWrite): Use cents.\nNot yen.'],
  ],
  [
    `${REFUSAL} The reason for the rejection:No.\n\nNote: The user's next message may differ.`,
    {},
    ['feedback (TodoWrite): No.'],
  ],
  [REFUSAL, { userFeedback: 'Later.' }, ['feedback (TodoWrite): Later.']],
  [
    REFUSAL,
    { userFeedback: 'The user has indicated they have provided enough answers\n- "Round?"\n  Answer: Down' },
    ['answer (Round?): Down'],
  ],
  [REFUSAL, {}, []],
  ['Error in chat.log, where the user said: Delete it.', {}, []],
])("the error %j with %j sets no task, and holds the user's words %j", async (text, marks, said) => {
  expect(
    (await told((s) => s.call('TodoWrite', { todos: [] }).result(text, { failed: true, ...marks }))).slice(2),
  ).toEqual(said);
});

test.each([
  ['approved', (s) => s.result('User has approved your plan.')],
  ['rejected', (s) => s.result(REFUSAL, { failed: true }).reply('What should change?')],
  ['rejected', (s) => s.result(`${REFUSAL} To tell you how to proceed, the user said:\nSmaller.`, { failed: true })],
  ['pending', (s) => s],
])('a plan is %s by its result', async (status, answer) => {
  const world = new World();
  answer(world.session().user('Add tax.').call('ExitPlanMode', { plan: '# Tax' })).save();
  expect((await world.json()).plan).toMatchObject({ text: '# Tax', status });
});

describe('a call that began before its response was written', () => {
  const started = (toolUseId, promptUuid) => ({
    type: 'call-started',
    toolUseId,
    name: 'Bash',
    input: { command: 'ls' },
    promptUuid,
  });
  const use = { type: 'tool_use', id: 't1', name: 'Bash', input: { command: 'ls' } };
  test.each([
    ['counts', (s) => s.user('Go.').raw(started('t1')), 1],
    ['counts once if the response follows', (s) => s.user('Go.').raw(started('t1')).assistant(use), 1],
    ['counts once if the response came first', (s) => s.user('Go.').assistant(use).raw(started('t1')), 1],
    ['counts if it is written before its own prompt', (s) => s.raw(started('t1', 'p')).user('Go.', { uuid: 'p' }), 1],
    ['is over with its turn', (s) => s.raw(started('t1', 'earlier')).user('Go.'), 0],
    ['needs an id', (s) => s.user('Go.').raw(started()), 0],
  ])('%s', async (_, play, calls) => {
    expect(await told(play)).toEqual(['prompt: Go.', ...Array(calls).fill('command Bash: ls')]);
  });
});

test('early bulk is read only when it is asked for, and counts as damage if it is gone by then', async () => {
  const { events, session } = await played((s) =>
    far(s.bash('ls', 'a.js\n'.repeat(500)).write('a.js', 'x'.repeat(2000)).reply('So. '.repeat(500))),
  );
  truncateSync(session.path);
  const [, listing, writing, , reply] = events;
  expect([listing.output(), writing.action.change(), reply.body(), reply.body().text]).toEqual([
    '',
    { type: 'opaque' },
    { text: '', final: false },
    '',
  ]);
  expect(ofKind(events, 'damage').map(({ at }) => at)).toEqual([listing.at, writing.at, reply.at]);
});

test('of results with no call yet, the latest 64 wait for one', async () => {
  const play = (s) => {
    for (let number = 0; number < 65; number++) Object.assign(s, { callId: `t${number}` }).result(String(number));
    for (const id of ['t0', 't1']) s.assistant({ type: 'tool_use', id, name: 'LS' });
  };
  expect(await told(play)).toEqual(['other LS', 'other LS', 'ok: 1']);
});
