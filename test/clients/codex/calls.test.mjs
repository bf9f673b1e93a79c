// What a call or a script sets out to do, and what became of it.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { completed, event, finish, item, printed, reply, script, sent, start, tool } from '../../support/rollout.mjs';
import { recovered } from '../../support/story.mjs';
import { ID, played, toldInTurn } from './support.mjs';

const [A, B] = ['/srv/shop/a.js', '/srv/shop/b.js'];
const patch = (...lines) => ['*** Begin Patch', ...lines, '*** End Patch', ''].join('\n');
/** The calls that the steps make, each as `show` gives it. */
async function callsOf(...steps) {
  const { world } = played([start(), sent('Go.'), steps]);
  const { turns } = await world.json('show', ID, '--view', 'full');
  return { world, calls: turns.flatMap(({ lines }) => lines).filter(({ speaker }) => speaker === 'call') };
}

const isCommand = ({ tool }) => ['exec_command', 'shell', 'exec'].includes(tool);
const commandsOf = async (...steps) => (await callsOf(steps)).calls.filter(isCommand).map(({ text }) => text);
const briefingOf = (...steps) =>
  played([start(), sent('Go.'), steps, reply('Done.'), start(), sent('More.')]).world.text('--session', ID);
const WRITES = 'echo x > a';

test.each([
  ['exec_command', { cmd: WRITES, workdir: '../shop/api' }, ['exec_command: echo x > a', 'changed: /srv/shop/api/a']],
  ['exec_command', { why: 'none' }, ['exec_command: none']],
  [
    'shell_command',
    { command: WRITES, working_directory: '/srv/shop/web' },
    ['shell_command: echo x > a', 'changed: /srv/shop/web/a'],
  ],
  ...['-lc', '-c', '-Command'].map((flag) => ['shell', { command: ['sh', '-x', flag, 'ls'] }, ['shell: ls']]),
  ...['git --c a', 'git -cc a', 'ls'].map((line) => ['shell', { command: line.split(' ') }, [`shell: ${line}`]]),
  [
    'shell',
    { command: ['apply_patch', patch('*** Delete File: a.js')], workdir: 'api' },
    ['apply_patch: /srv/shop/api/a.js', 'changed: /srv/shop/api/a.js', 'removed: /srv/shop/api/a.js'],
  ],
  ...['apply_patch --help', `echo apply_patch ${patch('*** Delete File: a.js')}`].map((cmd) => [
    'exec_command',
    { cmd },
    [`exec_command: ${cmd.trim()}`],
  ]),
  ['write_stdin', { session_id: 1 }, ['write_stdin', 'ok']],
  ['write_stdin', { session_id: 1, chars: 'y\n' }, ['write_stdin: "y\\n"', 'ok']],
  ['update_plan', { why: 'later', plan: [] }, ['update_plan']],
  ['update_plan', { plan: 'later' }, ['update_plan: later']],
  ['request_user_input', { questions: [{ question: 'A?' }, { question: 'B?' }] }, ['request_user_input: A?\nB?']],
  ['web', { n: 1, none: null, empty: '', search: [{ q: 'tax gAAAAAsealed_=-' }] }, ['web: tax [encrypted]']],
  ['web', { a: [[['deep']]] }, ['web']],
  [
    'apply_patch',
    { input: patch('*** Add File: a.js ', '+1', '*** Add File: b.js') },
    ['apply_patch: /srv/shop/a.js', 'apply_patch: /srv/shop/b.js', 'changed: /srv/shop/a.js, /srv/shop/b.js'],
  ],
  [
    'apply_patch',
    { input: patch('*** Update File: a.js', '*** Move to: b.js', '@@', '-a') },
    [
      'apply_patch: /srv/shop/a.js',
      'apply_patch: /srv/shop/b.js',
      'changed: /srv/shop/a.js, /srv/shop/b.js',
      'removed: /srv/shop/a.js',
    ],
  ],
  ['apply_patch', { input: 'See *** Add File: a.js' }, ['apply_patch: See *** Add File: a.js']],
])('%s %j', async (name, input, events) => {
  expect((await toldInTurn(tool(name, input, 'Success.'))).filter((line) => line !== 'ok: Success.')).toEqual(events);
});

test('a command that left the sandbox is told as such', async () => {
  const input = { cmd: 'npm test', sandbox_permissions: 'require_escalated' };
  expect(await briefingOf(tool('exec_command', input, 'Exit code: 1\nOutput:\n1 failed'))).toContain(
    '(outside the sandbox)',
  );
});

test.each([
  [
    { message: 'Look.\nTwice.', agent_type: 'scout' },
    { description: 'Look.', type: 'scout', prompt: 'Look.\nTwice.' },
  ],
  [
    { task_name: 'a', items: [{ text: 'One' }, {}, { text: 'Two' }] },
    { description: 'a', type: null, prompt: 'One\nTwo' },
  ],
])('spawn_agent %j', async (input, agent) => {
  const { world } = await callsOf(tool('spawn_agent', input));
  expect((await world.json('agents', '--session', ID)).agents).toMatchObject([agent]);
});

test('a patch that moves a file edits it too', async () => {
  const move = patch('*** Update File: a.js', '*** Move to: b.js', '@@', '-a');
  const { world } = await callsOf(applying(patch('*** Add File: a.js', '+a', '+z')), applying(move));
  await world.run('recover', '--every-file', '--out', 'out', '--session', ID);
  expect(readFileSync(join(world.cwd, 'out', 'files', 'b.js'), 'utf8')).toBe('z\n');
});

const applying = (input) => tool('apply_patch', { input }, 'Success.');
test.each([
  [[], patch('*** Add File: a.js ', '+1 + 1', '+2', '*** Add File: b.js'), { [A]: '1 + 1\n2\n', [B]: '' }],
  [
    ['a', 'b', 'd', 'e', 'z'],
    patch(
      '*** Update File: a.js',
      '@@ one',
      ' a',
      '-b',
      '+c',
      '@@',
      '-d',
      '-e',
      '\\ No newline',
      '*** End of File',
    ).replaceAll('\n', '\r\n'),
    { [A]: 'a\nc\nz\n' },
  ],
  [
    ['a @@ \\ *** b'],
    patch('*** Update File: a.js', '-a @@ \\ *** b', '+x *** End Patch'),
    { [A]: 'x *** End Patch\n' },
  ],
  [[' ', 'z'], patch('*** Update File: a.js', '@@', '  ', '+a'), { [A]: undefined }],
])('a file of the lines %j after the patch %j', async (lines, input, contents) => {
  const { world } = await callsOf(
    applying(patch('*** Add File: a.js', ...lines.map((line) => `+${line}`))),
    applying(input),
  );
  for (const [path, content] of Object.entries(contents)) expect(await recovered(world, ID, path)).toBe(content);
});

test('a call is known by its tool and its server', async () => {
  const calls = [
    ['mcp__hub__', '_get_pr'],
    ['mcp__hub', 'get_pr'],
    ['team', 'list'],
  ].map(([namespace, name]) => item('function_call', { namespace, name }));
  const shell = item('local_shell_call', { action: { command: ['ls'] } });
  expect(await toldInTurn(calls, shell)).toEqual([
    'mcp__hub__get_pr',
    'mcp__hub__get_pr',
    'list',
    'local_shell_call: ls',
  ]);
});

const run = (argument) => `await tools.exec_command(${argument});`;
const dollar = (expression) => `$\{${expression}}`;
test.each([
  [
    `// ${run('{cmd: "no"}')}\n/* \n${run('{cmd: "no"}')} */ ${run('{ /**/ cmd: "a // b" }')} /* ${run('{cmd: "no"}')}`,
    ['a // b'],
  ],
  [`/'/.test(x)\n/"/.test(x)\n${run(`{ 'cmd': 'a' }`)}`, ['a']],
  [
    run(String.raw`{ cmd: "\u00e9\x41\t\r\n\"\q\
b" }`),
    ['éA\t\n"qb'],
  ],
  [run(String.raw`{ cmd: 'it\'s \\ "a"' }`), ['it\'s \\ "a"']],
  [run('{ cmd: `\\u00E9 \\` a\\nb` }'), ['é ` a\nb']],
  [run('{ cmd: String.raw`a\\n` + "b" }'), ['a\\nb']],
  [
    `let a = "x"; var n = 1_000; const o = { p: { q: "y" } }; ${run(`{ cmd: \`${dollar(' a ')} ${dollar('n')} ${dollar('o.p.q')} ${dollar('o')} ${dollar('z.y')}\` }`)}`,
    [`x 1000 y ${dollar('o')} ${dollar('z.y')}`],
  ],
  [
    `const n = 2; ${run('{ cmd: "head -" + n }')} ${run('{ cmd: "cat " + name() }')} ${run('{ cmd: n + "a" }')}`,
    ['head -2', 'cat …'],
  ],
  [
    `const o = { cmd: "a" }; ${run('{ n: f(1, 2), ...o }')} ${run('{ ...o, cmd: "b" }')} ${run('{ cmd: o.cmd }')} ${run('o')}`,
    ['a', 'b', 'a', 'a'],
  ],
  [
    `${run('{ cmd: ["a", "b"].join(" && ") + "!" }')} ${run('{ cmd: ["a", f()].join(" ") }')} ${run('{ cmd: ["a"].at(" ") }')} ${run('{ cmd: "a".length }')}`,
    ['a && b!'],
  ],
  [`const cmd = "a"; letter.cmd = "b"; constant\ncmd = "c"; ${run('{ cmd }')}`, ['a']],
  [
    `mine.exec_command({ cmd: "a" }); tools.exec_command; tools, exec_command({ cmd: "a" }); ${run('{ cmd: "b" }')}`,
    ['b'],
  ],
  [`for (const cmd of ["a", "b"]) { f(); ${run('{ cmd }')} } ${run('{ cmd: "c" }')}`, ['a', 'b', 'c']],
  [`for (const cmd of ["a", "b"]) ${run('{ cmd }')} ${run('{ cmd: "c" }')}`, ['a', 'b', 'c']],
  [`for (const { n, cmd } of [{ cmd: "a" }, { cmd: "b" }, null]) ${run('{ cmd }')}`, ['a', 'b']],
  [`for (const a of ["a", "b"]) for (const n of [1, 2]) ${run('{ cmd: a + n }')}`, ['a1', 'a2', 'b1', 'b2']],
  [
    `for (const x of found()) ${run('{ cmd: "a" }')} for (const x in [1, 2]) ${run('{ cmd: "b" }')} for (const x of []) ${run('{ cmd: "c" }')}`,
    ['a', 'b'],
  ],
  [
    `["a", "b"].forEach(async (cmd) => { ${run('{ cmd }')} }); [["c"]].map(([cmd]) => { ${run('{ cmd }')} }); ["d"].map(cmd => { ${run('{ cmd }')} })`,
    ['a', 'b', 'c', 'd'],
  ],
  [`[1, 2].flatmap(() => { ${run('{ cmd: "a" }')} }); [1, 2].mapped(() => { ${run('{ cmd: "b" }')} })`, ['a', 'b']],
])('the script %j runs %j', async (source, commands) => {
  expect(await commandsOf(script(source, []))).toEqual(commands);
});

test('a script that only computes what it does is one unknown call', async () => {
  expect(
    await toldInTurn(script('tools.apply_patch(f())', ['Hi']), script('tools.view({ path: "a" })', ['Hi'])),
  ).toEqual(['exec: tools.apply_patch(f())', 'ok: Hi', 'view: a', 'ok: Hi']);
});

test.each([
  ['Exit code: 12\nWall time: 1 seconds\nOutput:\nA\nOutput:\nB', 'failed: A\nOutput:\nB'],
  ['Chunk ID: c\nProcess exited with code 0\nOutput:\nExit code: 1', 'ok: Exit code: 1'],
  ['Wall time: 1\nProcess exited with code -2\nOutput:', 'failed'],
  ['See Exit code: 1\nOutput:\nA', 'ok: See Exit code: 1\nOutput:\nA'],
  ['{"output":"A","metadata":{"exit_code":1}}', 'failed: A'],
  ...['aborted', 'Wall time: 1\naborted by user', 'Script terminated'].map((text) => [text, `stopped: ${text}`]),
  ...['exec command rejected by user', 'exec failed: Rejected("no")', 'This action was rejected'].map((text) => [
    text,
    `refused: ${text}`,
  ]),
  ...[
    'exec_command failed: no',
    'failed to parse',
    'failed in sandbox',
    'execution error',
    'unsupported call',
    'tool call error',
    'Script failed',
  ].map((text) => [text, `failed: ${text}`]),
  ...['aborted 3 jobs', 'job aborted', 'log: rejected by user', 'a b failed', 'log: This action was rejected'].map(
    (text) => [text, `ok: ${text}`],
  ),
])('the output %j of a command or of any tool is %j', async (output, result) => {
  const events = await toldInTurn(tool('shell', { command: 'make' }, output), tool('view', {}, output));
  expect(events.slice(0, 4)).toEqual(['shell: make', result, 'view', result]);
});

/** The last word on each command. */
async function resultsOf(...steps) {
  const { world, calls } = await callsOf(steps);
  const results = [];
  for (const ref of new Set(calls.filter(isCommand).map((call) => call.ref)))
    results.push(
      ...(await world.json('show', ref)).calls
        .filter(({ name }) => isCommand({ tool: name }))
        .map(({ result }) => result),
    );
  return results.map((result) => (result ? [result.outcome, result.text.trim()].filter(Boolean).join(': ') : 'open'));
}
const [MAKE, BOTH] = [run('{ cmd: "make" }'), run('{ cmd: "a" }') + run('{ cmd: "b" }')];
const STATUS = 'text(r.exit_code)';
const CUT = 'Warning: truncated output (original token count: 12)\nTotal output lines: 34\n\n';

test.each([
  ...['exit: 12', 'EXIT_CODE=1', '[exit status -1]', '-- exitcode = 2 --'].map((line) => [
    MAKE + STATUS,
    [`A\n${line}\n`],
    ['failed: A'],
  ]),
  [MAKE + STATUS, ['exit=1\nsession id: undefined\nA\nB\nC'], ['failed: A\nB\nC']],
  [MAKE + STATUS, ['A\nB\nC\nexit=1\nsession=null'], ['failed: A\nB\nC']],
  ...['A\nB\nexit=1\nC\nD', 'no exit=1', 'exit=1 twice'].map((text) => [MAKE + STATUS, [text], [`ok: ${text}`]]),
  [MAKE, ['A', 'exit=1'], ['ok: A\nexit=1']],
  [`${MAKE} r.session_id`, ['A', 'SESSION_ID=71'], ['background: A']],
  [MAKE, [`${CUT}${CUT}A\n${CUT}B`], [`ok: A\n${CUT}B`]],
  [
    MAKE,
    [
      { session_id: 7, output: 'A' },
      { exit_code: 1, output: 'B' },
    ],
    ['failed: AB'],
  ],
  [MAKE, [{ output: 'A' }], ['ok: {"output":"A"}']],
  [MAKE, [JSON.stringify([null, { value: { exit_code: 1, output: 'A' } }], null, 1)], ['failed: A']],
  [MAKE, [String.raw`{"chunk_id":"c","session_id":7,"output":"\u00e9\t\"a\\\…"}`], ['background: é\t"a\\\\…']],
  [MAKE, ['{"name":"c","exit_code":1,"output":"A'], ['ok: {"name":"c","exit_code":1,"output":"A']],
  [BOTH, ['one [x]: {"exit_code":1,"output":"A"}\n{}\ntwo: [{"exit_code":0,"output":"B"}]'], ['failed: A', 'ok: B']],
  [BOTH, [{ exit_code: 1, output: 'A' }], ['failed: A']],
  [BOTH, ['1', 'A', '2', 'B'], ['ok: 1\nA', 'ok: 2\nB']],
  [BOTH, ['A', 'B', 'C'], ['ok: A\nB\nC']],
  [
    BOTH,
    ['{"exit_code":1,"output":"A"}\n{"chunk_id":"c","exit_code":1}\n{"exit_code":0,"output":"B"}'],
    ['failed: A', 'ok: B'],
  ],
  [MAKE, [[[[[{ exit_code: 1, output: 'A' }]]]]], ['failed: A']],
  [MAKE, [[[[[[{ exit_code: 1, output: 'A' }]]]]]], [expect.stringMatching(/^ok: \[/)]],
  [BOTH, [], ['ok', 'ok']],
  [BOTH + STATUS, ['A', ' exit=1\n', 'B'], ['failed: A', 'ok: B']],
  [
    `${BOTH} text(\`${dollar('a.output')} --- ${dollar('b.output')}\`, "unused")`,
    ['A --- 1\n---\nB'],
    ['ok: A --- 1\n---\nB'],
  ],
  [`tools.view({}); ${BOTH}`, ['A', 'B'], ['ok: A', 'ok: B']],
  [`tools.view({}); ${MAKE}`, ['A', 'B'], ['ok: A\nB']],
])('the script %j that prints %j', async (source, texts, results) => {
  expect(await resultsOf(script(source, texts))).toEqual(results);
});

describe('a command that outlives its call', () => {
  const took = (seconds) => ({ header: `Script completed\nWall time ${seconds} seconds` });
  const begun = (cmd = 'make', session_id = 71, more = '') =>
    script(run(`{ cmd: "${cmd}", ${more} }`), [{ session_id, output: 'A' }]);
  const poll = (texts, seconds = 0.1, input = 'session_id: 71') =>
    script(`tools.write_stdin({ ${input} })`, texts, took(seconds));
  const cancel = (texts, seconds) => poll(texts, seconds, 'session_id: 71, chars: "\\x03", yield_time_ms: 1000');
  const ended = (fields) =>
    completed('CommandExecution', { id: 'x', command: 'make', aggregated_output: 'AB', ...fields });
  const cell = (source, texts = []) =>
    script(source, texts, { header: 'Script running with cell ID 42\nWall time 1 seconds' });
  const wait = (texts, header) => tool('wait', { cell_id: 42 }, printed(texts, header));
  const next = () => tool('view', {});
  const exit = (exit_code) => [{ exit_code, output: 'B' }];

  test.each([
    ['', 9.8, 'ok: A'],
    ['', 9.95, 'background: A'],
    ['', 10.4, 'background: A'],
    ['', 10.5, 'ok: A'],
    ['yield_time_ms: 60000', 30, 'background: A'],
    ['yield_time_ms: 1000', 1, 'background: A'],
  ])('with %j and no status after %s seconds is %j', async (more, seconds, result) => {
    expect(await resultsOf(script(run(`{ cmd: "make", ${more} }`), ['A'], took(seconds)))).toEqual([result]);
    expect(await resultsOf(script(`${run(`{ cmd: "make", ${more} }`)} r.session_id`, ['A'], took(seconds)))).toEqual([
      'ok: A',
    ]);
  });

  const [RUNS, ENDED] = [['running: make'], []];
  test.each([
    ['a poll with its status', [begun(), poll(exit(0)), poll(exit(1))], ENDED, 'ok: AB'],
    [
      'a poll whose number is computed',
      [
        begun(),
        script(run('{ cmd: "ls" }'), ['']),
        tool('shell', { command: 'id' }, 'Exit code: 0'),
        poll(exit(1), 0, 'session_id: id'),
      ],
      ENDED,
      'failed: AB',
    ],
    ['a poll of another process', [begun(), poll(exit(1), 0, 'session_id: 72')], RUNS, 'background: A'],
    [
      'a number that only its output shows',
      [script(MAKE, ['job 71 ']), poll([{ session_id: 71, output: 'x'.repeat(200) }]), poll(exit(1))],
      ENDED,
      expect.stringMatching(/^failed/),
    ],
    [
      'a poll of a number that it merely printed',
      [script(MAKE, [{ session_id: 70, output: '71' }]), poll(exit(1))],
      RUNS,
      'background: 71',
    ],
    ['a number early in its output', [script(MAKE, [`71${' '.repeat(200)}`]), poll(exit(1))], [], 'ok: 71'],
    [
      'a poll as long as it asked for',
      [begun(), poll(['B'], 20, 'session_id: 71, yield_time_ms: 20000'), next()],
      RUNS,
      'background: AB',
    ],
    [
      'a poll as long as any may be',
      [begun(), poll(['B'], 300, 'session_id: 71, yield_time_ms: 900000'), next()],
      RUNS,
      'background: AB',
    ],
    ['a late poll', [begun(), poll(['B'], 9), poll([], 9)], RUNS, 'background: AB'],
    ['a late poll and other work', [begun(), poll(['B'], 9), next()], ENDED, 'ok: AB'],
    ["a late poll and the turn's end", [begun(), poll(['B'], 9), finish()], ENDED, 'ok: AB'],
    ['a late poll and an interruption', [begun(), poll(['B'], 9), event('turn_aborted')], RUNS, 'background: AB'],
    ...[137, -1].map((code) => [`a kill with ${code}`, [begun(), poll(exit(code))], ENDED, 'background: AB']),
    ['a kill before its call returned', [script(MAKE, exit(137))], [], 'failed: B'],
    ['Ctrl+C', [begun(), cancel(exit(1))], ENDED, 'background: AB'],
    ['Ctrl+C that came too late', [begun(), cancel(exit(0))], ENDED, 'ok: AB'],
    ...[1, 9].map((seconds) => [
      'Ctrl+C and other work',
      [begun(), cancel(['B'], seconds), next()],
      ENDED,
      'background: AB',
    ]),
    [
      'a lost process',
      [begun(), tool('write_stdin', { session_id: 71 }, 'write_stdin failed: Unknown process id 71')],
      ENDED,
      'background: A',
    ],
    [
      'a process lost after a late poll',
      [begun(), poll(['B'], 9), tool('write_stdin', { session_id: 71 }, 'write_stdin failed: Unknown process id 71')],
      ENDED,
      'ok: AB',
    ],
    ['a poll that was stopped', [begun(), tool('write_stdin', { session_id: 71 }, 'aborted')], RUNS, 'background: A'],
    ['a second start', [begun(), begun('make', 72)], RUNS, 'background: A'],
    [
      'a start elsewhere',
      [begun(), begun('make', 72, 'workdir: "api"'), begun('ls', 73)],
      ['running: make, make, ls'],
      'background: A',
    ],
    [
      'sixty other commands',
      [begun(), Array.from({ length: 60 }, () => tool('shell', { command: 'ls' }, '')), poll(exit(1))],
      ENDED,
      'failed: AB',
    ],
    [
      'an event with its number',
      [begun(), ended({ command: 'other', process_id: '71', status: 'failed' })],
      ENDED,
      'failed: AB',
    ],
    ['an event with no output', [begun(), ended({ aggregated_output: '' }), ended({ exit_code: 1 })], ENDED, 'ok: A'],
    [
      'an event of another command',
      [begun(), ended({ command: 'ls' }), ended({ source: 'user_shell' })],
      RUNS,
      'background: A',
    ],
    [
      'an event with its id',
      [
        tool('shell', { command: 'make' }, 'aborted', (call_id) =>
          event('exec_command_end', { call_id, status: 'declined' }),
        ),
      ],
      [],
      'refused',
    ],
    [
      'an event of a computed command',
      [script(run('{ cmd: "cat " + f() }'), ['x'], { events: ended({ exit_code: 1 }) })],
      [],
      'failed: AB',
    ],
    ['a cell that ends', [cell(MAKE, ['A']), wait(['B'])], ENDED, 'ok: A\nB'],
    [
      'a cell that goes on',
      [cell(MAKE), wait([], 'Script running with cell ID 42'), wait(exit(1))],
      ENDED,
      'failed: B',
    ],
    [
      'a cell that waits out its time',
      [cell(run('{ cmd: "make", yield_time_ms: 3000 }')), wait(['A'])],
      RUNS,
      'background: A',
    ],
    [
      'a cell that is read too late to tell',
      [cell(run('{ cmd: "make", yield_time_ms: 3000 }')), wait(['A'], 'Script completed\nWall time 0 seconds')],
      ENDED,
      'ok: A',
    ],
    ['a cell that is ended', [cell(MAKE), wait(['A'], 'Script terminated')], ENDED, 'background: A'],
    ['a script that fails after it', [script(MAKE, exit(0), { header: 'Script failed' })], [], 'ok: B'],
    ['a script that fails at it', [script(MAKE, ['Error'], { header: 'Script failed' })], [], 'failed: Error'],
    [
      "an output after the turn's end",
      [tool('shell', { command: 'make' }, 'A', () => event('turn_aborted'))],
      [],
      'open',
    ],
  ])('%s', async (_, steps, jobs, result) => {
    expect((await toldInTurn(steps)).filter((line) => line.startsWith('running'))).toEqual(jobs);
    expect((await resultsOf(steps))[0]).toEqual(result);
  });

  test('a poll and a wait are chores that name their command', async () => {
    const events = await toldInTurn(
      begun(),
      cell('tools.write_stdin({ session_id: 71 })'),
      wait([], 'Wall time 1\naborted by user'),
      script('tools.write_stdin({})', ['x'], { header: 'Script failed' }),
    );
    expect(events.slice(2)).toEqual([
      'write_stdin: make',
      'ok',
      'wait: make',
      'stopped',
      'write_stdin: make',
      'ok',
      'running: make',
    ]);
  });

  test.each([
    ['file:///srv/my%20shop', '../my shop'],
    ['file:///C:/shop', 'C:/shop'],
    ['/tmp', '/tmp'],
    [undefined, undefined],
  ])('one that only its event shows ran in %s', async (cwd, directory) => {
    const events = ended({ cwd, command: 'npm test', exit_code: 1 });
    const briefing = await briefingOf(script('f()', [], { events }));
    expect(/`npm test` \(in `([^`]+)`\)/.exec(briefing)?.[1]).toBe(directory);
  });
});

describe('patches and plans', () => {
  const ADD = patch('*** Add File: a.js', '+1');
  const applied = (fields, path = A) => event('patch_apply_end', { changes: { [path]: { type: 'add' } }, ...fields });
  const scripted = (events, source = `tools.apply_patch(${JSON.stringify(ADD)});`) =>
    script(source, ['Success.'], { events });
  const [CALL, PLAN] = [`apply_patch: ${A}`, 'tools.update_plan({ plan: [{ step: "A", status: "pending" }, {}] });'];
  const FAILED = { header: 'Script failed' };
  test.each([
    [
      'a patch that says it worked',
      tool('apply_patch', { input: ADD }, 'Note\nSuccess. A'),
      [CALL, 'ok: Note\nSuccess. A', 'changed: /srv/shop/a.js'],
    ],
    [
      'a deletion',
      tool('apply_patch', { input: patch('*** Delete File: a.js') }, 'Success.'),
      [CALL, 'ok: Success.', 'changed: /srv/shop/a.js', 'removed: /srv/shop/a.js'],
    ],
    [
      'a patch that does not',
      tool('apply_patch', { input: ADD }, 'No Success.'),
      [CALL, expect.stringMatching(/^failed.*: No Success/)],
    ],
    ['a scripted patch with its event', scripted(applied()), [CALL, 'ok', 'changed: /srv/shop/a.js']],
    ['a scripted patch with none', scripted([]), [CALL, expect.stringMatching(/^failed/)]],
    [
      'a declined patch',
      scripted(applied({ status: 'declined' })),
      [CALL, expect.stringMatching(/^refused/), 'ending: the user refused or stopped a call'],
    ],
    ['a failed patch', scripted(applied({ success: false })), [CALL, expect.stringMatching(/^failed.*: Success/)]],
    [
      'two patches of a file with one event',
      scripted(applied(), [ADD, `${ADD} `].map((text) => `tools.apply_patch(${JSON.stringify(text)});`).join('')),
      [CALL, 'ok', CALL, expect.stringMatching(/^failed/), 'changed: /srv/shop/a.js'],
    ],
    [
      'an event of a file that the script computed',
      scripted([applied({}, B), applied()]),
      [CALL, 'ok', 'apply_patch: /srv/shop/b.js', 'ok', 'changed: /srv/shop/b.js, /srv/shop/a.js'],
    ],
    ['events with no call', [applied(), applied({ success: false }, B)], [`changed: ${A}`]],
    ['a plan', script(PLAN, ['{}']), ['update_plan', 'ok: {}', 'tasks: A pending']],
    ['a plan that fails', script(PLAN, [], FAILED), ['update_plan', 'failed']],
    [
      'a plan before a command that fails',
      script(PLAN + MAKE, [], FAILED),
      ['update_plan', 'ok', 'exec_command: make', 'lost', 'exec: make', 'failed', 'tasks: A pending'],
    ],
    [
      'a briefing in an output',
      tool('shell', { command: 'tsuzuki --json' }, 'See\n{"schemaVersion":1,"session":{"id":"abc"}}'),
      ['shell: tsuzuki --json', 'ok: See\n…', 'continues: abc'],
    ],
  ])('%s', async (_, steps, events) => {
    expect(await toldInTurn(steps)).toEqual(events);
  });

  test.each([
    ['a patch that says it worked', tool('apply_patch', { input: ADD }, 'Success.')],
    ['a scripted patch with its event', scripted(applied())],
  ])('%s made a new file', async (_, steps) => {
    expect(await briefingOf(steps)).toContain('Created `a.js`');
  });

  test('an event gives each change', async () => {
    const changes = {
      '/srv/shop/add': { type: 'add', content: '1' },
      '/srv/shop/delete': { type: 'delete' },
      '/srv/shop/move': { type: 'update', move_path: '/srv/shop/moved' },
      [A]: { type: 'update', unified_diff: '@@ -1 +1 @@\n-a\n+b\n' },
    };
    const { world, calls } = await callsOf(
      applying(patch('*** Add File: a.js', '+a')),
      script(BOTH, [], { events: completed('FileChange', { changes }) }),
    );
    const names = (paths) => paths.map((path) => path.replace('/srv/shop/', '')).sort();
    const { files } = await world.json('--session', ID);
    expect(names(files.changed)).toEqual(['a.js', 'add', 'delete', 'move', 'moved']);
    expect(names(files.removed)).toEqual(['delete', 'move']);
    const contentOf = async (path) =>
      JSON.parse((await world.run('recover', path, '--session', ID, '--json')).out).content;
    expect([await contentOf('/srv/shop/add'), await contentOf(A)]).toEqual(['1', 'b\n']);
    expect(calls).toHaveLength(8);
  });
});

test.each([
  [20, 'a'],
  [21, undefined],
])('a text inside %i objects of a script is %s', async (depth, line) => {
  const source = `const o = ${'{ p: '.repeat(depth)}"a"${' }'.repeat(depth)}; ${run(`{ cmd: o${'.p'.repeat(depth)} }`)}`;
  const { calls } = await callsOf(script(source, []));
  expect(calls.find(({ tool }) => tool === 'exec_command')?.text).toBe(line);
});

const OPENS = 'mcp__hub__create_pull_request';
const PULL = 'https://git.example/shop/api/pull/7';
const endedWith = (result) => tool(OPENS, {}, PULL, (call_id) => event('mcp_tool_call_end', { call_id, result }));
const scripted = (status) =>
  script(`text(await tools.${OPENS}({}))`, [PULL], {
    events: completed('McpToolCall', { id: 'exec-1', server: 'hub', tool: 'create_pull_request', status }),
  });

test.each([
  ['the server answers with an error', endedWith({ Ok: { isError: true } }), true],
  ['the server cannot be reached', endedWith({ Err: 'closed' }), true],
  ['the server answers', endedWith({ Ok: { isError: false } }), false],
  ['a script meets an error', scripted('failed'), true],
  ['a script meets none', scripted('completed'), false],
])('an MCP call ends as its event says when %s', async (_, steps, hasFailed) => {
  const { world } = played([start(), sent('Open it.'), steps]);
  const { failures, effects } = await world.json('--session', ID);
  expect([failures.length, effects.length]).toEqual(hasFailed ? [1, 0] : [0, 1]);
});
