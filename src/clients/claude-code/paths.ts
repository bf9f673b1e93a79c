import { join, resolve } from 'node:path';
import type { ClientPaths } from '../client.ts';
import { configDirectory } from './folders.ts';
import { claudeCode } from './index.ts';

export const claudeCodePaths: ClientPaths = {
  dataDirectory: (host, projectsDir) =>
    projectsDir ? resolve(host.cwd, projectsDir) : join(configDirectory(host), 'projects'),
  caller: (env) =>
    env.CLAUDE_CODE_SESSION_ID || env.CLAUDECODE ? { id: env.CLAUDE_CODE_SESSION_ID || undefined } : undefined,
  partNames: /^(?:projects|file-history)\//,
  open: async (...args) => claudeCode(...args),
};
