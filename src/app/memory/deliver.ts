// What of the memory is put before an agent unasked.
import { statSync } from 'node:fs';
import { withoutFrontMatter } from '../../memory/front-matter.ts';
import { countDelivery, currentHandoffs, handoffFiles } from '../../memory/handoff.ts';
import { journalDays, journalLayers } from '../../memory/journal.ts';
import { isLink, notesIn, readDocument, type Store } from '../../memory/store.ts';
import type { Handoff, Remembered } from '../../model/memory.ts';
import { type Context, unlessRefused } from '../context.ts';
import type { Project } from '../project.ts';
import { identityPath, storeOf, trustOf } from './stores.ts';

type Trust = (path: string) => boolean;

export async function deliverHandoffs(context: Context, project: Project, isCounted: boolean): Promise<Handoff[]> {
  const store = storeOf(context, project);
  return handoffFiles(store).length > 0
    ? (isCounted ? delivered : currentHandoffs)(store, await trustOf(context, store, project))
    : [];
}

function delivered(store: Store, isTrusted: Trust): Handoff[] {
  const handoffs = currentHandoffs(store, isTrusted);
  for (const handoff of handoffs) countDelivery(store, handoff);
  return handoffs;
}

export async function identityOf(context: Context): Promise<string> {
  const path = identityPath(context);
  const read = async (): Promise<string | undefined> => {
    const text = isLink(path) ? undefined : readDocument(path);
    return text && (await trustOf(context, undefined))(path) ? withoutFrontMatter(text) : undefined;
  };
  return (await unlessRefused(context, read)) ?? '';
}

/** `skipped` is the short id of a session that is told of elsewhere. Each part that cannot be read costs only itself. */
export async function remembered(context: Context, skipped: string | undefined): Promise<Remembered> {
  const part = <T>(read: () => T): Promise<T | undefined> => unlessRefused(context, async () => read());
  const identity = await identityOf(context);
  const store = await part(() => storeOf(context));
  if (!store) return { identity, handoffs: [], context: '', journal: [], others: [] };
  const isTrusted = await trustOf(context, store);
  const documents = [...notesIn(store.directory)].filter(([, path]) => isTrusted(path));
  const contextPath = documents.find(([name]) => name === 'context')?.[1];
  return {
    identity,
    handoffs: (await part(() => delivered(store, isTrusted))) ?? [],
    context: withoutFrontMatter((contextPath && (await part(() => readDocument(contextPath)))) || ''),
    journal: (await part(() => journalLayers(journalDays(store, isTrusted), context.host.now, skipped))) ?? [],
    others: documents.flatMap(([name, path]) => (name === 'context' ? [] : [{ name, bytes: statSync(path).size }])),
  };
}
