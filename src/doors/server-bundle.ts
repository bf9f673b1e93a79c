import { createRequire } from 'node:module';
import { join } from 'node:path';
import type { Host } from '../core/host.ts';
import type { Settings } from '../session/context.ts';

/** The second bundle, `src/servers.ts`. */
interface Servers {
  serveStdio(host: Host, settings: Settings): Promise<void>;
  serveHttp(host: Host, settings: Settings, options: object): Promise<string>;
}

export function loadServers({ packageRoot }: Host): Servers {
  return createRequire(join(packageRoot, 'dist', 'tsuzuki.js'))('./servers.cjs');
}
