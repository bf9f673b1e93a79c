import { join } from 'node:path';
import type { Host } from '../../core/host.ts';
import { listNames } from '../../core/io/files.ts';
import type { ClientSetup } from '../client-setup.ts';
import { agentSkillsFolder } from '../common-folders.ts';
import { geminiHooks } from './hooks.ts';
import { KNOWN } from './known.ts';

/** Antigravity keeps its data in the same folder, so the folder alone shows nothing. */
const OWN_NAMES = ['settings.json', 'projects.json', 'tmp'];

export function geminiSetup(host: Host, dataDirectory: string): ClientSetup {
  return {
    name: 'gemini',
    product: 'Gemini CLI',
    dataDirectory,
    isPresent: () => OWN_NAMES.some((name) => listNames(dataDirectory).includes(name)),
    skillsFolder: host.env.GEMINI_CLI_HOME ? join(dataDirectory, '..', '.agents', 'skills') : agentSkillsFolder(host),
    hasRichSkills: false,
    mcpFiles: [join(dataDirectory, 'settings.json')],
    hasPlugin: () => false,
    startWith: (prompt) => ['gemini', '-i', prompt],
    hooks: geminiHooks(dataDirectory),
    survey: { known: KNOWN, noteNames: async (...args) => (await import('./survey.ts')).noteNames(...args) },
  };
}
