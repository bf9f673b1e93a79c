// Recorded paths may come from another operating system, so `node:path` cannot judge them.

const IGNORES_CASE = process.platform === 'win32' || process.platform === 'darwin';

export function isWindowsPath(path: string): boolean {
  return /^(?:[A-Za-z]:(?:[\\/]|$)|\\\\)/.test(path);
}

function withSlashes(path: string): string {
  return (isWindowsPath(path) ? path.replaceAll('\\', '/') : path).normalize('NFC').replace(/(?<!\/)\/+$/, '');
}

/** Equal for any two spellings of one path. */
export function pathKey(path: string): string {
  return IGNORES_CASE || isWindowsPath(path) ? withSlashes(path).toLowerCase() : withSlashes(path);
}

export function isWithin(path: string, directory: string): boolean {
  return `${pathKey(path)}/`.startsWith(`${pathKey(directory)}/`);
}

/** `path` as seen from `directory`, or as it is if it lies elsewhere. */
export function relativeTo(directory: string, path: string): string {
  if (!directory || !isWithin(path, directory)) return path;
  return withSlashes(path).slice(withSlashes(directory).length + 1) || '.';
}

export function baseName(path: string): string {
  return withSlashes(path).split('/').at(-1) ?? '';
}
