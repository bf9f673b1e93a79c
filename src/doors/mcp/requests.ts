// What a server's doors share: each request gets a context of its own, and cannot name files.

import { dirname } from 'node:path';
import pLimit from 'p-limit';
import { envOfCall } from '../../clients/claude-code/caller.ts';
import { homesOf as clientHomesOf } from '../../clients/registry.ts';
import { EXIT, TsuzukiError } from '../../core/errors.ts';
import type { Host } from '../../core/host.ts';
import { pathKey } from '../../core/paths.ts';
import { MEMORY_REF } from '../../features/memory/search.ts';
import { allStores } from '../../features/memory/store/store.ts';
import { homesOf, rootOf } from '../../features/memory/stores.ts';
import type { Context, Settings } from '../../session/context.ts';
import { namesPath } from '../../session/find.ts';
import { hasOwnSession } from '../../session/projects.ts';
import { withContext } from '../context.ts';

/** Reading is mostly the processor's work, so more at once would only take memory. */
const AT_ONCE = 3;

/** Runs a use case for one request. `callId` is Claude Code's for the tool call, and tells which session asks. */
export type Serve = <T>(settings: Settings, useCase: (context: Context) => Promise<T>, callId?: string) => Promise<T>;

export function requestRunner(host: Host, base: Settings): Serve {
  const queue = pLimit(AT_ONCE);
  return (settings, useCase, callId) => {
    const given = Object.entries(settings).filter(([, value]) => value !== undefined);
    return queue(() => {
      const current = { ...host, now: host.clock(), progress: undefined };
      const projects = clientHomesOf(host, base.projectsDir)['claude-code'].dataDirectory;
      const env = callId ? envOfCall(current, projects, callId) : host.env;
      return withContext({ ...current, env }, { ...base, ...Object.fromEntries(given), json: false }, useCase);
    });
  };
}

/** A chat app starts its servers in the root or the home directory, which is no project. */
export function defaultProject({ cwd, home }: Host, { project }: Settings): string | undefined {
  return project ?? (cwd === home || dirname(cwd) === cwd ? undefined : cwd);
}

/** On the command line a session may be a path. Through a server it is only ever an id or a ref. */
export function requireId({ view }: Context, name: string | undefined): void {
  if (
    name !== undefined &&
    !MEMORY_REF.test(name) &&
    namesPath(name.replace(/[@＠][^@＠]*$/, (time) => time.replaceAll('/', '-')))
  ) {
    throw new TsuzukiError(EXIT.wrongCall, view.say.problems.notAnId(name));
  }
}

/** A named project must have a memory or, if they are open to the caller, sessions. No other directory is looked into. */
export async function requireKnownProject(
  context: Context,
  own: Settings['project'],
  withSessions: boolean,
): Promise<void> {
  const { settings, project, client, view } = context;
  const isIt = (path: string): boolean => pathKey(path) === pathKey(rootOf(project));
  if (settings.project === own || allStores(homesOf(context)).some((store) => isIt(store.project))) return;
  if (withSessions && client.hasData() && (await hasOwnSession(context, project))) return;
  throw new TsuzukiError(EXIT.notFound, view.say.problems.unknownProject(settings.project ?? ''));
}
