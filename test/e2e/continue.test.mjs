import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { ROOT } from './checkout.mjs';
import { call } from './rig/api.mjs';
import { CLAUDE } from './rig/claude-code.mjs';
import { CODEX, shellScript } from './rig/codex.mjs';
import { installCopilot } from './rig/copilot.mjs';
import { geminiShell, installGemini } from './rig/gemini.mjs';
import { newMachine } from './rig/machine.mjs';
import { OPENCODE_1 } from './rig/opencode.mjs';
import { installPi } from './rig/pi.mjs';
import { inTerminalUntil } from './rig/terminal.mjs';

const LAUNCHER = join(ROOT, 'scripts', 'tsuzuki.cjs');
const GOAL = 'カートの合計と税を直して。コミットはしないで。';
const LIMIT = {
  status: 429,
  headers: { 'content-type': 'application/json', 'x-should-retry': 'false' },
  body: { type: 'error', error: { type: 'rate_limit_error', message: 'Usage limit reached.' } },
};
const BRIEFING = new RegExp(`· claude-code ·[^]*usage or rate limit[^]*${GOAL}[^]*= 10`);

const bash = (command) => call('bash', { command, description: 'Read the briefing' });

function putOnPath(box, name, program) {
  const folder = join(box.home, `${name}-bin`);
  mkdirSync(folder);
  symlinkSync(program, join(folder, name));
  box.env.PATH = `${folder}:${box.env.PATH}`;
}

/** How each client gets onto the PATH, and how its model runs a command. */
const CLIENTS = [
  { name: 'codex', install: (box) => putOnPath(box, 'codex', CODEX), shell: shellScript },
  { name: 'opencode', install: (box) => putOnPath(box, 'opencode', OPENCODE_1), shell: bash },
  { name: 'copilot', install: installCopilot, shell: bash },
  { name: 'pi', install: installPi, shell: (command) => call('bash', { command }) },
  { name: 'gemini', install: installGemini, shell: geminiShell },
];

// The sandbox needs Linux's namespaces. No skill is installed.
describe.runIf(process.platform === 'linux')('Claude Code stops on a usage limit in mid-edit', () => {
  test.each(CLIENTS)('and $name goes on from its briefing', async ({ name, install, shell }) => {
    const { api, box, json } = await newMachine();
    install(box);
    const file_path = join(box.cwd, 'cart.js');
    api.script(call('Read', { file_path }), call('Edit', { file_path, old_string: '= 0', new_string: '= 10' }), LIMIT);
    await box.start(CLAUDE, ['-p', GOAL, '--permission-mode', 'acceptEdits']).done;
    const { session } = await json();

    // Clients also ask for a title, in no fixed order, so each answer follows from its request alone.
    api.answer = ({ all, tools }) => {
      const command = /First run `([^`]+)`/.exec(all)?.[1];
      const hasShell = tools.some((tool) => /^(?:exec|bash|run_shell_command)$/.test(tool));
      return command && hasShell && !all.includes(GOAL) ? shell(command) : { text: 'On it.' };
    };
    const argv = [process.execPath, LAUNCHER, 'continue', '--session', session.id, '--in', name];
    const briefed = () => api.requests.find(({ all }) => BRIEFING.test(all));
    await inTerminalUntil(box, argv, briefed, 'sent the briefing');
    expect(briefed().all).toContain('Another model did that work, in Claude Code');

    const next = await json('--client', name);
    expect(next.continues).toEqual([session.id.slice(0, 8)]);
    expect(next.requests[0].text).toBe(GOAL);
  });
});
