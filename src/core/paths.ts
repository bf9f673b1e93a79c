// Recorded paths may come from another operating system, so `node:path` cannot judge them.

export const IS_WINDOWS = process.platform === 'win32';
const IGNORES_CASE = IS_WINDOWS || process.platform === 'darwin';
const DRIVE = /^([a-z]):(?=\/|$)/i;
const MOUNTED_DRIVE = /^\/(?:mnt|cygdrive)\/([a-z])(?=\/|$)/i;
const GIT_BASH_DRIVE = /^\/([a-z])(?=\/|$)/i;
const WSL_SHARE = /^\/\/wsl(?:\$|\.localhost)\/([^/]+)/i;

export function isWindowsPath(path: string): boolean {
  return /^(?:[A-Za-z]:(?:[\\/]|$)|\\\\)/.test(path);
}

function withSlashes(path: string): string {
  return (isWindowsPath(path) ? path.replaceAll('\\', '/') : path).normalize('NFC').replace(/(?<!\/)\/+$/, '');
}

/**
 * Equal for the spellings of a path that one system has. Stored names are made from it, so it must never change:
 * `samePath` and `isWithin` know the spellings of other systems.
 */
export function pathKey(path: string): string {
  return IGNORES_CASE || isWindowsPath(path) ? withSlashes(path).toLowerCase() : withSlashes(path);
}

interface Place {
  /** `C:/…` for a drive, `//server/…` for a share, and `/…` for all else. */
  path: string;
  ignoresCase: boolean;
  /** The WSL distribution, where the spelling names one. */
  distribution: string | undefined;
}

/** `/c/…` is an ordinary directory on Linux, so it is Git Bash's drive only on Windows or beside a Windows path. */
function placeOf(spelled: string, beside = ''): Place {
  const plain = withSlashes(spelled).replace(/^\/\/[?.]\/(unc\/)?/i, (_, share) => (share ? '//' : ''));
  const distribution = WSL_SHARE.exec(plain)?.[1]?.toLowerCase();
  const unmounted = plain.replace(WSL_SHARE, '').replace(MOUNTED_DRIVE, '$1:');
  const mayBeGitBash = !distribution && (IS_WINDOWS || isWindowsPath(beside));
  const path = mayBeGitBash ? unmounted.replace(GIT_BASH_DRIVE, '$1:') : unmounted;
  if (DRIVE.test(path)) return { path, ignoresCase: true, distribution: undefined };
  return { path, ignoresCase: IGNORES_CASE || (!distribution && isWindowsPath(spelled)), distribution };
}

/** What `path` adds to `directory`: empty for the directory itself, and undefined if it lies elsewhere. */
function below(directory: string, path: string): string | undefined {
  const outer = placeOf(directory, isDrivePath(path) ? path : '');
  const inner = placeOf(path, isDrivePath(directory) ? directory : '');
  if (outer.distribution && inner.distribution && outer.distribution !== inner.distribution) return undefined;
  const folded = (text: string): string => (outer.ignoresCase || inner.ignoresCase ? text.toLowerCase() : text);
  // A drive's mount point also lies below `/mnt` and `/`.
  const whole = DRIVE.test(outer.path) || isWindowsPath(path) ? inner.path : withSlashes(path);
  if (!folded(`${whole}/`).startsWith(folded(`${outer.path}/`))) return undefined;
  return whole.split('/').slice(outer.path.split('/').length).join('/');
}

function isDrivePath(path: string): boolean {
  return /^(?:\\\\[?.]\\)?[a-z]:/i.test(path);
}

export function samePath(a: string, b: string): boolean {
  return a === b || below(a, b) === '';
}

export function isWithin(path: string, directory: string): boolean {
  return path === directory || below(directory, path) !== undefined;
}

/** `path` as seen from `directory`, or as it is if it lies elsewhere. */
export function relativeTo(directory: string, path: string): string {
  const rest = directory ? below(directory, path) : undefined;
  return rest === undefined ? path : rest || '.';
}

export function baseName(path: string): string {
  return withSlashes(path).split('/').at(-1) ?? '';
}

/** The ways in which Windows, WSL, Cygwin and Git Bash write a path, but for WSL's shares, which need a name. */
export function spellingsOf(spelled: string): string[] {
  const { path } = placeOf(spelled);
  const drive = DRIVE.exec(path)?.[1]?.toLowerCase();
  if (drive) {
    const mounted = ['/mnt', '/cygdrive', ''].map((mount) => `${mount}/${drive}${path.slice(2)}`);
    return [path, ...mounted, `//?/${path}`];
  }
  if (path.startsWith('//')) return [path, `//?/UNC${path.slice(1)}`];
  const windows = path.replace(GIT_BASH_DRIVE, '$1:');
  return windows === path ? [path] : [path, windows, `//?/${windows}`];
}

/** How this system would write a path of another one. It need not exist. */
export function localSpelling(spelled: string): string {
  const { path } = placeOf(spelled);
  if (IS_WINDOWS) return DRIVE.test(path) ? path.replaceAll('/', '\\') : spelled;
  return isWindowsPath(spelled) ? path.replace(DRIVE, (_, drive) => `/mnt/${drive.toLowerCase()}`) : spelled;
}
