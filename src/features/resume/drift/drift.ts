// Holds what a transcript says against the disk and git.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { realPath } from '../../../core/git/repository.ts';
import { lookAt } from '../../../core/io/disk.ts';
import type { Drift, Facts, FileTrail, GitState, OpenCall, Sighting, Workspace } from '../../../core/model/briefing.ts';
import type { FileNote, Session } from '../../../core/model/session.ts';
import { isWithin, localSpelling, pathKey, relativeTo } from '../../../core/paths.ts';
import type { Context } from '../../../session/context.ts';
import type { Reading } from '../../../work/facts.ts';
import { applyChange, asRead, judgeOnDisk } from '../../../work/files/changes.ts';
import type { CheckoutPaths } from '../../../work/paths/checkout-paths.ts';

/** Only the files that the session changed last are compared. */
export const MAX_FILES = 200;

type FileState = Drift['files'][number]['state'];

/** The facts, with `onDisk` on every cut-off edit. */
export async function withEditsOnDisk(
  context: Context,
  { session, facts, trails }: Reading,
  { directory, pathNow }: CheckoutPaths,
): Promise<Facts> {
  const checked = async (call: OpenCall): Promise<OpenCall> => {
    if (!call.change) return call;
    const path = pathNow(call.subject);
    const file = path === undefined ? undefined : lookAt(path);
    // A file that is missing along with its project says nothing.
    const disk = file === null && existsSync(directory) ? null : file?.text();
    if (disk === undefined) return { ...call, onDisk: 'unknown' };
    const last = trails.get(call.subject)?.last;
    const known = last && contentAfter(last, await noteAt(context, session, last));
    return { ...call, onDisk: judgeOnDisk(call.change, disk, known) };
  };
  const all = (calls: OpenCall[]): Promise<OpenCall[]> => Promise.all(calls.map(checked));
  const agents = facts.agents.map(async (agent) => ({ ...agent, openCalls: await all(agent.openCalls) }));
  return {
    ...facts,
    agents: await Promise.all(agents),
    openCalls: await all(facts.openCalls),
    earlierCalls: await all(facts.earlierCalls),
  };
}

export async function findDrift(
  context: Context,
  reading: Reading,
  workspace: Workspace,
  { clone, directory, pathNow }: CheckoutPaths,
): Promise<Drift> {
  if (clone) return (await import('./clone-drift.ts')).cloneDrift(context, reading, workspace, pathNow);
  const { facts } = reading;
  const { git } = workspace;
  const here = localSpelling(context.project.directory);
  const cwd = realPath(directory);
  // Git names files by their real paths.
  const realOf = (recorded: string): string => {
    const path = pathNow(recorded) ?? recorded;
    return isWithin(path, directory) ? join(cwd, relativeTo(directory, path)) : path;
  };
  const cutEdits = cutEditsOf(facts);
  const drifted: Drift['files'] = [];
  const uncommitted = new Set(git?.changes.map(({ path }) => pathKey(join(git.root, path))));
  for (const path of existsSync(cwd) ? facts.files.changed.slice(-MAX_FILES) : []) {
    const trail = cutEdits.includes(path) ? undefined : reading.trails.get(path);
    const now = realOf(path);
    const state = trail && (await stateOf(context, reading, now, trail, () => uncommitted.has(pathKey(now))));
    if (state) drifted.push({ path, state });
  }
  return {
    directory: !existsSync(workspace.directory) || pathKey(realPath(here)) === pathKey(cwd) ? null : here,
    ...gitDrift(facts, git, realOf),
    files: drifted,
  };
}

/** `realOf` gives the real path of a recorded one. */
export function gitDrift(
  facts: Facts,
  git: GitState | undefined,
  realOf: (path: string) => string | undefined,
): Pick<Drift, 'branch' | 'commits' | 'otherChanges'> {
  if (!git) return { branch: null, commits: [], otherChanges: [] };
  const { session, effects, files } = facts;
  const keysOf = (paths: string[]): string[] =>
    git.changes.length > 0 ? paths.flatMap((path) => realOf(path) ?? []).map(pathKey) : [];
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

/** The files that a cut-off edit may have reached. */
export function cutEditsOf(facts: Facts): string[] {
  return [facts, ...facts.agents].flatMap(({ openCalls }) =>
    openCalls.flatMap(({ subject, onDisk }) => (onDisk && onDisk !== 'not_applied' ? [subject] : [])),
  );
}

async function stateOf(
  context: Context,
  { session, facts }: Reading,
  path: string,
  { firstEdit, last }: FileTrail,
  isUncommitted: () => boolean,
): Promise<FileState | undefined> {
  const file = lookAt(path);
  if (!file) return file === null && last.change?.().type !== 'delete' ? 'deleted' : undefined;
  // What changed while the session ran is its own doing, such as a formatter's. It matters only if it undid the work.
  const { lastActive } = facts.session;
  const isNewer = file.modified > lastActive || lastActive > context.host.now;
  const text = isNewer || (!isUncommitted() && facts.effects.length === 0) ? file.text() : undefined;
  if (text === undefined) return undefined;
  const note = await noteAt(context, session, last);
  const known = contentAfter(last, note);
  const matches = (content: string | undefined): boolean => content !== undefined && asRead(content) === asRead(text);
  if (matches(known)) return undefined;
  if (firstEdit && matches((firstEdit === last ? note : await noteAt(context, session, firstEdit)).before))
    return 'reverted';
  if (!isNewer) return undefined;
  if (known !== undefined) return 'changed';
  // The record has no whole content, so only the last edit can be looked for. A subagent may outlast the session.
  if (last.change && judgeOnDisk(last.change(), text, undefined) === 'not_applied') return 'reverted';
  return file.modified > (note.time ?? 0) ? 'changed' : undefined;
}

export async function noteAt(
  context: Context,
  session: Session,
  { transcript, at, callId, path }: Sighting,
): Promise<FileNote> {
  return (
    (await context.attempt(() => context.client.fileNote(session, transcript ?? session.path, at, callId, path))) ?? {
      time: undefined,
    }
  );
}

export function contentAfter({ change }: Sighting, { before, after, doubt }: FileNote): string | undefined {
  return doubt ? undefined : (after ?? (change && applyChange(before, change())));
}
