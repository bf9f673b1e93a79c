import { join } from 'node:path';
import type { Host } from '../../core/host.ts';
import { ifReadable, isDirectory, readText } from '../../core/io/files.ts';
import type { ClientSetup } from '../client-setup.ts';
import { agentSkillsFolder, xdgConfigFolder } from '../common-folders.ts';
import { codexHooks } from './hooks.ts';
import { KNOWN } from './known.ts';

const PLUGIN_TABLE = /^\s*plugins\.["']tsuzuki@[^"']+["']\s*\]/;
const TURNED_OFF = /^\s*enabled\s*=\s*false\b/m;

export function codexSetup(host: Host, dataDirectory: string): ClientSetup {
  const config = join(dataDirectory, 'config.toml');
  return {
    name: 'codex',
    product: 'Codex',
    dataDirectory,
    isPresent: () => [dataDirectory, xdgConfigFolder(host, 'codex')].some(isDirectory),
    skillsFolder: agentSkillsFolder(host),
    hasRichSkills: false,
    mcpFiles: [config],
    projectMcpFiles: ['.codex/config.toml'],
    hasPlugin: () => enablesPlugin(ifReadable(() => readText(config)) ?? ''),
    startWith: (prompt) => ['codex', prompt],
    sessionVariables: ['CODEX_CI', 'CODEX_TOOL_CALL_ID'],
    hooks: codexHooks(dataDirectory),
    survey: { known: KNOWN, noteNames: async (...args) => (await import('./survey.ts')).noteNames(...args) },
  };
}

/** `codex plugin add` (0.177.3) writes the table `[plugins."tsuzuki@MARKETPLACE"]`. */
function enablesPlugin(toml: string): boolean {
  return toml.split(/^\s*\[/m).some((table) => PLUGIN_TABLE.test(table) && !TURNED_OFF.test(table));
}
