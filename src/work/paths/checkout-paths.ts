// Where a path that a session recorded is now. Since then its project may have been renamed or its worktree removed,
// another system may spell it differently, or the session may have come from another machine.
import { existsSync } from 'node:fs';
import { dirname, join, posix, relative, sep } from 'node:path';
import { checkoutsOf, findRepository, realPath } from '../../core/git/repository.ts';
import { pathBelow } from '../../core/io/confined.ts';
import type { Session } from '../../core/model/session.ts';
import { isWithin, localSpelling, relativeTo, samePath } from '../../core/paths.ts';
import type { Context } from '../../session/context.ts';
import { namesPath } from '../../session/find.ts';
import { belongsTo, type Project } from '../../session/project.ts';
import { Checkouts, withSlashes } from './checkouts.ts';
import { cloneOf, type PathMapper, pathsInClone } from './clone-paths.ts';

export interface CheckoutPaths {
  /** The top of the checkout that stands in for the session's own, if the session came as a file. */
  clone: string | undefined;
  /** The session's directory by its present name. It need not exist. */
  directory: string;
  /** Where a recorded path is, whether or not it exists. With a clone, undefined if it would lie outside. */
  pathNow: PathMapper;
}

/** A recorded file's place in the project. */
export interface ProjectFile {
  /** The checkout that it was in, as recorded. */
  recordedCheckout: string;
  /** That checkout now, or the one that stands in for it. */
  checkout: string;
  /** The recorded checkout is gone, or on another machine. */
  isStandIn: boolean;
  /** From the top of the checkout, with forward slashes. */
  name: string;
  /** Always inside `checkout`, with links resolved. It need not exist. */
  path: string;
}

export interface ProjectClues {
  /** Paths that the session used, which show where its checkout began. */
  files: string[];
  /** Directories that its commands ran in, which show where a removed worktree began. */
  visited?: string[];
  /** Given if they have learned the worktrees that the session made. */
  checkouts?: Checkouts;
  /** A directory of the project. By default it is the session's own project. */
  directory?: string;
}

/** The directory whose git state is the session's. A worktree or subdirectory may have been removed since. */
export function workspaceOf(context: Context, session: Session): string {
  const { project } = context;
  const found = cloneOf(context, session) ?? directoryNow(session, project);
  if (found || !belongsTo(session, project)) return found ?? session.cwd;
  const local = localSpelling(project.directory);
  return existsSync(local) ? local : project.directory;
}

/** `files` are paths that the session used. */
export function checkoutPaths(context: Context, session: Session, files: string[]): CheckoutPaths {
  const clone = cloneOf(context, session);
  if (clone) return { clone, directory: clone, pathNow: pathsInClone(context.project, session, clone, files) };

  const recorded = session.renamedFrom ?? session.cwd;
  const directory = directoryNow(session, context.project) ?? recorded;
  // A directory can be moved below its old name, and the session may have gone on there.
  const isNewName = (path: string): boolean =>
    session.renamedFrom !== undefined && isWithin(directory, recorded) && isWithin(path, directory);
  const hasMoved = (path: string): boolean => directory !== recorded && isWithin(path, recorded) && !isNewName(path);
  return { clone, directory, pathNow: (path) => (hasMoved(path) ? join(directory, relativeTo(recorded, path)) : path) };
}

/** The checkouts of the session's project, by the names that its records give them. */
export function recordedCheckouts(context: Context, session: Session, directory?: string): Checkouts {
  const cwd = session.renamedFrom ?? session.cwd;
  const onDisk = (): string[] => {
    const found = checkoutsAt(directory ?? projectOf(context, session));
    // The user may reach a checkout through a link.
    return [...found, ...context.project.roots.filter((root) => found.includes(realPath(root)))];
  };
  // A session that was moved may have begun in another project.
  return new Checkouts({ ...session, cwd, startCwd: cwd }, onDisk);
}

/** Finds a recorded file in the project. It gives undefined for one that lies outside. */
export function projectFiles(
  context: Context,
  session: Session,
  clues: ProjectClues,
): (recorded: string) => ProjectFile | undefined {
  const { directory = projectOf(context, session), visited = [] } = clues;
  const { checkouts = recordedCheckouts(context, session, directory) } = clues;
  const { clone, pathNow } = checkoutPaths(context, session, clues.files);
  const onDisk = checkoutsAt(directory);
  const [standIn = directory] = onDisk;

  // A worktree named after a branch such as `fix/tax` lies deeper than its layout suggests.
  const recordedCheckoutOf = (path: string): string => {
    const root = checkouts.rootOf(path);
    if ([checkouts.ownRoot(), ...onDisk].some((known) => samePath(known, root))) return root;
    const [top = root] = visited.filter((each) => isWithin(each, root) && isWithin(path, each)).sort(byLength);
    return existsSync(join(standIn, relativeTo(root, top))) ? root : top;
  };

  const inCheckout = (recordedCheckout: string, recorded: string): ProjectFile | undefined => {
    const [top, file] = clone ? [] : [pathNow(recordedCheckout), pathNow(recorded)];
    const isFollowed = top !== undefined && file !== undefined && isWithin(file, top);
    const rest = isFollowed ? relativeTo(top, file) : relativeTo(recordedCheckout, recorded);
    // The session's directory may be a folder of its checkout, reached through a link.
    const real = realPath(isFollowed ? top : recordedCheckout);
    const holders = existsSync(real) ? onDisk.filter((checkout) => isWithin(real, checkout)) : [];
    const holder = holders.sort(byLength).at(-1);
    const checkout = holder ?? standIn;
    const names = `${holder ? relativeTo(holder, real) : '.'}/${rest}`.split('/').filter((name) => name !== '.');
    const path = pathBelow(checkout, names, false);
    return path ? { recordedCheckout, checkout, isStandIn: !holder, name: names.join('/'), path } : undefined;
  };

  const inClone = (checkout: string, recorded: string, isInSession: boolean): ProjectFile | undefined => {
    const path = pathNow(recorded);
    // The session may have run in a folder of its repository, so a file above it counts if the clone has its folder.
    if (!path || !(isInSession || existsSync(dirname(path)))) return undefined;
    const name = relative(checkout, path).split(sep).join('/');
    return { recordedCheckout: checkouts.ownRoot(), checkout, isStandIn: true, name, path };
  };

  return (recorded) => {
    const path = posix.normalize(withSlashes(recorded));
    if (path.includes('\0')) return undefined;
    const root = checkouts.holds(path) ? recordedCheckoutOf(path) : undefined;
    if (clone && (root === undefined || samePath(root, checkouts.ownRoot())))
      return inClone(clone, recorded, root !== undefined);
    return root === undefined || samePath(root, path) ? undefined : inCheckout(root, path);
  };
}

/** A session that came as a file may name any directory, so only the user says which project is its. */
function projectOf(context: Context, session: Session): string {
  const isFile = session.exported || namesPath(context.settings.session ?? '');
  const own = isFile ? cloneOf(context, session) : workspaceOf(context, session);
  return own && existsSync(own) ? own : context.project.directory;
}

/** The checkout that holds a directory, and then the others of its repository. */
function checkoutsAt(directory: string): string[] {
  const repository = findRepository(directory);
  return repository ? checkoutsOf(repository) : [realPath(directory)];
}

/** The session's directory as this system spells it, if it exists. */
function directoryNow({ cwd }: Session, { roots }: Project): string | undefined {
  if (existsSync(cwd)) return cwd;
  const inRoots = roots.filter((root) => isWithin(cwd, root)).map((root) => join(root, relativeTo(root, cwd)));
  return [...inRoots, localSpelling(cwd)].find((path) => existsSync(path));
}

function byLength(a: string, b: string): number {
  return a.length - b.length;
}
