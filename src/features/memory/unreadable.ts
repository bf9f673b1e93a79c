// A file of the memory that cannot be read costs only itself, and is named.

import { join } from 'node:path';
import { MemoryError } from '../../core/model/memory.ts';
import type { Context } from '../../session/context.ts';
import { HANDOFF } from './store/handoff.ts';
import { JOURNAL } from './store/journal.ts';
import { describe, notesIn, orReported, type Report, readIfAble, STORE_FILE, type Store } from './store/store.ts';
import { storeWords } from './words/store.ts';

const warned = new WeakMap<Context, Set<string>>();

export function problemWith({ view }: Context, path: string, error: Error): string {
  if (error instanceof MemoryError) return storeWords[view.lang].refusal(error.refusal).message;
  return view.say.unreadable(error.message.includes(path) ? error.message : `${path}: ${error.message}`);
}

/** Warns of each file once in a call, however often it is met. */
export function warner(context: Context): Report {
  return (path, error) => {
    const paths = warned.get(context) ?? new Set();
    if (!paths.has(path)) context.warn(problemWith(context, path, error));
    warned.set(context, paths.add(path));
  };
}

/** Narrows a choice of files to those that can be read, and warns of the others. */
export function readableOnly(context: Context, isChosen = (_path: string): boolean => true): (path: string) => boolean {
  return (path) => isChosen(path) && readIfAble(path, warner(context)) !== undefined;
}

/** Tries every file of a store. */
export function reportUnreadable({ directory }: Store, report: Report): void {
  orReported(join(directory, STORE_FILE), () => describe(directory), report);
  for (const folder of [directory, join(directory, HANDOFF), join(directory, JOURNAL)])
    for (const path of notesIn(folder).values()) readIfAble(path, report);
}
