import type { Command } from '../session/command/command.ts';

/** Every command that can be called by name, in the order of the help. Each is loaded only when it is needed. */
export const COMMANDS: Record<string, () => Promise<{ default: Command }>> = {
  brief: () => import('../features/resume/brief-command.ts'),
  list: () => import('../features/resume/list-command.ts'),
  continue: () => import('../features/continue/command.ts'),
  dismiss: () => import('../features/continue/dismiss-command.ts'),
  show: () => import('../features/show/command.ts'),
  search: () => import('../features/search/command.ts'),
  log: () => import('../features/log/command.ts'),
  projects: () => import('../features/resume/projects-command.ts'),
  agents: () => import('../features/resume/agents-command.ts'),
  recover: () => import('../features/recover/command.ts'),
  why: () => import('../features/why/command.ts'),
  export: () => import('../features/export/command.ts'),
  changes: () => import('../features/export/changes-command.ts'),
  'memory list': () => import('../features/memory/commands/list.ts'),
  'memory read': () => import('../features/memory/commands/read.ts'),
  'memory write': () => import('../features/memory/commands/write.ts'),
  'memory append': () => import('../features/memory/commands/append.ts'),
  'memory delete': () => import('../features/memory/commands/delete.ts'),
  'memory confirm': () => import('../features/memory/commands/confirm.ts'),
  'memory history': () => import('../features/memory/commands/history.ts'),
  'memory restore': () => import('../features/memory/commands/restore.ts'),
  'memory purge': () => import('../features/memory/commands/purge.ts'),
  'memory handoff': () => import('../features/memory/commands/handoff.ts'),
  'memory sync': () => import('../features/sync/command.ts'),
  'memory condense': () => import('../features/memory/commands/condense.ts'),
  lineage: () => import('../features/memory/commands/lineage.ts'),
  check: () => import('../features/memory/commands/check.ts'),
  archive: () => import('../features/export/archive-command.ts'),
  chores: () => import('./hooks/chores-command.ts'),
  mcp: () => import('./mcp/command.ts'),
  serve: () => import('./viewer/command.ts'),
  install: () => import('../features/setup/install-command.ts'),
  uninstall: () => import('../features/setup/uninstall-command.ts'),
  doctor: () => import('../features/setup/doctor/command.ts'),
  reference: () => import('../features/setup/reference-command.ts'),
  hook: () => import('./hooks/command.ts'),
};

export async function loadCommands(names: string[]): Promise<Map<string, Command>> {
  const loaded = new Map<string, Command>();
  for (const [name, load] of Object.entries(COMMANDS))
    if (names.includes(name)) loaded.set(name, (await load()).default);
  return loaded;
}
