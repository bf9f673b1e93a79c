import { join } from 'node:path';
import manifest from '../../../hooks/hooks.json' with { type: 'json' };
import type { Host } from '../../core/host.ts';
import { disablingAllHooks, type HookFormat } from '../hook-entries.ts';
import { configDirectory } from './folders.ts';
import { enablesPlugin, settingsFiles } from './plugin.ts';

/** The plugin's hooks, with another command. */
export function claudeCodeHookFormat(host: Host): HookFormat {
  return {
    start: 'SessionStart',
    prompt: 'UserPromptSubmit',
    userFile: join(configDirectory(host), 'settings.json'),
    files: (checkout) => settingsFiles(host, checkout),
    entries: (command) =>
      Object.fromEntries(
        Object.entries(manifest.hooks).flatMap(([event, groups]) =>
          groups.map((group) => [event, { ...group, hooks: group.hooks.map((hook) => ({ ...hook, command })) }]),
        ),
      ),
    enablesPlugin,
    disabledBy: disablingAllHooks,
  };
}
