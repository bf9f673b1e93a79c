import { join } from 'node:path';
import { ifReadable, readText } from '../../core/io/files.ts';
import type { HookSettings } from '../client-setup.ts';
import { hookSettings } from '../hook-entries.ts';

const HOOKS_OFF = /^\s*(?:codex_)?hooks\s*=\s*false\b/m;

export function codexHooks(dataDirectory: string): HookSettings {
  const userFile = join(dataDirectory, 'hooks.json');
  const config = join(dataDirectory, 'config.toml');
  return hookSettings({
    start: 'SessionStart',
    userFile,
    files: (checkout) => [...new Set([userFile, join(checkout, '.codex', 'hooks.json')])],
    approval: 'hook',
    // Its plugin is fetched without what it needs to run, so it cannot stand in for an installed hook.
    outranksPlugin: true,
    blank: {},
    entries: (run) => ({
      SessionStart: {
        matcher: 'startup|clear',
        hooks: [{ type: 'command', command: `${run} --client codex`, timeout: 10 }],
      },
    }),
    disabledBy: () =>
      turnsHooksOff(ifReadable(() => readText(config)) ?? '') ? { path: config, setting: 'hooks = false' } : undefined,
  });
}

function turnsHooksOff(toml: string): boolean {
  return toml.split(/^\s*\[/m).some((table) => /^\s*features\s*\]/.test(table) && HOOKS_OFF.test(table));
}
