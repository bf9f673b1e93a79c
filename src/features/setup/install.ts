import { allSetups, presentSetups } from '../../clients/setups.ts';
import { tsuzukiHome } from '../../core/config/load.ts';
import type { Context } from '../../session/context.ts';
import { carryOut, type SetupOptions } from './change.ts';
import { nodeCommand, nodePaths } from './node.ts';
import { askPermission } from './permission.ts';
import { programDirectory, skillFolders } from './places.ts';
import { programCopy } from './program.ts';
import { installation, receiptWrite } from './receipt.ts';
import { readSettings } from './settings-file.ts';
import { commandInstall } from './shell-command.ts';
import { skillRemovals, skillWrites } from './skills.ts';
import type { SetupReport } from './types.ts';

/** Sets up the client named by `--client`, or else every client on this machine. */
export async function install(
  context: Context,
  options: SetupOptions & { allowSkills: boolean },
): Promise<SetupReport> {
  const { host } = context;
  const { client: only } = context.settings;
  const all = allSetups(host);
  const clients = only ? all.filter(({ name }) => name === only) : presentSetups(host);
  const files = readSettings(context, clients);
  // The plugin brings the same skills and hooks, so ours make way for it.
  const withPlugin = files.filter(({ hasPlugin }) => hasPlugin).map(({ client }) => client);
  const served = clients.filter((client) => !withPlugin.includes(client));
  const replaced = skillFolders(withPlugin);
  const kept = skillFolders(all).filter((folder) => !replaced.includes(folder));
  const before = installation(host);
  const command = commandInstall(host);
  const changes = [
    ...programCopy(context),
    ...skillWrites(context, served),
    ...skillRemovals(host, replaced, kept),
    ...files.flatMap((file) =>
      file.hasPlugin ? file.removeHooks() : file.addHooks(nodeCommand(host), programDirectory(host)),
    ),
  ];
  const permission = await askPermission(context, files, before.granted, options);
  changes.push(
    ...permission.changes,
    receiptWrite(host, {
      clients: [...new Set([...before.clients, ...clients.map(({ name }) => name)])],
      settingsFiles: [...new Set([...before.settingsFiles, ...files.map(({ path }) => path)])],
      hooksSince: files.length > 0 ? host.now : before.hooksSince,
      nodePaths: nodePaths(host),
      granted: permission.granted,
    }),
    ...command.changes,
  );
  return {
    command: 'install',
    ...carryOut(changes, options),
    hasPlugin: withPlugin.length > 0,
    advice: command.advice,
    asksLater: permission.asksLater,
    home: tsuzukiHome(host),
  };
}
