import { existsSync } from 'node:fs';
import type { Workspace } from '../model/briefing.ts';
import type { Repository } from './repository.ts';

/** Never rejects: a briefing is worth having without git. */
export async function inspectWorkspace(directory: string, repository: Repository | undefined): Promise<Workspace> {
  if (!repository) return { directory, why: existsSync(directory) ? 'no_repository' : 'no_directory' };
  try {
    const { readGit } = await import('./git.ts');
    return { directory, git: await readGit(repository.checkout) };
  } catch (error) {
    const detail = (error instanceof Error ? error.message : String(error)).split('\n', 1)[0];
    return { directory, why: 'git_failed', detail };
  }
}
