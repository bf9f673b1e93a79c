// A first look at whether a recorded directory is a project's, for clients that do not file sessions by directory.
import { existsSync } from 'node:fs';
import { findRepository, originOf, realPath, remoteAddress } from '../core/git/repository.ts';
import { isWithin, localSpelling } from '../core/paths.ts';

export type IsNear = (cwd: string, remote?: () => string | undefined) => boolean;

/** Follows links, and goes by the recorded remote where the directory is gone. Each directory is judged once. */
export function nearTo(directories: string[]): IsNear {
  const isInside = (cwd: string): boolean => directories.some((directory) => isWithin(cwd, directory));
  const repository = directories[0] === undefined ? undefined : findRepository(directories[0]);
  const origin = repository && originOf(repository);
  const judge: IsNear = (cwd, remote) => {
    if (isInside(cwd)) return true;
    const local = localSpelling(cwd);
    if (existsSync(local)) return isInside(realPath(local));
    return !!origin && remoteAddress(remote?.() ?? '') === origin;
  };
  const verdicts = new Map<string, boolean>();
  return (cwd, remote) => {
    const verdict = verdicts.get(cwd) ?? judge(cwd, remote);
    verdicts.set(cwd, verdict);
    return verdict;
  };
}
