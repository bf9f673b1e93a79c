// The packages that a clone or a plugin needs, as a lock file lists them.
import { execSync } from 'node:child_process';
import { copyFileSync, existsSync, mkdtempSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('..', import.meta.url));

/** npm writes its list of what it installed last, so an install that was cut off has none. */
export function hasPackages(folder) {
  const list = join(folder, 'node_modules', '.package-lock.json');
  if (!existsSync(list)) return false;
  const [installed, wanted] = [list, join(folder, 'package-lock.json')].map(
    (path) => JSON.parse(readFileSync(path, 'utf8')).packages,
  );
  return Object.entries(wanted).every(
    ([path, { version, optional }]) => !path || optional || installed[path]?.version === version,
  );
}

/** They are fetched into a draft, so that two commands that start together do not spoil each other's. */
export function fetchPackages(folder) {
  const draft = mkdtempSync(join(folder, '.fetching-'));
  // Ctrl+C then ends only npm, and the draft is cleared.
  const wait = () => {};
  process.on('SIGINT', wait);
  try {
    for (const name of ['package.json', 'package-lock.json']) copyFileSync(join(folder, name), join(draft, name));
    // With no network, npm's retries would take over a minute.
    npm('ci --include=dev --include=optional --prefer-offline --fetch-retries=0', draft);
    if (hasPackages(folder)) return;
    const modules = join(folder, 'node_modules');
    if (existsSync(modules)) renameSync(modules, join(draft, 'old'));
    renameSync(join(draft, 'node_modules'), modules);
  } finally {
    rmSync(draft, { recursive: true, force: true });
    process.off('SIGINT', wait);
  }
}

/** npm's own output goes to stderr, to keep it out of a piped briefing. */
export function npm(command, cwd) {
  const options = '--ignore-scripts --no-audit --no-fund --no-update-notifier';
  execSync(`npm ${command} ${options}`, { cwd, stdio: ['ignore', 2, 2] });
}
