// Applying an export's changes to a checkout.
import type { ChangesState } from '../model/export.ts';
import { inertGit, NOT_PLAIN } from './patch.ts';

/** We write neither, and git would read a copy's source from anywhere, outside the checkout too. */
const HAS_SOURCE = /(?:^|\n)(?:copy|rename) /;

export function hasOnlyPlainFiles(patch: Buffer): boolean {
  const text = patch.toString('latin1');
  return !NOT_PLAIN.test(text) && !HAS_SOURCE.test(text);
}

/** All or nothing. Git refuses a path that leaves the checkout, enters `.git` or lies beyond a link. Gives the files. */
export async function applyPatch(root: string, input: Buffer): Promise<string[]> {
  const git = await inertGit(root);
  const listed = await git(['apply', '--whitespace=nowarn', '--numstat', '-z', '--apply', '-'], { input });
  return [...listed.matchAll(/[\d-]+\t[\d-]+\t([^\0]*)\0/g)].map(([, path = '']) => path);
}

export async function stateOfPatch(root: string, input: Buffer): Promise<ChangesState> {
  if (!hasOnlyPlainFiles(input)) return 'misfit';
  const fits = (...options: string[]): Promise<boolean> =>
    inertGit(root)
      .then((git) => git(['apply', '--whitespace=nowarn', '--check', ...options, '-'], { input }))
      .then(
        () => true,
        () => false,
      );
  if (await fits('--reverse')) return 'applied';
  return (await fits()) ? 'pending' : 'misfit';
}
