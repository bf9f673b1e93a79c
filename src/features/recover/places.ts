// Where each recorded file belongs on this machine.
import { existsSync } from 'node:fs';
import { dirname, join, posix, relative, sep } from 'node:path';
import { checkoutsOf, findRepository, realPath } from '../../core/git/repository.ts';
import { pathBelow } from '../../core/io/confined.ts';
import type { Session } from '../../core/model/session.ts';
import { baseName, isWithin, relativeTo, samePath } from '../../core/paths.ts';
import type { Context } from '../../session/context.ts';
import { namesPath } from '../../session/find.ts';
import { Checkouts, withSlashes } from '../../work/paths/checkouts.ts';
import { clonePaths, cloneRoot } from '../../work/paths/clone-paths.ts';
import { directoryOf } from '../resume/drift/whereabouts.ts';

export interface Place {
  /** The checkout that it was in, as recorded, and the one that it goes back to. */
  root: string;
  target: string;
  /** From the top of either, with forward slashes. */
  name: string;
  here: string;
}

export class Places {
  readonly checkouts: Checkouts;
  /** The checkout that stands in for any that is gone. */
  private readonly home: string;
  private readonly onDisk: string[];
  private readonly context: Context;
  private readonly session: Session;

  constructor(context: Context, session: Session) {
    this.context = context;
    this.session = session;
    // A session that came as a file may name any directory.
    const isFile = session.exported || namesPath(context.settings.session ?? '');
    const own = isFile ? cloneRoot(context, session) : directoryOf(context, session);
    const directory = own && existsSync(own) ? own : context.project.directory;
    const repository = findRepository(directory);
    this.home = repository?.checkout ?? realPath(directory);
    this.onDisk = repository ? checkoutsOf(repository) : [this.home];
    this.checkouts = new Checkouts({ ...session, cwd: session.renamedFrom ?? session.cwd }, () => this.onDisk);
  }

  /** The place of each of these paths, unless it lies outside the project. `visited` are directories that commands ran in. */
  of(paths: string[], visited: string[]): (Place | undefined)[] {
    const { context, session, checkouts } = this;
    const pathHere = clonePaths(context, session, paths);
    return paths.map((recorded) => {
      const path = posix.normalize(withSlashes(recorded));
      if (path.includes('\0')) return undefined;
      const root = checkouts.holds(path) ? this.rootOf(path, visited) : undefined;
      if (pathHere && (root === undefined || samePath(root, checkouts.ownRoot())))
        return this.inClone(pathHere(recorded), root);
      return root === undefined || samePath(root, path) ? undefined : this.below(root, path);
    });
  }

  /** A worktree named after a branch such as `fix/tax` lies deeper than its layout suggests. */
  private rootOf(path: string, visited: string[]): string {
    const root = this.checkouts.rootOf(path);
    if (samePath(root, this.checkouts.ownRoot()) || this.onDisk.some((checkout) => samePath(checkout, root)))
      return root;
    const [top = root] = visited
      .filter((directory) => isWithin(directory, root) && isWithin(path, directory))
      .sort((a, b) => a.length - b.length);
    return existsSync(join(this.home, relativeTo(root, top))) ? root : top;
  }

  /** The session may have run in a folder of its repository, so a file above it counts if the clone has a place for it. */
  private inClone(here: string | undefined, root: string | undefined): Place | undefined {
    const target = cloneRoot(this.context, this.session);
    if (!here || !target || (root === undefined && !existsSync(dirname(here)))) return undefined;
    return { root: this.checkouts.ownRoot(), target, name: relative(target, here).split(sep).join('/'), here };
  }

  private below(root: string, path: string): Place | undefined {
    const real = realPath(root);
    // The session's directory may be a folder of its checkout, reached through a link.
    const holders = existsSync(real) ? this.onDisk.filter((checkout) => isWithin(real, checkout)) : [];
    const [holder] = holders.sort((a, b) => b.length - a.length);
    const target = holder ?? this.home;
    const names = `${holder ? relativeTo(holder, real) : '.'}/${relativeTo(root, path)}`
      .split('/')
      .filter((name) => name !== '.');
    const here = pathBelow(target, names, false);
    return here ? { root, target, name: names.join('/'), here } : undefined;
  }

  /** The folder of the output for a checkout's files. */
  folderOf({ root }: Place): string {
    return samePath(root, this.checkouts.ownRoot()) ? 'files' : `worktree-${baseName(root)}`;
  }
}
