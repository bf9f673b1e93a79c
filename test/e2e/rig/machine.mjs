import { rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';
import { ROOT, scratchDirectory, shell } from '../checkout.mjs';
import { ScriptedApi } from './api.mjs';
import { CLAUDE_ENV, firstStartAnswers, messagesDialect } from './claude-code.mjs';
import { codexConfig, responsesDialect } from './codex.mjs';
import { geminiDialect } from './gemini-api.mjs';
import { OPENCODE_CONFIG, OPENCODE_ENV } from './opencode.mjs';
import { Sandbox } from './sandbox.mjs';

const LAUNCHER = join(ROOT, 'scripts', 'tsuzuki.cjs');

/** OpenCode would otherwise download it. Codex brings one. */
function ripgrepFolder() {
  return dirname(shell(`find "${join(ROOT, 'test', 'e2e', 'node_modules', '@openai')}/" -name rg -type f`).trim());
}

/** For one test, a machine on which every client is signed in to the scripted API and is otherwise as it comes. */
export async function newMachine() {
  const scratch = scratchDirectory();
  const socket = join(scratch, 'api.sock');
  const api = await new ScriptedApi([messagesDialect, responsesDialect, geminiDialect]).listen(socket);
  onTestFinished(() => {
    api.close();
    if (process.env.KEEP_E2E_HOME) console.log(`Kept ${scratch}`);
    else rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
  });
  const box = new Sandbox(scratch, socket);
  Object.assign(box.env, CLAUDE_ENV, OPENCODE_ENV, { SCRIPTED_KEY: 'dummy-key' });
  box.env.PATH += `:${ripgrepFolder()}`;
  box.write(join(box.home, '.claude.json'), firstStartAnswers(box.cwd));
  box.write(join(box.home, '.claude', 'settings.json'), '{}');
  box.write(join(box.home, '.codex', 'config.toml'), codexConfig(box.cwd));
  box.write(join(box.home, '.config', 'opencode', 'opencode.json'), OPENCODE_CONFIG);
  return {
    scratch,
    api,
    box,
    tsuzuki: (...args) => box.run(process.execPath, [LAUNCHER, ...args]),
    /** Whatever the exit code, which the doctor sets when it finds a problem. */
    json: async (...args) => JSON.parse((await box.start(process.execPath, [LAUNCHER, ...args, '--json']).done).out),
  };
}
