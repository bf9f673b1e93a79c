// For a session that ran in another checkout: whether this one is of the same repository, and what history it lacks.
import { existsSync } from 'node:fs';
import { dirname, relative, sep } from 'node:path';
import { findRepository, originOf } from '../../../core/git/repository.ts';
import type { CloneState, Facts, Workspace } from '../../../core/model/briefing.ts';
import type { CheckoutPaths } from '../../../work/paths/checkout-paths.ts';
import { hasBranch, type MissingHistory, missingHistory } from './clone-history.ts';
import { type Holdings, readHoldings } from './holdings.ts';

/** Any repository may have these, or lack them until it is built. */
const SAYS_NOTHING =
  /(?:^|\/)(?:\.|node_modules\/|dist\/|target\/)|^(?:readme|license|changelog|contributing|claude|agents|makefile|dockerfile|package|tsconfig|cargo|pyproject|go\.)[^/]*$/i;
/** Too many repositories have these for the name to tell one from another. */
const COMMON_BRANCH = /^(?:main|master|trunk|dev|develop|development|staging|HEAD)$/;
const MAX_SAMPLES = 200;
const LEAST_SHARE_FOUND = 0.2;
const NOTHING_MISSING: MissingHistory = { missingBranch: null, missingCommits: [], runThere: [], runHere: [] };

/** The caller compares the files, and fills in `lacks` and `unchecked`. */
export async function cloneStateOf(
  facts: Facts,
  paths: CheckoutPaths,
  { git }: Workspace,
  started: number | undefined,
): Promise<CloneState> {
  const hashes = facts.effects.flatMap(({ kind, id }) => (kind === 'commit' ? [id] : []));
  // A briefing is worth having without them.
  const holdings = git && (await readHoldings(git.root, hashes).catch(() => undefined));
  const unrelated = !sharesHistory(facts, paths.directory, holdings) && !sharesFiles(facts, paths);
  const history = git && holdings && !unrelated ? missingHistory(facts, started, git, holdings) : NOTHING_MISSING;
  return { unrelated, ...history, lacks: [], unchecked: [] };
}

function sharesHistory({ session: { branch }, effects }: Facts, root: string, holdings: Holdings | undefined): boolean {
  const repository = findRepository(root);
  if (!holdings || !repository) return false;
  const origin = originOf(repository);
  return (
    holdings.places.size > 0 ||
    (branch !== null && !COMMON_BRANCH.test(branch) && hasBranch(holdings, branch)) ||
    effects.some(({ kind, id }) => kind === 'pull_request' && origin && id.toLowerCase().includes(`//${origin}/`))
  );
}

/** By the files that were there before the session. With too few of them to tell, the user is believed. */
function sharesFiles({ files }: Facts, { directory: root, pathNow }: CheckoutPaths): boolean {
  const own = new Set([...files.created, ...files.removed, ...files.vanished, ...files.moved.map(({ to }) => to)]);
  const namesOf = (path: string): string[] => relative(root, path).split(sep);
  const expected = [...new Set([...files.read, ...files.changed])]
    .filter((path) => !own.has(path))
    .slice(-MAX_SAMPLES)
    .flatMap((path) => pathNow(path) ?? [])
    .filter((path) => path !== root && !SAYS_NOTHING.test(namesOf(path).join('/')));
  // A file may be new on a branch that is not here, but a folder as deep as `src/cart/` is seldom a coincidence.
  const found = expected.filter((path) => existsSync(namesOf(path).length > 2 ? dirname(path) : path));
  return expected.length < 2 || found.length >= expected.length * LEAST_SHARE_FOUND;
}
