// What other features use.
export { asChore, CHORES } from './chores.ts';
export { briefedMemory } from './deliver.ts';
export { handoffLabel } from './handoff-label.ts';
export type { MemoryOnly } from './memory-only.ts';
export { unlessRefused } from './refusals.ts';
export { MEMORY_REF, type MemoryMatch, memoryAt, memoryMatches } from './search.ts';
export { IGNORE_RULES, isEssential, isLocal, learnNotes, sendable, uncovers } from './store/sendable.ts';
export { describe, isLink, memoryRoot, newDescription, openStore, STORE_FILE, type Store } from './store/store.ts';
export { trustIn } from './store/trust.ts';
export { changing, HISTORY, locked, refuseLinks, removeWhole, writeWhole } from './store/writes.ts';
export { homesOf, identityPath, localStores, rootOf, storeOf } from './stores.ts';
export { storeWords } from './words/store.ts';
export { writingWords } from './words/writing.ts';

/** Only a project with no session needs this. */
export const memoryInstead: typeof import('./memory-only.ts').memoryInstead = async (...args) =>
  (await import('./memory-only.ts')).memoryInstead(...args);

/** Merging needs the Markdown and YAML parsers, which are too slow to load for every call. */
export async function loadMerging(): Promise<Merging> {
  return { ...(await import('./store/merge-file.ts')), ...(await import('./store/twins.ts')) };
}

export type Merging = typeof import('./store/merge-file.ts') & typeof import('./store/twins.ts');
