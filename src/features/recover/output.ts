// Where recovered files are written.
import { closeSync, lstatSync, mkdirSync, openSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { isSystemError } from '../../core/errors.ts';
import type { Host } from '../../core/host.ts';
import { IS_WINDOWS } from '../../core/paths.ts';
import { shellWord } from '../../session/context.ts';

export function outputPath({ cwd, home }: Host, typed: string): string {
  return resolve(
    cwd,
    typed.replace(/^~(?=$|[\\/])/, () => home),
  );
}

/** Makes a new file. If the disk fills up, no part of it is left to be taken for the whole. */
export function writeWhole(path: string, content: string, mode = 0o666): void {
  mkdirSync(dirname(path), { recursive: true });
  const fd = openSync(path, 'wx', mode);
  try {
    writeFileSync(fd, content);
  } catch (error) {
    rmSync(path, { force: true });
    throw error;
  } finally {
    closeSync(fd);
  }
}

/** Writes only in folders that it made itself, so no link or file that was there before is ever met. */
export class Output {
  readonly directory: string;
  private readonly folders = new Map<string, string>();

  constructor(directory: string) {
    this.directory = directory;
  }

  /** A new folder for each `key`, called `name` or, if that is taken, with a number. */
  folder(name: string, key = name): string {
    const made = this.folders.get(key);
    if (made) return made;
    const plain = plainName(name);
    // The files hold secrets.
    mkdirSync(this.directory, { recursive: true, mode: 0o700 });
    let free = plain;
    for (let number = 2; lstatSync(join(this.directory, free), { throwIfNoEntry: false }); number++)
      free = `${plain}-${number}`;
    mkdirSync(join(this.directory, free), { mode: 0o700 });
    this.folders.set(key, free);
    return free;
  }

  /** Gives the path below the directory, or undefined if this system cannot have such a name. */
  write(folder: string, name: string, content: string): string | undefined {
    const names = [folder, ...name.split('/').filter(Boolean).map(plainName)];
    const path = join(this.directory, ...names);
    try {
      writeWhole(path, content);
      return names.join('/');
    } catch (error) {
      if (isSystemError(error) && /^E(?:EXIST|NOTDIR|ISDIR|NAMETOOLONG|INVAL|ILSEQ|NOENT)$/.test(error.code ?? ''))
        return undefined;
      throw error;
    }
  }

  copyCommand(folder: string, target: string): string {
    const source = join(this.directory, folder);
    if (!IS_WINDOWS) return `cp -R ${shellWord(`${source}/.`)} ${shellWord(target)}`;
    return `Get-ChildItem -Force -LiteralPath ${shellWord(source)} | Copy-Item -Destination ${shellWord(target)} -Recurse -Force`;
  }
}

/** One step down, whatever was recorded. */
function plainName(name: string): string {
  const plain = name.replace(
    IS_WINDOWS ? /[\0\\/:*?"<>|]|[. ]$|^(?=(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$))/gi : /[\0/]/g,
    '_',
  );
  return /^\.*$/.test(plain) ? `_${plain}` : plain;
}
