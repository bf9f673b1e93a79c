// Finds checkouts by reading git's own pointer files, which costs far less than starting git.
import { existsSync, realpathSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { ifReadable, isDirectory, listNames, readText } from '../io/files.ts';

export interface Repository {
  /** The checkout that holds the directory asked about. */
  checkout: string;
  /** For the worktrees of a bare repository, that repository. */
  mainCheckout: string;
  /** The `.git` folder that all its checkouts share. */
  commonDirectory: string;
}

export function realPath(path: string): string {
  return ifReadable(() => realpathSync.native(path)) ?? path;
}

export function findRepository(directory: string): Repository | undefined {
  if (!existsSync(directory)) return undefined;
  const real = realPath(directory);
  const isBare = ['worktrees', 'HEAD'].every((name) => existsSync(join(real, name))) && basename(real) !== '.git';
  if (isBare) return { checkout: real, mainCheckout: real, commonDirectory: real };
  for (let checkout = real; ; checkout = dirname(checkout)) {
    const dotGit = join(checkout, '.git');
    // Codex's sandbox leaves an empty `.git` in /tmp and elsewhere, which git passes over too.
    if (existsSync(dotGit) && (existsSync(join(dotGit, 'HEAD')) || !isDirectory(dotGit)))
      return repositoryAt(checkout, dotGit);
    if (dirname(checkout) === checkout) return undefined;
  }
}

function repositoryAt(checkout: string, dotGit: string): Repository {
  const gitDirectory = isDirectory(dotGit) ? dotGit : follow(dotGit, checkout);
  const commonDirectory =
    (gitDirectory && follow(join(gitDirectory, 'commondir'), gitDirectory)) ?? gitDirectory ?? dotGit;
  const isLinked = commonDirectory !== (gitDirectory ?? dotGit);
  const mainCheckout =
    basename(commonDirectory) === '.git' ? dirname(commonDirectory) : isLinked ? commonDirectory : checkout;
  return { checkout, mainCheckout, commonDirectory };
}

export function checkoutsOf({ checkout, mainCheckout, commonDirectory }: Repository): string[] {
  const worktrees = join(commonDirectory, 'worktrees');
  const linked = listNames(worktrees).flatMap((name) => {
    const dotGit = follow(join(worktrees, name, 'gitdir'), join(worktrees, name));
    return dotGit ? [dirname(dotGit)] : [];
  });
  return [...new Set([checkout, mainCheckout, ...linked])];
}

function follow(pointerFile: string, base: string): string | undefined {
  const target = readText(pointerFile)
    ?.replace(/^gitdir: /, '')
    .trim();
  return target ? resolve(base, target) : undefined;
}

export function originOf({ commonDirectory }: Repository): string | undefined {
  const url = /^\[remote "origin"\][^[]*?^\s*url\s*=\s*(.+)$/m.exec(
    readText(join(commonDirectory, 'config')) ?? '',
  )?.[1];
  return url && remoteAddress(url);
}

/** A remote's address without protocol, user or `.git`, so that all its spellings agree. */
export function remoteAddress(url: string): string {
  return url
    .trim()
    .replace(/^(?:\w+:\/\/)?(?:[^/]*@)?/, '')
    .replace(':', '/')
    .replace(/(?:\.git)?\/?$/, '')
    .toLowerCase();
}
