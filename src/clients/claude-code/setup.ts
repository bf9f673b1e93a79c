import { dirname, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { Host } from '../../core/host.ts';
import { ifReadable, isDirectory, readText } from '../../core/io/files.ts';
import type { JsonObject } from '../../core/io/json-lines.ts';
import type { ClientSetup, HookSettings, Registration } from '../client-setup.ts';
import { dashed } from '../dashed-names.ts';
import { configDirectory, folderNames } from './folders.ts';
import { enablesPlugin, settingsFiles } from './plugin.ts';
import {
  HOOK_EVENTS,
  launcherIn,
  ourHooks,
  parseSettings,
  repeatsHookKey,
  withOurHooks,
  withoutOurHooks,
} from './settings.ts';
import { retention } from './side-files.ts';
import { survey } from './survey.ts';

interface SettingsLayer {
  path: string;
  settings: JsonObject | undefined;
}

export function claudeCodeSetup(host: Host, projects: string): ClientSetup {
  const config = configDirectory(host);
  const userFile = join(config, 'settings.json');
  const ownFolder = host.env.CLAUDE_CODE_PROJECT_DIR_NAME;
  return {
    name: 'claude-code',
    product: 'Claude Code',
    dataDirectory: projects,
    isPresent: () => isDirectory(config),
    skillsFolder: join(config, 'skills'),
    hasRichSkills: true,
    mcpFiles: [join(host.env.CLAUDE_CONFIG_DIR || host.home, '.claude.json')],
    hasPlugin: (checkout) => enablesPlugin(...layersOf(host, checkout).map(({ settings }) => settings)),
    startWith: (prompt) => ['claude', prompt],
    sessionVariables: [
      'CLAUDE_CODE_CHILD_SESSION',
      'CLAUDE_CODE_ENTRYPOINT',
      'CLAUDE_CODE_EXECPATH',
      'CLAUDE_PID',
      'CLAUDE_PROJECT_DIR',
      'CLAUDE_ENV_FILE',
      'AI_AGENT',
    ],
    hooks: {
      events: HOOK_EVENTS,
      start: 'SessionStart',
      prompt: 'UserPromptSubmit',
      userFile,
      files: (checkout) => settingsFiles(host, checkout),
      registration: (checkout) => registrationIn(layersOf(host, checkout)),
      edit: (text) => settingsEdit(userFile, text),
    },
    folders: {
      namesOf: (directory) => (ownFolder ? [ownFolder] : folderNames(directory)),
      endingOf: (name) => dashed(`/${name}`),
      retention: () => retention(dirname(projects)),
    },
    survey,
  };
}

function layersOf(host: Host, checkout: string): SettingsLayer[] {
  return settingsFiles(host, checkout).map((path) => ({
    path,
    settings: parseSettings(ifReadable(() => readText(path)) ?? ''),
  }));
}

function registrationIn(layers: SettingsLayer[]): Registration {
  return {
    brokenSettings: layers.flatMap(({ path, settings }) => (settings ? [] : [path])),
    disabledBy: layers.find(({ settings }) => settings?.disableAllHooks === true)?.path,
    hooks: layers
      .flatMap(({ settings }) => ourHooks(settings))
      .map(({ event, command }) => ({
        event,
        launcher: launcherIn(command),
      })),
  };
}

function settingsEdit(path: string, text: string): ReturnType<HookSettings['edit']> {
  const settings = parseSettings(text);
  if (!settings) return 'invalid';
  if (repeatsHookKey(text)) return 'repeatedKey';
  const checked = (changed: string): string => {
    const result = parseSettings(changed);
    if (!result) throw new Error(`${path} could not be edited safely, so nothing was changed`);
    return isDeepStrictEqual(result, settings) ? text : changed;
  };
  return {
    hasPlugin: enablesPlugin(settings),
    withHooks: (node, program) => checked(withOurHooks(text, node, program)),
    withoutHooks: () => checked(withoutOurHooks(text)),
  };
}
