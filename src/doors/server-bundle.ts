import { loadBundle } from '../core/bundles.ts';
import type { Host } from '../core/host.ts';
import type { Settings } from '../session/context.ts';

/** The second bundle, `src/servers.ts`. */
interface Servers {
  serveStdio(host: Host, settings: Settings): Promise<void>;
  serveHttp(host: Host, settings: Settings, options: object): Promise<string>;
}

export function loadServers(host: Host): Servers {
  return loadBundle(host, 'servers');
}
