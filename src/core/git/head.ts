import { join, resolve } from 'node:path';
import { ifReadable, isDirectory, readText } from '../io/files.ts';

/** The branch that is checked out, read without starting git. Undefined if HEAD is detached or kept in a reftable. */
export function branchAt(checkout: string): string | undefined {
  return ifReadable(() => {
    const dotGit = join(checkout, '.git');
    const pointer = isDirectory(dotGit) ? dotGit : readText(dotGit)?.replace(/^gitdir: /, '');
    const head = pointer && readText(join(resolve(checkout, pointer.trim()), 'HEAD'));
    return /^ref: refs\/heads\/(?!\.invalid)(\S+)/.exec(head ?? '')?.[1];
  });
}
