// What of the memory is put before an agent unasked.

import { statSync } from 'node:fs';
import type { Decision, Handoff, Remembered } from '../../core/model/memory.ts';
import type { Session } from '../../core/model/session.ts';
import type { Context } from '../../session/context.ts';
import type { Project } from '../../session/project.ts';
import { unlessRefused } from './refusals.ts';
import { withoutFrontMatter } from './store/front-matter.ts';
import { countDelivery, currentHandoffs, handoffFiles, type Reader } from './store/handoff.ts';
import { journalDays, journalLayers } from './store/journal.ts';
import { isLink, notesIn, readDocument, type Store } from './store/store.ts';
import { identityPath, placeOf, storeOf, trustOf } from './stores.ts';
import { readableOnly, warner } from './unreadable.ts';

type Trust = (path: string) => boolean;

/** What a briefing holds of the memory. Each part that cannot be read costs only itself. */
export async function briefedMemory(
  context: Context,
  project: Project,
  { session, isCounted }: { session: Session; isCounted: boolean },
): Promise<Pick<Remembered, 'handoffs' | 'decisions'>> {
  const part = <T>(read: () => T | Promise<T>): Promise<T | undefined> => unlessRefused(context, async () => read());
  const store = await part(() => storeOf(context, project));
  const path = store && (await part(() => notesIn(store.directory).get('decisions')));
  if (!store || !(path || (await part(() => handoffFiles(store).length)))) return { handoffs: [], decisions: [] };
  const isTrusted = await trustOf(context, store, project);
  // The session's worktree may be gone, or on another branch by now.
  const here = placeOf(context, project);
  const reader = { ...here, branch: session.branch ?? here.branch, session: session.shortId };
  return {
    handoffs:
      (await part(() => (isCounted ? delivered : currentHandoffs)(store, reader, readableOnly(context, isTrusted)))) ??
      [],
    decisions: (path && isTrusted(path) && (await part(() => decisionsAt(path)))) || [],
  };
}

// The Markdown parser is loaded only for a project that has decisions.
async function decisionsAt(path: string): Promise<Decision[]> {
  const text = readDocument(path);
  return text ? (await import('./store/decisions.ts')).decisionsIn(text) : [];
}

function delivered(store: Store, reader: Reader, isTrusted: Trust): Handoff[] {
  const handoffs = currentHandoffs(store, reader, isTrusted);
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
  const part = <T>(read: () => T | Promise<T>): Promise<T | undefined> => unlessRefused(context, async () => read());
  const identity = await identityOf(context);
  const store = await part(() => storeOf(context));
  if (!store) return { identity, handoffs: [], decisions: [], context: '', journal: [], others: [] };
  const isTrusted = await trustOf(context, store);
  const documents = [...notesIn(store.directory)].filter(([, path]) => isTrusted(path));
  const contextPath = documents.find(([name]) => name === 'context')?.[1];
  const decisionsPath = documents.find(([name]) => name === 'decisions')?.[1];
  return {
    identity,
    handoffs: (await part(() => delivered(store, placeOf(context), readableOnly(context, isTrusted)))) ?? [],
    decisions: (decisionsPath && (await part(() => decisionsAt(decisionsPath)))) || [],
    context: withoutFrontMatter((contextPath && (await part(() => readDocument(contextPath)))) || ''),
    journal:
      (await part(() =>
        journalLayers(journalDays(store, isTrusted), context.host.now, { skipped, report: warner(context) }),
      )) ?? [],
    others: documents.flatMap(([name, path]) => (name === 'context' ? [] : [{ name, bytes: statSync(path).size }])),
  };
}
