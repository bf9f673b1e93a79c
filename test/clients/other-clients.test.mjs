import { cpSync, existsSync, readdirSync, readFileSync, renameSync, rmSync, statSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT, refsIn, World } from '../support/world.mjs';

const SHOP = '/home/dev/shop-api';
const FIX = 'The cart total ignores quantity. Fix it and keep the public API unchanged.';
const COUPON = 'クーポン割引を追加して、legacy.js は削除してください。';
const MIGRATE = 'Now run the order migration and tell me how many rows moved.';
const FIXTURES = join(ROOT, 'fixtures', 'other-clients');

/** A home in which these recordings are the clients' data. */
function worldWith(...names) {
  const world = new World();
  for (const name of names)
    cpSync(join(FIXTURES, name), join(world.home, name.startsWith('codex') ? '.codex' : '.local/share'), {
      recursive: true,
    });
  return world;
}

const filesIn = (folder) =>
  readdirSync(folder, { recursive: true })
    .map((name) => join(folder, name))
    .filter((path) => statSync(path).isFile());
const said = ({ requests }) => requests.map(({ text }) => text);

test.each([
  ['codex-completed', 'completed', 'finished', [FIX, COUPON]],
  ['codex-killed', 'interrupted', 'during a tool call', [FIX, MIGRATE]],
  ['codex-direct-interrupted', 'interrupted', 'stopped by the user', [FIX, MIGRATE]],
  ['codex-legacy-usage-limit', 'error_cascade', 'Resets 2026-12-25T13:09:53', [FIX]],
  ['codex-legacy-rewind', 'completed', 'finished', [FIX, COUPON]],
  ['codex-legacy-compaction', 'completed', 'finished', [FIX, COUPON]],
  ['codex-rewind', 'completed', 'finished', [FIX, COUPON]],
  ['codex-fork', 'completed', 'finished', [FIX, COUPON]],
  ['codex-compaction-encrypted', 'completed', 'finished', [FIX]],
  ['opencode-legacy-completed', 'completed', 'finished', [FIX, COUPON]],
])('%s ends %s', async (name, reason, detail, requests) => {
  const facts = await worldWith(name).json('--project', SHOP);
  expect(facts.ending).toEqual({ reason, detail: expect.stringContaining(detail) });
  expect([facts.session.client, said(facts)]).toEqual([name.split('-')[0], requests]);
  expect(facts.files.changed).toContain(`${SHOP}/src/cart.js`);
  expect(facts.files.changed).not.toContain(`${SHOP}/package.json`);
});

test.each(readdirSync(FIXTURES))('%s: every ref resolves, and the archive gives the same', async (name) => {
  const world = worldWith(name);
  const everything = async () => [
    await world.text('--all'),
    await world.text('agents', '--all'),
    await world.text('search', 'i', '--all', '--tools', '--limit', '40', '--budget', '99000'),
  ];
  const before = await everything();
  for (const ref of new Set(refsIn(before.join('')))) expect(await world.text('show', ref)).toContain('```');
  await world.text('archive', '--all');
  for (const folder of ['.codex', '.local']) rmSync(join(world.home, folder), { recursive: true, force: true });
  expect(await everything()).toEqual(before);
});

test.each(['codex-subagents', 'codex-legacy-subagents', 'opencode-subagents'])(
  '%s has a packet for its unfinished agent',
  async (name) => {
    const world = worldWith(name);
    expect((await world.json('agents', '--all')).agents).toMatchObject([
      { state: 'completed', result: 'total() now multiplies by qty.', changed: [`${SHOP}/src/cart.js`] },
      {
        state: 'interrupted',
        prompt: 'Run scripts/migrate.sh and report the row count.',
        openCalls: [{ subject: 'sh scripts/migrate.sh' }],
      },
    ]);
    expect((await world.json('--list', '--all')).sessions).toHaveLength(1);
    expect((await world.json('search', 'multiplies', '--all')).hits).toMatchObject([{ speaker: 'subagent' }]);
  },
);

test('plans, background commands, summaries and mended failures are those of any client', async () => {
  const facts = (name) => worldWith(name).json('--all');
  expect((await facts('codex-direct-interrupted')).openTasks).toEqual([
    { subject: 'Run the order migration', status: 'in_progress' },
  ]);
  expect((await facts('codex-legacy-compaction')).compactSummary.text).toMatch(/^Progress: total/);
  expect(await facts('codex-background')).toMatchObject({
    ending: { reason: 'completed' },
    openCalls: [],
    failures: [],
  });
  expect((await facts('codex-killed')).failures).toEqual([]);
});

test('a script as a model writes it is read for its plan, patch and command', async () => {
  const world = worldWith('codex-completed');
  const [path] = filesIn(join(world.home, '.codex', 'sessions'));
  const line = (type, payload) => `${JSON.stringify({ timestamp: '2026-12-25T11:00:00Z', type, payload })}\n`;
  const script = (call_id, input) => line('response_item', { type: 'custom_tool_call', name: 'exec', call_id, input });
  world.write(
    path,
    [
      readFileSync(path, 'utf8'),
      line('event_msg', { type: 'task_started' }),
      line('event_msg', { type: 'user_message', message: 'Add tax.' }),
      script('a', "await tools.update_plan({ plan: [{ status: 'in_progress', step: 'Add \\'tax\\'' }] })"),
      line('response_item', { type: 'custom_tool_call_output', call_id: 'a', output: 'Script completed\nOutput:\n{}' }),
      script(
        'b',
        'const p = `*** Begin Patch\n*** Add File: tax.js\n+10\n*** End Patch`;\nawait tools.apply_patch(p);\nawait tools.exec_command({ cmd: "npm test" });',
      ),
    ].join(''),
  );
  const { openTasks, openCalls } = await world.json('--all');
  expect(openTasks).toEqual([{ subject: "Add 'tax'", status: 'in_progress' }]);
  expect(openCalls.map(({ subject }) => subject)).toEqual([`${SHOP}/tax.js`, 'npm test']);
});

test.each([
  ['codex-completed', 'src/legacy.js', 'export const OLD_TAX = 0.08;\n'],
  ['codex-legacy-rewind', 'coupon.js', expect.stringMatching(/^export const applyCoupon.*\n$/)],
  [
    'opencode-legacy-completed',
    'src/cart.js',
    'export function total(items) {\n  return items.reduce((sum, item) => sum + item.price * item.qty, 0);\n}\n',
  ],
])('%s gives back %s', async (name, file, content) => {
  expect(await worldWith(name).run('recover', file, '--all')).toMatchObject({ code: 0, out: content });
});

test("OpenCode's undo takes messages back", async () => {
  const world = worldWith('opencode-legacy-completed');
  const files = filesIn(join(world.home, '.local')).map((path) => ({ path, text: readFileSync(path, 'utf8') }));
  const { messageID } = JSON.parse(files.find(({ path, text }) => path.includes('prt_') && text.includes(COUPON)).text);
  const session = files.find(({ path }) => /storage.session[\\/].*ses_/.test(path));
  world.write(session.path, JSON.stringify({ ...JSON.parse(session.text), revert: { messageID } }));
  expect(await world.json('--all')).toMatchObject({
    requests: [{ text: FIX }],
    files: { changed: [`${SHOP}/src/cart.js`] },
  });
});

test("reading OpenCode's database changes nothing beside it, and leaves no copy", () => {
  const world = worldWith('opencode-subagents');
  const snapshot = () => filesIn(world.home).map((path) => [path, statSync(path).mtimeMs, statSync(path).size]);
  const before = snapshot();
  expect(world.spawn(['--all'], { env: { TMPDIR: world.cwd, TEMP: world.cwd } }).out).toContain('Use two subagents');
  expect([snapshot(), readdirSync(world.cwd)]).toEqual([before, []]);
});

test.each([
  ['no database', (path) => truncateSync(`${path}-wal`, 0) ?? truncateSync(path, 50)],
  ['a database without the tables that we know', (path) => rmSync(`${path}-wal`)],
])('a file that is %s gives one warning, and hides no other client', async (_, spoil) => {
  const world = worldWith('opencode-subagents', 'codex-killed');
  spoil(join(world.home, '.local/share/opencode/opencode.db'));
  expect(await world.run('--all')).toEqual({
    code: 0,
    out: expect.stringContaining(' · codex · '),
    err: expect.stringMatching(/^tsuzuki: .*opencode\.db.*\n$/),
  });
  expect(await world.text('doctor')).toMatch(/## Problems[\s\S]*opencode\.db[\s\S]*## In order/);
});

test('the latest session is the latest in any client, a chain crosses them, and no caller is briefed', async () => {
  const world = worldWith('codex-killed', 'opencode-subagents');
  const run = (...argv) => world.json('--project', SHOP, ...argv);
  const clients = async (...argv) => (await run('--list', ...argv)).sessions.map(({ client }) => client);
  expect([await clients(), await clients('--client', 'Codex')]).toEqual([['opencode', 'codex'], ['codex']]);
  expect((await world.json('projects')).projects).toMatchObject([{ path: SHOP, sessions: 2 }]);
  const codex = (await run('--query', 'public API')).session;
  world
    .session({ cwd: SHOP, time: Date.UTC(2026, 11, 26) })
    .user('続き')
    .bash('tsuzuki', await world.text('--session', codex.id))
    .save();
  expect(said(await run('--client', 'claude-code'))).toEqual([FIX, MIGRATE, '続き']);
  world.now = Date.parse((await run('--client', 'opencode')).session.lastActive);
  Object.assign(world.env, { OPENCODE: '1', CODEX_THREAD_ID: codex.id });
  expect(await clients()).toEqual(['claude-code']);
});

test('the journal and lineage cover a client without hooks', async () => {
  const world = worldWith('codex-completed', 'opencode-subagents');
  const run = (...argv) => world.text(...argv, '--project', SHOP);
  expect(await run('memory', 'read', 'journal', '--section', '2026-12')).toMatch(
    /クーポン割引を追加して[\s\S]*Use two subagents/,
  );
  const { sessions } = await world.json('--list', '--all');
  await world.remember(
    sessions.map(({ id, lastActive }) => `lineage: ${id} ${lastActive}`).join('\n'),
    'write',
    'notes',
    '--project',
    SHOP,
  );
  expect(await run('lineage', 'notes', '--deep')).toMatch(/Use two subagents[\s\S]*クーポン割引を追加して/);
});

test('install sets the skills up for the clients that are there, with no variable left in them', async () => {
  const world = worldWith('codex-killed');
  // After the recording, so that no session seems to have begun without the hook.
  world.now = Date.UTC(2027, 0, 3);
  rmSync(world.config, { recursive: true });
  await world.text('install');
  const skills = join(world.home, '.agents', 'skills');
  expect([readdirSync(skills), existsSync(world.config)]).toEqual([
    ['continue-work', 'history-recall', 'remember'],
    false,
  ]);
  for (const path of filesIn(skills)) expect(readFileSync(path, 'utf8')).not.toContain('CLAUDE_');
  expect((await world.json('doctor')).ok).toBe(true);
  await world.text('uninstall');
  expect(readdirSync(skills)).toEqual([]);
});

test.each([
  ['opencode-stable.db', {}],
  ['work.sqlite', { OPENCODE_DB: 'work.sqlite' }],
])("OpenCode's database is found as %s", async (name, env) => {
  const world = worldWith('opencode-subagents');
  for (const path of filesIn(join(world.home, '.local'))) renameSync(path, path.replace('opencode.db', name));
  Object.assign(world.env, env);
  expect((await world.json('--all')).session.client).toBe('opencode');
});
