// The projects that have sessions.

import { existsSync } from 'node:fs';
import { realPath } from '../core/git/repository.ts';
import type { ProjectSummary, Session } from '../core/model/session.ts';
import { baseName, localSpelling, samePath } from '../core/paths.ts';
import type { Context } from './context.ts';
import { candidateFiles, probeIn } from './find.ts';
import { belongsTo, homeOf, type Project, projectAt, recordedRoot } from './project.ts';

/** Sessions that lie in the same place, so that `first` answers for all of them. */
interface Group {
  first: Session;
  sessions: number;
  lastActive: number;
}

interface Tally {
  project: Project;
  summary: ProjectSummary;
}

/** By last activity. A project counts what its list shows, so a session may count for a directory above its own too. */
export async function findProjects(context: Context): Promise<ProjectSummary[]> {
  const { host } = context;
  const groups = await sessionGroups(context);
  // Spellings of one path end alike, and a path names every directory above it, so few need to be compared.
  const byName = new Map<string, Tally[]>();
  const all: Tally[] = [];
  // A removed worktree that its remote ties to a repository is no project of its own.
  for (const { first } of groups.toSorted((a, b) => Number(isAdrift(a.first)) - Number(isAdrift(b.first)))) {
    if (isAdrift(first) && all.some(({ project }) => belongsTo(first, project))) continue;
    const path = recordedRoot(host, homeOf(first));
    if (byName.get(nameOf(path))?.some(({ summary }) => samePath(summary.path, path))) continue;
    const tally = { project: projectAt(host, path), summary: { path, sessions: 0, lastActive: 0 } };
    all.push(tally);
    for (const name of new Set([path, ...tally.project.roots].map(nameOf)))
      byName.set(name, [...(byName.get(name) ?? []), tally]);
  }
  for (const { first, sessions, lastActive } of groups) {
    const names = `${first.exported?.checkout ?? first.cwd}/${first.startCwd}/${realPath(first.cwd)}`
      .split(/[\\/]/)
      .map(nameOf);
    for (const { project, summary } of isAdrift(first)
      ? all
      : new Set(names.flatMap((name) => byName.get(name) ?? []))) {
      if (!belongsTo(first, project)) continue;
      summary.sessions += sessions;
      summary.lastActive = Math.max(summary.lastActive, lastActive);
    }
  }
  return all
    .map(({ summary }) => summary)
    .filter(({ sessions }) => sessions > 0)
    .sort((a, b) => b.lastActive - a.lastActive || b.sessions - a.sessions);
}

/** Whether `findProjects` names it: some session is its own, and does not merely lie below it. */
export async function hasOwnSession(context: Context, project: Project): Promise<boolean> {
  for (const file of candidateFiles(context, project)) {
    const session = await probeIn(context, file, project);
    const root = session && recordedRoot(context.host, homeOf(session));
    if (root && project.roots.some((own) => samePath(own, root))) return true;
  }
  return false;
}

/** Folder names lose characters, so every session is asked for its directory. */
async function sessionGroups(context: Context): Promise<Group[]> {
  const groups = new Map<string, Group>();
  for (const file of candidateFiles(context, undefined)) {
    const session = await probeIn(context, file, undefined);
    if (!session?.cwd) continue;
    const { cwd, startCwd, renamedFrom, archive, exported, remote } = session;
    const place = JSON.stringify([cwd, startCwd, renamedFrom, !archive, exported?.checkout, remote]);
    const group = groups.get(place) ?? { first: session, sessions: 0, lastActive: 0 };
    group.sessions++;
    group.lastActive = Math.max(group.lastActive, session.lastActive);
    groups.set(place, group);
  }
  return [...groups.values()];
}

function isAdrift(session: Session): boolean {
  return session.remote !== undefined && !existsSync(localSpelling(homeOf(session)));
}

function nameOf(path: string): string {
  return baseName(path).toLowerCase();
}
