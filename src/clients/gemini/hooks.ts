import { join } from 'node:path';
import * as z from 'zod/mini';
import type { HookSettings, Registration } from '../client-setup.ts';
import { flag, reader, text } from '../fields.ts';
import { hookSettings, type SettingsLayer } from '../hook-entries.ts';

const NAME = 'tsuzuki';
const readSwitches = reader({ enabled: flag, disabled: z.array(text) });

export function geminiHooks(dataDirectory: string): HookSettings {
  const userFile = join(dataDirectory, 'settings.json');
  return hookSettings({
    start: 'SessionStart',
    userFile,
    files: (checkout) => [...new Set([userFile, join(checkout, '.gemini', 'settings.json')])],
    approval: 'folder',
    allowsComments: true,
    // A matcher here would have to equal one source, and the time limit is in milliseconds.
    entries: (run) => ({
      SessionStart: { hooks: [{ name: NAME, type: 'command', command: `${run} --client gemini`, timeout: 10_000 }] },
    }),
    disabledBy,
  });
}

/** The last file's `enabled` counts, and every file's `disabled`. */
function disabledBy(layers: SettingsLayer[]): Registration['disabledBy'] {
  const switches = layers.map(({ path, settings }) => ({ path, ...readSwitches(settings?.hooksConfig) }));
  const deciding = switches.findLast(({ enabled }) => enabled !== undefined);
  if (deciding?.enabled === false) return { path: deciding.path, setting: 'hooksConfig.enabled: false' };
  const naming = switches.find(({ disabled }) => disabled?.includes(NAME));
  return naming && { path: naming.path, setting: `hooksConfig.disabled: "${NAME}"` };
}
