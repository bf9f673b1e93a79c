import { basename, join, resolve } from 'node:path';
import { ifReadable, listNames } from '../../io/files.ts';
import type { Host } from '../../model/host.ts';
import type { SessionFile } from '../../model/session.ts';

const MAX_SLUG_LENGTH = 200;
const SHORT_ID_LENGTH = 8;

export function configDirectory({ env, cwd, home }: Host): string {
  return resolve(cwd, env.CLAUDE_CONFIG_DIR || join(home, '.claude'));
}

function dashed(path: string): string {
  return path.replace(/[^A-Za-z0-9]/g, '-');
}

/** The names that the client may give a directory's folder. From 2.1.200 a long one is cut and hashed. */
export function folderNames(directory: string): string[] {
  const slug = dashed(directory);
  if (slug.length <= MAX_SLUG_LENGTH) return [slug];
  let hash = 0;
  for (let i = 0; i < directory.length; i++) hash = (Math.imul(hash, 31) + directory.charCodeAt(i)) | 0;
  return [`${slug.slice(0, MAX_SLUG_LENGTH)}-${Math.abs(hash).toString(36)}`, slug];
}

/** The encoding loses characters, so this only narrows the search. The recorded `cwd` decides. */
function mayHold(directories: string[]): (folder: string) => boolean {
  const spellings = directories.flatMap((path) => [path.normalize('NFC'), path.normalize('NFD')]);
  const prefixes = spellings.map((path) =>
    `${dashed(path.replace(/(?<![\\/])[\\/]+$/, ''))}-`.slice(0, MAX_SLUG_LENGTH).toLowerCase(),
  );
  return (folder) => prefixes.some((prefix) => `${dashed(folder)}-`.toLowerCase().startsWith(prefix));
}

export interface Store {
  projects: string;
  /** `CLAUDE_CODE_PROJECT_DIR_NAME`, which replaces the encoded name. */
  namedFolder: string | undefined;
  warn(error: Error): void;
}

export function listFiles({ projects, namedFolder, warn }: Store, directories?: string[]): SessionFile[] {
  const isWanted = directories ? mayHold(directories) : () => true;
  const files: SessionFile[] = [];
  for (const name of listNames(projects)) {
    if (name !== namedFolder && !isWanted(name)) continue;
    const folder = join(projects, name, '/');
    for (const entry of ifReadable(() => listNames(folder), warn) ?? []) {
      if (entry.endsWith('.jsonl') && !entry.startsWith('agent-')) files.push(fileAt(folder + entry, entry));
    }
  }
  return files;
}

// The file's name is the id: records copied into a fork can keep the old one.
export function fileAt(path: string, name = basename(path)): SessionFile {
  const id = name.endsWith('.jsonl') ? name.slice(0, -'.jsonl'.length) : name;
  return { client: 'claude-code', id, shortId: id.slice(0, SHORT_ID_LENGTH), path };
}
