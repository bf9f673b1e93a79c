import { existsSync } from 'node:fs';
import { join, relative } from 'node:path';
import { readText } from '../../io/files.ts';
import { memoryRoot } from '../../memory/store.ts';
import { HISTORY, locked, writeWhole } from '../../memory/writes.ts';
import { MemoryError } from '../../model/memory.ts';
import { syncRepository } from '../../workspace/sync.ts';
import type { Context } from '../context.ts';
import { identityPath, storeOf } from './stores.ts';

/** The user's repository may be the project's store, all of the memory, or tsuzuki's whole home. */
export async function sync(context: Context): Promise<string> {
  const { directory, tsuzukiHome } = storeOf(context);
  const memory = memoryRoot(tsuzukiHome);
  const root = [directory, memory, tsuzukiHome].find((folder) => existsSync(join(folder, '.git')));
  if (!root) throw new MemoryError({ type: 'no_upstream', path: memory });
  const folder = root === tsuzukiHome ? memory : root;
  const rules = [
    [join(root, '.gitattributes'), ['*.md merge=union -text']],
    [join(folder, '.gitignore'), [`${HISTORY}/`, '*.md.[0-9]*', '*.json.[0-9]*']],
  ] as const;
  for (const [path, lines] of rules) {
    const own = readText(path)?.trimEnd().split(/\r?\n/) ?? [];
    const missing = lines.filter((line) => !own.includes(line));
    if (missing.length > 0) writeWhole(root, path, `${[...own, ...missing].join('\n')}\n`);
  }
  // Naming the paths keeps the archive, and all else in the home, out.
  const paths = [folder, rules[0][0], ...(root === tsuzukiHome ? [identityPath(context)] : [])]
    .filter(existsSync)
    .map((path) => relative(root, path) || '.');
  const synced = await syncRepository(root, paths, (work) => locked(tsuzukiHome, 'memory', work));
  if (!synced) throw new MemoryError({ type: 'no_upstream', path: root });
  return context.settings.json
    ? (await import('../../render/json.ts')).memoryJson({ synced })
    : `${context.clean(context.view.say.memory.synced(synced))}\n`;
}
