import { statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { realPath } from '../git/repository.ts';
import type { Host } from '../host.ts';
import { ifReadable, readText } from '../io/files.ts';
import { type Config, type ConfigProblem, DEFAULTS } from './types.ts';

const MAX_CONFIG_BYTES = 64 * 1024;
/** No file may set a budget of 0, so it stands for none. */
const UNREAD: Config = { ...DEFAULTS, budget: 0 };

export interface LoadedConfig {
  config: Config;
  /** A file sets the budget, though perhaps to the default. */
  isBudgetSet: boolean;
  files: { user: string; project: string };
  problems: ConfigProblem[];
}

export function tsuzukiHome({ env, cwd, home }: Host): string {
  return env.TSUZUKI_HOME
    ? resolve(
        cwd,
        env.TSUZUKI_HOME.replace(/^~(?=$|[\\/])/, () => home),
      )
    : join(home, '.tsuzuki');
}

/** The defaults, then the user's file, then the project's. A wrong setting costs only itself. */
export async function loadConfig(host: Host, checkout: string): Promise<LoadedConfig> {
  const files = { user: join(tsuzukiHome(host), 'config.json'), project: join(checkout, '.tsuzuki', 'config.json') };
  let config = UNREAD;
  const problems: ConfigProblem[] = [];
  for (const file of [files.user, files.project]) {
    const refuse = ({ message }: Pick<Error, 'message'>): void =>
      void problems.push({ file, type: 'unreadable', reason: message });
    const stats = ifReadable(() => statSync(file, { throwIfNoEntry: false }), refuse);
    // In the home directory, the two are one file.
    if (!stats || (file === files.project && config !== UNREAD && realPath(file) === realPath(files.user))) continue;
    const isSane = stats.isFile() && stats.size <= MAX_CONFIG_BYTES;
    if (!isSane) refuse({ message: `> ${MAX_CONFIG_BYTES / 1024} KB` });
    const text = isSane ? ifReadable(() => readText(file), refuse) : undefined;
    if (text === undefined) continue;
    config = structuredClone(config);
    problems.push(...(await import('./rules.ts')).mergeLayer(config, text, file, file === files.user));
  }
  return {
    config: { ...config, budget: config.budget || DEFAULTS.budget },
    isBudgetSet: config.budget > 0,
    files,
    problems,
  };
}
