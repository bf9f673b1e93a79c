// What a call does, how it ends, and what follows from it.
import { describe, expect, test } from 'vitest';
import { recovered } from '../../support/story.mjs';
import { World } from '../../support/world.mjs';
import { blocks, far, played, told, toldWhole } from './support.mjs';

const A = '/srv/shop/a.js';
const REFUSAL = "The user doesn't want to proceed with this tool use.";

describe.each([
  ['near the end', (session) => session],
  ['far from the end', far],
])('%s', (_, place) => {
  const LONG = 'Done, with enough words to be skimmed.';
  const after = async (name, input) =>
    (await told((s) => place(s.call(name, input).result(LONG)))).filter((line) => line !== `ok: ${LONG}`);

  test.each([
    ['Read', { file_path: A }, ['Read: /srv/shop/a.js', 'files read: /srv/shop/a.js']],
    ['Read', { like: { file_path: '/other' }, file_path: A }, ['Read: /srv/shop/a.js', 'files read: /srv/shop/a.js']],
    [
      'Read',
      { file_path: '/srv/shop/"税".js', offset: 5 },
      ['Read: /srv/shop/"税".js', 'files read: /srv/shop/"税".js'],
    ],
    ['Read', { pages: '1' }, ['Read: 1']],
    [
      'Read',
      { file_path: '/srv/projects/shop/memory/a.md' },
      ['Read: /srv/projects/shop/memory/a.md', 'files read: /srv/projects/shop/memory/a.md'],
    ],
    [
      'Bash',
      { after: { command: 'id' }, command: 'echo x > a.js' },
      ['Bash: echo x > a.js', 'changed: /srv/shop/a.js'],
    ],
    ['Bash', { command: 'echo "税"\nls' }, ['Bash: echo "税"\nls']],
    ['PowerShell', { command: 'Set-Content a.js x' }, ['PowerShell: Set-Content a.js x', 'changed: /srv/shop/a.js']],
    ['PowerShell', {}, ['PowerShell']],
    ['Write', { file_path: A }, ['Write: /srv/shop/a.js', 'changed: /srv/shop/a.js']],
    ['Edit', { file_path: A, old_string: 'a' }, ['Edit: /srv/shop/a.js', 'changed: /srv/shop/a.js']],
    [
      'NotebookEdit',
      { notebook_path: A, new_source: '1' },
      ['NotebookEdit: /srv/shop/a.js', 'changed: /srv/shop/a.js'],
    ],
    ['Agent', {}, ['Agent', 'agent completed: Done, with enough words to be skimmed.']],
    ['ExitPlanMode', { plan: '# Tax', planFilePath: '/p.md' }, ['ExitPlanMode: /p.md', 'plan approved: # Tax']],
    ['exit_plan_mode', { plan: '# Tax' }, ['exit_plan_mode', 'plan approved: # Tax']],
    [
      'AskUserQuestion',
      { questions: [{ question: 'Round?', options: [{ label: 'Up' }, { label: 'Down' }] }, { question: 'Why?' }, {}] },
      ['AskUserQuestion: Round? (Up / Down)\nWhy?'],
    ],
    // A chore has no subject.
    ...'TodoWrite TaskUpdate TaskList TaskGet ToolSearch EnterPlanMode'
      .split(' ')
      .map((name) => [name, { url: 'u' }, [name]]),
    ...['Grep', 'Glob', 'LS'].map((name) => [name, { limit: 1, pattern: 'tax' }, [`${name}: tax`]]),
    ...['WebFetch', 'mcp__TaskList', 'TaskListAll', 'mcp__Grep', 'LSP'].map((name) => [
      name,
      { n: [1], raw: true, url: 'u' },
      [`${name}: u`],
    ]),
    ['Chart', 'no object', ['Chart']],
    // The client's own files are no work on the project.
    ...[
      '/home/dev/.claude/plans/a.md',
      '/home/dev/.config/claude-work/plans/a.txt',
      '/cfg/projects/-srv-shop/memory/MEMORY.md',
      '/cfg/projects/-srv-shop/1a-2b/session-memory/summary.md',
      'C:\\cfg\\projects\\C--shop\\memory\\a.md',
    ].map((file_path) => ['Write', { file_path }, [`Write: ${file_path}`]]),
    [
      'Write',
      { file_path: '/srv/shop/projects/shop/memory/a.md' },
      ['Write: /srv/shop/projects/shop/memory/a.md', 'changed: /srv/shop/projects/shop/memory/a.md'],
    ],
  ])('%s %j gives %j', async (name, input, events) => {
    expect(await after(name, input)).toEqual(events);
  });

  test('an agent has its description, its type and its prompt', async () => {
    const { world, session } = played((s) =>
      place(s.user('Go.').call('Task', { description: 'Audit', subagent_type: 'Explore', prompt: 'Look.' })),
    );
    expect((await world.json('agents', '--session', session.id)).agents).toMatchObject([
      { description: 'Audit', type: 'Explore', prompt: 'Look.' },
    ]);
  });

  test.each([
    ['Write', { content: '' }, ''],
    ['Write', {}, undefined],
    ['Edit', { old_string: 'a', new_string: 'b', content: 'x' }, 'b\nc\nd\nd\n'],
    ['Edit', { replace_all: true, old_string: 'd', new_string: '' }, 'a\nc\n'],
    ['Edit', { old_string: 'a\n', new_string: '' }, 'c\nd\nd\n'],
    ['Edit', { old_string: 'a' }, undefined],
    ['Edit', { new_string: 'a' }, undefined],
    [
      'MultiEdit',
      {
        edits: [
          { old_string: 'a', new_string: 'b' },
          { old_string: 'c', new_string: 'e' },
        ],
      },
      'b\ne\nd\nd\n',
    ],
    ['NotebookEdit', { file_path: undefined, notebook_path: A, new_source: '1' }, undefined],
  ])('%s %j leaves %j', async (name, input, content) => {
    const { world, session } = played((s) =>
      place(
        s
          .user('Go.')
          .write(A, 'a\nc\nd\nd\n')
          .call(name, { file_path: A, ...input })
          .result(LONG),
      ),
    );
    expect(await recovered(world, session.id, A)).toBe(content);
  });

  test.each([
    [{}, true],
    [{ limit: null }, true],
    [{ limit: 5 }, false],
    [{ offset: 5 }, false],
  ])('a read with %j shows the whole file: %s', async (range, isWhole) => {
    const { world, session } = played((s) =>
      place(
        s
          .user('Go.')
          .call('Read', { file_path: A, ...range })
          .result('1\ta\n2\tb'),
      ),
    );
    expect((await recovered(world, session.id, A))?.trim()).toBe(isWhole ? 'a\nb' : undefined);
  });

  test.each([
    [`File created successfully at: ${A}`, true],
    [LONG, false],
  ])('a write that gives %j made a new file: %s', async (output, isNew) => {
    const { world, session } = played((s) =>
      place(s.user('Go.').beginWrite(A, '').result(output).reply('Done.').user('More.')),
    );
    expect((await world.text('--session', session.id)).includes('Created `a.js`')).toBe(isNew);
  });

  test.each([
    [
      'Command running in background with ID: b17. Output is being written to: /tmp/b17.output',
      undefined,
      '/tmp/b17.output',
    ],
    ['Command was moved.', { backgroundTaskId: 'b2', backgroundOutputPath: '/o' }, '/o'],
  ])('%j with %j names where the output goes', async (output, toolUseResult, path) => {
    const { world, session } = played((s) =>
      place(s.user('Go.').call('Bash', { command: 'a' }).result(output, { toolUseResult })),
    );
    expect(await world.text('--session', session.id)).toMatch(new RegExp(`no end recorded.*\`${path}\``));
  });

  /** Starts the background job `b1`. */
  const launched = (s) =>
    s.call('Agent', {}).result('', { toolUseResult: { status: 'async_launched', agentId: 'b1' } });
  test.each([
    ['TaskStop', { task_id: 'b1' }, {}, ['agent interrupted']],
    ['KillShell', { shell_id: 'b1' }, {}, ['agent interrupted']],
    ['KillBash', { shell_id: 'b1' }, {}, ['agent interrupted']],
    ['KillBash', {}, {}, ['agent interrupted unread', 'ending: subagents were still running']],
    ['TaskOutput', { task_id: 'b1' }, { task: { status: 'completed', output: 'A' } }, ['agent completed: A']],
    [
      'TaskOutput',
      { task_id: 'b1' },
      { task: { status: 'running' } },
      ['agent interrupted unread', 'ending: subagents were still running'],
    ],
    ['BashOutput', { bash_id: 'b1' }, { status: 'completed', exitCode: 2, stdout: 'B' }, ['agent failed: B']],
    ['BashOutput', { bash_id: 'b1' }, { status: 'killed' }, ['agent interrupted']],
  ])('after a launch, %s %j with %j gives %j', async (name, input, toolUseResult, events) => {
    expect((await told((s) => place(launched(s).call(name, input).result('', { toolUseResult })))).slice(4)).toEqual(
      events,
    );
  });

  test.each([
    [{ resumedAgentId: 'b1' }, ['agent interrupted unread', 'ending: subagents were still running']],
    [{}, ['agent completed']],
  ])('a message to an agent that had ended, with %j', async (toolUseResult, events) => {
    const play = (s) =>
      place(
        Object.assign(launched(s), { lastAgentId: 'b1' })
          .notify()
          .call('SendMessage', {})
          .result('', { toolUseResult }),
      );
    expect((await told(play)).slice(4)).toEqual(events);
  });

  test.each([
    ['#9', { task: { id: '4' } }, { taskId: '4', status: 'in_progress' }, { success: true }, ['tasks: A in_progress']],
    ['Task #12 made', {}, { taskId: '12', subject: 'B' }, {}, ['tasks: B pending']],
    ['Task #12 made', {}, { taskId: '12', status: 'completed' }, {}, []],
    ['Task #12 made', {}, { taskId: '12', status: 'completed' }, { success: false }, ['tasks: A pending']],
    ['', {}, { status: 'completed' }, {}, ['tasks: A pending']],
  ])(
    'a task that was made with %j and %j, then updated by %j with %j',
    async (output, made, update, updated, tasks) => {
      const play = (s) =>
        place(
          s
            .call('TaskCreate', { subject: 'A', description: 'Why' })
            .result(output, { toolUseResult: made })
            .call('TaskUpdate', update)
            .result('', { toolUseResult: updated }),
        );
      expect((await told(play)).slice(4)).toEqual(tasks);
    },
  );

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
    const events = await told((s) =>
      place(results.reduce((_, [text, marks]) => s.call('Bash', { command: 'make' }).result(text, marks), s)),
    );
    expect(events).toEqual(results.flatMap(([text, , outcome]) => ['Bash: make', `${outcome}: ${text}`]));
  });

  const BACKGROUND = 'Command running in background with ID: b17. Output is being written to: /tmp/b17.output';
  test.each([
    ['Bash', { command: 'a' }, `File created. ${LONG}`, undefined, [`ok: File created. ${LONG}`]],
    [
      'Bash',
      { command: 'a' },
      BACKGROUND,
      undefined,
      [
        'background: Command running in background with ID: b17. Output is being written to: /tmp/b17.output',
        'running: a',
      ],
    ],
    [
      'Bash',
      { command: 'a' },
      'Command was moved.',
      { backgroundTaskId: 'b2', backgroundOutputPath: '/o' },
      ['background: Command was moved.', 'running: a'],
    ],
    [
      'Bash',
      { command: 'a' },
      'Command in background, ID: b3',
      undefined,
      ['background: Command in background, ID: b3', 'running: a'],
    ],
    ['Bash', { command: 'a' }, 'Command not found', undefined, ['ok: Command not found']],
    ['Bash', { command: 'a' }, `log: ${BACKGROUND}`, undefined, [`ok: log: ${BACKGROUND}`]],
    [
      'Agent',
      {},
      LONG,
      { agentId: 'a1', content: blocks('Clean.', 'Twice.') },
      ['ok: Clean.\nTwice.', 'agent completed: Clean.\nTwice.'],
    ],
    ['Agent', {}, 'Clean.', undefined, ['ok: Clean.', 'agent completed: Clean.']],
    [
      'Agent',
      {},
      LONG,
      { status: 'async_launched', agentId: 'a1' },
      [
        'background: Done, with enough words to be skimmed.',
        'agent interrupted unread',
        'ending: subagents were still running',
      ],
    ],
    [
      'Agent',
      {},
      '',
      { status: 'teammate_spawned', name: 'ann' },
      ['background', 'agent interrupted unread', 'ending: subagents were still running'],
    ],
    ['Workflow', {}, '', { taskId: 'w1', runId: 'r1' }, ['ok', 'ending: subagents were still running']],
    ['Workflow', {}, '', {}, ['ok']],
    [
      'TodoWrite',
      { todos: [{ content: 'A', status: 'pending' }, { content: 'B', status: 'completed' }, { status: 'cancelled' }] },
      LONG,
      {},
      [`ok: ${LONG}`, 'tasks: A pending'],
    ],
    [
      'AskUserQuestion',
      {},
      '',
      { answers: { 'Round?': 'Down', 'Tax?': ['A', 'B'] } },
      ['ok', 'mid_turn: Down', 'mid_turn: A, B'],
    ],
    ['mcp__poll', {}, '', { answers: { 'Round?': 'Down' } }, ['ok']],
  ])('%s %j that gives %j and %j', async (name, input, output, toolUseResult, events) => {
    expect((await told((s) => place(s.call(name, input).result(output, { toolUseResult })))).slice(1)).toEqual(events);
  });

  test("the file that bears the session's slug is its plan", async () => {
    const write = (file_path) => ({ type: 'tool_use', name: 'Write', input: { file_path } });
    const play = (s) =>
      place(
        ['/srv/shop/otter.md', '/srv/shop/sea-otter.md'].reduce(
          (_, path) =>
            Object.assign(s.assistant({ ...write(path), id: path }, 'tool_use', { slug: 'otter' }), {
              callId: path,
            }).result(LONG),
          s,
        ),
      );
    expect(await told(play)).toEqual([
      'Write: /srv/shop/otter.md',
      'ok: Done, with enough words to be skimmed.',
      'Write: /srv/shop/sea-otter.md',
      'ok: Done, with enough words to be skimmed.',
      'changed: /srv/shop/sea-otter.md',
    ]);
  });

  test('a response that is written again at the end counts once', async () => {
    expect(await told((s) => place(s.reply('A')).raw(s.records[2]))).toEqual(['reply: A']);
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
      'reply: Looking.',
      'Bash: ls',
      'ok: Done, with enough words to be skimmed.',
      'Bash: pwd',
      'ok: Done, with enough words to be skimmed.',
      'Bash: id',
      'ok: Done, with enough words to be skimmed.',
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
    expect(await told(play)).toEqual(['Bash: ls', `ok: ${LONG}`, 'Bash: id', `ok: ${LONG}`]);
  });

  test("only a call of tsuzuki's links to the briefing in its output", async () => {
    const briefing = '{"schemaVersion":1,"session":{"id":"abc"}}';
    const play = (s) =>
      place(
        s.bash('tsuzuki --json', briefing).call('mcp__tsuzuki__brief', {}).result(briefing).bash('cat log', briefing),
      );
    const events = await told(play);
    expect(events).toEqual([
      'Bash: tsuzuki --json',
      'ok: …',
      'mcp__tsuzuki__brief',
      'ok: …',
      'Bash: cat log',
      `ok: ${briefing}`,
      'continues: abc',
    ]);
  });
});

test.each([
  [
    `${REFUSAL} To tell you how to proceed, the user said:\nUse cents.\nNot yen. `,
    {},
    ['mid_turn: Use cents.\nNot yen.', 'ending: the user refused or stopped a call'],
  ],
  [
    `${REFUSAL} The reason for the rejection:No.\n\nNote: The user's next message may differ.`,
    {},
    ['mid_turn: No.', 'ending: the user refused or stopped a call'],
  ],
  [REFUSAL, { userFeedback: 'Later.' }, ['mid_turn: Later.', 'ending: the user refused or stopped a call']],
  [
    REFUSAL,
    { userFeedback: 'The user has indicated they have provided enough answers\n- "Round?"\n  Answer: Down' },
    ['mid_turn: Down', 'ending: the user refused or stopped a call'],
  ],
  [REFUSAL, {}, ['ending: the user refused or stopped a call']],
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
    expect((await toldWhole(play)).filter((line) => !line.startsWith('ending'))).toEqual([
      'prompt: Go.',
      ...Array(calls).fill('Bash: ls'),
    ]);
  });
});

test('early bulk is read only when it is asked for, and is empty if it is broken', async () => {
  const { world, session } = played((s) =>
    far(
      s
        .user('Go.')
        .bash('ls', `${'a.js '.repeat(500)}MIDDLE ${'b.js '.repeat(500)}`)
        .reply('So.')
        .user('More.'),
    ).reply('Done.'),
  );
  session.save(session.toString().replace('MIDDLE', '\u0001'));
  const { turns } = await world.json('show', session.id, '--view', 'full');
  const { ref } = turns[0].lines.find(({ tool }) => tool);
  expect((await world.json('show', ref)).calls).toMatchObject([{ result: { outcome: 'ok', text: '' } }]);
});

test('feedback and answers are told with what they are about', async () => {
  const { world, session } = played((s) =>
    s
      .user('Go.')
      .call('AskUserQuestion', {})
      .result('', { toolUseResult: { answers: { 'Round?': 'Down' } } })
      .call('TodoWrite', {})
      .result(REFUSAL, { failed: true, userFeedback: 'Later.' }),
  );
  expect(await world.text('--session', session.id)).toMatch(/Round\?.*→.*Down.*refusing.*TodoWrite.*Later\./s);
});

test('of results with no call yet, the latest 64 wait for one', async () => {
  const play = (s) => {
    for (let number = 0; number < 65; number++) Object.assign(s, { callId: `t${number}` }).result(String(number));
    for (const id of ['t0', 't1']) s.assistant({ type: 'tool_use', id, name: 'LS' });
  };
  expect(await told(play)).toEqual(['LS', 'LS', 'ok: 1']);
});
