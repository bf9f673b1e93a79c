import { execFileSync, execSync } from 'node:child_process';
import { cpSync, existsSync, lstatSync, mkdtempSync, readdirSync, realpathSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));

export function scratchDirectory() {
  return realpathSync.native(mkdtempSync(join(tmpdir(), 'tsuzuki-e2e-')));
}

/** Through a shell, which Windows needs to start npm. */
export function shell(command, cwd, env) {
  return execSync(command, { cwd, env: { ...process.env, ...env }, encoding: 'utf8', stdio: 'pipe' });
}

/** The environment of a new user in English, whose npm is set up as it is here. */
export function emptyHome(home) {
  const [npm_config_cache, npm_config_userconfig] = ['cache', 'userconfig'].map((key) =>
    shell(`npm config get ${key}`, ROOT).trim(),
  );
  const npm = { npm_config_cache, npm_config_userconfig, npm_config_prefer_offline: 'true' };
  const unset = { CLAUDE_CONFIG_DIR: '', CODEX_HOME: '', TSUZUKI_HOME: '' };
  return { ...npm, ...unset, HOME: home, USERPROFILE: home, LC_ALL: 'C' };
}

export function megabytesIn(directory) {
  const sizes = readdirSync(directory, { recursive: true }).map((name) => lstatSync(join(directory, name)).size);
  return sizes.reduce((sum, size) => sum + size) / 1e6;
}

export function commitAll(directory, message) {
  shell('git add .', directory);
  shell(`git -c user.name=Test -c user.email=test@example.com commit -qm "${message}"`, directory);
}

/** A repository of the working tree as it is now, committed or not, with nothing built or installed. */
export function freshRepository(directory) {
  const git = (cwd, ...args) => execFileSync('git', args, { cwd, encoding: 'utf8' });
  const files = git(ROOT, 'ls-files', '-z', '--cached', '--others', '--exclude-standard').split('\0');
  for (const file of files) if (file && existsSync(join(ROOT, file))) cpSync(join(ROOT, file), join(directory, file));
  git(directory, 'init', '-q', '-b', 'main');
  git(directory, 'config', 'core.longpaths', 'true');
  commitAll(directory, 'Snapshot');
  return directory;
}
