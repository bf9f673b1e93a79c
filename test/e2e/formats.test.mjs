import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { commitAll } from './checkout.mjs';
import { call } from './rig/api.mjs';
import { bash, report } from './rig/claude-code.mjs';
import { CODEX, shellScript } from './rig/codex.mjs';
import { newMachine } from './rig/machine.mjs';
import { OPENCODE_1, OPENCODE_2 } from './rig/opencode.mjs';
import { API } from './rig/sandbox.mjs';
import { claudeUntil } from './rig/terminal.mjs';

const PROMPT = 'Try every tool.';
/** How the clients answer a call that the tour got wrong. */
const REFUSAL =
  /<tool_use_error>|Script failed|unsupported call|failed to parse|invalid arguments|unavailable tool|No tool named/i;
const DONE = 'The tour is over.';
const ERRAND = 'ERRAND: look at the cart.';
const PIXEL = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8DwHwAFBQIAX8jx0gAAAABJRU5ErkJggg==';
const NOTEBOOK = {
  nbformat: 4,
  nbformat_minor: 5,
  metadata: {},
  cells: [{ id: 'one', cell_type: 'code', source: ['1'], metadata: {}, outputs: [] }],
};
const OPTIONS = [
  { label: 'Down', description: 'Floor' },
  { label: 'Up', description: 'Ceiling' },
];
const QUESTION = { question: 'Which way?', header: 'Rounding', options: OPTIONS };

/** A step that needs something from the last result. */
const withMatch = (pattern, step) => (request) => step(pattern.exec(request.last)[1]);
const script = (source) => call('exec', source);

function claudeSteps(cwd) {
  const [cart, notebook] = [join(cwd, 'cart.js'), join(cwd, 'sums.ipynb')];
  const workflow = `export const meta = { name: 'look', description: 'Look' }; return await agent('${ERRAND}');`;
  return [
    (request) => call('ToolSearch', { query: `select:${deferredTools(request)}`, max_results: 50 }),
    call('Read', { file_path: cart }),
    call('Read', { file_path: join(cwd, 'logo.png') }),
    call('Read', { file_path: notebook }),
    call('Edit', { file_path: cart, old_string: '0', new_string: '1' }),
    call('Write', { file_path: join(cwd, 'tax.js'), content: 'export const rate = 10;\n' }),
    call('NotebookEdit', { notebook_path: notebook, cell_id: 'one', new_source: '2' }),
    bash('sed -i s/10/8/ tax.js'),
    bash('grep nothing cart.js'),
    bash('ls missing'),
    bash('seq 20000'),
    bash('git add . && git -c user.name=Test -c user.email=test@example.com commit -m Tax'),
    call('Bash', { command: 'sleep 600', run_in_background: true }),
    withMatch(/ID: (\w+)/, (task_id) => call('TaskStop', { task_id })),
    call('Monitor', { command: 'echo ready', description: 'Watch', timeout_ms: 5000 }),
    call('AskUserQuestion', { questions: [{ ...QUESTION, multiSelect: false }] }),
    call('Skill', { skill: 'init' }),
    call('WebSearch', { query: 'rounding' }),
    call('CronCreate', { cron: '0 0 1 7 *', prompt: 'Check the cart.' }),
    withMatch(/job (\w+)/, (id) => ({
      calls: [
        ['CronList', {}],
        ['CronDelete', { id }],
      ],
    })),
    call('ScheduleWakeup', { stop: true }),
    call('ReportFindings', { findings: [] }),
    call('Agent', { description: 'Look', subagent_type: 'general-purpose', prompt: ERRAND }),
    withMatch(/agentId: (\w+)/, (to) => call('SendMessage', { to, summary: 'More', message: 'And the tax.' })),
    call('ListAgents', {}),
    call('Workflow', { script: workflow }),
    call('EnterWorktree', { name: 'side' }),
    call('ExitWorktree', { action: 'keep' }),
    call('EnterPlanMode', {}),
    withMatch(/(\/\S+\/plans\/\S+\.md)/, (file_path) => call('Write', { file_path, content: '# Round down\n' })),
    call('ExitPlanMode', {}),
  ];
}

function deferredTools({ all }) {
  return /deferred tools.*\n((?:.+\n)+)/.exec(all)?.[1].match(/^\w+/gm) ?? [];
}

function codexSteps(cwd) {
  const patch = '*** Begin Patch\n*** Add File: tax.js\n+export const rate = 10;\n*** End Patch';
  return [
    shellScript('cat cart.js'),
    shellScript('ls missing'),
    script(`text(await tools.apply_patch(${JSON.stringify(patch)}));`),
    script(`const { session_id } = await tools.exec_command({ cmd: 'head -n1', tty: true, yield_time_ms: 250 });
      text(await tools.write_stdin({ session_id, chars: 'yes\\n' }));`),
    script(`image((await tools.view_image({ path: '${join(cwd, 'logo.png')}' })).image_url);`),
    script('text(await tools.list_mcp_resources({})); text(await tools.clock__curr_time({}));'),
    script(`// @exec: {"yield_time_ms": 100}\ntext(await tools.exec_command({ cmd: 'sleep 3' }));`),
    withMatch(/cell ID (\w+)/, (cell_id) => call('functions.wait', { cell_id })),
    call('clock.sleep', { duration_ms: 10 }),
    call('functions.list_agent_models', {}),
    call('functions.send_message_to_user_async', { message: 'Halfway.' }),
    call('functions.request_user_input_async', { questions: [{ title: 'Which way?', options: ['Down', 'Up'] }] }),
    call('collaboration.spawn_agent', { task_name: 'look', message: ERRAND, fork_turns: 'none' }),
    call('collaboration.wait_agent', { timeout_ms: 10_000 }),
    call('collaboration.send_message', { target: 'look', message: 'Thanks.' }),
    call('collaboration.followup_task', { target: 'look', message: 'And the tax.' }),
    call('collaboration.list_agents', {}),
    call('collaboration.interrupt_agent', { target: 'look' }),
  ];
}

function openCodeSteps(path, shell) {
  return [
    call('read', { [path]: 'cart.js' }),
    call('read', { [path]: 'logo.png' }),
    call('edit', { [path]: 'cart.js', oldString: '0', newString: '1' }),
    call('write', { [path]: 'tax.js', content: 'export const rate = 10;\n' }),
    call('glob', { pattern: '*.js' }),
    call('grep', { pattern: 'total' }),
    call(shell, { command: 'ls missing' }),
    call(shell, { command: 'seq 20000' }),
    call('webfetch', { url: `${API}/page`, format: 'text' }),
  ];
}

/** `skipped` are the tools that the client offers and the tour does not call. */
const TOURS = {
  'Claude Code': {
    client: 'claude-code',
    steps: claudeSteps,
    // The first is no tool, the second needs an MCP server's task, and the third the internet.
    skipped: ['DeferredToolPlaceholder', 'McpTaskCheck', 'WebFetch'],
    run: (box) => claudeUntil(box, PROMPT, DONE),
  },
  Codex: {
    client: 'codex',
    steps: codexSteps,
    skipped: [],
    run: (box) => box.run(CODEX, ['exec', PROMPT]),
  },
  'OpenCode 1': {
    client: 'opencode',
    steps: () => [
      ...openCodeSteps('filePath', 'bash'),
      call('todowrite', { todos: [{ content: 'Round', status: 'pending', priority: 'high' }] }),
      call('skill', { name: 'continue-work' }),
      call('task', { description: 'Look', subagent_type: 'general', prompt: ERRAND }),
    ],
    skipped: [],
    run: (box) => box.run(OPENCODE_1, ['run', PROMPT]),
  },
  'OpenCode 2': {
    client: 'opencode',
    steps: () => [
      ...openCodeSteps('path', 'shell'),
      call('skill', { id: 'continue-work' }),
      call('execute', { code: 'return 1 + 1' }),
      call('subagent', { description: 'Look', agent: 'general', prompt: ERRAND }),
      call('question', { questions: [QUESTION] }),
    ],
    // It needs the internet.
    skipped: ['websearch'],
    run: (box) => box.run(OPENCODE_2, ['run', '--standalone', PROMPT]),
  },
};

/** Plays a tour on a new machine. `uncalled` are the tools that were offered and never called. */
async function toured({ steps, run }) {
  const machine = await newMachine();
  const { api, box, tsuzuki } = machine;
  box.write(join(box.cwd, 'logo.png'), Buffer.from(PIXEL, 'base64'));
  box.write(join(box.cwd, 'sums.ipynb'), JSON.stringify(NOTEBOOK));
  commitAll(box.cwd, 'Start');
  await tsuzuki('install');
  api.script(...steps(box.cwd), { text: DONE });
  const nextStep = api.answer;
  const [offered, called] = [new Set(), new Set()];
  api.answer = (request) => {
    if (request.first.includes(ERRAND) || !request.all.includes(PROMPT)) return report(request, 'It is fine.');
    const step = nextStep(request);
    for (const name of [...request.tools, ...deferredTools(request)]) offered.add(name);
    for (const [name] of step.calls ?? []) called.add(name.split('.').at(-1));
    return step;
  };
  await run(box);
  return { ...machine, uncalled: [...offered].filter((name) => !called.has(name)).sort() };
}

async function unknownTo(json, client) {
  const { findings } = await json('doctor');
  return findings.find((finding) => finding.id === 'format' && finding.client === client)?.unknown;
}

// The sandbox needs Linux's namespaces.
describe.runIf(process.platform === 'linux')('what the clients write', () => {
  test.for(Object.keys(TOURS))(
    'every record type, tool and result field of %s is read or listed as noise',
    async (name) => {
      const { client, skipped } = TOURS[name];
      const { api, json, uncalled } = await toured(TOURS[name]);
      expect.soft(api.requests.map(({ last }) => last).filter((last) => REFUSAL.test(last))).toEqual([]);
      expect.soft(uncalled, 'tools to add to the tour').toEqual(skipped);
      expect.soft(await unknownTo(json, client)).toEqual({ types: [], tools: [], fields: [] });
      expect((await json()).session.client).toBe(client);
    },
  );

  test('a type, a tool and a field that a later Claude Code renamed would all be noticed', async () => {
    const steps = (cwd) => [call('Read', { file_path: join(cwd, 'cart.js') }), bash('ls')];
    const { box, json } = await toured({ ...TOURS['Claude Code'], steps });
    const projects = join(box.home, '.claude', 'projects');
    const path = join(projects, readdirSync(projects)[0], `${(await json()).session.id}.jsonl`);
    const renamed = readFileSync(path, 'utf8')
      .replaceAll('"type":"permission-mode"', '"type":"leave"')
      .replaceAll('"name":"Read"', '"name":"Peruse"')
      .replaceAll('"stdout":', '"printed":');
    box.write(path, renamed);
    expect(await unknownTo(json, 'claude-code')).toEqual({
      types: ['leave'],
      tools: ['Peruse'],
      fields: ['Bash.printed'],
    });
  });
});
