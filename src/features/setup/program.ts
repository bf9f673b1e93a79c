// The installed copy of the program.
import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, rmSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import manifest from '../../../package.json' with { type: 'json' };
import { tsuzukiHome } from '../../core/config/load.ts';
import { realPath } from '../../core/git/repository.ts';
import type { Host } from '../../core/host.ts';
import { draftPath, moveSafely } from '../../core/io/write.ts';
import type { Context } from '../../session/context.ts';
import type { Change } from './change.ts';
import { nodePaths, writeNodeScript } from './node.ts';
import { programDirectory } from './places.ts';
import { readReceipt } from './receipt.ts';

const COMPILER = 'scripts/compile.cjs';

export function programCopy(context: Context): Change[] {
  const { host } = context;
  const path = programDirectory(host);
  if (realPath(host.packageRoot) === realPath(path)) {
    const isSameNode = isDeepStrictEqual(readReceipt(host)?.nodePaths, nodePaths(host));
    const apply = (): void => writeNodeScript(context, path);
    return [isSameNode ? { apply } : { step: { action: 'write', path }, apply }];
  }
  return [{ step: { action: 'write', path }, apply: () => copyProgram(context, path) }];
}

/** Whether a settings file has a command that runs it, however the home folder is spelt there. */
export function namesProgram(host: Host, text: string): boolean {
  return text.replace(/\\+/g, '/').includes(`${basename(tsuzukiHome(host))}/program/`);
}

// The old copy goes only once the new one is whole and in its place.
function copyProgram(context: Context, path: string): void {
  const { packageRoot } = context.host;
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  const [fresh, old] = [draftPath(path), draftPath(path)];
  try {
    mkdirSync(fresh);
    // The list also has patterns for what npm leaves out, which name no file.
    for (const part of manifest.files.filter((name) => existsSync(join(packageRoot, name))))
      cpSync(join(packageRoot, part), join(fresh, part), { recursive: true });
    writeNodeScript(context, fresh);
    // A packed cache suits only the Node that made it. Should this fail, starts are merely slower.
    spawnSync(process.execPath, [join(fresh, COMPILER)], { stdio: 'ignore' });
    if (existsSync(path)) moveSafely(path, old);
    moveSafely(fresh, path);
  } finally {
    if (existsSync(old) && !existsSync(path)) moveSafely(old, path);
    for (const draft of [fresh, old]) rmSync(draft, { recursive: true, force: true });
  }
}
