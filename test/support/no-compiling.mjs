import childProcess from 'node:child_process';
import { vi } from 'vitest';

/** For `beforeEach`. Installing compiles a start-up cache in a process of its own, which takes most of its time. */
export function skipCompiling() {
  const { spawnSync } = childProcess;
  const spy = vi
    .spyOn(childProcess, 'spawnSync')
    .mockImplementation((program, args, options) =>
      args[0].endsWith('compile.cjs') ? { status: 0 } : spawnSync(program, args, options),
    );
  return () => spy.mockRestore();
}
