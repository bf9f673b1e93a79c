// tsuzuki's own folder and configuration.

import { accessSync, constants, existsSync } from 'node:fs';
import { dirname } from 'node:path';
import { tsuzukiHome } from '../../../core/config/load.ts';
import { ifReadable, isDirectory } from '../../../core/io/files.ts';
import type { Context } from '../../../session/context.ts';
import { reportWords } from '../words/reports.ts';
import type { Finding } from './types.ts';

export function configFindings({ configProblems, view: { say, lang } }: Context): Finding[] {
  return configProblems.map((problem) => ({
    id: 'config',
    message: say.configProblem(problem),
    fix: reportWords[lang].doctor.editConfig,
  }));
}

export function homeFindings({ host, view }: Context): Finding[] {
  let folder = tsuzukiHome(host);
  while (!existsSync(folder) && dirname(folder) !== folder) folder = dirname(folder);
  const isWritable = isDirectory(folder) && ifReadable(() => accessSync(folder, constants.W_OK) ?? true);
  return isWritable ? [] : [{ id: 'home', ...reportWords[view.lang].doctor.readOnlyHome(tsuzukiHome(host)) }];
}
