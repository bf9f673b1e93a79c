import { mkdirSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { ROOT, scratchDirectory, shell } from './checkout.mjs';
import { ScriptedApi } from './rig/api.mjs';
import { bash, CLAUDE, CLAUDE_ENV, messagesDialect } from './rig/claude-code.mjs';
import { Sandbox } from './rig/sandbox.mjs';

const TOOLS = ['sh', 'bash', 'env', 'cat', 'git', 'sleep', 'unshare', 'ip'];

// The sandbox needs Linux's namespaces.
test.runIf(process.platform === 'linux').each(['~/.tsuzuki', '~/my tools'])(
  'Claude Code with no Node on its PATH runs the hooks and skills installed in %s',
  async (TSUZUKI_HOME) => {
    const scratch = scratchDirectory();
    const api = await new ScriptedApi([messagesDialect]).listen(join(scratch, 'api.sock'));
    onTestFinished(() => {
      api.close();
      rmSync(scratch, { recursive: true, force: true, maxRetries: 3 });
    });
    const box = new Sandbox(scratch, join(scratch, 'api.sock'));
    Object.assign(box.env, CLAUDE_ENV, { TSUZUKI_HOME });
    await box.run(process.execPath, [join(ROOT, 'scripts', 'tsuzuki.cjs'), 'install', '--client', 'claude-code']);
    const bin = join(scratch, 'bin');
    mkdirSync(bin);
    for (const name of TOOLS) symlinkSync(shell(`command -v ${name}`, scratch, box.env).trim(), join(bin, name));
    box.env.PATH = bin;

    api.script(bash('sleep 600'));
    const killed = box.start(CLAUDE, ['-p', 'Fix the cart total.']);
    await vi.waitFor(() => expect(box.files('.claude/projects', '.jsonl').join('')).toContain('sleep 600"'), 60_000);
    await killed.kill();

    // With nothing allowed, a call that would ask for permission is refused.
    const ask = (prompt) => box.run(CLAUDE, ['-p', prompt]);
    api.script(({ all }) => bash(/^```sh\n(.*tsuzuki\.cjs.*)/m.exec(all)[1]));
    await ask('/continue-work');
    expect(api.lastTurn.last).toMatch(/sleep 600[\s\S]*Fix the cart total\./);
    await ask('/tsuzuki-doctor');
    expect(api.lastTurn.all).toContain('SessionStart hook: last ran');
  },
);
