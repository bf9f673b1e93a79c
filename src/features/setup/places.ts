// Where an installation puts things.
import { join } from 'node:path';
import type { ClientSetup } from '../../clients/client-setup.ts';
import { tsuzukiHome } from '../../core/config/load.ts';
import type { Host } from '../../core/host.ts';
import { listEntries } from '../../core/io/files.ts';
import type { Context } from '../../session/context.ts';

export const LAUNCHER = 'scripts/tsuzuki.cjs';
const SLASH_COMMANDS = ['tsuzuki-doctor'];

/** A copy, so that skills and hooks outlive the checkout or npm cache that they came from. */
export function programDirectory(host: Host): string {
  return join(tsuzukiHome(host), 'program');
}

/** All our skills, or those that a client can run. */
export function skillNames({ packageRoot }: Host, client?: Pick<ClientSetup, 'hasRichSkills'>): string[] {
  return listEntries(join(packageRoot, 'skills'))
    .filter((entry) => entry.isDirectory() && (!client || client.hasRichSkills || !SLASH_COMMANDS.includes(entry.name)))
    .map(({ name }) => name);
}

export function skillFolders(clients: ClientSetup[]): string[] {
  return [...new Set(clients.map(({ skillsFolder }) => skillsFolder))];
}

/** Where a client looks for the project's own settings. */
export function checkoutOf({ project }: Context): string {
  return project.repository?.checkout ?? project.directory;
}
