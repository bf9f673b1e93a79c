import { EXIT, TsuzukiError } from '../model/errors.ts';
import { pathKey } from '../model/paths.ts';
import type { ProjectSummary } from '../model/session.ts';
import { renderProjects } from '../render/projects.ts';
import type { Context } from './context.ts';
import { projectRoot } from './project.ts';
import { candidateFiles, probeIn } from './sessions.ts';

export async function projects(context: Context, limit: number | undefined): Promise<string> {
  const listed = context.clean((await findProjects(context)).slice(0, limit));
  if (listed.length === 0)
    throw new TsuzukiError(EXIT.notFound, context.view.say.problems.noSession(undefined, context.client.dataDirectory));
  return context.settings.json
    ? (await import('../render/json.ts')).projectsJson(listed)
    : renderProjects(listed, context.view);
}

/** By last activity. Folder names lose characters, so every session is asked for its directory. */
export async function findProjects(context: Context): Promise<ProjectSummary[]> {
  const roots = new Map<string, string>();
  const byKey = new Map<string, ProjectSummary>();
  for (const file of candidateFiles(context, undefined)) {
    const session = await probeIn(context, file, undefined);
    if (!session?.cwd) continue;
    const path = roots.get(session.cwd) ?? projectRoot(context.host, session.cwd);
    roots.set(session.cwd, path);
    const known = byKey.get(pathKey(path)) ?? { path, sessions: 0, lastActive: 0 };
    byKey.set(pathKey(path), {
      path: known.path,
      sessions: known.sessions + 1,
      lastActive: Math.max(known.lastActive, session.lastActive),
    });
  }
  return [...byKey.values()].sort((a, b) => b.lastActive - a.lastActive);
}
