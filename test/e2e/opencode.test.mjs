import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { ROOT, scratchDirectory } from './checkout.mjs';
import { call, ScriptedApi } from './rig/api.mjs';
import { messagesDialect, skillCommand } from './rig/claude-code.mjs';
import { OPENCODE_1, OPENCODE_2, OPENCODE_CONFIG, OPENCODE_ENV } from './rig/opencode.mjs';
import { Sandbox } from './rig/sandbox.mjs';

const LAUNCHER = join(ROOT, 'scripts', 'tsuzuki.cjs');
const OLD_WORK = 'Rename the stock table.';
const GOAL = 'カートの合計を直して。コミットはしないで。';
const WAIT = { timeout: 120_000, interval: 200 };

const said = ({ requests }) => requests.map(({ text }) => text);

// The tests are one user's story, in order. The sandbox needs Linux's namespaces.
describe.runIf(process.platform === 'linux')('an upgrade to OpenCode 2', () => {
  let scratch;
  let api;
  let box;
  const tsuzuki = (...args) => box.run(process.execPath, [LAUNCHER, ...args]);
  const facts = async (...args) => JSON.parse(await tsuzuki(...args, '--json'));
  // A private server ends with its command, where the usual background one would be killed with the sandbox.
  const ask = (request) => ['run', '--standalone', request];

  beforeAll(async () => {
    scratch = scratchDirectory();
    api = await new ScriptedApi([messagesDialect]).listen(join(scratch, 'api.sock'));
    box = new Sandbox(scratch, join(scratch, 'api.sock'));
    Object.assign(box.env, OPENCODE_ENV);
    box.write(join(box.home, '.config', 'opencode', 'opencode.json'), OPENCODE_CONFIG);
  });
  afterAll(() => {
    api?.close();
    rmSync(scratch, { recursive: true, force: true });
  });

  test('work killed in version 2 is briefed, and not the last session of version 1', async () => {
    api.script({ text: 'Renamed.' });
    await box.run(OPENCODE_1, ['run', OLD_WORK]);
    api.script(
      call('read', { path: 'cart.js' }),
      call('edit', { path: 'cart.js', oldString: '0', newString: '1' }),
      call('shell', { command: 'touch ../started; sleep 600' }),
    );
    const opencode = box.start(OPENCODE_2, ask(GOAL));
    await vi.waitFor(() => expect(existsSync(join(box.home, 'started'))).toBe(true), WAIT);
    await opencode.kill();

    expect(await facts()).toMatchObject({
      ending: { reason: 'interrupted' },
      requests: [{ text: GOAL }],
      openCalls: [{ name: 'shell' }],
      files: { changed: [join(box.cwd, 'cart.js')] },
    });
    expect(await tsuzuki('recover', 'cart.js')).toBe('export const total = 1;\n');
    expect((await facts('--list')).sessions).toHaveLength(2);
    expect(said(await facts('--query', 'stock table'))).toEqual([OLD_WORK]);
  });

  test('version 2 finds the installed skill, and gets a briefing of a session that is not its own', async () => {
    await tsuzuki('install');
    const brief = (request) => call('shell', { command: skillCommand(request) });
    api.script(call('skill', { id: 'continue-work' }), brief, { text: 'Going on.' });
    await box.run(OPENCODE_2, ask('continue where we left off'));
    expect(api.lastTurn.last).toMatch(new RegExp(`· opencode ·[\\s\\S]*sleep 600[\\s\\S]*${GOAL}`));
    const own = await facts();
    expect([own.ending.reason, said(own)]).toEqual(['completed', [GOAL, 'continue where we left off']]);
  });

  test('a subagent is not given the session that it works for', async () => {
    api.script(
      call('subagent', { agent: 'general', description: 'Look back', prompt: 'Find the last session.' }),
      call('shell', { command: `node "${LAUNCHER}" --json > ../seen.json` }),
      { text: 'It was about the cart.' },
      { text: 'Done.' },
    );
    await box.run(OPENCODE_2, ask('Have a subagent look back.'));
    expect(said(JSON.parse(box.files('.', 'seen.json')[0])).at(-1)).toBe('continue where we left off');
    expect((await facts()).agents).toMatchObject([
      { state: 'completed', prompt: 'Find the last session.', result: 'It was about the cart.' },
    ]);
  });

  test("what a run says for an absent user is not the user's words", async () => {
    box.write(join(box.cwd, 'opencode.json'), JSON.stringify({ permission: { bash: 'ask' } }));
    const question = { question: 'Which?', header: 'Rounding', options: [{ label: 'Down', description: 'Floor' }] };
    api.script(call('shell', { command: 'rm cart.js' }), call('question', { questions: [question] }), { text: 'No.' });
    await box.run(OPENCODE_2, ask('Tidy up.'));
    expect(await facts()).toMatchObject({
      ending: { reason: 'completed' },
      requests: [{ text: 'Tidy up.' }],
      failures: [],
    });
  });

  test('version 2 calls the MCP server, set up as the manual says', async () => {
    const command = [process.execPath, LAUNCHER, 'mcp'];
    box.write(join(box.cwd, 'opencode.json'), JSON.stringify({ mcp: { tsuzuki: { type: 'local', command } } }));
    // The client does not wait for its servers to connect, so the model tries until the tool is there.
    const search = call('execute', { code: 'return await tools.tsuzuki.brief({ query: "stock table" })' });
    const deadline = Date.now() + WAIT.timeout;
    api.answer = ({ hasTools, last }) =>
      hasTools && !last.includes(OLD_WORK) && Date.now() < deadline ? search : { text: 'Found.' };
    await box.run(OPENCODE_2, ask('Where were we?'));
    expect(api.lastTurn.last).toMatch(new RegExp(`· opencode ·[\\s\\S]*${OLD_WORK}`));
  });
});
