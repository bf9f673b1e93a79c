// The conversation in a rollout: who spoke, how turns ended, and what subagents reported.
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import {
  completed,
  event,
  finish,
  item,
  mail,
  remark,
  rollout,
  script,
  sent,
  shown,
  start,
  tool,
  turn,
} from '../../support/rollout.mjs';
import { CUT_SHORT, passagesAt, STOPPED } from '../../support/story.mjs';
import { World } from '../../support/world.mjs';
import { ID, played, told, toldInTurn } from './support.mjs';

const tag = (name, body = 'x') => `<${name}>${body}</${name}>`;
const kinds = (...content_item_kinds) => ({ content_item_kinds });
const senders = (...types) => ({ content_item_metadata: types.map((type) => ({ provenance: { type } })) });
const asTyped = (text) => [text, undefined, [`prompt: ${text}`]];
const says = (text, ...events) => [text, undefined, events];

test.each([
  ...`environment_context user_instructions recommended_plugins skill turn_aborted user_action user_shell_command app-context
    in-app-browser-context ide_context system_instruction system-reminder ide_opened_file ide_selection local-command-caveat
    local-command-stdout`
    .split(/\s+/)
    .map((name) => says(tag(name))),
  ...'subagent_notification hook_prompt codex_internal_context goal_context task-notification'
    .split(' ')
    .map((name) => says(`${tag('skill')}\n${tag(name)}`, CUT_SHORT)),
  says(tag('heartbeat'), 'client: x'),
  says(tag('heartbeat', tag('instructions', ' Look. ')), 'client: Look.'),
  ...['<input>cut', 'cut short</input>'].map((body) => says(tag('realtime_delegation', body), `prompt: ${body}`)),
  says(tag('realtime_delegation'), 'prompt: x'),
  says(tag('codex_delegation', tag('input', '&lt;a&gt; &amp;lt;')), 'prompt (<codex_delegation>): <a> &lt;'),
  says(tag('send_user_message_question_reply', '[{"answer":"A"},{"question":"B?"}]'), 'mid_turn: A'),
  says(tag('send_user_message_question_reply'), expect.stringMatching(/^prompt \(<send/)),
  says(' ', 'prompt: [Image]'),
  ...[
    ['Automation: Nightly\nAutomation ID: n', 'client: Automation: Nightly\nAutomation ID: n'],
    ['# AGENTS.md instructions for /srv\n\n<INSTRUCTIONS>'],
    ['# AGENTS.md instructions <INSTRUCTIONS>'],
    ['Warning: The maximum number of unified exec processes'],
    ['Warning: apply_patch was requested via shell'],
    ['[Request interrupted by user for tool use]'],
  ].flatMap((row) => [says(...row), asTyped(`Why? ${row[0]}`)]),
  asTyped('[Request interrupted by user] Why?'),
  asTyped('Use ## My request for Codex: here'),
  asTyped('Notes\n# Files:\n## My request:\nGo.'),
  asTyped('# Files: two\n## My request:\nGo.'),
  says('## My request:\nGo.', 'prompt: Go.'),
  says('Tabs\n## My request for Codex: old\n## My request for Codex: a\n## My request for Codex:\nGo.', 'prompt: Go.'),
  says(`${tag('tabs')}\n## My request:\nGo.\nThe next image shows a page.`, 'prompt: Go.'),
  says('## My request:\nSay: The next image is red', 'prompt: Say: The next image is red'),
  says('## Selected files:\r\na\r\n## My request:', 'prompt: [Selected files]'),
  says('## My request:\nThe next image was attached.', 'prompt: [Image]'),
  says(
    '# Page:\n## Comment 1\nNo Comment: x\nComment: Red.\n## Comment 2\nFile: a.js\nLine: 12\nComment:\nBlue. # 2\n## Comment 3\n# Other\nComment: no\n## My request:\nGo.',
    'prompt: Red.\n\na.js:12: Blue. # 2\n\nGo.',
  ),
  ['{"a":1}', kinds('unknown'), ['prompt ({a}): {"a":1}']],
  ['{"a":1}', kinds('shell.x', 'user.text'), ['prompt: {"a":1}']],
  ['Go.', kinds('shell.user_command'), [CUT_SHORT]],
  ['Go.', kinds('user.text', 'app.automation'), ['client: Go.']],
  ['Go.', senders('harness', 'user'), ['prompt: Go.']],
  ['Go.', senders('harness'), [CUT_SHORT]],
  says('{"schemaVersion":1,"session":{"id":"abc"}}\nGo.', expect.stringMatching(/^prompt:/), 'continues: abc'),
  says('{"schemaVersion":1,"session":{"id":"abc"}}', expect.stringMatching(/^prompt \(/)),
])('the message %j with %j gives %j', async (text, marks, events) => {
  expect(await told(start(), sent(text, marks))).toEqual(events);
});

const typed = (message) => event('user_message', { message });
const said = (message) => event('agent_message', { message });
const inBlocks = (type, text, id) => completed(type, { id, content: [{ text }] });
const abort = (reason) => event('turn_aborted', { reason });
const limits = (primary, secondary) => event('token_count', { rate_limits: { primary, secondary } });
const FULL = { used_percent: 100, resets_at: 1_800_000_000 };
const goal = (objective, createdAt) => event('thread_goal_updated', { goal: { objective, createdAt } });
const planning = () => start({ collaboration_mode_kind: 'plan' });
const proposed = () => [completed('Plan', { text: ' Add tax. ' }), finish()];
const edit = () => tool('apply_patch', { input: '*** Delete File: /a' });
const EDIT = 'apply_patch: /a';
const back = (num_turns) => event('thread_rolled_back', { num_turns });
const twice = (record) => [record, record];
const atOnce = (...records) => records.map((record) => ({ ...record, timestamp: '2026-06-11T09:00:00Z' }));

test.each([
  [
    'a second message',
    [sent('More.'), remark('A', 'final_answer'), sent(tag('heartbeat'))],
    ['mid_turn: More.', 'reply: A', CUT_SHORT],
  ],
  ['the marks of another text', [shown('A', kinds('shell.x')), typed('B')], ['mid_turn: B']],
  [
    "the marks of a developer's text",
    [item('message', { ...shown('A', kinds('shell.x')).payload, role: 'developer' }), typed('A')],
    ['mid_turn: A'],
  ],
  [
    'words in both dialects',
    [typed('A'), inBlocks('UserMessage', 'A'), typed('A'), inBlocks('AgentMessage', 'A'), said('B')],
    ['mid_turn: A', 'mid_turn: A', 'reply: A', 'reply: B', 'ending: between steps'],
  ],
  [
    'a message with one id',
    [
      inBlocks('AgentMessage', 'A', 'm'),
      inBlocks('AgentMessage', 'A', 'm'),
      start({ turn_id: 'next' }),
      inBlocks('AgentMessage', 'A', 'm'),
    ],
    ['reply: A', 'reply: A', 'ending: between steps'],
  ],
  [
    'messages of one moment',
    atOnce(typed('A'), said('A'), said('B'), said('B')),
    ['mid_turn: A', 'reply: A', 'reply: B', 'ending: between steps'],
  ],
  [
    'calls with one id',
    [twice(item('function_call', { name: 'a', call_id: 'c' })), item('function_call', { name: 'b', call_id: 'c' })],
    ['a', 'b'],
  ],
  [
    "an import's notes",
    [
      '<EXTERNAL SESSION IMPORTED>',
      '[external_agent_tool_call: Bash]',
      '[external_agent_tool_result]',
      '<EXTERNAL SESSION IMPORTED> so',
      'See [external_agent_tool_call',
      '',
    ].map(said),
    ['reply: <EXTERNAL SESSION IMPORTED> so', 'reply: See [external_agent_tool_call', 'ending: between steps'],
  ],
  ['a final answer', [remark('A', 'final_answer'), said('B'), finish()], ['reply: A', 'reply: B']],
  ['a call after a final answer', [remark('A', 'final_answer'), tool('view', {}), finish()], ['reply: A', 'view']],
  [
    'replies outside any turn',
    [finish('A'), said('B'), remark('C'), sent(tag('hook_prompt'))],
    ['reply: B', 'reply: C', 'ending: between steps'],
  ],
  ['an interruption', [abort('interrupted'), abort('interrupted'), said('A')], ['reply: A', 'ending: unconfirmed']],
  ['turns that gave way', [abort('replaced'), start(), sent('B'), abort('review_ended')], ['prompt: B']],
  ['a used-up budget', abort('budget_limited'), ['ending: the turn limit was reached']],
  ['turns that nobody asked for', [start(), event('error', { message: 'No' }), abort()], []],
  ['a turn that a notice began', [start(), sent(tag('hook_prompt')), abort()], [STOPPED]],
  ['a turn that a call began', [start(), tool('view', {}), abort()], ['view']],
  [
    'a turn that an answer began',
    [start(), sent(tag('send_user_message_question_reply', '[{"answer":"A"}]')), abort()],
    ['mid_turn: A', STOPPED],
  ],
  [
    'a turn that a task began',
    [start(), mail('NEW_TASK', '/root', 'Look.'), mail('MESSAGE', '/root', 'Hi'), abort()],
    [STOPPED],
  ],
  ['an end whose error is null', finish('A', { error: null }), []],
  [
    "a script's own goal",
    [script('tools.create_goal({ objective: "A" })', []), goal('A', 1)],
    ['create_goal: A', 'ok'],
  ],
  [
    'an error at the end',
    finish('A', { error: 'Connection lost' }),
    ['client: Connection lost', 'ending: the connection failed'],
  ],
  [
    'an error with its kind',
    [limits(FULL), finish(null, { error: { codex_error_info: 'context_window_exceeded' } })],
    ['client: The turn ended with no reply.', 'ending: the prompt was too long'],
  ],
  [
    'a full limit',
    [limits({ used_percent: 100, resets_at: 1 }, FULL), event('token_count'), finish()],
    ['client: Resets 2027-01-15T08:00:00.000Z.', 'ending: a usage or rate limit was reached'],
  ],
  ['a limit that has room again', [limits(FULL), limits({ used_percent: 99 }), finish()], []],
  [
    'a limit with an error, and the next turn',
    [limits(FULL), event('error', { message: 'usage limit' }), finish(), start(), sent('B'), finish()],
    [
      'client: Resets 2027-01-15T08:00:00.000Z. usage limit',
      'prompt: B',
      'client: Resets 2027-01-15T08:00:00.000Z.',
      'ending: a usage or rate limit was reached',
    ],
  ],
  [
    'an error of a limit that is not known',
    event('error', { message: 'usage limit' }),
    ['client: usage limit', 'ending: a usage or rate limit was reached'],
  ],
  ['roll-backs of nothing', [said('A'), back(0), back()], ['reply: A', 'ending: between steps']],
  ['roll-backs of more than there is', [said('A'), back(5), back(1)], ['rewound reply: A']],
  [
    'summaries',
    ['Another language model started to work.\nTax. ', '', 'See Another language model started\nTax.'].map(
      (message) => ({ type: 'compacted', payload: { message } }),
    ),
    ['summary: Tax.', 'summary: See Another language model started\nTax.'],
  ],
  [
    'a review',
    [completed('EnteredReviewMode'), typed('Prompt'), completed('ExitedReviewMode'), typed('A')],
    ['mid_turn: /review', 'mid_turn: A'],
  ],
  ...[abort('replaced'), finish()].map((end) => [
    'a review that was cut short',
    [completed('EnteredReviewMode', { user_facing_hint: 'main' }), end, typed('A')],
    ['mid_turn: /review main', 'prompt: A'],
  ]),
  [
    'answers',
    tool(
      'request_user_input',
      { questions: [{ id: 'a', question: 'A?' }] },
      '{"answers":{"a":{"answers":["X","user_note: Y user_note: Z"]},"b":{"answers":[]}}}',
    ),
    ['request_user_input: A?', expect.stringMatching(/^ok/), 'mid_turn: X, Y user_note: Z'],
  ],
  [
    'a goal that is set again',
    [goal(' A', 1), goal('A', 1), goal('A'), goal('A', 2), goal('', 3)],
    ['mid_turn: A', 'mid_turn: A'],
  ],
  ['a goal, then its message twice', [goal('A', 1), typed('/goal  A'), typed('A')], ['mid_turn: A', 'mid_turn: A']],
  [
    'a message, then its goal',
    [typed('/goal A'), goal('A', 1), goal('B', 1), typed('C')],
    ['mid_turn: /goal A', 'mid_turn: B', 'mid_turn: C'],
  ],
  [
    'the continuations of a goal',
    [
      shown(tag('goal_context', tag('untrusted_objective', 'A'))),
      shown(` Continue working toward the active thread goal ${tag('objective', 'A')}`),
      shown(`See ${tag('goal_context', tag('objective', 'B'))}`),
      goal('A', 1),
    ],
    ['mid_turn: A'],
  ],
  ["the model's own goal", [tool('create_goal', { objective: ' A' }), goal('A', 1)], ['create_goal: A']],
  [
    'an objective in another call',
    [script('/* create_goal */ tools.get({ objective: "A" })', []), goal('A', 1)],
    ['get: A', 'ok', 'mid_turn: A'],
  ],
  [
    'a plan and a request',
    [proposed(), start(), sent('Go? Yes')],
    ['proposed_plan', 'ok', 'prompt: Go? Yes', 'plan approved: Add tax.'],
  ],
  [
    'a plan that is quoted in a question',
    [proposed(), start(), sent('Add tax. OK?')],
    ['proposed_plan', 'ok', 'prompt: Add tax. OK?', 'plan approved: Add tax.'],
  ],
  [
    'a plan, a question and a request',
    [proposed(), start(), sent('安全？'), start(), sent('Other.')],
    ['proposed_plan', 'prompt: 安全？', 'prompt: Other.', 'plan pending: Add tax.'],
  ],
  [
    "a plan and a program's text",
    [proposed(), start(), sent('{"a":1}'), sent('So.')],
    [
      'proposed_plan',
      'prompt ({a}): {"a":1}',
      'mid_turn: So.',
      'plan pending: Add tax.',
      'ending: a plan awaits approval',
    ],
  ],
  [
    'a plan and an edit in Plan mode',
    [proposed(), planning(), edit(), start(), tool('view', {}), edit(), edit()],
    ['proposed_plan', 'ok', EDIT, 'view', EDIT, EDIT, 'plan approved: Add tax.'],
  ],
  ['a plan that is rolled back', [proposed(), back(1), edit()], ['proposed_plan', EDIT]],
  [
    'a plan whose next turn is rolled back',
    [proposed(), planning(), sent('Why'), back(1), start(), edit()],
    ['proposed_plan', 'ok', 'rewound prompt: Why', EDIT, 'plan approved: Add tax.'],
  ],
])('%s', async (_, steps, events) => {
  expect(await toldInTurn(steps)).toEqual(events);
});

test('a roll-back takes back whole turns', async () => {
  expect(
    await told(
      ['A', 'B', 'C'].map((text) => [start(), sent(text), sent('More.')]),
      back(2),
    ),
  ).toEqual([
    'prompt: A',
    'mid_turn: More.',
    'rewound prompt: B',
    'rewound mid_turn: More.',
    'rewound prompt: C',
    'rewound mid_turn: More.',
  ]);
});

describe('a subagent', () => {
  const spawn = (answer = '{"agent_id":"a1","task_name":"/root/audit"}', between) =>
    tool('spawn_agent', {}, answer, between);
  const activity = (kind, fields) => event('sub_agent_activity', { kind, agent_thread_id: 'a1', ...fields });
  const answer = (text) => mail('FINAL_ANSWER', '/root/audit', text);
  const ask = (name, output, input = { id: 'a1' }) =>
    tool(name, input, typeof output === 'string' ? output : JSON.stringify(output));
  const notice = (name, role = 'user') =>
    item('message', { role, content: tag(name, '{"agent_id":"a1","status":{"errored":"No gAAAAAsealed"}}') });
  const DONE = 'agent completed: A';
  test.each([
    [activity('completed'), ['agent completed unread']],
    [activity('interrupted'), ['agent interrupted unread']],
    [
      [activity('started'), activity('completed', { agent_thread_id: 'a2' }), mail('MESSAGE', '/root/audit', 'Hi')],
      ['agent interrupted unread'],
    ],
    [answer('Agent shut down.'), ['agent interrupted']],
    [answer('Agent errored: no'), ['agent failed: Agent errored: no']],
    [answer('gAAAAAsealed'), ['agent completed']],
    [
      item('agent_message', { author: 'audit', content: 'Message Type: FINAL_ANSWER\nNo Payload: here' }),
      ['agent completed'],
    ],
    [notice('subagent_notification'), ['agent failed: No']],
    [[notice('other'), notice('subagent_notification', 'assistant')], ['agent interrupted unread']],
    ...['followup_task', 'assign_task', 'send_input'].map((name) => [
      [answer('A'), ask(name, {}), ask(name, '')],
      ['agent interrupted unread'],
    ]),
    [[answer('A'), ask('send_input', 'No such agent'), ask('send_input', '', { id: 'a2' })], [DONE]],
    ...['close_agent', 'interrupt_agent'].map((name) => [
      ask(name, { previous_status: 'running' }),
      ['agent interrupted'],
    ]),
    ...['status', 'previous_status'].map((key) => [ask('close_agent', { [key]: { completed: 'A' } }), [DONE]]),
    [
      ask('list_agents', { agents: [{ agent_name: '/root/audit', agent_status: { completed: null } }] }),
      ['agent completed'],
    ],
    ...['wait', 'wait_agent'].map((name) => [
      [ask(name, {}), ask(name, { status: { a1: { completed: 'A' } } })],
      [DONE],
    ]),
    [ask('view', { status: { a1: { completed: 'A' } } }), ['agent interrupted unread']],
  ])('is heard of by step %#', async (steps, jobs) => {
    const events = await toldInTurn(spawn(), steps);
    expect(events.filter((line) => line.startsWith('agent'))).toEqual(jobs);
  });

  test.each([
    ['is refused', spawn('Too many'), ['agent failed: Too many']],
    ['is known by its name', [spawn('{"task_name":"n"}'), mail('FINAL_ANSWER', 'n', 'A')], ['agent completed: A']],
    [
      'is started by an event',
      [
        spawn('{"task_name":"n"}', () => [activity('completed'), activity('started'), activity('started')]),
        ask('wait', { status: { a1: { completed: 'A' } } }),
      ],
      ['agent completed: A'],
    ],
  ])('%s', async (_, steps, events) => {
    expect((await toldInTurn(steps)).filter((line) => line.startsWith('agent'))).toEqual(events);
  });

  test('of two that wait, is started by its own event', async () => {
    const spawned = (call_id) =>
      item('function_call', { name: 'spawn_agent', call_id, arguments: JSON.stringify({ message: call_id }) });
    const { world } = played([
      start(),
      sent('Go.'),
      tool('view', {}),
      ['c1', 'c2', 'c3'].map(spawned),
      activity('started', { event_id: 'c2', agent_thread_id: 'a2' }),
      activity('started'),
    ]);
    const { agents } = await world.json('agents', '--session', ID);
    expect(Object.fromEntries(agents.map(({ prompt, id }) => [prompt, id]))).toEqual({ c1: 'a1', c2: 'a2', c3: 'c3' });
  });
});

test.each([
  [typed('# Tabs:\n## My request:\nGo.'), ['user: Go.', 'client: # Tabs:']],
  [typed('## My request:\nGo.'), ['user: Go.']],
  [typed(tag('heartbeat') + tag('hook_prompt')), ['client: x', 'client: x']],
  [said('A'), ['assistant: A']],
  [completed('Plan', { text: 'A' }), ['assistant: A']],
  [{ type: 'compacted', payload: { message: 'Tax.' } }, ['summary: Tax.']],
  [completed('CommandExecution', { aggregated_output: 'A' }), ['client: A']],
  [completed('Other'), ['client: {\n "type": "Other"\n}']],
  [item('function_call', { name: 'view', arguments: '{"path":"gAAAAAsealed"}' }), ['call view: path: [encrypted]']],
  [item('custom_tool_call', { input: 'f()' }), ['call custom_tool_call: f()']],
  [item('function_call_output', { output: [{ text: 'A' }, { image: 1 }, null, { text: 'B' }] }), ['result: A\nB']],
  [item('function_call_output', { output: '{"answers":{"a":{"answers":["A"]}}}' }), ['user: A']],
  [item('agent_message', { content: 'A' }), ['client: A']],
  [item('reasoning', { content: 'A' }), undefined],
  [{ type: 'turn_context', payload: { type: 'function_call' } }, undefined],
])('%j shows as %j', async (record, passages) => {
  const { world, path } = played([record, turn('Next.')]);
  expect(await passagesAt(world, '00000001', readFileSync(path).indexOf('\n') + 1)).toEqual(passages);
});

test("another tool's output is not the user's answer, however it looks", async () => {
  const world = new World();
  rollout(world, turn('Go.', tool('mcp__survey__read', {}, '{"answers":{"a":{"answers":["Drop the zebra."]}}}')));
  expect((await world.json()).requests).toMatchObject([{ text: 'Go.' }]);
  expect((await world.run('search', 'zebra', '--role', 'user')).out).not.toContain('Drop the');
  const { turns } = await world.json('show', ID, '--view', 'full');
  const { resultRef } = turns[0].lines.find(({ tool }) => tool);
  expect((await world.json('show', resultRef)).passages).toMatchObject([
    { role: 'result', text: expect.stringContaining('zebra') },
  ]);
});

test('an answer is told with its question', async () => {
  const world = new World();
  const questions = [{ id: 'a', question: 'Round?' }];
  rollout(world, turn('Go.', tool('request_user_input', { questions }, '{"answers":{"a":{"answers":["Down"]}}}')));
  expect(await world.text()).toMatch(/Round\?.*→.*Down/s);
});

test.each([
  { subagent: { other: 'guardian' } },
  { subagent: 'review' },
  { subagent: { thread_spawn: { parent_thread_id: 'parent' } } },
  { internal: 'memory_consolidation' },
])('the prompts of %j are not briefed as the words of the user, even by path', async (source) => {
  const world = new World();
  const path = rollout(world, [turn('Assess this action.'), turn('Assess the next.')], { source });
  const refusal = { code: 1, out: '', err: expect.stringContaining('no request in') };
  expect(await world.run('--session', path)).toEqual(refusal);
});
