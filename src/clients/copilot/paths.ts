import { basename, join, resolve } from 'node:path';
import type { ClientPaths } from '../client.ts';

export const copilotPaths: ClientPaths = {
  dataDirectory: ({ cwd, env, home }) => resolve(cwd, env.COPILOT_HOME || join(home, '.copilot')),
  caller(env) {
    const id = env.COPILOT_AGENT_SESSION_ID || undefined;
    return id || env.COPILOT_CLI ? { id } : undefined;
  },
  partNames: /^session-state\/[\w-]+\/(?:events\.jsonl|workspace\.yaml|todos\.json)$/,
  ownsPath: (path) => basename(path) === 'events.jsonl',
  open: async (...args) => (await import('./index.ts')).copilot(...args),
};
