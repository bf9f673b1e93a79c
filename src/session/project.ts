import { existsSync } from 'node:fs';
import { dirname, isAbsolute, resolve } from 'node:path';
import {
  checkoutsOf,
  findRepository,
  originOf,
  type Repository,
  realPath,
  remoteAddress,
} from '../core/git/repository.ts';
import type { Host } from '../core/host.ts';
import type { Session } from '../core/model/session.ts';
import { isWindowsPath, isWithin, localSpelling, samePath } from '../core/paths.ts';

export interface Project {
  directory: string;
  repository: Repository | undefined;
  /** The directories whose sessions count as this project's, with those below them. */
  roots: string[];
  /** Sessions that began here and moved to another project count too. */
  withDeparted?: boolean;
}

/** The directory named by `--project`, or the current one. It need not exist here. */
export function projectAt(host: Host, named: string | undefined): Project {
  const typed = named?.replace(/^~(?=$|[\\/])/, () => host.home) ?? '.';
  const isOtherSystems = process.platform === 'win32' ? /^\/[^/]/.test(typed) : isWindowsPath(typed);
  const directory = isOtherSystems ? typed : resolve(host.cwd, typed);
  const repository = repositoryOf(directory, host.home);
  // `directory` stays as it was typed, since its memory is stored under that name.
  const local = existsSync(localSpelling(directory)) ? localSpelling(directory) : directory;
  const found = local === directory ? repository : repositoryOf(local, host.home);
  const roots = [directory, realPath(local), ...(found ? checkoutsOf(found) : [])];
  return { directory, repository, roots: [...new Set(roots)] };
}

/** The one directory that stands for a project: its repository's main checkout, or else the directory itself. */
export function projectRoot(host: Host, directory: string): string {
  return repositoryOf(directory, host.home)?.mainCheckout ?? directory;
}

/** A removed worktree or subdirectory still counts for the repository that held it, as it does in a list. */
export function recordedRoot(host: Host, directory: string): string {
  let place = localSpelling(directory);
  if (existsSync(place)) return projectRoot(host, place);
  if (!isAbsolute(place)) return directory;
  while (!existsSync(place) && dirname(place) !== place) place = dirname(place);
  return (place !== host.home && projectAt(host, place).repository?.mainCheckout) || directory;
}

// A home directory kept in git would make every folder below it one project.
function repositoryOf(directory: string, home: string): Repository | undefined {
  const found = findRepository(directory);
  return found?.checkout === realPath(home) && realPath(directory) !== found.checkout ? undefined : found;
}

/** The directory that decides a session's project. If the one it moved to is gone, it is back where it began. */
export function homeOf({ cwd, startCwd, renamedFrom, exported }: Session): string {
  if (exported) return exported.checkout;
  const isGone = cwd !== startCwd && !renamedFrom && !existsSync(cwd) && existsSync(startCwd);
  return isGone || !cwd ? startCwd : cwd;
}

export function belongsTo(session: Session, { roots, repository, withDeparted }: Project): boolean {
  const { exported } = session;
  if (exported) return roots.some((root) => samePath(exported.checkout, root));
  // An archived copy is filed under the directory that the session had when it was first copied.
  const places = withDeparted || session.archive ? [session.cwd, session.startCwd] : [homeOf(session)];
  return places.some((cwd) => {
    if (!cwd) return false;
    const isBelow = (directory: string): boolean => roots.some((root) => isWithin(directory, root));
    if (!isBelow(cwd)) {
      const local = localSpelling(cwd);
      if (!existsSync(local)) return hasRemoteOf(session, repository);
      if (!isBelow(realPath(local))) return false;
    }
    // Another repository that lies below this directory is a project of its own.
    const own = findRepository(localSpelling(cwd));
    if (!own || !roots.some((root) => isWithin(own.checkout, root))) return true;
    if (roots.some((root) => samePath(own.checkout, root))) return true;
    return repository !== undefined && isWithin(own.commonDirectory, repository.commonDirectory);
  });
}

function hasRemoteOf({ remote }: Session, repository: Repository | undefined): boolean {
  return !!remote && repository !== undefined && remoteAddress(remote) === originOf(repository);
}

/** The checkout on this machine that holds the session's work. */
export function checkoutOf({ host }: { host: Host }, { cwd, exported }: Session): string | undefined {
  const directory = exported?.checkout ?? localSpelling(cwd);
  return existsSync(directory) ? projectAt(host, directory).repository?.checkout : undefined;
}

/** All that the account of a session's files takes from outside its transcript. */
export function checkoutsOnDisk(session: Session): string[] {
  const repository = session.exported ? undefined : findRepository(session.cwd);
  return repository ? checkoutsOf(repository) : [];
}
