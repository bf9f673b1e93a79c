import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { allSetups } from '../../clients/setups.ts';
import { tsuzukiHome } from '../../core/config/load.ts';
import { realPath } from '../../core/git/repository.ts';
import { ifReadable, readText } from '../../core/io/files.ts';
import { cacheDirectory } from '../../session/cache.ts';
import type { Context } from '../../session/context.ts';
import { carryOut, removal, type SetupOptions, stillUsed } from './change.ts';
import { checkoutOf, LAUNCHER, programDirectory, skillFolders } from './places.ts';
import { namesProgram } from './program.ts';
import { installation, type Receipt, receiptRemoval, receiptWrite } from './receipt.ts';
import { readSettings, type SettingsFile } from './settings-file.ts';
import { commandRemovals, namesCommand } from './shell-command.ts';
import { ourSkillFiles, skillRemovals } from './skills.ts';
import type { SetupReport } from './types.ts';

/** Undoes `install` for the client named by `--client`, or else for all. What another client still uses stays. */
export function uninstall(context: Context, options: SetupOptions): SetupReport {
  const { host } = context;
  const { client: only } = context.settings;
  const all = allSetups(host);
  const before = installation(host);
  const clients = all.filter(({ name }) => name === (only ?? name));
  const staying = only ? before.clients.filter((name) => name !== only) : [];
  const files = readSettings(context, clients);
  const sharerOf = (folder: string): string | undefined =>
    all.find(({ name, skillsFolder }) => skillsFolder === folder && staying.includes(name))?.name;
  const leaving = skillFolders(clients).filter((folder) => !sharerOf(folder));
  const kept = skillFolders(all).filter((folder) => !leaving.includes(folder));
  const changes = [
    ...files.flatMap((file) => [
      ...file.removeHooks(),
      ...file.changeRules('disallow', before.granted[file.path] ?? []),
    ]),
    ...skillRemovals(host, leaving, kept),
  ];
  for (const folder of skillFolders(clients)) {
    const sharer = sharerOf(folder);
    if (sharer) changes.push(stillUsed(folder, sharer));
  }
  const program = programDirectory(host);
  const [skill] = kept.flatMap((folder) => ourSkillFiles(host, folder));
  const user = skill ?? settingsThatRunProgram(context, before, files) ?? staying[0];
  if (!user) changes.push(...commandRemovals(host));
  if (existsSync(join(program, LAUNCHER))) changes.push(user ? stillUsed(program, user) : removal(program));
  const granted = Object.fromEntries(
    Object.entries(before.granted).filter(([path]) => !files.some((file) => file.path === path)),
  );
  changes.push(user ? receiptWrite(host, { ...before, clients: staying, granted }) : receiptRemoval(host));
  if (!user && existsSync(cacheDirectory(host))) changes.push(removal(cacheDirectory(host)));
  const hasPlugin = files.some((file) => file.hasPlugin);
  return { command: 'uninstall', ...carryOut(changes, options), hasPlugin, home: tsuzukiHome(host) };
}

function settingsThatRunProgram(context: Context, receipt: Receipt, edited: SettingsFile[]): string | undefined {
  const { host } = context;
  const all = allSetups(host);
  const paths = [
    ...all.flatMap(({ hooks }) => hooks?.files(checkoutOf(context)) ?? []),
    ...receipt.settingsFiles,
    ...all.flatMap(({ mcpFiles }) => mcpFiles),
    ...all.flatMap(({ projectMcpFiles = [] }) => projectMcpFiles.map((name) => join(checkoutOf(context), name))),
  ];
  const textOf = (path: string): string =>
    edited.find((file) => realPath(file.path) === realPath(path))?.rest ?? ifReadable(() => readText(path)) ?? '';
  const hasCommand = commandRemovals(host).length > 0;
  const runsIt = (text: string): boolean => namesProgram(host, text) || (hasCommand && namesCommand(text));
  return paths.find((path) => runsIt(textOf(path)));
}
