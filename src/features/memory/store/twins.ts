// Two machines that write before their first sync begin two stores for one project. They are joined into one.
import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { basename, dirname, join, relative, sep } from 'node:path';
import { filesUnder, listEntries } from '../../../core/io/files.ts';
import { DRAFT_ENDING, removeSafely, writeSafely } from '../../../core/io/write.ts';
import { besideName } from '../../../core/model/memory.ts';
import { type Description, descriptionText, joinDescriptions, STORE_VERSION, shareHistory } from './description.ts';
import { mergeFile } from './merge-file.ts';
import { ownersOf } from './owners.ts';
import { describe, nameOfFile, notesIn, STORE_FILE } from './store.ts';
import { HISTORY, versionsOf, writeWhole } from './writes.ts';

const PRIVATE = { isPrivate: true };

interface Named {
  key: string;
  description: Description | undefined;
}

/** The store that stays is one that other machines already have, if there is one. Gives the files with conflicts. */
export function joinTwins(root: string, isPublished: (key: string) => boolean): string[] {
  const stores = listEntries(root)
    .filter((entry) => entry.isDirectory() && !entry.name.startsWith('.'))
    .map(({ name }) => ({ key: name, folder: join(root, name), description: recordAdoption(root, name) }))
    .filter(({ description }) => (description?.version ?? STORE_VERSION) <= STORE_VERSION)
    .sort((a, b) => Number(isPublished(b.key)) - Number(isPublished(a.key)) || (a.key < b.key ? -1 : 1));
  const conflicts: string[] = [];
  for (const [index, twin] of stores.entries()) {
    const { key, description } = twin;
    // A folder with no description is what is left here of a store that another machine joined.
    const kept = (description ? stores.slice(0, index) : stores).find(
      (store) =>
        existsSync(store.folder) &&
        (description ? isSameProject(store, twin) : store.description?.otherKeys.includes(key)),
    );
    if (!kept || !isOrdinary(kept.folder) || !isOrdinary(twin.folder)) continue;
    conflicts.push(...moveInto(kept.folder, twin.folder, description));
    kept.description = describe(kept.folder);
  }
  return conflicts;
}

/** They have one origin, or one path and one history. A store with no history goes with the repository that has its path. */
function isSameProject(a: Named, b: Named): boolean {
  const [ours, theirs] = [a.description, b.description];
  if (!ours || !theirs) return false;
  if (ours.remote && ours.remote === theirs.remote) return true;
  const hasSamePath = [a.key, ...ours.otherKeys].some((key) => key === b.key || theirs.otherKeys.includes(key));
  if (hasSamePath && shareHistory(ours, theirs)) return true;
  if (ours.remote && theirs.remote) return false;
  return (
    (ours.commits.length === 0 && theirs.otherKeys.includes(a.key)) ||
    (theirs.commits.length === 0 && ours.otherKeys.includes(b.key))
  );
}

/** A store that a repository adopted by reading it says so now, or the next project at its path would take it in. */
function recordAdoption(root: string, key: string): Description | undefined {
  const description = describe(join(root, key));
  if (!description || description.commits.length > 0 || description.version > STORE_VERSION) return description;
  const adopted = { ...description, commits: ownersOf(dirname(root), key).commits };
  if (adopted.commits.length > 0) writeWhole(root, join(root, key, STORE_FILE), descriptionText(adopted));
  return adopted;
}

/** It holds no link and no repository of its own. */
function isOrdinary(folder: string): boolean {
  return listEntries(folder).every(
    (entry) =>
      entry.name !== '.git' && (entry.isFile() || (entry.isDirectory() && isOrdinary(join(folder, entry.name)))),
  );
}

/** The twin goes only once all of it is in the other. Run again after a failure, this adds nothing twice. */
function moveInto(kept: string, twin: string, description: Description | undefined): string[] {
  const conflicts = filesUnder(twin).flatMap((file) => {
    const name = relative(twin, file);
    if (name === STORE_FILE || DRAFT_ENDING.test(name)) return [];
    const [top] = name.split(sep);
    if (top === HISTORY && /^\d+\.md$/.test(basename(name))) return [];
    return addFile(join(kept, name), readFileSync(file));
  });
  for (const { name } of listEntries(join(twin, HISTORY)))
    for (const { path } of versionsOf(twin, name)) addVersion(kept, name, readFileSync(path));
  const own = describe(kept);
  if (own) {
    const joined = description ? joinDescriptions(own, description) : own;
    const text = descriptionText({ ...joined, otherKeys: [...joined.otherKeys, basename(twin)] });
    writeSafely(join(kept, STORE_FILE), text, PRIVATE);
  }
  removeSafely(twin);
  return conflicts;
}

function addFile(wanted: string, content: Buffer): string[] {
  // `Notes.md` and `notes.md` are one document.
  const same = /\.md$/i.test(wanted) ? notesIn(dirname(wanted)).get(nameOfFile(basename(wanted))) : undefined;
  const path = same ?? wanted;
  if (!existsSync(path)) {
    writeSafely(path, content, PRIVATE);
    return [];
  }
  const old = readFileSync(path);
  if (old.equals(content)) return [];
  const merged = mergeFile(path, Buffer.alloc(0), old, content);
  if (merged) writeSafely(path, merged.text, PRIVATE);
  else writeSafely(besideName(path, createHash('sha256').update(content).digest('hex').slice(0, 7)), content, PRIVATE);
  return merged?.conflicts === 0 ? [] : [path];
}

function addVersion(store: string, name: string, content: Buffer): void {
  const versions = versionsOf(store, name);
  if (versions.some(({ path }) => readFileSync(path).equals(content))) return;
  writeSafely(join(store, HISTORY, name, `${(versions.at(-1)?.number ?? 0) + 1}.md`), content, PRIVATE);
}
