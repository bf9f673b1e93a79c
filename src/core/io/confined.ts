// Follows names that someone else wrote down into a directory, and never out of it.
import { lstatSync, realpathSync } from 'node:fs';
import { isAbsolute, join, relative, sep } from 'node:path';
import { ifReadable, isDirectory, listNames } from './files.ts';

const UNSAFE_NAME = process.platform === 'win32' ? /^[. ]*$|^(?:\.git[. ]*|git~1)$|[\0\\:]/i : /^(?:\.\.|\.git)$|\0/i;

/** The real path of `names` below the real path `root`. It need not exist. Undefined if it leads outside, or into `.git`. */
export function pathBelow(root: string, names: string[], ignoresCase: boolean): string | undefined {
  if (names.some((name) => UNSAFE_NAME.test(name))) return undefined;
  const folded = (name: string): string => (ignoresCase ? name.toLowerCase() : name).normalize('NFC');
  let path = root;
  for (const [index, name] of names.entries()) {
    const found = isEntry(join(path, name)) ? name : namesIn(path).find((other) => folded(other) === folded(name));
    if (found === undefined) return join(path, names.slice(index).join(sep));
    const real = realOrNothing(join(path, found));
    if (real === undefined || !isInside(root, real)) return undefined;
    path = real;
  }
  return path;
}

function namesIn(path: string): string[] {
  return ifReadable(() => (isDirectory(path) ? listNames(path) : [])) ?? [];
}

function isEntry(path: string): boolean {
  try {
    return lstatSync(path, { throwIfNoEntry: false }) !== undefined;
  } catch {
    // A name that is too long, or lies below a file.
    return false;
  }
}

function realOrNothing(path: string): string | undefined {
  try {
    return realpathSync.native(path);
  } catch {
    // A link that dangles or loops.
    return undefined;
  }
}

function isInside(root: string, path: string): boolean {
  const rest = relative(root, path);
  return !isAbsolute(rest) && !rest.split(sep).some((name) => name === '..' || name === '.git');
}
