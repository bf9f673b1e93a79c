import manifest from '../../../../package.json' with { type: 'json' };
import type { ClientSetup } from '../../../clients/client-setup.ts';
import { allSetups, presentSetups } from '../../../clients/setups.ts';
import { tsuzukiHome } from '../../../core/config/load.ts';
import { cacheDirectory } from '../../../session/cache.ts';
import type { Context } from '../../../session/context.ts';
import { skillFolders } from '../places.ts';
import { cleanupFindings } from './cleanup.ts';
import { formatFindings } from './formats.ts';
import { configFindings, homeFindings } from './home.ts';
import { hookFindings, settingsFindings } from './hooks.ts';
import { choreFindings, memoryFindings } from './memory.ts';
import { nodeFindings } from './node.ts';
import { senderFindings } from './senders.ts';
import { skillFindings } from './skills.ts';
import { storeFindings } from './store.ts';
import { transcriptFindings } from './transcripts.ts';
import type { Diagnosis, Finding } from './types.ts';

type ClientCheck = (context: Context, client: ClientSetup) => Finding[] | Promise<Finding[]>;

/** `chores` names the background work that the user has turned on. The result is not redacted. */
export async function diagnose(context: Context, chores: string[]): Promise<Diagnosis> {
  const { host, project, config, configFiles, settings } = context;
  const clients = presentSetups(host, settings.projectsDir);
  const findings = [...configFindings(context), ...homeFindings(context), ...nodeFindings(context)];
  for (const folder of skillFolders(clients)) {
    const readers = clients.filter(({ skillsFolder }) => skillsFolder === folder);
    findings.push(...(await clientFindings(context, readers)));
  }
  findings.push(...(await senderFindings(context)), ...choreFindings(context, chores), ...memoryFindings(context));
  const paths = {
    program: host.packageRoot,
    home: tsuzukiHome(host),
    cache: cacheDirectory(host),
    userConfig: configFiles.user,
    projectConfig: configFiles.project,
    project: project.directory,
    transcripts: allSetups(host, settings.projectsDir).find(({ folders }) => folders)?.dataDirectory ?? '',
  };
  return { version: manifest.version, paths, config, findings };
}

/** Of clients that read one folder of skills, which is checked once for them all. */
async function clientFindings(context: Context, clients: ClientSetup[]): Promise<Finding[]> {
  const each = async (...checks: ClientCheck[]): Promise<Finding[]> => {
    const findings: Finding[] = [];
    for (const client of clients) for (const check of checks) findings.push(...(await check(context, client)));
    return findings;
  };
  return [
    ...(await each(transcriptFindings, formatFindings, settingsFindings)),
    ...skillFindings(context, clients),
    ...(await each(hookFindings, cleanupFindings, storeFindings)),
  ];
}
