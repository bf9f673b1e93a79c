// tsuzuki's own folder and configuration.

import { accessSync, constants, existsSync } from 'node:fs';
import { dirname } from 'node:path';
import { tsuzukiHome } from '../../../core/config/load.ts';
import { ifReadable, isDirectory } from '../../../core/io/files.ts';
import { cacheDirectory } from '../../../session/cache.ts';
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
  const { readOnlyHome, readOnlyCache } = reportWords[view.lang].doctor;
  if (!canWrite(tsuzukiHome(host))) return [{ id: 'home', ...readOnlyHome(tsuzukiHome(host)) }];
  return canWrite(cacheDirectory(host)) ? [] : [{ id: 'cache', ...readOnlyCache(cacheDirectory(host)) }];
}

/** A folder that is not there yet would be made in the nearest one above it. */
function canWrite(folder: string): boolean {
  if (!existsSync(folder) && dirname(folder) !== folder) return canWrite(dirname(folder));
  return isDirectory(folder) && ifReadable(() => accessSync(folder, constants.W_OK) ?? true) === true;
}
