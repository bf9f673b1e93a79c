import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { call } from './rig/api.mjs';
import { bash, CLAUDE, skillCommand } from './rig/claude-code.mjs';
import { newMachine } from './rig/machine.mjs';
import { installPi } from './rig/pi.mjs';

const GOAL = 'カートの合計を直して。コミットはしないで。';
const WAIT = { timeout: 60_000, interval: 200 };

// The sandbox needs Linux's namespaces.
describe.runIf(process.platform === 'linux')('the real pi', () => {
  test('work killed in pi is briefed in Claude Code, and in pi by the skill and by `continue`', async () => {
    const { api, box, tsuzuki, json } = await newMachine();
    installPi(box);
    await tsuzuki('install');
    api.script(
      call('read', { path: 'cart.js' }),
      call('edit', { path: 'cart.js', edits: [{ oldText: '= 0', newText: '= 10' }] }),
      call('bash', { command: 'touch started; sleep 600' }),
    );
    const pi = box.start('pi', ['-p', '@cart.js', GOAL]);
    await vi.waitFor(() => expect(existsSync(join(box.cwd, 'started'))).toBe(true), WAIT);
    await pi.kill();
    const { session, requests } = await json();
    expect(requests.map(({ text }) => text)).toEqual([`@${join(box.cwd, 'cart.js')} ${GOAL}`]);
    const briefing = new RegExp(`· pi ·[\\s\\S]*touch started; sleep 600[\\s\\S]*${GOAL}[\\s\\S]*= 10`);

    api.script((request) => bash(skillCommand(request)), { text: 'Going on.' });
    await box.run(CLAUDE, ['-p', '/continue-work']);
    expect(api.lastTurn.last).toMatch(briefing);

    api.script((request) => call('bash', { command: `${skillCommand(request)} --client pi` }), { text: 'Going on.' });
    await box.run('pi', ['-p', '/skill:continue-work 続けて']);
    expect(api.lastTurn.last).toMatch(briefing);
    expect((await json('--client', 'pi')).requests.at(-1).text).toBe('/skill:continue-work 続けて');

    const printed = await tsuzuki('continue', '--session', session.id, '--in', 'pi', '--print');
    api.script(({ last }) => call('bash', { command: /`(.+?)`/.exec(last)[1] }), { text: 'Going on.' });
    await box.run('sh', ['-c', printed]);
    expect(api.lastTurn.last).toMatch(briefing);

    const { findings } = await json('doctor');
    const { unknown } = findings.find(({ id, client }) => id === 'format' && client === 'pi');
    expect(unknown).toEqual({ types: [], tools: [], fields: [] });
  });

  test("a script's calls are read with their outcomes", async () => {
    const { api, box, json } = await newMachine();
    installPi(box);
    const code = `await tools.write({ path: 'notes.md', content: 'Hello' }); await tools.bash({ command: 'exit 3' });`;
    api.script(call('codemode', { code }), { text: 'Done.' });
    await box.run('pi', ['--tools', 'codemode,write,bash', '-p', GOAL]);
    const { files, failures } = await json();
    expect(files.changed).toEqual([join(box.cwd, 'notes.md')]);
    expect(failures).toMatchObject([{ text: expect.stringContaining('exited with code 3') }]);
  });
});
