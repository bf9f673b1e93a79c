// Which repositories have opened a store on this machine. It is kept outside the store, so that reading changes nothing there.
import { join } from 'node:path';
import type { Repository } from '../../../core/git/repository.ts';
import { ifReadable, readSideFile, readText } from '../../../core/io/files.ts';
import { isObject } from '../../../core/io/json-lines.ts';
import { writeSafely } from '../../../core/io/write.ts';
import { ancestryOf, fingerprintOf } from './ancestry.ts';
import { commitsIn, textsIn } from './description.ts';

const MAX_FINGERPRINTS = 20;

export interface Owners {
  fingerprints: string[];
  /** Those of `store.json` or, until it records any, those of the repository that adopted the store. */
  commits: string[];
}

/** `recorded` are the commits in `store.json`. */
export function ownersOf(tsuzukiHome: string, key: string, recorded: string[] = []): Owners {
  const fields = ifReadable(() => readSideFile(pathOf(tsuzukiHome, key)));
  if (!isObject(fields)) return { fingerprints: [], commits: recorded };
  const [fingerprints, noted] = [textsIn(fields.fingerprints), commitsIn(fields.commits)];
  if (recorded.length === 0) return { fingerprints, commits: noted };
  // Sync may have brought another project's store under this name.
  const isSameStore = noted.some((commit) => recorded.includes(commit));
  return { fingerprints: isSameStore ? fingerprints : [], commits: recorded };
}

/** A home that cannot be written is no reason to fail a read. */
export function noteOwner(tsuzukiHome: string, key: string, known: Owners, repository: Repository): void {
  const fingerprints = new Set([...known.fingerprints, fingerprintOf(repository) ?? []].flat());
  const text = JSON.stringify({ fingerprints: [...fingerprints].slice(-MAX_FINGERPRINTS), commits: known.commits });
  const path = pathOf(tsuzukiHome, key);
  ifReadable(() => readText(path) === text || writeSafely(path, text, { isPrivate: true, isDisposable: true }));
}

/** The commits to know the repository by. Its roots are always among them, as its history may have been rewritten. */
export function withHistory(known: string[], repository: Repository): string[] {
  const { roots, oldest } = ancestryOf(repository);
  const commits = [...new Set([...known, ...roots])].sort();
  return commits.length === 0 && oldest ? [oldest] : commits;
}

function pathOf(tsuzukiHome: string, key: string): string {
  return join(tsuzukiHome, 'state', 'owners', `${key}.json`);
}
