import { join, resolve } from 'node:path';
import type { ClientPaths } from '../client.ts';

export const opencodePaths: ClientPaths = {
  dataDirectory: ({ cwd, env, home }) => resolve(cwd, env.XDG_DATA_HOME || join(home, '.local', 'share'), 'opencode'),
  // Version 1 gives no id.
  caller: (env) => (env.OPENCODE_SESSION_ID || env.OPENCODE ? { id: env.OPENCODE_SESSION_ID || undefined } : undefined),
  partNames: /^export\.json$/,
  open: async (...args) => (await import('./index.ts')).opencode(...args),
};
