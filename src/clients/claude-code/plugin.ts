import { join } from 'node:path';
import { ifReadable, readSideFile } from '../../io/files.ts';
import { isObject } from '../../io/json-lines.ts';
import type { Host } from '../../model/host.ts';
import { configDirectory } from './folders.ts';

export function enablesPlugin(settings: unknown): boolean {
  const plugins = isObject(settings) && isObject(settings.enabledPlugins) ? settings.enabledPlugins : {};
  return Object.entries(plugins).some(([name, isOn]) => name.startsWith('tsuzuki@') && isOn === true);
}

/** The plugin may be added after `tsuzuki install`. Both hooks then run, and the one from the settings keeps quiet. */
export function defersToPlugin(host: Host): boolean {
  if (host.env.CLAUDE_PLUGIN_ROOT || !host.env.CLAUDE_PROJECT_DIR) return false;
  return enablesPlugin(
    ifReadable(
      () => readSideFile(join(configDirectory(host), 'settings.json')),
      () => {},
    ),
  );
}
