// The git commands of a sync. One that fails says which it was, and why.

import { type GitOptions, gitAt } from '../../core/git/git.ts';
import { SyncError } from '../../core/model/memory.ts';

const NETWORK_TIMEOUT_MS = 60_000;

export interface GitSteps {
  run(args: string[], options?: GitOptions): Promise<string>;
  catFile(args: string[], input?: string): Promise<Buffer>;
}

export function stepsAt(root: string, config: string[] = [], env: Record<string, string> = {}): GitSteps {
  const common = { timeout: NETWORK_TIMEOUT_MS, config, env };
  const failed =
    (command = '') =>
    (error: Error): never => {
      throw new SyncError({ type: 'git', command, path: root, cause: error.message.trim() });
    };
  return {
    run: async (args, options) =>
      (
        await gitAt(root, { ...common, ...options, env: { ...env, ...options?.env } })
          .raw(args)
          .catch(failed(args[0]))
      ).trim(),
    catFile: (args, input) =>
      gitAt(root, { ...common, input })
        .binaryCatFile(args)
        .catch(failed('cat-file')),
  };
}
