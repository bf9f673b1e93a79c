import { join } from 'node:path';
import { type Repository, realPath } from '../../../core/git/repository.ts';
import { isWithin } from '../../../core/paths.ts';

/** Which files may speak as the user: none that the project's git tracks. Links are never read at all. */
export async function trustIn(repository: Repository | undefined, paths: string[]): Promise<(path: string) => boolean> {
  const tracked: string[] = [];
  for (const checkout of new Set(repository ? [repository.checkout, repository.mainCheckout] : [])) {
    const inside = paths.map(realPath).filter((path) => isWithin(path, checkout));
    if (inside.length === 0) continue;
    // If git cannot say, nothing in the checkout is trusted.
    const names = await (await import('../../../core/git/git.ts')).trackedFiles(checkout).catch(() => ['']);
    tracked.push(
      ...names
        .map((name) => join(checkout, name).toLowerCase())
        .filter((name) => inside.some((path) => overlaps(name, path.toLowerCase()))),
    );
  }
  // A submodule is tracked as its folder.
  return (path) => tracked.length === 0 || !tracked.some((name) => isWithin(realPath(path).toLowerCase(), name));
}

function overlaps(a: string, b: string): boolean {
  return isWithin(a, b) || isWithin(b, a);
}
