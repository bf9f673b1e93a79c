// Finding pi's transcripts.
import { basename, join } from 'node:path';
import type { Host } from '../../core/host.ts';
import { ifReadable, listNames, readBytes, readSideFile, withFile } from '../../core/io/files.ts';
import { parseLine } from '../../core/io/json-lines.ts';
import { lineEnd } from '../../core/io/lines.ts';
import type { SessionFile } from '../../core/model/session.ts';
import { baseName } from '../../core/paths.ts';
import { reader, text } from '../fields.ts';
import { nearTo } from '../nearness.ts';
import { readHeader } from './records.ts';
import { settingPath } from './setting-path.ts';

const HEADER_BYTES = 16 * 1024;
const FILE_NAME = /^\d{4}-\d\d-\d\dT[\d-]+Z_(.+)\.jsonl$/;

const readSettings = reader({ sessionDir: text });

export function headerOf(path: string): ReturnType<typeof readHeader> {
  const bytes = ifReadable(() => withFile(path, (fd) => readBytes(fd, 0, HEADER_BYTES)));
  const record = bytes && parseLine(bytes, 0, lineEnd(bytes, 0), 0)[0]?.value;
  return readHeader(record?.type === 'session' ? record : undefined);
}

/** The path may have been written on another system. */
export function idInName(path: string): string | undefined {
  return FILE_NAME.exec(baseName(path))?.[1];
}

export function sessionFileAt(path: string): SessionFile | undefined {
  const id = idInName(path) ?? headerOf(path).id;
  // Ids begin with the time. The user may also choose one, and in a ref a dot would begin a subagent's.
  return id ? { client: 'pi', id, shortId: id.slice(-8).replace(/^.*\./, ''), path } : undefined;
}

export function listSessions(
  host: Host,
  dataDirectory: string,
  directories: string[] | undefined,
  warn: (error: Error) => void,
): SessionFile[] {
  const namesIn = (folder: string): string[] => ifReadable(() => listNames(folder), warn) ?? [];
  const transcriptsIn = (folder: string): string[] =>
    namesIn(folder).flatMap((name) => (name.endsWith('.jsonl') ? join(folder, name) : []));
  const isNear = nearTo(directories ?? []);
  const isWanted = (path: string | undefined): boolean => !!path && (!directories || isNear(headerOf(path).cwd ?? ''));
  const starts = (directories ?? []).map(folderStartOf);

  const root = join(dataDirectory, 'sessions');
  const filed = namesIn(root).flatMap((name) => {
    const paths = transcriptsIn(join(root, name));
    // A folder's name does not show a link to the project, so one of its transcripts is asked.
    return starts.some((start) => name.toLowerCase().startsWith(start)) || isWanted(paths[0]) ? paths : [];
  });
  const loose = [root, ...chosenFolders(host, dataDirectory, directories ?? [host.cwd])].flatMap(transcriptsIn);
  return [...new Set([...filed, ...loose.filter(isWanted)])].flatMap((path) => sessionFileAt(path) ?? []);
}

/** How the folder's name begins for a directory and for all below it. */
function folderStartOf(directory: string): string {
  return `--${directory.replace(/^[/\\]/, '').replace(/[/\\:]/g, '-')}-`.toLowerCase();
}

/** The folders that the user has pi write to instead. They hold every project's transcripts side by side. */
function chosenFolders(host: Host, dataDirectory: string, projects: string[]): string[] {
  const settingIn = (folder: string): string | undefined =>
    readSettings(ifReadable(() => readSideFile(join(folder, 'settings.json')))).sessionDir;
  const general = [host.env.PI_CODING_AGENT_SESSION_DIR, settingIn(dataDirectory)];
  return projects.flatMap((cwd) =>
    [...general, settingIn(join(cwd, '.pi'))].flatMap((folder) =>
      folder ? settingPath({ ...host, cwd }, folder) : [],
    ),
  );
}

export function partName(path: string): string {
  return join('sessions', basename(path));
}
