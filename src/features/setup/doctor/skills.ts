import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { ClientSetup } from '../../../clients/client-setup.ts';
import { ifReadable, readText } from '../../../core/io/files.ts';
import type { Context } from '../../../session/context.ts';
import { checkoutOf, programDirectory, skillNames } from '../places.ts';
import { launcherOf } from '../skill-text.ts';
import { reportWords } from '../words/reports.ts';
import { isLeftOut } from './left-out.ts';
import type { Finding } from './types.ts';

/** Whether clients that read one folder have skills that can run. */
export function skillFindings(context: Context, clients: ClientSetup[]): Finding[] {
  const say = reportWords[context.view.lang].doctor;
  const withPlugin = clients.filter((client) => client.hasPlugin(checkoutOf(context)));
  const others = clients.filter((client) => !withPlugin.includes(client));
  const chosen = others.find((client) => !isLeftOut(context, client));
  return [
    ...withPlugin.map(({ name }) => ({ id: 'skills', message: say.skillsByPlugin(name) })),
    ...(chosen
      ? [folderFinding(context, chosen)]
      : others.map(({ name }) => ({ id: 'skills', message: say.notChosen(name) }))),
  ];
}

function folderFinding({ host, view }: Context, client: ClientSetup): Finding {
  const say = reportWords[view.lang].doctor;
  const { skillsFolder: folder } = client;
  const missing = skillNames(host, client).filter((name) => {
    const skill = ifReadable(() => readText(join(folder, name, 'SKILL.md'))) ?? '';
    const launcher = launcherOf(skill, programDirectory(host));
    return !launcher || !existsSync(launcher);
  });
  if (missing.length > 0) return { id: 'skills', ...say.skillsMissing(missing, folder) };
  return { id: 'skills', message: say.skillsIn(folder) };
}
