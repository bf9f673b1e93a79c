// A session's directory may have another name here than in its records: it was renamed, or another system wrote them.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Drift, Facts, OpenCall, Workspace } from '../../../core/model/briefing.ts';
import type { Session } from '../../../core/model/session.ts';
import { isWithin, localSpelling, relativeTo } from '../../../core/paths.ts';
import type { Context } from '../../../session/context.ts';
import { belongsTo, type Project } from '../../../session/project.ts';
import type { Reading } from '../../../work/facts.ts';
import { clonePaths, cloneRoot, type PathHere } from '../../../work/paths/clone-paths.ts';
import { checkOpenEdits, findDrift } from './drift.ts';

/** The directory whose git state is the session's. A worktree or subdirectory may have been removed since. */
export function directoryOf(context: Context, session: Session): string {
  const clone = cloneRoot(context, session);
  if (clone) return clone;
  const { project } = context;
  const here = directoryHere(session, project);
  if (here || !belongsTo(session, project)) return here ?? session.cwd;
  const local = localSpelling(project.directory);
  return existsSync(local) ? local : project.directory;
}

/** Sets `onDisk` on every cut-off edit, by the file as it is named now. */
export async function checkEditsHere(context: Context, reading: Reading): Promise<void> {
  const pathHere = pathsInClone(context, reading);
  if (pathHere) return checkOpenEdits(context, reading, pathHere);
  const { here, calls } = translated(reading, context.project);
  await checkOpenEdits(context, here);
  for (const [recorded, { onDisk }] of calls) if (onDisk) recorded.onDisk = onDisk;
}

/** The drift of the files as they are named now, told by their recorded names. */
export async function findDriftHere(context: Context, reading: Reading, workspace: Workspace): Promise<Drift> {
  const pathHere = pathsInClone(context, reading);
  if (pathHere) return (await import('./clone-drift.ts')).cloneDrift(context, reading, workspace, pathHere);
  const { here, recordedNames } = translated(reading, context.project);
  const drift = await findDrift(context, here, workspace, localSpelling(context.project.directory));
  return { ...drift, files: drift.files.map((file) => ({ ...file, path: recordedNames.get(file.path) ?? file.path })) };
}

function pathsInClone(context: Context, { session, facts: { files, openCalls } }: Reading): PathHere | undefined {
  const cutOff = openCalls.flatMap(({ change, subject }) => (change ? [subject] : []));
  return clonePaths(context, session, [...files.read, ...files.changed, ...cutOff]);
}

function directoryHere({ cwd }: Session, { roots }: Project): string | undefined {
  if (existsSync(cwd)) return cwd;
  const inRoots = roots.filter((root) => isWithin(cwd, root)).map((root) => join(root, relativeTo(root, cwd)));
  return [...inRoots, localSpelling(cwd)].find((path) => existsSync(path));
}

interface Translation {
  here: Reading;
  /** Each cut-off call, with its copy in `here`. */
  calls: Map<OpenCall, OpenCall>;
  recordedNames: Map<string, string>;
}

function translated(reading: Reading, project: Project): Translation {
  const { session, facts, trails } = reading;
  const calls = new Map<OpenCall, OpenCall>();
  const recordedNames = new Map<string, string>();
  const from = session.renamedFrom ?? session.cwd;
  const cwd = directoryHere(session, project) ?? from;
  if (cwd === from) return { here: reading, calls, recordedNames };

  const pathHere = (path: string): string => {
    // A directory can be moved below its old name, and the session may have gone on there.
    if (!isWithin(path, from) || (session.renamedFrom && isWithin(cwd, from) && isWithin(path, cwd))) return path;
    const moved = join(cwd, relativeTo(from, path));
    recordedNames.set(moved, path);
    return moved;
  };
  const callHere = (call: OpenCall): OpenCall => {
    const copy = { ...call, subject: pathHere(call.subject) };
    calls.set(call, copy);
    return copy;
  };
  const { changed, changedEarlier } = facts.files;
  const factsHere: Facts = {
    ...facts,
    session: { ...facts.session, cwd },
    files: { ...facts.files, changed: changed.map(pathHere), changedEarlier: changedEarlier.map(pathHere) },
    openCalls: facts.openCalls.map(callHere),
    earlierCalls: facts.earlierCalls.map(callHere),
    agents: facts.agents.map((agent) => ({ ...agent, openCalls: agent.openCalls.map(callHere) })),
  };
  const trailsHere = new Map([...trails].map(([path, trail]) => [pathHere(path), trail]));
  return { here: { ...reading, facts: factsHere, trails: trailsHere }, calls, recordedNames };
}
