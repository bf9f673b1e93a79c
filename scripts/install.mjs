// Installs a fresh clone's packages, so that `npm start` and `npm test` each work alone.
import { execSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('..', import.meta.url));

export function missingOf(folder) {
  const { dependencies } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  return Object.keys(dependencies).filter((name) => !existsSync(join(root, 'node_modules', name)));
}

/** npm's own output goes to stderr, to keep it out of a piped briefing. */
export function npm(command, cwd) {
  execSync(`npm ${command} --prefix . --ignore-scripts --no-audit --no-fund`, { cwd, stdio: ['ignore', 2, 2] });
}

export function installIfMissing() {
  if (missingOf(root).length > 0) npm('ci', root);
}
