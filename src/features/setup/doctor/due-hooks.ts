import { statSync } from 'node:fs';
import { join } from 'node:path';
import type { HookSettings } from '../../../clients/client-setup.ts';
import { hookName, hookRecord } from '../../../core/hook-log.ts';
import { ifReadable } from '../../../core/io/files.ts';
import type { ClientName } from '../../../core/model/session.ts';
import type { Context } from '../../../session/context.ts';
import { recentSessions, withCaller } from '../../../session/find.ts';
import { checkoutOf } from '../places.ts';
import { readReceipt } from '../receipt.ts';
import { SURVEYED_SESSIONS } from './sample.ts';

/** The events whose hooks have not run since they were installed, though a session has begun. */
export async function dueHooks(
  context: Context,
  name: ClientName,
  hooks: HookSettings,
  isPlugin: boolean,
): Promise<string[]> {
  const { host, client, project } = context;
  const installed = isPlugin ? undefined : readReceipt(host)?.hooksSince;
  const silent = hooks.events.filter((event) => (hookRecord(host, hookName(name, event)).ran ?? -1) < (installed ?? 0));
  // A session may be killed before a turn ends, so the later hooks are due only if the first did not run either.
  const due = silent.includes(hooks.start) ? silent : silent.filter((event) => event === hooks.prompt);
  if (due.length === 0 || !client.hasData()) return [];
  const since = installed ?? lastSetUp(context, hooks, isPlugin);
  // Hooks that `install` did not add may be set for this project alone.
  const sessions = await recentSessions(withCaller(context), installed ? undefined : project, SURVEYED_SESSIONS);
  return sessions.some(({ started = 0 }) => started > since) ? due : [];
}

// A plugin's hooks leave no record until its first use has built it.
function lastSetUp(context: Context, hooks: HookSettings, isPlugin: boolean): number {
  const paths = [
    ...hooks.files(checkoutOf(context)),
    ...(isPlugin ? [join(context.host.packageRoot, 'dist', 'tsuzuki.js')] : []),
  ];
  return Math.max(...paths.map((path) => ifReadable(() => statSync(path).mtimeMs) ?? 0));
}
