import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { ClientSetup, ProjectFolders } from '../../../clients/client-setup.ts';
import { realPath } from '../../../core/git/repository.ts';
import { isDirectory } from '../../../core/io/files.ts';
import type { Context } from '../../../session/context.ts';
import { recentSessions } from '../../../session/find.ts';
import { reportWords } from '../words/reports.ts';
import type { Finding } from './types.ts';

export async function transcriptFindings(
  { reopen, settings, view }: Context,
  { name, dataDirectory, folders }: ClientSetup,
): Promise<Finding[]> {
  if (!folders) return [];
  if (!isDirectory(dataDirectory))
    return [{ id: 'folder', message: reportWords[view.lang].doctor.noData(dataDirectory) }];
  return reopen({ ...settings, client: name }, async (context) => [
    await folderFinding(context, folders, dataDirectory),
  ]);
}

async function folderFinding(context: Context, folders: ProjectFolders, dataDirectory: string): Promise<Finding> {
  const { client, project, view } = context;
  const say = reportWords[view.lang].doctor;
  const exists = (name: string): boolean => isDirectory(join(dataDirectory, name));
  const names = folders.namesOf(realPath(project.directory));
  const computed = names.find(exists) ?? names[0] ?? '';
  const [latest] = await recentSessions(context, project, 1);
  if (latest) return { id: 'folder', message: say.folderFound(computed, basename(dirname(latest.path))) };
  // A project that was moved or renamed leaves a folder that ends in the same name.
  const ending = folders.endingOf(basename(project.directory));
  const similar = client.listFiles().find(({ path }) => basename(dirname(path)).endsWith(ending));
  const elsewhere = similar && (await context.attempt(() => client.probe(similar)))?.cwd;
  if (!elsewhere || existsSync(elsewhere)) return { id: 'folder', message: say.folderNew(computed) };
  return { id: 'folder', ...say.folderMoved(computed, exists(computed), elsewhere) };
}
