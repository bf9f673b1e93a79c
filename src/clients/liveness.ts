// Whether the process that left a file behind still lives.
import { isSystemError } from '../core/errors.ts';
import type { Host } from '../core/host.ts';
import { readText } from '../core/io/files.ts';

export function isInSandbox(env: Host['env']): boolean {
  return Boolean(env.CODEX_SANDBOX || env.CODEX_SANDBOX_NETWORK_DISABLED || env.SANDBOX_RUNTIME);
}

export function isAlive(pid: number, startedAt: string | undefined, isSandboxed: boolean): boolean {
  try {
    process.kill(pid, 0);
  } catch (error) {
    // A sandbox refuses signals to any process outside it. Elsewhere, another user's process has a dead session's pid.
    if (isSystemError(error)) return isSandboxed && error.code === 'EPERM';
    if (error instanceof TypeError) return false;
    throw error;
  }
  const [state, ...fields] =
    readText(`/proc/${pid}/stat`)
      ?.replace(/^.*\) /s, '')
      .split(' ') ?? [];
  return state === undefined || (state !== 'Z' && (startedAt === undefined || fields[18] === startedAt));
}
