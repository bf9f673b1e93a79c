import { basename, resolve } from 'node:path';
import type { ClientPaths } from '../client.ts';
import { SESSION_NAME } from './names.ts';

export const geminiPaths: ClientPaths = {
  dataDirectory: ({ cwd, env, home }) => resolve(cwd, env.GEMINI_CLI_HOME || home, '.gemini'),
  // Its commands are not told the session's id.
  caller: (env) => (env.GEMINI_CLI ? { id: undefined } : undefined),
  partNames: /^chats\/(?:[^/]+\/)?[^/]+\.jsonl?$/,
  ownsPath: (path) => SESSION_NAME.test(basename(path)),
  open: async (...args) => (await import('./index.ts')).gemini(...args),
};
