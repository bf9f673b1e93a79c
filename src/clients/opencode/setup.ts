import { join } from 'node:path';
import type { Host } from '../../core/host.ts';
import { isDirectory } from '../../core/io/files.ts';
import type { ClientSetup } from '../client-setup.ts';
import { agentSkillsFolder, xdgConfigFolder } from '../common-folders.ts';
import { KNOWN } from './known.ts';

const CONFIG_FILES = ['opencode.json', 'opencode.jsonc'];

export function opencodeSetup(host: Host, dataDirectory: string): ClientSetup {
  const config = xdgConfigFolder(host, 'opencode');
  return {
    name: 'opencode',
    product: 'OpenCode',
    dataDirectory,
    isPresent: () => [dataDirectory, config].some(isDirectory),
    skillsFolder: agentSkillsFolder(host),
    hasRichSkills: false,
    mcpFiles: CONFIG_FILES.map((name) => join(config, name)),
    projectMcpFiles: CONFIG_FILES,
    hasPlugin: () => false,
    startWith: (prompt) => ['opencode', '--prompt', prompt],
    sessionVariables: ['AGENT', 'OPENCODE_PID'],
    survey: {
      known: KNOWN,
      noteNames: async (...args) => (await import('./survey.ts')).noteNames(host, dataDirectory, ...args),
    },
  };
}
