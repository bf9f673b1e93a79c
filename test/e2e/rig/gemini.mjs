import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { call } from './api.mjs';
import { GEMINI_MODEL } from './gemini-api.mjs';
import { API } from './sandbox.mjs';

const GEMINI = fileURLToPath(new URL('../node_modules/@google/gemini-cli/bundle/gemini.js', import.meta.url));

const GEMINI_ENV = {
  GEMINI_API_KEY: 'dummy-key',
  GEMINI_MODEL,
  GOOGLE_GEMINI_BASE_URL: API,
  GEMINI_CLI_TRUST_WORKSPACE: 'true',
  GEMINI_CLI_NO_RELAUNCH: 'true',
};

const GEMINI_SETTINGS = JSON.stringify({
  security: { auth: { selectedType: 'gemini-api-key' } },
  privacy: { usageStatisticsEnabled: false },
  general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
  telemetry: { enabled: false },
});

/** Puts `gemini` on the sandbox's PATH, signed in to the scripted API. */
export function installGemini(box) {
  const folder = join(box.home, 'gemini-bin');
  mkdirSync(folder);
  symlinkSync(GEMINI, join(folder, 'gemini'));
  Object.assign(box.env, GEMINI_ENV, { PATH: `${folder}:${box.env.PATH}` });
  box.write(join(box.home, '.gemini', 'settings.json'), GEMINI_SETTINGS);
}

export const geminiShell = (command) => call('run_shell_command', { command });
