import type { Command } from '../session/command/command.ts';

type Loaders = Record<string, () => Promise<{ default: Command }>>;

/** Every command, under what a person wants to do, in the order of the help. Each is loaded only when it is needed. */
export const TOPICS = {
  main: {
    brief: () => import('../features/resume/brief-command.ts'),
    list: () => import('../features/resume/list-command.ts'),
    search: () => import('../features/search/command.ts'),
  },
  carryOn: {
    continue: () => import('../features/continue/command.ts'),
    agents: () => import('../features/resume/agents-command.ts'),
    recover: () => import('../features/recover/command.ts'),
    dismiss: () => import('../features/continue/dismiss-command.ts'),
  },
  lookBack: {
    show: () => import('../features/show/command.ts'),
    log: () => import('../features/log/command.ts'),
    why: () => import('../features/why/command.ts'),
    projects: () => import('../features/resume/projects-command.ts'),
    serve: () => import('./viewer/command.ts'),
  },
  memory: {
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
  },
  keep: {
    export: () => import('../features/export/command.ts'),
    changes: () => import('../features/export/changes-command.ts'),
    archive: () => import('../features/export/archive-command.ts'),
  },
  setUp: {
    install: () => import('../features/setup/install-command.ts'),
    uninstall: () => import('../features/setup/uninstall-command.ts'),
    doctor: () => import('../features/setup/doctor/command.ts'),
    completion: () => import('./completion/command.ts'),
  },
  forAgents: {
    mcp: () => import('./mcp/command.ts'),
    hook: () => import('./hooks/command.ts'),
    reference: () => import('../features/setup/reference-command.ts'),
    chores: () => import('./hooks/chores-command.ts'),
  },
} satisfies Record<string, Loaders>;

export const COMMANDS: Loaders = Object.assign({}, ...Object.values(TOPICS));

/** It has no name on the command line: it is `tsuzuki` alone. */
export const UNNAMED = 'brief';

/** The words that may follow `path` in a command's name: after none `search` and `memory`, and after `memory`, `read`. */
export function namesAfter(path: string[]): string[] {
  const names = Object.keys(COMMANDS).flatMap((name) => (name === UNNAMED ? [] : [name.split(' ')]));
  const below = names.filter((words) => path.every((word, index) => words[index] === word));
  return [...new Set(below.flatMap((words) => words[path.length] ?? []))];
}

/** The leading operands that name a command, or a group such as `memory`. */
export function pathIn(operands: string[]): string[] {
  const end = operands.findIndex((word, index) => !namesAfter(operands.slice(0, index)).includes(word));
  return end < 0 ? operands : operands.slice(0, end);
}

export async function loadCommands(names: string[]): Promise<Map<string, Command>> {
  const loaded = new Map<string, Command>();
  for (const [name, load] of Object.entries(COMMANDS))
    if (names.includes(name)) loaded.set(name, (await load()).default);
  return loaded;
}
