// The Node that installed hooks and skills run on. A client needs none itself, so its PATH may have none, or an old one.
import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { realPath } from '../../core/git/repository.ts';
import type { Host } from '../../core/host.ts';
import { pathFolders } from '../../core/io/programs.ts';
import { writeSafely } from '../../core/io/write.ts';
import { IS_WINDOWS } from '../../core/paths.ts';
import { shWord } from '../../core/shell/command-line.ts';
import type { Context } from '../../session/context.ts';
import { programDirectory } from './places.ts';
import { reportWords } from './words/reports.ts';

const SCRIPT = 'node';
const NEEDS_NO_QUOTES = /^[\w./:@+-]+$/;

/** The first word of a hook's or a skill's command. */
export function nodeCommand(host: Host): string {
  const path = IS_WINDOWS ? process.execPath.replaceAll('\\', '/') : join(programDirectory(host), SCRIPT);
  if (NEEDS_NO_QUOTES.test(path)) return path;
  // On Windows the shell may be Bash or PowerShell, and no quoting of a command's name suits both.
  return IS_WINDOWS ? 'node' : `"${path.replace(/["$`\\]/g, '\\$&')}"`;
}

/** Where that command finds this Node. A link to it on the PATH, such as Homebrew's, outlives an upgrade. */
export function nodePaths(host: Host): string[] {
  if (IS_WINDOWS) return nodeCommand(host) === 'node' ? [] : [process.execPath];
  const onPath = pathFolders(host).map((folder) => join(folder, 'node'));
  const links = onPath.filter((path) => realPath(path) === process.execPath);
  return [...new Set([process.execPath, ...links])];
}

/** A version manager may remove this Node, so the script falls back on the client's. */
export function writeNodeScript({ host, view }: Context, program: string): void {
  if (IS_WINDOWS) return;
  const path = join(program, SCRIPT);
  const script = `#!/bin/sh
for node in ${nodePaths(host).map(shWord).join(' ')}; do
  [ -x "$node" ] && exec "$node" "$@"
done
command -v node >/dev/null && exec node "$@"
printf '%s\\n' ${shWord(`tsuzuki: ${reportWords[view.lang].setup.noNode}`)} >&2
exit 1
`;
  writeSafely(path, script);
  chmodSync(path, 0o755);
}
