// Texts that were typed in the editor and not saved. Each has a private file of its own, so none replaces another.
import { rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { stateDirectory } from '../../core/hook-log.ts';
import { ifReadable, listNames, readSideFile } from '../../core/io/files.ts';
import { isObject } from '../../core/io/json-lines.ts';
import { writeSafely } from '../../core/io/write.ts';
import type { Draft } from '../../features/memory/save-draft.ts';
import { storeOf } from '../../features/memory/stores.ts';
import { versionOf } from '../../features/memory/versions.ts';
import type { Context } from '../../session/context.ts';

const ID = /^[0-9a-f]{16}$/;

export interface KeptDraft extends Draft {
  id: string;
  name: string;
  kept: number;
}

/** The project's, newest first. */
export function keptDrafts(context: Context): KeptDraft[] {
  const folder = folderOf(context);
  const drafts = (ifReadable(() => listNames(folder)) ?? []).flatMap((file) => {
    const id = file.replace(/\.json$/, '');
    const stored = ID.test(id) && ifReadable(() => readSideFile(join(folder, file)));
    if (!isObject(stored) || typeof stored.text !== 'string') return [];
    const { name, text, version } = stored;
    return [{ id, name: String(name), text, version: String(version), kept: statSync(join(folder, file)).mtimeMs }];
  });
  return drafts.sort((a, b) => b.kept - a.kept);
}

/** Gives its id, or undefined if it cannot be written. The draft that it went on from is `replaced`. */
export function keepDraft(context: Context, name: string, draft: Draft, replaced: string): string | undefined {
  const content = JSON.stringify({ name, text: draft.text, version: draft.version });
  const id = versionOf(content).slice(0, 16);
  return ifReadable(() => {
    writeSafely(join(folderOf(context), `${id}.json`), content, { isPrivate: true });
    if (replaced !== id) dropDraft(context, replaced);
    return id;
  });
}

export function dropDraft(context: Context, id: string): void {
  if (ID.test(id)) ifReadable(() => rmSync(join(folderOf(context), `${id}.json`)));
}

function folderOf(context: Context): string {
  return join(stateDirectory(context.host), 'drafts', storeOf(context).key);
}
