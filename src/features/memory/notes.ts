// The notes that lineage and check look at: the store's, and those that the client keeps itself.
import { filesUnder } from '../../core/io/files.ts';
import type { Context } from '../../session/context.ts';
import { type Document, parseNote } from './store/document.ts';
import { currentHandoffs } from './store/handoff.ts';
import { notesIn, readDocument } from './store/store.ts';
import { placeOf, rootOf, storeOf } from './stores.ts';
import { readableOnly } from './unreadable.ts';

export interface NoteFiles {
  /** The client's folder, which has MEMORY.md for an index. */
  indexed: string[];
  own: string[];
  searched: string[];
}

export function noteFiles(context: Context): NoteFiles {
  const store = storeOf(context);
  const folder = context.client.notesFolder(rootOf(context.project));
  return {
    indexed: folder
      ? filesUnder(folder)
          .filter((path) => /\.md$/i.test(path))
          .sort()
      : [],
    own: [
      ...notesIn(store.directory).values(),
      ...currentHandoffs(store, placeOf(context), readableOnly(context)).map(({ path }) => path),
    ],
    searched: [store.directory, ...(folder ? [folder] : [])],
  };
}

export function readNote(path: string): Document {
  return parseNote(readDocument(path) ?? '');
}
