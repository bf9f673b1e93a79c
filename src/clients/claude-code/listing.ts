import { join } from 'node:path';
import { ifReadable, listNames } from '../../core/io/files.ts';
import type { SessionFile } from '../../core/model/session.ts';
import { mayName } from '../dashed-names.ts';
import { arrivals } from './arrivals.ts';
import { withoutCopies } from './copies.ts';
import { fileAt, isTranscript, MAX_SLUG_LENGTH } from './folders.ts';

export interface Store {
  projects: string;
  /** `CLAUDE_CODE_PROJECT_DIR_NAME`, which replaces the encoded name. */
  namedFolder: string | undefined;
  warn(error: Error): void;
}

/** One file for each session that may be of these directories, or for every session. */
export function listFiles({ projects, namedFolder, warn }: Store, directories?: string[]): SessionFile[] {
  const isWanted = directories ? mayName(directories, MAX_SLUG_LENGTH) : () => true;
  const files: SessionFile[] = [];
  const otherFolders: string[] = [];
  for (const name of listNames(projects)) {
    if (name !== namedFolder && !isWanted(name)) {
      otherFolders.push(name);
      continue;
    }
    const folder = join(projects, name, '/');
    for (const entry of ifReadable(() => listNames(folder), warn) ?? []) {
      if (isTranscript(entry)) files.push(fileAt(folder + entry, entry));
    }
  }
  for (const path of arrivals(projects, otherFolders, directories ?? [])) files.push(fileAt(path));
  return withoutCopies(files);
}
