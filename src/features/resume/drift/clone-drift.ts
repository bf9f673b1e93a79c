// Holds a session against a checkout other than its own. A file's time means nothing there, so only contents count.
import { existsSync } from 'node:fs';
import { dirname, relative, sep } from 'node:path';
import { findRepository, originOf } from '../../../core/git/repository.ts';
import { lookAt } from '../../../core/io/disk.ts';
import type { CloneState, Drift, Facts, Workspace } from '../../../core/model/briefing.ts';
import type { Context } from '../../../session/context.ts';
import type { Reading } from '../../../work/facts.ts';
import { asRead, judgeOnDisk } from '../../../work/files/changes.ts';
import type { PathMapper } from '../../../work/paths/clone-paths.ts';
import { hasBranch, type MissingHistory, missingHistory } from './clone-history.ts';
import { contentAfter, cutEditsOf, gitDrift, MAX_FILES, noteAt } from './drift.ts';
import type { Holdings } from './holdings.ts';

/** Any repository may have these, or lack them until it is built. */
const SAYS_NOTHING =
  /(?:^|\/)(?:\.|node_modules\/|dist\/|target\/)|^(?:readme|license|changelog|contributing|claude|agents|makefile|dockerfile|package|tsconfig|cargo|pyproject|go\.)[^/]*$/i;
const COMMON_BRANCH = /^(?:main|master|trunk|dev|develop|development|staging)$/;
const LEAST_SHARE_FOUND = 0.2;
const NOTHING_MISSING: MissingHistory = { missingBranch: null, missingCommits: [], runThere: [], runHere: [] };

type Finding = 'same' | 'absent' | 'unedited' | 'different' | 'unknown';

const AFTER_ARRIVAL = { absent: 'deleted', unedited: 'reverted', different: 'changed' } as const;

export async function cloneDrift(
  context: Context,
  reading: Reading,
  workspace: Workspace,
  pathHere: PathMapper,
): Promise<Drift> {
  const { facts } = reading;
  const { git, directory } = workspace;
  const holdings = git && (await holdingsOf(git.root, facts));
  const history = git && holdings ? missingHistory(reading, git, holdings) : NOTHING_MISSING;
  const clone: CloneState = { unrelated: false, ...history, lacks: [], unchecked: [] };
  if (!sharesHistory(facts, directory, holdings) && !sharesFiles(facts, directory, pathHere)) {
    const nothing = { branch: null, commits: [], files: [], otherChanges: [] };
    return { directory, ...nothing, clone: { ...clone, ...NOTHING_MISSING, unrelated: true } };
  }

  const files: Drift['files'] = [];
  const hasCommits = holdings && facts.effects.some(({ kind }) => kind === 'commit') && !history.missingCommits.length;
  const applied = facts.openCalls.filter(({ onDisk }) => onDisk === 'applied').map(({ subject }) => subject);
  for (const path of facts.files.changed.slice(-MAX_FILES)) {
    const finding = applied.includes(path) ? 'same' : await compare(context, reading, path, pathHere(path));
    if (finding === 'same') continue;
    const hasArrived = hasCommits && !facts.files.sinceCommit.includes(path);
    if (finding === 'unknown') clone.unchecked.push(...(hasArrived ? [] : [path]));
    else if (hasArrived || finding === 'different') files.push({ path, state: AFTER_ARRIVAL[finding] });
    else clone.lacks.push(path);
  }
  return { directory, ...gitDrift(facts, git, pathHere), files, clone };
}

/** A briefing is worth having without them. */
async function holdingsOf(root: string, { effects }: Facts): Promise<Holdings | undefined> {
  const { readHoldings } = await import('./holdings.ts');
  const hashes = effects.flatMap(({ kind, id }) => (kind === 'commit' ? [id] : []));
  return readHoldings(root, hashes).catch(() => undefined);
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
function sharesFiles({ files }: Facts, root: string, pathHere: PathMapper): boolean {
  const own = new Set([...files.created, ...files.removed, ...files.vanished, ...files.moved.map(({ to }) => to)]);
  const namesOf = (path: string): string[] => relative(root, path).split(sep);
  const expected = [...new Set([...files.read, ...files.changed])]
    .filter((path) => !own.has(path))
    .slice(-MAX_FILES)
    .flatMap((path) => pathHere(path) ?? [])
    .filter((path) => path !== root && !SAYS_NOTHING.test(namesOf(path).join('/')));
  // A file may be new on a branch that is not here, but a folder as deep as `src/cart/` is seldom a coincidence.
  const found = expected.filter((path) => existsSync(namesOf(path).length > 2 ? dirname(path) : path));
  return expected.length < 2 || found.length >= expected.length * LEAST_SHARE_FOUND;
}

async function compare(context: Context, reading: Reading, path: string, here: string | undefined): Promise<Finding> {
  if (here === undefined) return 'unknown';
  const { session, facts, trails } = reading;
  const file = lookAt(here);
  if (facts.files.removed.includes(path)) return existsSync(here) ? 'unedited' : 'same';
  if (file === null) return 'absent';
  const text = file?.text();
  const trail = trails.get(path);
  if (text === undefined || !trail) return 'unknown';
  const { firstEdit, last } = trail;
  const matches = (content: string | undefined): boolean => content !== undefined && asRead(content) === asRead(text);
  const known = contentAfter(last, await noteAt(context, session, last));
  if (matches(known)) return 'same';
  if (firstEdit && matches((await noteAt(context, session, firstEdit)).before)) return 'unedited';
  const traces = [firstEdit, last].map((edit) => edit?.change && judgeOnDisk(edit.change(), text, undefined));
  // A later edit may undo the first, so the first speaks only where the last does not.
  const trace = traces.findLast((verdict) => verdict && verdict !== 'unknown');
  if (trace === 'not_applied') return 'unedited';
  if (known !== undefined) return cutEditsOf(facts).includes(path) ? 'unknown' : 'different';
  return traces.at(-1) === 'applied' ? 'same' : 'unknown';
}
