// People move a project's transcripts into its new folder by hand, and the records keep the old directory.
import { join } from 'node:path';
import { ifReadable, isDirectory, listNames } from '../../core/io/files.ts';
import { localSpelling } from '../../core/paths.ts';
import { dashed } from '../dashed-names.ts';
import { isFolderOf, MAX_SLUG_LENGTH } from './folders.ts';

/** Finds the directory that a folder is named after: among those that were asked about, or else on the disk. */
export class FolderOwners {
  readonly asked = new Set<string>();
  private readonly onDisk = new Map<string, string[]>();

  ownerOf(folder: string): string | undefined {
    const found = this.onDisk.get(folder) ?? directoriesNamed(folder, rootOf(folder));
    this.onDisk.set(folder, found);
    if (found.length === 1) return found[0];
    return [...this.asked].find((directory) => isFolderOf(folder, directory));
  }
}

function rootOf(folder: string): string {
  const drive = /^([A-Za-z])--/.exec(folder)?.[1];
  return drive ? join(localSpelling(`${drive}:`), '/') : '/';
}

function directoriesNamed(folder: string, parent: string): string[] {
  const wanted = dashed(folder).replace(/^([A-Za-z])-(?=-)/, (drive) => dashed(localSpelling(`${drive[0]}:`)));
  return (ifReadable(() => listNames(parent)) ?? []).flatMap((name) => {
    const path = join(parent, name);
    const leadsThere = `${wanted}-`.startsWith(`${dashed(path)}-`.slice(0, MAX_SLUG_LENGTH));
    if (!leadsThere || !ifReadable(() => isDirectory(path))) return [];
    if (isFolderOf(folder, path)) return [path];
    // Past the cut every directory would seem to lead there.
    return path.length < MAX_SLUG_LENGTH ? directoriesNamed(folder, path) : [];
  });
}
