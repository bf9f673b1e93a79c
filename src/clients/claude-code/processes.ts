// Which sessions are open, by the file that each of the client's processes keeps in `sessions/`.
import { readlinkSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Host } from '../../core/host.ts';
import { filesUnder, ifPresent, ifReadable, listNames, readSideFile } from '../../core/io/files.ts';
import type { SessionFile } from '../../core/model/session.ts';
import { count, reader, text } from '../fields.ts';
import { isAlive, isInSandbox } from '../liveness.ts';
import { sessionFolder } from './agents.ts';

/** Longer than the two minutes that the client gives a command by default. */
const QUIET_MS = 3 * 60_000;

const readProcess = reader({ pid: count, sessionId: text, procStart: text, pidDomain: text });

/** What each process's file says, whether or not the process still lives. */
export function openProcesses(root: string): (ReturnType<typeof readProcess> & { path: string })[] {
  const folder = join(root, 'sessions');
  const paths = listNames(folder).flatMap((name) => (name.endsWith('.json') ? join(folder, name) : []));
  return paths.map((path) => ({ ...readProcess(readSideFile(path)), path }));
}

/** A process's file outlives a SIGKILL, so the process is looked for. Where it cannot be seen, a recent write counts. */
export function runningIds(root: string, { env, now }: Host, transcripts: () => SessionFile[]): Set<string> {
  const isSandboxed = isInSandbox(env);
  const running = new Set<string>();
  let listed: SessionFile[] | undefined;
  const filesOf = (id: string): string[] => {
    listed ??= transcripts();
    return listed.flatMap((file) => (file.id === id ? [file.path, ...filesUnder(sessionFolder(file))] : []));
  };
  const isRecent = (path: string): boolean => Math.abs(now - (ifPresent(() => statSync(path).mtimeMs) ?? 0)) < QUIET_MS;
  for (const { path, pid, sessionId, procStart, pidDomain } of openProcesses(root)) {
    if (!pid || !sessionId) continue;
    const isRunning = isOutOfSight(pidDomain, isSandboxed)
      ? isRecent(path) || filesOf(sessionId).some(isRecent)
      : isAlive(pid, procStart, isSandboxed);
    if (isRunning) running.add(sessionId);
  }
  return running;
}

/**
 * On Linux, a client's sandbox and a container have process ids of their own. The client's `pidDomain` is its platform,
 * and there ends with its namespace, as in `linux:…:pid:[4026531836]`. Older versions write none.
 */
function isOutOfSight(pidDomain: string | undefined, isSandboxed: boolean): boolean {
  if (pidDomain && !pidDomain.startsWith(process.platform)) return true;
  if (process.platform !== 'linux') return false;
  const namespace = pidDomain?.match(/pid:\[\d+\]$/)?.[0];
  return namespace ? namespace !== ifReadable(() => readlinkSync('/proc/self/ns/pid')) : isSandboxed;
}
