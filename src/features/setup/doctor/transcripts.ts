import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { ClientSetup, Survey } from '../../../clients/client-setup.ts';
import { realPath } from '../../../core/git/repository.ts';
import { isDirectory } from '../../../core/io/files.ts';
import type { Context } from '../../../session/context.ts';
import { candidateFiles, recentSessions, withCaller } from '../../../session/find.ts';
import { reportWords } from '../words/reports.ts';
import { LISTED_NAMES, SURVEYED_SESSIONS } from './sample.ts';
import type { Finding } from './types.ts';

export async function transcriptFindings(
  { reopen, settings, view }: Context,
  { name, dataDirectory, survey }: ClientSetup,
): Promise<Finding[]> {
  if (!survey) return [];
  if (!isDirectory(dataDirectory))
    return [{ id: 'folder', message: reportWords[view.lang].doctor.noData(dataDirectory) }];
  return reopen({ ...settings, client: name }, async (context) => [
    await folderFinding(context, survey, dataDirectory),
    ...(await formatFindings(context, survey)),
  ]);
}

async function folderFinding(context: Context, survey: Survey, dataDirectory: string): Promise<Finding> {
  const { client, project, view } = context;
  const say = reportWords[view.lang].doctor;
  const exists = (name: string): boolean => isDirectory(join(dataDirectory, name));
  const names = survey.folderNames(realPath(project.directory));
  const computed = names.find(exists) ?? names[0] ?? '';
  const [latest] = await recentSessions(context, project, 1);
  if (latest) return { id: 'folder', message: say.folderFound(computed, basename(dirname(latest.path))) };
  // A project that was moved or renamed leaves a folder that ends in the same name.
  const ending = survey.folderEnding(basename(project.directory));
  const similar = client.listFiles().find(({ path }) => basename(dirname(path)).endsWith(ending));
  const elsewhere = similar && (await context.attempt(() => client.probe(similar)))?.cwd;
  if (!elsewhere || existsSync(elsewhere)) return { id: 'folder', message: say.folderNew(computed) };
  return { id: 'folder', ...say.folderMoved(computed, exists(computed), elsewhere) };
}

async function formatFindings(context: Context, survey: Survey): Promise<Finding[]> {
  const say = reportWords[context.view.lang].doctor;
  const paths = candidateFiles(withCaller(context), undefined)
    .filter(({ client, archive }) => client === context.settings.client && !archive)
    .slice(0, SURVEYED_SESSIONS)
    .map(({ path }) => path);
  const { types = [], versions = [] } = (await context.attempt(() => survey.novelties(paths))) ?? {};
  const findings: Finding[] = [];
  if (types.length > 0) findings.push({ id: 'format', ...say.unknownTypes(types.slice(0, LISTED_NAMES)) });
  if (versions.length > 0)
    findings.push({
      id: 'version',
      ...say.unknownVersions(versions.slice(0, LISTED_NAMES), survey.newestKnownVersion),
    });
  return findings.length > 0 ? findings : [{ id: 'format', message: say.formatKnown(paths.length) }];
}
