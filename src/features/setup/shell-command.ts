// The `tsuzuki` command: a script in the user's own folder of programs, which runs the installed copy.
import { chmodSync, existsSync, lstatSync, rmSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import { realPath } from '../../core/git/repository.ts';
import type { Host } from '../../core/host.ts';
import { ifReadable, readText } from '../../core/io/files.ts';
import { commandOnPath, pathFolders } from '../../core/io/programs.ts';
import { writeSafely } from '../../core/io/write.ts';
import { IS_WINDOWS } from '../../core/paths.ts';
import { shWord } from '../../core/shell/command-line.ts';
import type { Change } from './change.ts';
import { nodeCommand } from './node.ts';
import { LAUNCHER, programDirectory } from './places.ts';
import type { CommandAdvice } from './types.ts';

const FOLDER = '.local/bin';
const MARK = 'Written by tsuzuki install';

/** A `tsuzuki` that came another way, as from `npm install --global`, is neither replaced nor hidden. */
export function commandInstall(host: Host): { changes: Change[]; advice?: CommandAdvice | undefined } {
  const scripts = scriptsOf(host);
  const found = commandOnPath(host);
  const taken = [found ?? [], scripts.map(({ path }) => path)].flat().filter((path) => isThere(path) && !isOurs(path));
  const [other] = taken;
  if (other) return { changes: [], advice: runsThisPackage(host, other) ? undefined : { other } };
  const folder = join(host.home, FOLDER);
  const isOnPath = pathFolders(host).some((entry) => !relative(realPath(entry), realPath(folder)));
  return {
    changes: scripts.filter(({ path, text }) => textOf(path) !== text).map(scriptWrite),
    advice: isOnPath ? undefined : { addToPath: pathSetting(host) },
  };
}

/** One that runs the program of another TSUZUKI_HOME stays. */
export function commandRemovals(host: Host): Change[] {
  return scriptsOf(host)
    .filter(({ path, launcher }) => isOurs(path) && textOf(path).includes(launcher))
    .map(({ path }) => ({ step: { action: 'remove', path }, apply: () => rmSync(path) }));
}

/** Whether a settings file, in JSON or TOML, has a command that runs it. */
export function namesCommand(text: string): boolean {
  return /\b(?:command|bash|powershell)"?\s*[:=]\s*\[?\s*["'](?:[^"'\n]*[\s&;|\\/])?tsuzuki(?:\.cmd)?["' ]/.test(text);
}

interface Script {
  path: string;
  /** The launcher's path, as the script spells it. */
  launcher: string;
  text: string;
}

/** On Windows, Git Bash runs the first, and cmd and PowerShell the second. */
function scriptsOf(host: Host): Script[] {
  const path = join(host.home, FOLDER, 'tsuzuki');
  const target = join(programDirectory(host), LAUNCHER);
  const word = shWord(IS_WINDOWS ? target.replaceAll('\\', '/') : target);
  const sh = { path, launcher: word, text: `#!/bin/sh\n# ${MARK}\nexec ${nodeCommand(host)} ${word} "$@"\n` };
  if (!IS_WINDOWS) return [sh];
  // cmd does not read UTF-8, so the user's name stays out of the file.
  const way = relative(dirname(path), target).replaceAll('%', '%%');
  const launcher = `"${way.startsWith('..') ? '%~dp0' : ''}${way}"`;
  const text = `@rem ${MARK}\r\n@node.exe ${launcher} %*\r\n`;
  return [sh, { path: `${path}.cmd`, launcher, text }];
}

function scriptWrite({ path, text }: Script): Change {
  const apply = (): void => {
    writeSafely(path, text);
    chmodSync(path, 0o755);
  };
  return { step: { action: 'write', path }, apply };
}

/** npm links to the package, or on Windows puts a script beside its node_modules. */
function runsThisPackage({ packageRoot }: Host, command: string): boolean {
  const launchers = [command, join(dirname(command), 'node_modules', 'tsuzuki', LAUNCHER)].filter(existsSync);
  return launchers.some((path) => realPath(path) === realPath(join(packageRoot, LAUNCHER)));
}

/** A command that puts the folder on the PATH of every later terminal. */
function pathSetting({ env }: Host): string {
  if (IS_WINDOWS)
    return `[Environment]::SetEnvironmentVariable('Path', [Environment]::GetEnvironmentVariable('Path', 'User') + ";$HOME\\.local\\bin", 'User')`;
  const shell = basename(env.SHELL ?? '');
  if (shell === 'fish') return `fish_add_path ~/${FOLDER}`;
  // A terminal on macOS starts a login shell, which does not read .bashrc.
  const forBash = process.platform === 'darwin' ? '.bash_profile' : '.bashrc';
  const file = shell === 'zsh' ? '.zshrc' : shell === 'bash' ? forBash : '.profile';
  return `echo 'export PATH="$HOME/${FOLDER}:$PATH"' >> ~/${file}`;
}

/** A link counts even if it leads nowhere, as a write would follow it. */
function isThere(path: string): boolean {
  return ifReadable(() => lstatSync(path)) !== undefined;
}

function isOurs(path: string): boolean {
  return /^(?:#!\/bin\/sh\n#|@rem) (.*)/.exec(textOf(path))?.[1] === MARK;
}

function textOf(path: string): string {
  return ifReadable(() => readText(path)) ?? '';
}
