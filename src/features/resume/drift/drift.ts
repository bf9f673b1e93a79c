// How the workspace differs from what the session left.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { realPath } from '../../../core/git/repository.ts';
import { lookAt } from '../../../core/io/disk.ts';
import type { Drift, Facts, GitState, Workspace } from '../../../core/model/briefing.ts';
import { isWithin, pathKey, relativeTo } from '../../../core/paths.ts';
import { asRead, judgeOnDisk } from '../../../work/files/changes.ts';
import type { CheckoutPaths } from '../../../work/paths/checkout-paths.ts';
import { cutEditsOf } from './cut-edits.ts';
import { type RecordsOf, recordedFile } from './recorded-file.ts';

/** Only the files that the session changed last are compared. */
const MAX_FILES = 200;

export interface DriftSources {
  /** With `onDisk` on its cut-off edits. */
  facts: Facts;
  paths: CheckoutPaths;
  recordsOf: RecordsOf;
  workspace: Workspace;
  /** The directory that the user is in. */
  here: string;
  started: number | undefined;
  now: number;
}

type FileState = Drift['files'][number]['state'];
/** Undefined for a file that is as the session left it. */
type Finding = FileState | 'unknown' | undefined;

export async function findDrift(given: DriftSources): Promise<Drift> {
  // What was committed elsewhere says nothing of this repository.
  const sources = { ...given, facts: { ...given.facts, effects: given.facts.effects.filter(({ place }) => !place) } };
  const { facts, paths, workspace, here, started } = sources;
  const clone = paths.clone
    ? await (await import('./clone.ts')).cloneStateOf(facts, paths, workspace, started)
    : undefined;
  const isThere = !existsSync(workspace.directory) || pathKey(realPath(here)) === pathKey(realPath(paths.directory));
  const directory = paths.clone ?? (isThere ? null : here);
  if (clone?.unrelated) return { directory, branch: null, commits: [], files: [], otherChanges: [], clone };

  const findings = await findingsOf(sources);
  const drift = { directory, ...gitDrift(sources) };
  const filesOf = (found: typeof findings): Drift['files'] =>
    found.flatMap(({ path, state }) => (state === 'unknown' ? [] : [{ path, state }]));
  if (!clone) return { ...drift, files: filesOf(findings) };

  // Work that no commit brought to this clone was not undone here: it never came.
  const hasCommits =
    workspace.git && facts.effects.some(({ kind }) => kind === 'commit') && clone.missingCommits.length === 0;
  const notBrought = findings.filter(({ path }) => !hasCommits || facts.files.sinceCommit.includes(path));
  const lacks = notBrought.filter(({ state }) => state === 'deleted' || state === 'reverted').map(({ path }) => path);
  const unchecked = notBrought.filter(({ state }) => state === 'unknown').map(({ path }) => path);
  const files = filesOf(findings.filter(({ path }) => !lacks.includes(path)));
  return { ...drift, files, clone: { ...clone, lacks, unchecked } };
}

/** The session's changed files that are not as it left them, or of which that cannot be told. */
async function findingsOf(sources: DriftSources): Promise<{ path: string; state: FileState | 'unknown' }[]> {
  const { facts, paths, workspace } = sources;
  const { git } = workspace;
  const uncommitted = new Set(git?.changes.map(({ path }) => pathKey(join(git.root, path))));
  const openCalls = [facts, ...facts.agents].flatMap((each) => each.openCalls);
  const applied = openCalls.filter(({ onDisk }) => onDisk === 'applied').map(({ subject }) => subject);
  // A file that is missing along with its project says nothing.
  const changed = existsSync(paths.directory) ? facts.files.changed.slice(-MAX_FILES) : [];
  const findings = [];
  for (const path of changed.filter((each) => !applied.includes(each))) {
    const isUncommitted = gitKeysOf(paths, [path]).some((key) => uncommitted.has(key));
    const state = await findingOf(sources, path, isUncommitted);
    if (state) findings.push({ path, state });
  }
  return findings;
}

async function findingOf(sources: DriftSources, path: string, isUncommitted: boolean): Promise<Finding> {
  const { facts, paths, recordsOf, now } = sources;
  const pathNow = paths.pathNow(path);
  const file = pathNow === undefined ? undefined : lookAt(pathNow);
  if (file === null) return facts.files.removed.includes(path) ? undefined : 'deleted';
  if (file === undefined) return 'unknown';
  // In a clone, or if the session's clock ran ahead, a file's time means nothing.
  const { lastActive } = facts.session;
  const isNewer = paths.clone !== undefined || file.modified > lastActive || lastActive > now;
  // What changed while the session ran is its own doing, such as a formatter's. It matters only if it undid the work.
  if (!isNewer && (facts.effects.length > 0 || isUncommitted)) return undefined;
  const text = file.text();
  if (text === undefined) return 'unknown';

  const records = await recordsOf(path);
  const { content, original, isExact, lastEdit } = await recordedFile(records);
  const matches = (known: string | undefined): boolean => known !== undefined && asRead(known) === asRead(text);
  if (facts.files.removed.includes(path)) return isNewer || matches(original) ? 'reverted' : undefined;
  if (matches(content)) return undefined;
  if (matches(original)) return 'reverted';
  if (!isNewer) return undefined;
  if (cutEditsOf(facts).includes(path)) return 'unknown';
  const edit = lastEdit && judgeOnDisk(lastEdit, text, undefined);
  // Someone who edits the session's lines further has not reverted them. A clone, though, may never have had them.
  if (edit === 'not_applied' && (paths.clone || content === undefined)) return 'reverted';
  if (isExact) return 'changed';
  if (paths.clone) return edit === 'applied' ? undefined : 'unknown';
  // A subagent may outlast the session.
  return file.modified > (records.at(-1)?.time ?? 0) ? 'changed' : undefined;
}

function gitDrift(sources: DriftSources): Pick<Drift, 'branch' | 'commits' | 'otherChanges'> {
  const { facts, paths, workspace } = sources;
  const { git } = workspace;
  if (!git) return { branch: null, commits: [], otherChanges: [] };
  const { session, effects, files } = facts;
  const keysOf = (recorded: string[]): string[] => (git.changes.length > 0 ? gitKeysOf(paths, recorded) : []);
  const own = new Set(keysOf([...files.changed, ...files.changedEarlier, ...cutEditsOf(facts)]));
  const swept = keysOf(files.swept);
  const isOwnChange = ({ path, status }: GitState['changes'][number]): boolean => {
    const key = pathKey(join(git.root, path));
    return own.has(key) || (/^[DRA?]/.test(status) && swept.some((folder) => isWithin(key, folder)));
  };
  const isOwn = (hash: string): boolean => effects.some(({ id }) => id && (id.startsWith(hash) || hash.startsWith(id)));
  const branch = git.branch ?? 'HEAD';
  return {
    branch: session.branch && branch !== session.branch ? branch : null,
    commits: git.log.filter(({ hash, time }) => time > session.lastActive && !isOwn(hash)),
    otherChanges: session.gone ? [] : git.changes.filter((change) => !isOwnChange(change)),
  };
}

/** Git names files by their real paths. */
function gitKeysOf({ directory, pathNow }: CheckoutPaths, recorded: string[]): string[] {
  const real = realPath(directory);
  return recorded
    .flatMap((path) => pathNow(path) ?? [])
    .map((path) => pathKey(isWithin(path, directory) ? join(real, relativeTo(directory, path)) : path));
}
