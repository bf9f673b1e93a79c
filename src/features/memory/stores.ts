import { join } from 'node:path';
import { tsuzukiHome } from '../../core/config/load.ts';
import { branchAt } from '../../core/git/head.ts';
import { realPath } from '../../core/git/repository.ts';
import type { Place } from '../../core/model/memory.ts';
import { isWithin, relativeTo } from '../../core/paths.ts';
import type { Context } from '../../session/context.ts';
import type { Project } from '../../session/project.ts';
import { allStores, type Homes, openStore, type Store, storeInFolder, storesAtHand } from './store/store.ts';
import { trustIn } from './store/trust.ts';
import { warner } from './unreadable.ts';

export function homesOf({ host, config }: Pick<Context, 'host' | 'config'>): Homes {
  return { user: realPath(host.home), tsuzuki: tsuzukiHome(host), location: config.memory.location };
}

export function rootOf({ repository, directory }: Project): string {
  return repository?.mainCheckout ?? realPath(directory);
}

export function storeOf(context: Context, project = context.project): Store {
  const homes = homesOf(context);
  return storeInFolder(homes, project.directory) ?? openStore(homes, rootOf(project));
}

export function placeOf({ host, project: own }: Context, { repository }: Project = own): Place {
  if (!repository) return {};
  const { checkout } = repository;
  const home = realPath(host.home);
  return {
    branch: branchAt(checkout),
    worktree: isWithin(checkout, home) ? `~/${relativeTo(home, checkout)}` : checkout,
  };
}

/** This project's store, or with `--all` every one. */
export function storesOf(context: Context, report = warner(context)): Store[] {
  return context.settings.all ? allStores(homesOf(context), report) : [storeOf(context)];
}

/** This project's store, and those of the other projects that are on this machine. */
export function localStores(context: Context): Store[] {
  return [storeOf(context), ...storesAtHand(homesOf(context))];
}

export function identityPath({ host }: Context): string {
  return join(tsuzukiHome(host), 'identity.md');
}

/** Which of the store's files, and `identity.md`, may be put into an agent's context unasked. */
export function trustOf(
  context: Context,
  store: Store | undefined,
  project = context.project,
): Promise<(path: string) => boolean> {
  return trustIn(project.repository, [identityPath(context), ...(store ? [store.directory] : [])]);
}
