// Reading and changing documents, as every door does it.
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { type DocumentMeta, MemoryError } from '../../core/model/memory.ts';
import { clipEnd, oneLine } from '../../core/text/text.ts';
import { zonedTime } from '../../core/time.ts';
import { namedSession } from '../../session/choose.ts';
import type { Context } from '../../session/context.ts';
import { candidateFiles, withCaller } from '../../session/find.ts';
import { proposedIn } from './store/decisions.ts';
import { type Document, parseNote } from './store/document.ts';
import { applyEdit, type Edit, isSimilar, requireSection, withoutSection } from './store/edits.ts';
import { HANDOFF, handoffFiles, handoffPath } from './store/handoff.ts';
import { JOURNAL } from './store/journal.ts';
import { withoutNewRules, withStatus } from './store/statuses.ts';
import {
  CONVENTIONAL,
  documentName,
  notesIn,
  type Report,
  readDocument,
  readIfAble,
  type Store,
  withinLimits,
} from './store/store.ts';
import { changing, HISTORY, removeWhole, replaceFile, versionsOf } from './store/writes.ts';
import { problemWith } from './unreadable.ts';

const GIST_BYTES = 160;

export function openDocument(store: Store, typed: string): Document & { name: string; path: string } {
  const name = documentName(typed);
  const path = notesIn(store.directory).get(name);
  const text = path && readDocument(path);
  if (!path || text === undefined) throw new MemoryError({ type: 'missing', name });
  return { ...parseNote(text), name, path };
}

export function metaOf(
  { clean }: Context,
  { project }: Store,
  document: ReturnType<typeof openDocument>,
): DocumentMeta {
  const { name, path, gist, sections } = document;
  const { size, mtimeMs } = statSync(path);
  return {
    name,
    project,
    bytes: size,
    modified: mtimeMs,
    gist: clipEnd(oneLine(clean(gist)), GIST_BYTES),
    sections: sections.length,
    proposed: proposedIn(name, document).length,
  };
}

/** The conventional documents first. One that cannot be read says why in its gist. */
export function listDocuments(context: Context, store: Store): DocumentMeta[] {
  const rank = (name: string): number => CONVENTIONAL.indexOf(name) + 1 || 9;
  return [...notesIn(store.directory)]
    .sort(([a], [b]) => rank(a) - rank(b))
    .map(([name, path]) => {
      let problem = '';
      const note = parseNote(
        readIfAble(path, (_, error) => {
          problem = problemWith(context, path, error);
        }) ?? '',
      );
      return metaOf(context, store, { ...note, name, path, gist: problem || note.gist });
    });
}

export function writableName(typed: string): string {
  const name = documentName(typed);
  if (name === HANDOFF || name === JOURNAL) throw new MemoryError({ type: 'reserved', name });
  return name;
}

/** Changes a document's text under the lock. `change` returns undefined to delete it. Gives the file's path. */
export function changeDocument(
  store: Store,
  typed: string,
  change: (old: string | undefined, store: Store, name: string) => string | undefined,
): Promise<string> {
  const name = writableName(typed);
  return changing(store, (ready) => {
    const path = notesIn(ready.directory).get(name) ?? join(ready.directory, `${name}.md`);
    const old = readDocument(path);
    const text = change(old, ready, name);
    if (text !== old) replaceFile(ready, name, path, old, text);
    return path;
  });
}

export function editDocument(store: Store, typed: string, edit: Edit): Promise<string> {
  if (!edit.text.trim()) throw new MemoryError({ type: 'empty' });
  return changeDocument(store, typed, (old, { directory }, name) => {
    withinLimits(name, edit.text);
    const isNew = old === undefined && !edit.force && !CONVENTIONAL.includes(name);
    const existing = isNew && [...notesIn(directory).keys(), ...CONVENTIONAL].find((other) => isSimilar(other, name));
    if (existing) throw new MemoryError({ type: 'similar_document', name, existing });
    return applyEdit(name, old ?? '', edit);
  });
}

function existing(old: string | undefined, name: string): Document {
  if (old === undefined) throw new MemoryError({ type: 'missing', name });
  return parseNote(old);
}

export function deleteDocument(
  store: Store,
  typed: string,
  section: string | undefined,
  report?: Report,
): Promise<string> {
  if (documentName(typed) === HANDOFF) return changing(store, (ready) => retireHandoffs(ready, () => true, report));
  return changeDocument(store, typed, (old, _, name) => {
    const document = existing(old, name);
    if (section === undefined) return undefined;
    const rest = withoutSection(document, requireSection(document, section, true));
    // A rule without its exceptions is another rule.
    return name === 'decisions' ? withoutNewRules(document.text, rest) : rest;
  });
}

/** To confirm again changes nothing. */
export function confirmDecision(store: Store, typed: string, section: string | undefined): Promise<string> {
  if (section === undefined) throw new MemoryError({ type: 'needs_section' });
  return changeDocument(store, typed, (old, _, name) => {
    const document = existing(old, name);
    const decision = requireSection(document, section);
    if (decision.status?.value === 'confirmed') return old;
    return withStatus(document, decision, 'confirmed');
  });
}

/** With no number, the newest version. What it replaces becomes a version in turn. */
export function restoreDocument(store: Store, typed: string, number: number | undefined): Promise<string> {
  const name = documentName(typed);
  const version = (directory: string, current?: string): string => {
    const versions = versionsOf(directory, name);
    // A change that failed may have kept the present text as a version.
    const found =
      number === undefined
        ? (versions.findLast(({ path }) => readDocument(path) !== current) ?? versions.at(-1))
        : versions.find((kept) => kept.number === number);
    if (!found) throw new MemoryError({ type: 'no_versions', name });
    return readDocument(found.path) ?? '';
  };
  if (name === HANDOFF) return writeHandoff(store, Date.now(), 'restored', version(store.directory));
  return changeDocument(store, name, (old, { directory }) => version(directory, old));
}

export function purgeVersions(store: Store, typed: string): Promise<string> {
  const name = documentName(typed);
  return changing(store, ({ directory }) => {
    if (versionsOf(directory, name).length === 0) throw new MemoryError({ type: 'no_versions', name });
    removeWhole(directory, join(directory, HISTORY, name));
    return join(directory, HISTORY, name);
  });
}

/** A writer's note replaces its own earlier one, and nobody else's. */
export function writeHandoff(store: Store, time: number, writer: string, text: string): Promise<string> {
  if (!text.trim()) throw new MemoryError({ type: 'empty' });
  return changing(store, (ready) => {
    const path = handoffPath(ready, time, writer);
    replaceFile(ready, HANDOFF, path, readDocument(path), `${text.trimEnd()}\n`);
    retireHandoffs(ready, (file) => file.writer === writer.toLowerCase() && file.path !== path);
    return path;
  });
}

function retireHandoffs(
  store: Store,
  isRetired: (file: ReturnType<typeof handoffFiles>[number]) => boolean,
  report?: Report,
): string {
  for (const { path } of handoffFiles(store).filter(isRetired).reverse()) {
    // A note that cannot be read cannot be kept as a version, so it stays.
    const text = readIfAble(path, report);
    if (text !== undefined) replaceFile(store, HANDOFF, path, text, undefined);
  }
  return join(store.directory, HANDOFF);
}

/** The session that is writing, and the line that pins a text to this moment of it. */
export async function writerOf(
  context: Context,
  named: string | undefined,
): Promise<{ shortId: string; anchor: string } | undefined> {
  const { client, host } = context;
  const [caller] = client.callers.toSorted((a, b) => Number(!a.id) - Number(!b.id));
  if (named === undefined && !caller) return undefined;
  // A client that does not name its session is writing to its newest one.
  const files = client.hasData() ? candidateFiles(withCaller(context), caller?.id ? undefined : context.project) : [];
  const own = files.find((file) => (caller?.id ? file.id === caller.id : file.client === caller?.client));
  const shortId = named === undefined ? (own?.shortId ?? caller?.id) : (await namedSession(context, named)).shortId;
  if (!shortId) return undefined;
  return { shortId, anchor: `lineage: ${shortId} ${zonedTime(host.now)}` };
}
