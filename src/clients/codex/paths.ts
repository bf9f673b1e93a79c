import { basename, join, resolve } from 'node:path';
import type { ClientPaths } from '../client.ts';

export const codexPaths: ClientPaths = {
  dataDirectory: ({ cwd, env, home }) => resolve(cwd, env.CODEX_HOME || join(home, '.codex')),
  caller(env) {
    // Inside a subagent, the first names the session that it works for.
    const id = env.CODEX_SESSION_ID || env.CODEX_THREAD_ID;
    return id ? { id } : undefined;
  },
  partNames: /^sessions\/[^/]+\.jsonl$/,
  ownsPath: (path) => basename(path).startsWith('rollout-'),
  open: async (_, directory, warn) => (await import('./index.ts')).codex(directory, warn),
};
