import { join } from 'node:path';
import type { HookSettings } from '../client-setup.ts';
import { disablingAllHooks, hookSettings } from '../hook-entries.ts';

export function copilotHooks(dataDirectory: string): HookSettings {
  // It loads every file in this folder, so ours has one of its own.
  const userFile = join(dataDirectory, 'hooks', 'tsuzuki.json');
  return hookSettings({
    start: 'sessionStart',
    userFile,
    files: () => [userFile, join(dataDirectory, 'settings.json')],
    isFlat: true,
    allowsComments: true,
    blank: { version: 1 },
    entries: (run) => ({ sessionStart: { type: 'command', command: `${run} --client copilot`, timeoutSec: 10 } }),
    disabledBy: disablingAllHooks,
  });
}
