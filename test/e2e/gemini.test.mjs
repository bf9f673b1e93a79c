import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { call } from './rig/api.mjs';
import { bash, CLAUDE, skillCommand } from './rig/claude-code.mjs';
import { geminiShell, installGemini } from './rig/gemini.mjs';
import { newMachine } from './rig/machine.mjs';

const GOAL = 'カートの合計を直して。コミットはしないで。';
const WAIT = { timeout: 60_000, interval: 200 };

describe.runIf(process.platform === 'linux')('Gemini CLI', () => {
  test('is killed in mid-work, and Claude Code goes on from the briefing', async () => {
    const { api, box, tsuzuki, json } = await newMachine();
    installGemini(box);
    await tsuzuki('install');
    api.script(
      call('read_file', { file_path: 'cart.js' }),
      call('replace', { file_path: 'cart.js', instruction: 'Count from one', old_string: '0', new_string: '1' }),
      geminiShell('node --check missing.js'),
      geminiShell('touch ../started; sleep 600'),
    );
    const gemini = box.start('gemini', ['--yolo', '-p', GOAL]);
    await vi.waitFor(() => expect(existsSync(join(box.home, 'started'))).toBe(true), WAIT);
    await gemini.kill();
    expect(JSON.stringify(api.lastTurn.body)).toContain('continue-work');

    expect(await json()).toMatchObject({
      session: { client: 'gemini', cwd: box.cwd },
      ending: { reason: 'interrupted' },
      requests: [{ text: GOAL }],
      openCalls: [{ name: 'run_shell_command' }],
      files: { changed: [join(box.cwd, 'cart.js')] },
    });
    expect(JSON.stringify(await json('doctor'))).toMatch(/Gemini CLI's record types[^"]* all known/);

    api.script((request) => bash(skillCommand(request)), { text: 'Going on.' });
    await box.run(CLAUDE, ['-p', '/continue-work']);
    expect(api.lastTurn.last).toMatch(
      new RegExp(`· gemini ·[\\s\\S]*sleep 600[\\s\\S]*${GOAL}[\\s\\S]*missing\\.js.*failed`),
    );
  });

  test('is started by `continue`, and sends the briefing to its model', async () => {
    const { api, box, tsuzuki } = await newMachine();
    installGemini(box);
    api.script({ text: 'Shall I round it down?' });
    await box.run(CLAUDE, ['-p', GOAL]);

    api.script(({ last }) => geminiShell(/`([^`]*--session [^`]*)`/.exec(last)[1]), { text: 'Going on.' });
    const command = (await tsuzuki('continue', '--in', 'gemini', '--print')).trim();
    // Nobody is there to allow the command. In a narrow terminal, the client puts a space where Japanese output wraps.
    const line = `stty cols 160 rows 50; ${command} --yolo`;
    const gemini = box.start('script', ['--quiet', '--command', line, '/dev/null'], 'pipe');
    await vi.waitFor(() => expect(api.lastTurn?.last).toMatch(new RegExp(`· claude-code ·[\\s\\S]*${GOAL}`)), WAIT);
    await gemini.kill();
  });
});
