import { join } from 'node:path';
import type { Host } from '../../core/host.ts';
import { ifReadable, readSideFile } from '../../core/io/files.ts';
import { isObject } from '../../core/io/json-lines.ts';
import { configDirectory } from './folders.ts';

/** In the client's order: a later file overrides an earlier. */
export function settingsFiles(host: Host, project: string): string[] {
  const own = ['settings.json', 'settings.local.json'].map((name) => join(project, '.claude', name));
  return [...new Set([join(configDirectory(host), 'settings.json'), ...own])];
}

export function enablesPlugin(...layers: unknown[]): boolean {
  const plugins = layers.map((settings) =>
    isObject(settings) && isObject(settings.enabledPlugins) ? settings.enabledPlugins : {},
  );
  return Object.entries(Object.assign({}, ...plugins)).some(
    ([name, isOn]) => name.startsWith('tsuzuki@') && isOn === true,
  );
}

/** The plugin may be added after `tsuzuki install`. Both hooks then run, and the one from the settings keeps quiet. */
export function defersToPlugin(host: Host): boolean {
  const { CLAUDE_PLUGIN_ROOT, CLAUDE_PROJECT_DIR } = host.env;
  if (CLAUDE_PLUGIN_ROOT || !CLAUDE_PROJECT_DIR) return false;
  return enablesPlugin(...settingsFiles(host, CLAUDE_PROJECT_DIR).map((path) => ifReadable(() => readSideFile(path))));
}
