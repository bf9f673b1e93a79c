import { join } from 'node:path';
import type { Host } from '../../core/host.ts';
import { isDirectory } from '../../core/io/files.ts';
import type { ClientSetup } from '../client-setup.ts';
import { agentSkillsFolder } from '../common-folders.ts';
import { copilotHooks } from './hooks.ts';
import { KNOWN } from './known.ts';

export function copilotSetup(host: Host, dataDirectory: string): ClientSetup {
  return {
    name: 'copilot',
    product: 'Copilot CLI',
    dataDirectory,
    isPresent: () => isDirectory(dataDirectory),
    skillsFolder: agentSkillsFolder(host),
    hasRichSkills: false,
    mcpFiles: [join(dataDirectory, 'mcp-config.json')],
    hooks: copilotHooks(dataDirectory),
    hasPlugin: () => false,
    startWith: (prompt) => ['copilot', '-i', prompt],
    survey: { known: KNOWN, noteNames: async (...args) => (await import('./survey.ts')).noteNames(...args) },
  };
}
