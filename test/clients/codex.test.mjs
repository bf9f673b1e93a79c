import { describe, expect, test } from 'vitest';
import {
  completed,
  event,
  finish,
  idOf,
  mail,
  printed,
  remark,
  reply,
  rollout,
  script,
  sent,
  shown,
  start,
  tool,
  turn,
} from '../support/rollout.mjs';
import { dialogueOf } from '../support/story.mjs';
import { usageOf } from '../support/usage.mjs';
import { HOUR, NOW, World } from '../support/world.mjs';

const ASK = 'Add gift wrapping to orders.';
const said = ({ requests }) => requests.map(({ text }) => text);

function worldWith(...steps) {
  const world = new World();
  rollout(world, steps);
  return world;
}

const brief = (...steps) => worldWith(...steps).json();

const dialogue = (...steps) => dialogueOf(worldWith(...steps), idOf(1));

/** Each command, with the last word on it. */
async function commandsOf(...steps) {
  const world = worldWith(turn(ASK, steps));
  const { turns } = await world.json('show', idOf(1), '--view', 'full');
  const calls = [];
  for (const ref of new Set(turns[0].lines.map((line) => line.ref)))
    calls.push(...(await world.json('show', ref)).calls);
  return calls
    .filter(({ name }) => name === 'exec_command' || name === 'exec')
    .map(({ subject, result }) => [subject, result.outcome.replace('background', 'running'), result.text.trim()]);
}

/** What a search offers as the user's words. */
async function foundAsUser(world, term) {
  const { out } = await world.run('search', term, '--json');
  return (out ? JSON.parse(out).hits : []).filter(({ speaker }) => speaker === 'user');
}

describe('who said it', () => {
  test.each([
    [
      "an editor's context",
      `# Context from my IDE setup:\n\n## Open tabs:\n- zebra.js\n\n## My request for Codex:\n${ASK}\n`,
      ASK,
    ],
    ['the shorter heading', `# Selected text:\n\nzebra\n\n## My request:\n${ASK}`, ASK],
    [
      'a known tag before the request',
      `<in-app-browser-context source="ui">zebra</in-app-browser-context>\n${ASK}`,
      ASK,
    ],
    [
      'a comment on a diff',
      '# Diff comments:\n\n## User Comment 1\nFile: wrap.js\nLines: 4\nDiff hunk:\n+zebra\nComment:\nUse cents.\n\n## My request:\n',
      'wrap.js:4: Use cents.',
    ],
    ['speech', '<realtime_delegation><input>Wrap A &amp; B.</input></realtime_delegation>', 'Wrap A & B.'],
  ])("%s leaves the user's words alone, in the briefing and in a search", async (_, message, words) => {
    const world = worldWith(turn(message));
    expect(said(await world.json())).toEqual([words]);
    expect(await foundAsUser(world, 'zebra')).toEqual([]);
    expect(await foundAsUser(world, 'wrap')).toHaveLength(1);
  });

  test.each(['Notes on wrapping\n\n## My request:\nUse paper.', '<div>Wrap</div> is misaligned.'])(
    '%j is kept whole',
    async (text) => {
      expect(said(await brief(turn(text)))).toEqual([text]);
    },
  );

  test.each([
    ['<heartbeat><automation_id>a</automation_id><instructions>Watch the zebra.</instructions></heartbeat>', undefined],
    ['Automation: Nightly\nAutomation ID: nightly\n\nWatch the zebra.', undefined],
    ['Watch the zebra.', { content_item_kinds: ['user.heartbeat'] }],
  ])('%j is scheduled', async (text, marks) => {
    const steps = [turn(ASK), start(), sent(text, marks), reply('No change.')];
    expect((await dialogue(steps)).filter((line) => line.startsWith('client'))).toEqual([
      expect.stringMatching(/Watch the zebra\.$/),
    ]);
    expect(said(await brief(steps))).toEqual([ASK]);
    expect(await foundAsUser(worldWith(steps), 'zebra')).toEqual([]);
  });

  test('provenance outranks structure, and with none an envelope is doubtful', async () => {
    const steps = [
      turn('<notice>Disk is low.</notice>'),
      turn('<codex_delegation><input>Port the fix.</input></codex_delegation>'),
      [start(), sent('{"paper": "red"}', { content_item_kinds: ['user.text'] }), reply('Red.')],
      [
        start(),
        sent('Feed the zebra.', { content_item_metadata: [{ provenance: { type: 'harness' } }] }),
        reply('Fed.'),
      ],
    ];
    expect((await brief(steps)).requests.map(({ text, mark }) => [text, mark])).toEqual([
      ['<notice>Disk is low.</notice>', 'doubtful'],
      ['Port the fix.', 'doubtful'],
      ['{"paper": "red"}', undefined],
    ]);
    expect(await foundAsUser(worldWith(steps), 'zebra')).toEqual([]);
  });

  test("answers to the model's questions are the user's words", async () => {
    const questions = [{ id: 'paper', question: 'Which paper?' }];
    const later =
      '<send_user_message_question_reply>[{"question":"Ribbon?","answer":"None"}]</send_user_message_question_reply>';
    const world = worldWith(
      turn(ASK, tool('request_user_input', { questions }, '{"answers":{"paper":{"answers":["Kraft"]}}}'), sent(later)),
    );
    expect(said(await world.json())).toEqual([ASK, 'Kraft', 'None']);
    expect(await world.text()).toContain('Which paper?');
    expect(await foundAsUser(world, 'Kraft')).toHaveLength(1);
  });

  test('a record written twice counts once, and words said twice count twice', async () => {
    const first = turn(ASK);
    const inBothDialects = [
      start(),
      sent('Go on.'),
      completed('UserMessage', { content: [{ text: 'Go on.' }] }),
      reply('Went on.'),
    ];
    const world = worldWith(first, turn('Go on.'), inBothDialects, first);
    expect(await world.json()).toMatchObject({
      ending: { reason: 'completed' },
      requests: [{ text: ASK }, { text: 'Go on.' }, { text: 'Go on.' }],
    });
    expect(await foundAsUser(world, 'gift')).toHaveLength(1);
  });
});

describe('goals', () => {
  const AIM = 'Get wrap & ship tests green.';
  const set = (createdAt = 1) => event('thread_goal_updated', { goal: { objective: AIM, createdAt } });
  const goOn = () => [
    start(),
    shown(
      '<codex_internal_context source="goal"><objective>Get wrap &amp; ship tests green.</objective></codex_internal_context>',
    ),
  ];

  test.each([
    ['an event', [set(), goOn(), set(), reply('Half.')]],
    ['its continuations alone', [goOn(), reply('Half.')]],
    ['an event and a message', [set(), turn(AIM)]],
  ])('a goal recorded as %s is one request', async (_, steps) => {
    const world = worldWith(steps, goOn());
    expect(await world.json()).toMatchObject({ requests: [{ text: AIM }], ending: { reason: 'interrupted' } });
    const hits = await foundAsUser(world, 'green');
    expect(hits.map(({ ref }) => ref)).toEqual([(await world.json()).requests[0].ref]);
  });

  test('a goal that the model set is no request', async () => {
    const created = script(`await tools.create_goal({ objective: ${JSON.stringify(AIM)} })`, ['{}'], { events: set() });
    expect(said(await brief(turn(ASK, created), goOn(), reply('Green.')))).toEqual([ASK]);
  });
});

describe('plans', () => {
  const PLAN = '# Wrapping\n\n1. Add a wrap column.';
  const planning = () => [
    start({ collaboration_mode_kind: 'plan' }),
    sent(ASK),
    completed('Plan', { text: PLAN }),
    remark('Here it is.', 'final_answer'),
    finish(),
  ];
  const edit = () =>
    tool('apply_patch', { input: '*** Begin Patch\n*** Add File: wrap.js\n+1\n*** End Patch' }, 'Success. Updated');

  test('a proposed plan waits on the user', async () => {
    expect(await brief(planning())).toMatchObject({
      ending: { reason: 'interrupted', detail: expect.stringContaining('plan') },
      plan: { text: PLAN, status: 'pending' },
    });
  });

  test.each([
    ['a request outside Plan mode', 'approved', turn('それで進めて')],
    [
      'a request in Plan mode',
      'pending',
      [start({ collaboration_mode_kind: 'plan' }), sent('Explain step 1.'), reply('So.')],
    ],
    ['a question', 'pending', turn('Is it safe?')],
    ['a question and then edits', 'approved', turn('Can you build it?', edit())],
  ])('after %s it is %s', async (_, status, next) => {
    expect(await brief(planning(), next)).toMatchObject({ ending: { reason: 'completed' }, plan: { status } });
  });
});

describe('endings', () => {
  const limit = () =>
    event('token_count', { rate_limits: { primary: { used_percent: 100, resets_at: 1_800_000_000 } } });

  test.each([
    ['nothing', 'abandoned', [finish()]],
    ['a remark and no more', 'interrupted', [remark('Looking.'), finish()]],
    ['a used-up limit', 'error_cascade', [limit(), finish()]],
    ['a final reply at the limit', 'completed', [limit(), remark('Wrapped.', 'final_answer'), finish()]],
    ['an error event', 'error_cascade', [event('error', { message: 'Connection reset' }), finish()]],
    ["the goal's budget", 'interrupted', [remark('Looking.'), event('turn_aborted', { reason: 'budget_limited' })]],
  ])('a turn that ends on %s is %s', async (_, reason, steps) => {
    expect((await brief(start(), sent(ASK), steps)).ending.reason).toBe(reason);
  });

  test('a review is asked for by its command and ends with its findings', async () => {
    const entered = event('entered_review_mode', { user_facing_hint: 'current changes' });
    const findings = event('agent_message', { message: 'One bug.' });
    const facts = await brief(
      start(),
      entered,
      sent('Review the diff and list findings.'),
      event('exited_review_mode'),
      findings,
      finish(),
    );
    expect(facts).toMatchObject({ requests: [{ text: '/review current changes' }], ending: { reason: 'completed' } });
  });

  test('without turn markers each message begins a turn', async () => {
    const answer = () => event('agent_message', { message: 'Wrapped.' });
    expect((await brief(sent(ASK), answer())).ending.reason).toBe('completed');
    expect((await brief(sent(ASK), answer(), sent('Ribbons too.'))).ending.reason).toBe('abandoned');
  });
});

describe('commands', () => {
  const run = (cmd, print = 'text(JSON.stringify(r))') =>
    `const r = await tools.exec_command({ cmd: "${cmd}", yield_time_ms: 1000 }); ${print}`;
  const poll = (print = 'text(r)', chars = '') =>
    `const r = await tools.write_stdin({ session_id: 71, chars: "${chars}" }); ${print}`;
  const both =
    'const [a, b] = await Promise.all([tools.exec_command({cmd: "make a"}), tools.exec_command({cmd: "make b"})]);';
  const results = [
    { exit_code: 0, output: 'A\n' },
    { exit_code: 2, output: 'B\n' },
  ];
  const took = (seconds) => ({ header: `Script completed\nWall time ${seconds} seconds` });

  test.each([
    ['a result each', `${both} text(a); text(b)`, results],
    ['one object', `${both} text({ a, b })`, [{ a: results[0], b: results[1] }]],
    [
      'statuses on their own lines',
      `${both} for (const r of [a, b]) { text(r.output); text("exit=" + r.exit_code) }`,
      ['A\n', 'exit=0', 'B\n', 'exit=2'],
    ],
    [
      'a loop over a list',
      'const all = ["make a", "make b"]; text(await Promise.all(all.map((cmd) => tools.exec_command({ cmd }))))',
      [results],
    ],
    [
      'a loop with a template',
      `for (const [, name] of [[1, "a"], [2, "b"]]) text(await tools.exec_command({ cmd: \`make \${name}\` }));`,
      results,
    ],
  ])('a script that prints %s gives each command its own output and status', async (_, source, texts) => {
    expect(await commandsOf(script(source, texts))).toEqual([
      ['make a', 'ok', 'A'],
      ['make b', 'failed', 'B'],
    ]);
  });

  test('outputs that a script joined are given once, to the script', async () => {
    const joined = script(`${both} text("FIRST\\n" + a.output + "\\nSECOND\\n" + b.output)`, ['FIRST\nA\nSECOND\nB']);
    expect(await commandsOf(joined)).toEqual([['make a; make b', 'ok', 'FIRST\nA\nSECOND\nB']]);
  });

  test('joined commands keep their own directories and comments', async () => {
    const inputs = [{ cmd: 'cd web && ls' }, { cmd: 'ls', workdir: '/srv/api' }, { cmd: 'ls # all' }];
    const source = inputs.map((input) => `tools.exec_command(${JSON.stringify(input)});`).join('');
    const [[command]] = await commandsOf(script(source, ['A']));
    expect(command).toBe("(cd web && ls); (cd '/srv/api' && ls); (ls # all\n)");
  });

  test("a script's error fails only the command that it names", async () => {
    const error = "Script error:\nexec_command failed for `/bin/zsh -lc 'make b'`: CreateProcess";
    expect(await commandsOf(script(both, [error], { header: 'Script failed' }))).toEqual([
      ['make a', 'lost', ''],
      ['make b', 'failed', error],
    ]);
  });

  test("another tool's output is not a command's", async () => {
    const mixed = script(`const pr = await tools.mcp__hub__pr({}); ${both} text(pr); text(a.output); text(b.output)`, [
      'PR',
      'A',
      'B',
    ]);
    expect(await commandsOf(mixed)).toEqual([
      ['make a', 'ok', 'A'],
      ['make b', 'ok', 'B'],
    ]);
  });

  test('one event answers every section that a patch has for a file', async () => {
    const section = (line) => `*** Update File: wrap.js\n@@\n-${line}\n+${line}0\n`;
    const patch = `*** Begin Patch\n${section(1)}${section(2)}*** End Patch`;
    const events = event('patch_apply_end', { success: true, changes: { '/srv/shop/wrap.js': { type: 'update' } } });
    const world = new World();
    rollout(world, turn(ASK, script(`await tools.apply_patch(${JSON.stringify(patch)})`, ['{}'], { events })), {
      cwd: '/srv/shop',
    });
    const all = await dialogueOf(world, idOf(1));
    expect(all.filter((line) => /^(?:ok|failed)/.test(line))).toEqual(['ok', 'ok']);
  });

  test('a result that the client cut in the middle keeps its status', async () => {
    const torn = 'Total output lines: 1\n\n{"chunk_id":"c","exit_code":1,"output":"A\\…9 tokens truncated…\\nB"}';
    expect(await commandsOf(script(run('make'), [torn]))).toEqual([['make', 'failed', 'A\\…9 tokens truncated…\nB']]);
  });

  test.each([
    ['JSON results', [script(run('make'), [{ session_id: 71, output: 'A\n' }]), script(poll(), [results[1]])]],
    [
      'direct calls',
      [
        tool(
          'exec_command',
          { cmd: 'make' },
          'Wall time: 10 seconds\nProcess running with session ID 71\nOutput:\nA\n',
        ),
        tool('write_stdin', { session_id: 71 }, 'Wall time: 1 seconds\nProcess exited with code 2\nOutput:\nB\n'),
      ],
    ],
    [
      'a waiting cell',
      [
        script(run('make'), [{ session_id: 71, output: 'A\n' }]),
        script(poll(), [], { header: 'Script running with cell ID 4\nWall time 10.0 seconds' }),
        tool('wait', { cell_id: '4' }, printed([results[1]])),
      ],
    ],
    [
      'an event',
      [
        script(run('make', 'text(r.output)'), ['A\n'], took(1.1)),
        completed('CommandExecution', {
          id: 'exec-1',
          command: ['sh', '-c', 'make'],
          exit_code: 2,
          aggregated_output: 'A\nB\n',
        }),
      ],
    ],
  ])('a command followed through %s ends with its whole output', async (_, steps) => {
    expect(await commandsOf(steps)).toEqual([['make', 'failed', 'A\nB']]);
    expect(await worldWith(turn(ASK, steps)).text()).not.toContain('no end recorded');
  });

  test.each([
    [0.4, 'ok'],
    [5, 'running'],
  ])('a poll of %s seconds that prints no status leaves the command %s', async (seconds, state) => {
    const begun = script(run('make', 'text(r.output); text("SESSION=" + r.session_id)'), ['A\n', 'SESSION=71']);
    expect(await commandsOf(begun, script(poll('text(r.output)'), ['B\n'], took(seconds)))).toEqual([
      ['make', state, 'A\nB'],
    ]);
  });

  test('a command that is cancelled, or left and begun again, is neither a failure nor still running', async () => {
    const begin = (session_id) => script(run('serve'), [{ session_id, output: '' }]);
    const world = worldWith(
      turn(ASK, begin(70), begin(71), script(poll('text(r)', '\\u0003'), [{ exit_code: 130, output: '^C' }])),
    );
    expect((await world.json()).failures).toEqual([]);
    expect(await world.text()).not.toContain('no end recorded');
  });

  test('a command that a whole turn did not ask about is no longer open', async () => {
    const left = () => turn(ASK, script(run('make'), [{ session_id: 71, output: '' }]));
    const polled = turn('And now?', script(poll(), [{ session_id: 71, output: '' }]));
    expect(await worldWith(left()).text()).toContain('no end recorded');
    expect(await worldWith(left(), polled).text()).toContain('no end recorded');
    expect(await worldWith(left(), turn('Thanks.')).text()).not.toContain('no end recorded');
  });

  test('a commit that is printed before its command ends counts once', async () => {
    const begun = script(run('git commit -am Wrap && git push'), [{ session_id: 71, output: '[main 1a2b3c4] Wrap\n' }]);
    for (const steps of [[begun], [begun, script(poll(), [results[0]])]])
      expect((await worldWith(turn(ASK, steps)).json()).effects).toMatchObject([{ kind: 'commit', id: '1a2b3c4' }]);
  });

  test("a command runs in its workdir, else in the turn's directory", async () => {
    const moved = { type: 'turn_context', payload: { cwd: 'C:\\shop\\web' } };
    const world = new World();
    const inApi = tool('exec_command', { cmd: 'echo x > a', workdir: 'api' }, '');
    rollout(world, turn(ASK, inApi, moved, script(run('echo x > b'), [''])), { cwd: 'C:\\shop' });
    expect((await world.json('--all')).files.changed).toEqual(['C:\\shop\\api\\a', 'C:\\shop\\web\\b']);
  });

  test.each([
    ['brackets', '['.repeat(100_000)],
    ['quotes', '"\\'.repeat(100_000)],
    ['loops', `const a = [${'1,'.repeat(500)}]; ${'for (const x of a) '.repeat(30)} x;`],
    ['doubled texts', `let a = "x"; ${'let a = a + a; '.repeat(100)}`],
  ])('a script of runaway %s is read in bounded time', async (_, source) => {
    expect((await brief(turn(ASK, script(source, [''])))).ending.reason).toBe('completed');
  });
});

describe('subagents', () => {
  const NAME = '/root/audit';
  const spawn = () =>
    tool('spawn_agent', { task_name: 'audit', message: 'gAAAAABsealedsealed' }, `{"task_name":"${NAME}"}`, (event_id) =>
      event('sub_agent_activity', { event_id, kind: 'started', agent_thread_id: idOf(5), agent_path: NAME }),
    );
  const answer = (text) => mail('FINAL_ANSWER', NAME, text);
  const tell = (name) => tool(name, { message: 'gAAAAABsealedsealed', target: 'audit' }, '');

  test.each([
    ['its answer', [answer('Clean.')], { state: 'completed', result: 'Clean.', prompt: null }],
    [
      'its answer, a note and a close',
      [answer('Clean.'), tell('send_message'), tell('close_agent')],
      { state: 'completed' },
    ],
    ['an error', [answer('Agent errored: no quota')], { state: 'failed' }],
    ['a follow-up', [answer('Clean.'), tell('followup_task')], { state: 'interrupted' }],
    [
      'an answered follow-up',
      [answer('Clean.'), tell('followup_task'), answer('Still clean.')],
      { result: 'Still clean.' },
    ],
    [
      'a notice',
      [
        shown(
          `<subagent_notification>{"agent_path":"${NAME}","status":{"completed":"Clean."}}</subagent_notification>`,
        ),
      ],
      { result: 'Clean.' },
    ],
  ])('one with no file is judged by %s', async (_, steps, agent) => {
    const world = worldWith(turn(ASK, spawn(), steps));
    expect((await world.json()).agents).toMatchObject([{ description: 'audit', ...agent }]);
    expect((await world.text('--json')) + (await world.text('search', 'audit', '--tools'))).not.toContain('gAAAA');
  });

  test("the parent's history in a child's file is not the child's", async () => {
    const copied = () => [start({ turn_id: idOf(2) }), sent(ASK)];
    const world = worldWith(copied(), spawn(), answer('Clean.'), reply('Done.'));
    const source = { subagent: { thread_spawn: { parent_thread_id: idOf(1), agent_path: NAME } } };
    rollout(world, [copied(), start({ turn_id: idOf(6) }), mail('NEW_TASK', '/root', ''), reply('Clean.')], {
      number: 5,
      source,
      forked_from_id: idOf(1),
    });
    expect((await world.json()).agents).toMatchObject([{ state: 'completed', prompt: null, result: 'Clean.' }]);
    expect((await world.json('search', 'gift')).hits).toHaveLength(1);
  });
});

test.each([
  ['time-ordered', idOf],
  ['plain', String],
])("a fork's copied token counts are its parent's, with %s turn ids", async (_, turnId) => {
  const spent = (number, total_tokens) => [
    start({ turn_id: turnId(number) }),
    { type: 'turn_context', payload: { model: 'gpt' } },
    sent(`Step ${number}.`),
    event('token_count', {
      info: { total_token_usage: { total_tokens }, last_token_usage: { input_tokens: 90, output_tokens: number } },
    }),
    reply('Done.'),
  ];
  const world = worldWith(spent(2, 92));
  rollout(world, [spent(2, 92), spent(7, 189)], { number: 5, forked_from_id: idOf(1) });
  expect(said(await world.json())).toEqual(['Step 2.', 'Step 7.']);
  expect((await usageOf(world, 'gpt')).slice(0, 3)).toEqual(['2', '180', '9']);
});

test('an import is not the latest work until a real turn follows it', async () => {
  const imported = () => [
    start({ turn_id: 'external-import-turn-1', started_at: (NOW - 900 * HOUR) / 1000 }),
    sent('Rename the stock table.'),
    event('agent_message', { message: 'Renamed.' }),
    event('agent_message', { message: '<EXTERNAL SESSION IMPORTED>' }),
    finish(null, { turn_id: 'external-import-turn-1' }),
  ];
  const world = worldWith(turn(ASK));
  rollout(world, imported(), { number: 2 });
  expect((await world.json('--list')).sessions.map(({ id }) => id)).toEqual([idOf(1), idOf(2)]);
  expect(await world.json('--session', idOf(2))).toMatchObject({
    ending: { reason: 'completed' },
    replies: [{ text: 'Renamed.' }],
  });
  rollout(world, [imported(), turn('Index it.')], { number: 2 });
  expect((await world.json()).session.id).toBe(idOf(2));
});

test.each([
  ['/mnt/c/users/dev/shop', '/mnt/c/Users/Dev/Shop'],
  ['\\\\?\\C:\\Users\\Dev\\Shop', '/mnt/c/Users/Dev/Shop'],
])('a session in %s belongs to %s', async (cwd, project) => {
  const world = new World();
  rollout(world, turn(ASK), { cwd });
  expect(said(await world.json('--project', project))).toEqual([ASK]);
});

test('a check that had to leave the sandbox says so, and a silent one says that it printed nothing', async () => {
  const run = (input, output) => tool('exec_command', input, `Process exited with code 0\nOutput:\n${output}`);
  const tests = run({ cmd: 'npm test', sandbox_permissions: 'require_escalated' }, ' Tests  3 passed (3)');
  const briefing = await worldWith(turn(ASK, tests, run({ cmd: 'tsc --noEmit | tail' }, ''))).text();
  expect(briefing).toContain('`npm test` (outside the sandbox): passed');
  expect(briefing).toContain('`tsc --noEmit | tail`: result unclear, empty output');
});
