import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { describe, expect, test, vi } from 'vitest';
import { call } from './rig/api.mjs';
import { bash, CLAUDE, skillCommand } from './rig/claude-code.mjs';
import { installCopilot } from './rig/copilot.mjs';
import { newMachine } from './rig/machine.mjs';

const GOAL = 'カートの合計を直して。コミットはしないで。';
const WAIT = { timeout: 60_000, interval: 200 };

const shell = (command) => call('bash', { command, description: 'Run it', initial_wait: 600 });

// The sandbox needs Linux's namespaces.
describe.runIf(process.platform === 'linux')('the real Copilot CLI', () => {
  test('work killed in Copilot CLI is briefed in Claude Code, and in Copilot CLI by `continue`', async () => {
    const { api, box, tsuzuki, json } = await newMachine();
    installCopilot(box);
    await tsuzuki('install');
    const path = join(box.cwd, 'cart.js');
    api.script(
      call('sql', {
        description: 'Plan',
        query: "INSERT INTO todos (id, title) VALUES ('log', 'Update the changelog')",
      }),
      call('view', { path }),
      call('edit', { path, old_str: '= 0', new_str: '= 10' }),
      shell('touch started; sleep 600'),
    );
    const killed = box.start('copilot', ['--allow-all-tools', '-p', GOAL]);
    await vi.waitFor(() => expect(existsSync(join(box.cwd, 'started'))).toBe(true), WAIT);
    await vi.waitFor(() => expect(box.files('.copilot', 'events.jsonl').join()).toContain('sleep 600'), WAIT);
    await killed.kill();
    const briefing = new RegExp(`· copilot ·[^]*touch started; sleep 600[^]*${GOAL}[^]*= 10[^]*Update the changelog`);

    api.script((request) => bash(skillCommand(request)), { text: 'Going on.' });
    await box.run(CLAUDE, ['-p', '/continue-work']);
    expect(api.lastTurn.last).toMatch(briefing);

    const command = (await tsuzuki('continue', '--client', 'copilot', '--in', 'copilot', '--print')).trim();
    const readBriefing = ({ all }) => shell(/First run `([^`]+)`/.exec(all)[1]);
    // 1.0.102 turns down the first run of the script after it is approved, and tells the model to try again.
    const again = (request) =>
      request.last.includes('Retry the command') ? readBriefing(request) : { text: 'Going on.' };
    api.script(readBriefing, again);
    const inTerminal = `stty cols 120 rows 60; export TERM=xterm; ${command}`;
    const fresh = box.start('script', ['--quiet', '--command', inTerminal, '/dev/null'], 'pipe');
    let screen = '';
    fresh.child.stdout.on('data', (bytes) => {
      screen += stripVTControlCharacters(String(bytes));
    });
    await vi.waitFor(
      () => {
        // The person allows the command.
        if (api.lastTurn) fresh.child.stdin.write('\r');
        expect(api.lastTurn?.last ?? '', screen.slice(-2000)).toMatch(briefing);
      },
      { timeout: 30_000, interval: 1000 },
    );
    await fresh.kill();

    const { findings } = await json('doctor');
    const { unknown } = findings.find(({ id, client }) => id === 'format' && client === 'copilot');
    expect(unknown).toEqual({ types: [], tools: [], fields: [] });
  });
});
