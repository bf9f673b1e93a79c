// Which directories belong to the session's repository, as far as the transcript and the disk show.
import { posix } from 'node:path';
import type { Call, Lazy } from '../../core/model/event.ts';
import type { Session } from '../../core/model/session.ts';
import { isWindowsPath, isWithin, pathKey } from '../../core/paths.ts';
import type { ShellCommand } from '../../core/shell/commands.ts';
import { isRooted } from '../../core/shell/directory.ts';

/** A worktree by the usual layouts, `shop/.worktrees/x` or `shop-worktrees/x`. The group is the main checkout. */
const WORKTREE = /^(.+?)(?:\/\.(?:claude\/|git\/)?(?:worktrees?|wt)|[-.]worktrees)\/[^/]+/;
const HOME = /^(?:\/(?:home|Users)\/[^/]+|\/root|[A-Za-z]:\/Users\/[^/]+)(?=\/|$)/;
const OWN_ROOT = /^(?:\$\(git rev-parse --show-toplevel\)|`git rev-parse --show-toplevel`|\$\{?\w*PROJECT_DIR\}?)/;
const WORKING_DIRECTORY = /^\$(?:\(pwd(?: -P)?\)|\{?PWD\}?)/;
/** Git Bash and Cygwin write `C:` as `/c`. */
const POSIX_DRIVE = /^(?:\/cygdrive)?\/(\w)(?=\/|$)/;
/** The system's temporary folder, and the entry in it that a path goes through. */
const TEMPORARY =
  /^(?:(?:\/private)?\/(?:tmp|var\/tmp|var\/folders\/[^/]+\/[^/]+\/T)|\w:(?:\/Windows|\/Users\/[^/]+\/AppData\/Local)?\/Te?mp)(?:\/[^/]+|$)/i;
const TEMPORARY_VARIABLE = /^\$(?:\(mktemp|\{?(?:env:)?te?mp(?:_?dir)?\b)/i;
const MAX_KNOWN = 200;

export class Checkouts {
  private readonly cwd: string;
  private readonly branch: string | undefined;
  private readonly usesBackslashes: boolean;
  private readonly onDisk: Lazy<string[]>;
  /** The session's directories, and the worktrees that it added or listed. */
  private readonly named = new Set<string>();
  /** Repositories that the session made, which may lie inside its own. */
  private readonly others = new Set<string>();
  private diskRoots: string[] | undefined;

  /** `onDisk` gives the repository's checkouts on this machine, if it is here. */
  constructor({ cwd, startCwd, branch }: Pick<Session, 'cwd' | 'startCwd' | 'branch'>, onDisk: Lazy<string[]>) {
    this.cwd = withSlashes(cwd);
    this.branch = branch;
    this.usesBackslashes = this.cwd !== cwd;
    this.onDisk = onDisk;
    for (const directory of [this.cwd, withSlashes(startCwd)].filter(Boolean)) {
      this.named.add(directory);
      const main = WORKTREE.exec(directory)?.[1];
      if (main) this.named.add(main);
    }
  }

  /** The top of the checkout that the session works in. */
  ownRoot(): string {
    return this.rootOf(this.cwd);
  }

  /** Where the shell stood when a command call began. */
  startOf({ action }: Call): string {
    const directory = action.type === 'command' ? action.directory?.() : undefined;
    return (directory && this.resolve(this.cwd, directory)) || this.cwd;
  }

  /** Where a command of a line that began in `start` runs, if the line tells. */
  directoryOf({ directory: { path, known } }: ShellCommand, start: string): string | undefined {
    const plain = known ? path : path.replace(OWN_ROOT, () => this.rootOf(start)).replace(WORKING_DIRECTORY, '.');
    return known || (plain !== path && !/[$`]/.test(plain)) ? this.resolve(start, plain) : undefined;
  }

  /** An absolute path with forward slashes, or undefined if it starts from a home that is not known. */
  resolve(directory: string, written: string): string | undefined {
    let path = written;

    if (isWindowsPath(this.cwd))
      path = path.replaceAll('\\', '/').replace(POSIX_DRIVE, (_, drive) => `${drive.toUpperCase()}:`);
    if (/^~(?:\/|$)/.test(path)) {
      const home = HOME.exec(this.cwd)?.[0];
      if (!home) return undefined;
      path = home + path.slice(1);
    }
    const whole = isRooted(path) ? path : `${directory}/${path}`;
    const share = whole.startsWith('//') && this.usesBackslashes ? '/' : '';
    return share + posix.normalize(whole).replace(/(?<=.)\/$/, '');
  }

  /** A path as the session's file tools would write it. */
  spell(path: string): string {
    return this.usesBackslashes ? path.replaceAll('/', '\\') : path;
  }

  /** Notes the worktree or the new repository that a git command makes or lists. */
  learn(command: ShellCommand, start: string, output: Lazy<string>): void {
    const [verb, ...args] = command.program === 'git' ? command.args : [];
    if (!verb || !/^(?:worktree|init|clone)$/.test(verb.text)) return;
    const directory = this.directoryOf(command, start);
    if (!directory || this.named.size + this.others.size >= MAX_KNOWN) return;
    const operands = args.filter(
      ({ text }, index) => !text.startsWith('-') && !/^(?:-[bBo]|--branch|--depth)$/.test(args[index - 1]?.text ?? ''),
    );
    if (operands.slice(0, 2).some(({ expands }) => expands)) return;
    const [first, second] = operands.map(({ text }) => text);
    if (verb.text !== 'worktree') {
      const name =
        verb.text === 'init' ? (first ?? '.') : (second ?? posix.basename(first?.replace(':', '/') ?? '', '.git'));
      const path = this.resolve(directory, name);
      // A session that is in no repository may well be there to start one.
      if (path && this.branch && this.branch !== 'HEAD' && !isWithin(this.cwd, path)) this.others.add(path);
    } else if (this.isOwn(directory)) {
      const listed = first === 'list' ? output().matchAll(/^(?:worktree (\S.*)|(\S+) +[0-9a-f]{7,40} [[(])/gm) : [];
      const paths = first === 'add' ? [second] : [...listed].map((match) => match[1] ?? match[2]);
      for (const written of paths.slice(0, MAX_KNOWN)) {
        const path = written && this.resolve(directory, written);
        if (path) this.named.add(path);
      }
    }
  }

  /** Where a command runs, unless that is known to be this repository. A variable stands as it was written. */
  placeOf(command: ShellCommand, start: string): string | undefined {
    if (command.via === 'ssh') return command.via;
    const directory = this.directoryOf(command, start);
    if (!directory) return command.directory.path;
    return this.isOwn(directory) ? undefined : this.spell(directory);
  }

  /** Whether a path is in a temporary folder outside the project. */
  isScratch(path: string): boolean {
    const folder = TEMPORARY.exec(withSlashes(path))?.[0];
    return folder ? !isWithin(this.cwd, folder) && !this.holds(path) : TEMPORARY_VARIABLE.test(path);
  }

  holds(path: string): boolean {
    return !this.inOther(path) && this.nearestRoot(path) !== undefined;
  }

  /** The top of the checkout that a path is in; the path itself if it is in none that is known. */
  rootOf(path: string): string {
    const plain = withSlashes(path);
    const roots = [this.nearestRoot(plain), WORKTREE.exec(plain)?.[0], this.inOther(plain)];
    return longest(roots.filter((root) => root !== undefined)) ?? (isWithin(this.cwd, plain) ? this.cwd : plain);
  }

  /** Git in a folder above the session's finds the same repository. */
  private isOwn(directory: string): boolean {
    return (
      !this.cwd || this.holds(directory) || (isWithin(this.cwd, directory) && HOME.exec(directory)?.[0] !== directory)
    );
  }

  private nearestRoot(path: string): string | undefined {
    this.diskRoots ??= this.onDisk().map(withSlashes);
    const around = (roots: Iterable<string>): string[] => [...roots].filter((root) => isWithin(path, root));
    const byLayout = WORKTREE.exec(path);
    const isLinked =
      byLayout && [...this.named, ...this.diskRoots].some((root) => pathKey(root) === pathKey(byLayout[1] ?? ''));
    const onDisk = longest(around(this.diskRoots));
    // The session's own directory may be a folder inside its checkout.
    const named = around(this.named).filter((root) => !onDisk || root !== this.cwd);
    return longest([...(onDisk ? [onDisk] : []), ...named]) ?? (isLinked ? byLayout[0] : undefined);
  }

  private inOther(path: string): string | undefined {
    for (const root of this.others) if (isWithin(path, root)) return root;
    return undefined;
  }
}

export function withSlashes(path: string): string {
  return isWindowsPath(path) ? path.replaceAll('\\', '/') : path;
}

function longest(paths: string[]): string | undefined {
  return paths.sort((a, b) => b.length - a.length)[0];
}
