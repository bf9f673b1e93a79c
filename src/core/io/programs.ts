import { delimiter, isAbsolute, join } from 'node:path';
import which from 'which';
import type { Host } from '../host.ts';

/** npx and npm's scripts put such a folder on the PATH, only for as long as they run. */
const PASSING_FOLDER = /[\\/]node_modules[\\/]\.bin[\\/]?$/;

/** Only the absolute ones, so a project's own file is never taken for a program. */
export function pathFolders({ env }: Host): string[] {
  return (env.PATH ?? '').split(delimiter).filter(isAbsolute);
}

export function programPath(host: Host, name: string): string | undefined {
  return firstIn(pathFolders(host), name);
}

/** The `tsuzuki` command that a new shell would find. */
export function commandOnPath(host: Host): string | undefined {
  return firstIn(
    pathFolders(host).filter((folder) => !PASSING_FOLDER.test(folder)),
    'tsuzuki',
  );
}

function firstIn(folders: string[], name: string): string | undefined {
  for (const folder of folders) {
    const path = which.sync(join(folder, name), { nothrow: true });
    if (path) return path;
  }
  return undefined;
}
