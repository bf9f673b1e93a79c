// The part of `checkout-paths` for a session that came as a file: it finds its files in the checkout that `--project` names.
import { existsSync } from 'node:fs';
import { basename, posix } from 'node:path';
import { findRepository, realPath } from '../../core/git/repository.ts';
import { pathBelow } from '../../core/io/confined.ts';
import { isDirectory } from '../../core/io/files.ts';
import type { Session } from '../../core/model/session.ts';
import { baseName, isWindowsPath, isWithin, localSpelling, relativeTo } from '../../core/paths.ts';
import type { Context } from '../../session/context.ts';
import { namesPath } from '../../session/find.ts';
import type { Project } from '../../session/project.ts';
import { withSlashes } from './checkouts.ts';

/** Where a recorded path is in this checkout, whether or not it exists. Undefined if it would lie outside. */
export type PathMapper = (recorded: string) => string | undefined;

/** Enough paths to tell where the recorded checkout began. */
const MAX_SAMPLES = 60;
const INNER_WORKTREE = /^\.(?:claude\/|git\/)?(?:worktrees?|wt)\/[^/]+/;
/** A worktree named after a branch, such as `fix/cart/total`, lies deeper. */
const EXTRA_DEPTHS = [0, 1, 2];
/** macOS, and Windows as WSL sees it. */
const IGNORED_CASE = /^\/(?:Users|Volumes|mnt\/[a-z])\//;

/** The top of the checkout that stands in for the session's own, if there is one. */
export function cloneOf({ settings, project, client }: Context, session: Session): string | undefined {
  // An export is never held against the directory that it names.
  if (session.exported) return realPath(localSpelling(session.exported.checkout));
  if (settings.project === undefined || !namesPath(settings.session ?? '')) return undefined;
  const directory = localSpelling(project.directory);
  if (!session.cwd || !isDirectory(directory)) return undefined;
  const root = project.repository?.checkout ?? realPath(directory);
  const ranHere = (findRepository(session.cwd)?.checkout ?? realPath(session.cwd)) === root;
  // Two machines may well use one path.
  return ranHere && client.listFiles().some(({ path }) => path === session.path) ? undefined : root;
}

/** Most records do not say where their repository began, so `files` are tried from each likely top. */
export function pathsInClone(project: Project, session: Session, root: string, files: string[]): PathMapper {
  const cwd = normal(session.renamedFrom ?? session.cwd);
  const ignoresCase = isWindowsPath(cwd) || IGNORED_CASE.test(cwd);
  const mapping = (from: string, to: string): PathMapper => mappingOnto({ from, to, ignoresCase }, files);
  const recordedTop = project.repository && session.exported?.recordedCheckout;
  if (recordedTop && isWithin(cwd, normal(recordedTop))) return mapping(normal(recordedTop), root);
  const samples = [...new Set(files)].slice(-MAX_SAMPLES);
  const fit = (from: string, to: string): number => {
    const pathHere = mapping(from, to);
    const isBelowTop = (path: string): boolean => {
      const here = pathHere(path);
      return here !== undefined && here !== to && existsSync(here);
    };
    const folders = new Set([cwd, ...samples.map((path) => posix.dirname(normal(path)))]);
    const isNamesake = baseName(from).toLowerCase() === basename(to).toLowerCase();
    // One namesake above the session's directory, such as a README beside several repositories, does not make that the top.
    const lacksCwd = isWithin(cwd, from) && !existsSync(pathHere(cwd) ?? '');
    const found = 4 * samples.filter(isBelowTop).length + 2 * [...folders].filter(isBelowTop).length;
    return found + (isNamesake ? 3 : 0) - (lacksCwd ? 5 : 0);
  };
  const named = realPath(localSpelling(project.directory));
  const tops = [
    ...withParents(cwd).map((from) => ({ from, to: root })),
    // The session may have run in the folder above its repository, or its directory may be a folder of this one.
    ...[`${cwd}/${basename(root)}`].flatMap((from) =>
      samples.some((path) => isWithin(normal(path), from)) && !existsSync(`${root}/${basename(root)}`)
        ? [{ from, to: root }]
        : [],
    ),
    ...(named === root || baseName(cwd) === basename(root) ? [] : [{ from: cwd, to: named }]),
  ];
  const [best] = tops.map((top) => ({ ...top, fit: fit(top.from, top.to) })).sort((a, b) => b.fit - a.fit);
  return mapping(best?.from ?? cwd, best?.to ?? root);
}

/** The session's checkout `from`, and any worktree inside it, stand for `to`. */
function mappingOnto(
  { from, to, ignoresCase }: { from: string; to: string; ignoresCase: boolean },
  files: string[],
): PathMapper {
  const restOf = (path: string): string | undefined =>
    isWithin(normal(path), from) ? relativeTo(from, normal(path)) : undefined;
  const below = (rest: string, depth: number): string | undefined => {
    const names = rest.replace(INNER_WORKTREE, '').split('/');
    return pathBelow(to, names.filter((name) => name !== '.' && name !== '').slice(depth), ignoresCase);
  };
  const depths = new Map<string, number>();
  const depthOf = (worktree: string): number => {
    const inside = files.flatMap((path) => restOf(path) ?? []).filter((rest) => rest.startsWith(`${worktree}/`));
    const samples = inside.slice(-MAX_SAMPLES);
    const found = EXTRA_DEPTHS.map((depth) => {
      // Folders that differ from file to file are no part of the worktree's name.
      const tops = new Set(
        samples.map((rest) =>
          rest
            .slice(worktree.length)
            .split('/', depth + 1)
            .join('/'),
        ),
      );
      const paths = tops.size === 1 ? samples.flatMap((rest) => below(rest, depth) ?? []) : [];
      return paths.filter((path) => path !== to && existsSync(path)).length;
    });
    return found.indexOf(Math.max(...found));
  };
  return (recorded) => {
    const rest = restOf(recorded);
    if (rest === undefined) return undefined;
    const [worktree] = INNER_WORKTREE.exec(rest) ?? [];
    if (worktree && !depths.has(worktree)) depths.set(worktree, depthOf(worktree));
    return below(rest, depths.get(worktree ?? '') ?? 0);
  };
}

/** With forward slashes, and without `..`. */
function normal(path: string): string {
  const plain = withSlashes(path).replace(/^\/\/\?\/(?=[a-z]:)/i, '');
  const tidy = posix.normalize(plain).replace(/(?<=.)\/$/, '');
  // A share is known by its backslashes.
  return isWindowsPath(path) && plain.startsWith('//') ? `\\\\${tidy.slice(1)}` : tidy;
}

/** Nearest first. */
function withParents(directory: string): string[] {
  const parents = [...directory.matchAll(/(?<=[^/:])\//g)].map(({ index }) => directory.slice(0, index));
  return [directory, ...parents.reverse()];
}
