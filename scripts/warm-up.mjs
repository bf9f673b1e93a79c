// Made-up sessions that reach the code which real ones do, so that the cached bytecode holds it.
const PROJECT = '/home/dev/shop-api';
const ID = '019f0001-0000-7000-8000-000000000001';
/** Long enough to be cut, and with names that the rules for secrets look at. */
const NOTES = [
  'The password is kept in the vault, and the token for the API comes from the environment. '.repeat(8),
  '| Name | Secret key | Use |\n|---|---|---|\n| tax | rate | Rounding |',
  '```yaml\nsecrets:\n  - name: API_KEY\n    value: example\n```',
]
  .map((part) => `\n\n${part}`)
  .join('')
  .repeat(8);
const REQUEST = `Round the tax down in \`src/tax.js\`. Never push.\n\n- API_TOKEN=Fake0Test1Fake0Test1\n- 端数は切り捨て。${NOTES}`;
const REPLY = `## Done\n\nThe tax is **rounded down**, and all tests pass.${NOTES}\n\n1. Next: the docs. Shall I go on?`;

/** A command, its output, and its exit code if that is not 0. */
const COMMANDS = [
  ['git status --short && git log --oneline | head -3', ' M src/cart.js\n3fa9c1d Add the cart'],
  ['git checkout -b tax', "Switched to a new branch 'tax'"],
  ["mkdir -p src && cat > src/tax.js <<'END'\nexport const rate = 8;\nEND", ''],
  [
    "sed -i 's/8/10/' src/tax.js; echo \"// $(date)\" >> src/tax.js; sed -n '1,20p' src/tax.js",
    'export const rate = 10;',
  ],
  ["python3 - <<'END'\np = 'src/tax.js'\ns = open(p).read()\nopen(p, 'w').write(s.replace('10', '11'))\nEND", ''],
  ['cp src/tax.js src/old.js && mv src/old.js src/rate.js && rm -f src/rate.js', ''],
  ['for name in src/*.js; do grep -n rate "$name" | tee -a found.txt; done', '1:export const rate = 11;'],
  ['cat src/auth-keys.js | head -20; echo "$API_TOKEN"', 'export const key = load();\nFake0Test1Fake0Test1'],
  ['cat .env', 'PORT=3000\nDB_PASSWORD=Fake0Test2Fake0Test2'],
  ['npm install zod', 'added 1 package in 1s'],
  ['npm test 2>&1 | tail -20', ' FAIL  tax.test.js > rounds\nAssertionError: 1 is not 2\n Tests  1 failed (1)', 1],
  ['npx tsc --noEmit && npm run lint', "src/tax.ts(1,7): error TS2322: Type 'string' is not a number.", 2],
  ['cd api && CI=1 timeout 60 uv run pytest -q tests/test_tax.py', '\u001b[32m===== 9 passed in 0.12s =====\u001b[0m'],
  ['go test ./... > out.log; tail out.log', 'ok  \tshop/tax\t0.01s'],
  ['cargo test', 'test result: ok. 3 passed; 0 failed; 0 ignored; 0 measured; 0 filtered out'],
  ['make build', 'make: *** [Makefile:2: build] Error 1', 2],
  ['git stash && npx jest; git stash pop', 'Tests:       4 passed, 4 total'],
  ['npm test', ' Tests  1 passed (1)'],
  [
    'git add -A && git commit -m "$(cat <<\'END\'\nRound the tax\nEND\n)"',
    '[tax 4b1d2e3] Round the tax\n 1 file changed',
  ],
  ['git push -u origin tax && gh pr create --fill', 'To example.com:shop.git\n * [new branch]      tax -> tax'],
  ['git restore src/cart.js; cat missing.txt', 'cat: missing.txt: No such file or directory', 1],
];

const timeOf = (index) => new Date(Date.UTC(2026, 0, 1, 9, 0, index)).toISOString();
const jsonLines = (records) => records.map((record) => `${JSON.stringify(record)}\n`).join('');

function claudeCode() {
  const user = (content) => ({ type: 'user', message: { role: 'user', content } });
  const assistant = (block, stop_reason) => ({
    message: { model: 'claude', id: 'msg', type: 'message', role: 'assistant', content: [block], stop_reason },
    type: 'assistant',
  });
  const file_path = `${PROJECT}/src/cart.js`;
  const calls = [
    ['TodoWrite', { todos: [{ content: 'Round the tax', status: 'in_progress' }] }, 'Todos have been modified.'],
    ['Grep', { pattern: 'total', path: 'src' }, 'Found 2 files that hold the word:\nsrc/cart.js\nsrc/tax.js'],
    ['Write', { file_path, content: 'let total = 0;\n'.repeat(200) }, `File created successfully at: ${file_path}`],
    ...COMMANDS.map(([command, output, code]) => [
      'Bash',
      { command },
      code ? `Exit code ${code}\n${output}` : output,
      Boolean(code),
    ]),
    ['Edit', { replace_all: false, file_path, old_string: '0', new_string: '1' }, 'The file has been updated.'],
  ];
  const steps = calls.flatMap(([name, input, content, is_error], index) => [
    assistant({ type: 'tool_use', id: `toolu_${index}`, name, input }, 'tool_use'),
    user([{ tool_use_id: `toolu_${index}`, type: 'tool_result', content, is_error }]),
  ]);
  const bodies = [user(REQUEST), ...steps, assistant({ type: 'text', text: REPLY }, 'end_turn'), user('Yes, go on.')];
  return jsonLines(
    bodies.map((body, index) => ({
      parentUuid: index > 0 ? `u-${index - 1}` : null,
      isSidechain: false,
      ...body,
      uuid: `u-${index}`,
      timestamp: timeOf(index),
      cwd: PROJECT,
      sessionId: ID,
      version: '2.1.358',
      gitBranch: 'main',
    })),
  );
}

function codex() {
  const event = (type, fields) => ({ type: 'event_msg', payload: { type, ...fields } });
  const item = (type, fields) => ({ type: 'response_item', payload: { type, ...fields } });
  const patch = '*** Begin Patch\n*** Update File: src/tax.js\n@@\n-old\n+new\n*** End Patch';
  const records = [
    { type: 'session_meta', payload: { id: ID, cwd: PROJECT, source: 'cli' } },
    event('task_started', { turn_id: 'turn' }),
    item('message', { role: 'user', content: [{ type: 'input_text', text: REQUEST }] }),
    event('user_message', { message: REQUEST }),
    ...COMMANDS.flatMap(([cmd, output, code = 0], index) => [
      item('function_call', { name: 'exec_command', call_id: `call_${index}`, arguments: JSON.stringify({ cmd }) }),
      item('function_call_output', {
        call_id: `call_${index}`,
        output: `Wall time: 0.1 seconds\nProcess exited with code ${code}\nOutput:\n${output}`,
      }),
    ]),
    item('custom_tool_call', { name: 'apply_patch', call_id: 'patch', input: patch }),
    item('custom_tool_call_output', {
      call_id: 'patch',
      output: 'Success. Updated the following files:\nM src/tax.js',
    }),
    event('agent_message', { message: REPLY, phase: 'final_answer' }),
    event('task_complete', { last_agent_message: REPLY }),
  ];
  return jsonLines(records.map((record, index) => ({ timestamp: timeOf(index), ...record })));
}

export const WARM_UP_SESSIONS = { id: ID, claudeCode: claudeCode(), codex: codex() };
