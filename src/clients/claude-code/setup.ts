import { dirname, join } from 'node:path';
import type { Host } from '../../core/host.ts';
import { isDirectory } from '../../core/io/files.ts';
import type { ClientSetup } from '../client-setup.ts';
import { dashed } from '../dashed-names.ts';
import { hookSettings, layersOf } from '../hook-entries.ts';
import { configDirectory, folderNames } from './folders.ts';
import { claudeCodeHookFormat } from './hooks.ts';
import { enablesPlugin } from './plugin.ts';
import { retention } from './side-files.ts';
import { claudeCodeSkillRules } from './skill-rules.ts';
import { survey } from './survey.ts';

export function claudeCodeSetup(host: Host, projects: string): ClientSetup {
  const config = configDirectory(host);
  const format = claudeCodeHookFormat(host);
  const ownFolder = host.env.CLAUDE_CODE_PROJECT_DIR_NAME;
  return {
    name: 'claude-code',
    product: 'Claude Code',
    dataDirectory: projects,
    isPresent: () => isDirectory(config),
    skillsFolder: join(config, 'skills'),
    hasRichSkills: true,
    mcpFiles: [join(host.env.CLAUDE_CONFIG_DIR || host.home, '.claude.json')],
    projectMcpFiles: ['.mcp.json'],
    hasPlugin: (checkout) => enablesPlugin(...layersOf(format, checkout).map(({ settings }) => settings)),
    startWith: (prompt) => ['claude', prompt],
    sessionVariables: [
      'CLAUDE_CODE_CHILD_SESSION',
      'CLAUDE_CODE_ENTRYPOINT',
      'CLAUDE_CODE_EXECPATH',
      'CLAUDE_CODE_CHILD_NOTES_DIR',
      'CLAUDE_CODE_MESSAGING_SOCKET',
      'CLAUDE_CODE_MESSAGING_TOKEN',
      'CLAUDE_CODE_SESSION_ATTENDED',
      'CLAUDE_CODE_STARTER_READS_FOLDER_SETTINGS',
      'CLAUDE_EFFORT',
      'CLAUDE_PID',
      'CLAUDE_PROJECT_DIR',
      'CLAUDE_ENV_FILE',
      'AI_AGENT',
    ],
    hooks: hookSettings(format),
    skillRules: claudeCodeSkillRules,
    folders: {
      namesOf: (directory) => (ownFolder ? [ownFolder] : folderNames(directory)),
      endingOf: (name) => dashed(`/${name}`),
      retention: () => retention(dirname(projects)),
    },
    survey,
  };
}
