import { resolve } from 'node:path';
import type { Host } from '../model/host.ts';
import { isWindowsPath, isWithin } from '../model/paths.ts';
import type { Session } from '../model/session.ts';
import { checkoutsOf, findRepository, type Repository, realPath } from '../workspace/repository.ts';

export interface Project {
  directory: string;
  repository: Repository | undefined;
  /** The directories whose sessions count as this project's, with those below them. */
  roots: string[];
}

/** The directory named by `--project`, or the current one. It need not exist here. */
export function projectAt(host: Host, named: string | undefined): Project {
  const typed = named?.replace(/^~(?=$|[\\/])/, () => host.home) ?? '.';
  const isOtherSystems = process.platform === 'win32' ? /^\/[^/]/.test(typed) : isWindowsPath(typed);
  const directory = isOtherSystems ? typed : resolve(host.cwd, typed);
  const repository = repositoryOf(directory, host.home);
  const roots = [directory, realPath(directory), ...(repository ? checkoutsOf(repository) : [])];
  return { directory, repository, roots: [...new Set(roots)] };
}

/** The one directory that stands for a project: its repository's main checkout, or else the directory itself. */
export function projectRoot(host: Host, directory: string): string {
  return repositoryOf(directory, host.home)?.mainCheckout ?? directory;
}

// A home directory kept in git would make every folder below it one project.
function repositoryOf(directory: string, home: string): Repository | undefined {
  const found = findRepository(directory);
  return found?.checkout === realPath(home) && realPath(directory) !== found.checkout ? undefined : found;
}

export function belongsTo(session: Session, { roots, repository }: Project): boolean {
  return [session.cwd, session.startCwd].some((cwd) => {
    if (!cwd || !roots.some((root) => isWithin(cwd, root))) return false;
    // Another repository that lies below this directory is a project of its own.
    const own = findRepository(cwd);
    if (!own || !roots.some((root) => isWithin(own.checkout, root))) return true;
    return repository !== undefined && isWithin(own.commonDirectory, repository.commonDirectory);
  });
}
