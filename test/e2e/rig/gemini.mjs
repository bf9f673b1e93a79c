import { fileURLToPath } from 'node:url';
import { call } from './api.mjs';
import { GEMINI_MODEL } from './gemini-api.mjs';
import { API } from './sandbox.mjs';

export const GEMINI = fileURLToPath(new URL('../node_modules/@google/gemini-cli/bundle/gemini.js', import.meta.url));

export const GEMINI_ENV = {
  GEMINI_API_KEY: 'dummy-key',
  GEMINI_MODEL,
  GOOGLE_GEMINI_BASE_URL: API,
  GEMINI_CLI_TRUST_WORKSPACE: 'true',
  GEMINI_CLI_NO_RELAUNCH: 'true',
};

export const GEMINI_SETTINGS = JSON.stringify({
  security: { auth: { selectedType: 'gemini-api-key' } },
  privacy: { usageStatisticsEnabled: false },
  general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
  telemetry: { enabled: false },
});

export const geminiShell = (command) => call('run_shell_command', { command });
