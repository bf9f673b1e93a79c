import { appendFileSync, mkdirSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { ifReadable, parseJson } from '../../../core/io/files.ts';
import { type Handoff, MemoryError, type Place } from '../../../core/model/memory.ts';
import { DAY_MS } from '../../../core/time.ts';
import { notesIn, readDocument, type Store } from './store.ts';

export const HANDOFF = 'handoff';
const MAX_SHOWN = 3;
/** `20261201T093005Z-4d5611e5`: when it was written, which a copy or a sync does not change, and by whom. */
const NAME = /^(\d{4})(\d\d)(\d\d)t(\d\d)(\d\d)(\d\d)z-(.+)$/;
const PLACE_FIELDS = ['branch', 'worktree'] as const;
const PLACE = /^\ufeff?---\r?\n((?:(?:branch|worktree):.*\r?\n)+)---\r?\n/;

interface HandoffFile {
  path: string;
  written: number;
  writer: string | undefined;
}

/** Whom the notes are for. `session` is the short id of a session that is being continued. */
export type Reader = Place & { session?: string };

export function handoffPath({ directory }: Store, time: number, writer: string): string {
  return join(
    directory,
    HANDOFF,
    `${new Date(time).toISOString().replace(/[-:]|\.\d+/g, '')}-${writer.replace(/\W/g, '')}.md`,
  );
}

/** Newest first. */
export function handoffFiles({ directory }: Store): HandoffFile[] {
  const files = [...notesIn(join(directory, HANDOFF))].map(([name, path]) => {
    const [, year, month, day, hour, minute, second, writer] = NAME.exec(name) ?? [];
    return {
      path,
      writer,
      written: Date.parse(`${year}-${month}-${day}T${hour}:${minute}:${second}Z`) || statSync(path).mtimeMs,
    };
  });
  return files.sort((a, b) => b.written - a.written);
}

/** The note as it is stored. A release that knows no places shows these lines as part of the text. */
export function withPlace(text: string, place: Place): string {
  const fields = PLACE_FIELDS.flatMap((name) => (place[name] ? [`${name}: ${JSON.stringify(place[name])}\n`] : []));
  return fields.length > 0 && text.trim() ? `---\n${fields.join('')}---\n${text}` : text;
}

/**
 * The reader's own newest note however old it is, and then notes from within a day of that one or of the newest of all.
 * Its own are those of its session or branch or, if there are none, of its worktree.
 */
export function currentHandoffs(
  store: Store,
  reader: Reader = {},
  isTrusted: (path: string) => boolean = () => true,
): Handoff[] {
  const files = handoffFiles(store).filter(({ path }) => isTrusted(path));
  const isOwn = ({ path, writer }: HandoffFile): boolean =>
    (writer !== undefined && writer === reader.session?.toLowerCase()) || isAt(placeAt(path), reader);
  const first =
    files.find(isOwn) ?? files.find(({ path }) => reader.worktree && placeAt(path).worktree === reader.worktree);
  const near = (newest: HandoffFile | undefined): HandoffFile[] =>
    files.filter(({ written }) => newest && written <= newest.written && written > newest.written - DAY_MS);
  const current = new Set([...(first ? [first] : []), ...near(first).filter(isOwn), ...near(files[0])]);
  return [...current].slice(0, MAX_SHOWN).map((file) => {
    const handoff = readHandoff(store, file);
    const isForOther = Boolean(reader.worktree && (handoff.branch ?? handoff.worktree)) && !isOwn(file);
    return { ...handoff, isForOther };
  });
}

export function readHandoff(store: Store, { path, written }: HandoffFile): Omit<Handoff, 'isForOther'> {
  const { text, ...place } = parsed(readDocument(path) ?? '');
  const delivered = statSync(tallyOf(store, path), { throwIfNoEntry: false })?.size ?? 0;
  return { path, written, delivered, text, ...place };
}

/** A branch is the same on every machine and in any worktree, so it decides where the note has one. */
function isAt({ branch, worktree }: Place, reader: Place): boolean {
  return branch ? branch === reader.branch : worktree !== undefined && worktree === reader.worktree;
}

/** A note that cannot be read is reported only if it is to be shown. */
function placeAt(path: string): Place {
  try {
    return parsed(ifReadable(() => readDocument(path)) ?? '');
  } catch (error) {
    if (error instanceof MemoryError) return {};
    throw error;
  }
}

/** Blank lines stand in for the branch and worktree, so the note's lines keep their numbers. */
export function withBlankPlace(stored: string): string {
  return stored.replace(PLACE, (header) => header.replace(/.+/g, ''));
}

function parsed(stored: string): Place & { text: string } {
  const [header = '', fields = ''] = PLACE.exec(stored) ?? [];
  const [branch, worktree] = PLACE_FIELDS.map((name) => {
    const value = new RegExp(`^${name}:(.*)`, 'm').exec(fields)?.[1]?.trim();
    return (value?.startsWith('"') ? String(parseJson(value) ?? value) : value) || undefined;
  });
  return { branch, worktree, text: stored.slice(header.length).trim() };
}

/** A byte for each delivery, which needs no lock. A home that cannot be written only stops the count. */
export function countDelivery(store: Store, { path }: Handoff): void {
  const tally = tallyOf(store, path);
  const count = (): void => {
    mkdirSync(dirname(tally), { recursive: true, mode: 0o700 });
    appendFileSync(tally, '.', { mode: 0o600 });
  };
  ifReadable(count, () => {});
}

function tallyOf({ tsuzukiHome, key }: Store, path: string): string {
  return join(tsuzukiHome, 'state', 'delivered', key, basename(path, '.md'));
}
