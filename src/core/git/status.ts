import { existsSync } from 'node:fs';
import type { Workspace } from '../model/briefing.ts';
import type { Repository } from './repository.ts';

/** Work that blocks the thread for about so long lets git's time limit pass before its answer is heard. */
const LONG_BLOCK_SECONDS = 4;

/** Never rejects: a briefing is worth having without git. */
async function inspectWorkspace(
  directory: string,
  repository: Repository | undefined,
  onLastCommand?: () => void,
): Promise<Workspace> {
  if (!repository) return { directory, why: existsSync(directory) ? 'no_repository' : 'no_directory' };
  try {
    const { readGit } = await import('./git.ts');
    return { directory, git: await readGit(repository.checkout, onLastCommand) };
  } catch (error) {
    const detail = (error instanceof Error ? error.message : String(error)).split('\n', 1)[0];
    return { directory, why: 'git_failed', detail };
  }
}

/** Resolves once git can run alongside work that blocks the thread. Call what it gives after that work. */
export async function startInspection(
  directory: string,
  repository: Repository | undefined,
): Promise<() => Promise<Workspace>> {
  let inspection: Promise<Workspace>;
  await new Promise<void>((resolve) => {
    inspection = inspectWorkspace(directory, repository, resolve).finally(resolve);
  });
  if (repository) await new Promise(setImmediate);
  const started = process.uptime();
  return async () => {
    const wasBlocked = process.uptime() - started > LONG_BLOCK_SECONDS;
    const workspace = await inspection;
    return wasBlocked && !workspace.git ? inspectWorkspace(directory, repository) : workspace;
  };
}
