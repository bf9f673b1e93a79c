// Hands the terminal over to a client.
import { once } from 'node:events';
import { constants } from 'node:os';
import spawn from 'cross-spawn';
import { CLIENTS } from '../../clients/registry.ts';
import { allSetups } from '../../clients/setups.ts';
import type { Host } from '../../core/host.ts';

const SIGNALLED = 128;

/** Waits for the client to end, and gives its exit code. */
export async function startClient(host: Host, program: string, args: string[], directory: string): Promise<number> {
  // OpenCode takes its project from PWD.
  const env = { ...withoutSessionVariables(host), PWD: directory };
  const child = spawn(program, args, { cwd: directory, env, stdio: 'inherit' });
  // The terminal sends Ctrl+C to the client too, which decides what it means.
  const ignore = (): void => {};
  const passOn = (): boolean => child.kill('SIGTERM');
  process.on('SIGINT', ignore).on('SIGTERM', passOn);
  try {
    const [code, signal] = (await once(child, 'exit')) as [number | null, NodeJS.Signals];
    return code ?? SIGNALLED + constants.signals[signal];
  } finally {
    process.off('SIGINT', ignore).off('SIGTERM', passOn);
  }
}

/** With them, the new session would take itself for a part of the calling one, and so would tsuzuki inside it. */
function withoutSessionVariables(host: Host): Host['env'] {
  const declared = new Set(allSetups(host).flatMap(({ sessionVariables = [] }) => sessionVariables));
  const namesCaller = (name: string, value: string | undefined): boolean =>
    Object.values(CLIENTS).some(({ caller }) => caller({ [name]: value }));
  return Object.fromEntries(
    Object.entries(host.env).filter(([name, value]) => !declared.has(name) && !namesCaller(name, value)),
  );
}
