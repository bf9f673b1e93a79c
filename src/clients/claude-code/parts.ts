import { basename, dirname, join, relative } from 'node:path';
import { filesUnder } from '../../core/io/files.ts';
import type { Session } from '../../core/model/session.ts';
import type { Part } from '../client.ts';
import { agentFiles, sessionFolder } from './agents.ts';

/** The transcript first; then its subagents, spilled output and file backups. */
export async function partsOf(root: string, session: Session): Promise<Part[]> {
  const folder = dirname(session.path);
  const agents = (await agentFiles(session, true)).map(({ path }) => path);
  const own = new Set([session.path, ...filesUnder(sessionFolder(session)), ...agents]);
  return [
    ...[...own].map((path) => ({ name: join('projects', basename(folder), relative(folder, path)), path })),
    ...filesUnder(join(root, 'file-history', session.id)).map((path) => ({ name: relative(root, path), path })),
  ];
}
