import { appendFileSync, mkdirSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { ifReadable } from '../io/files.ts';
import type { Handoff } from '../model/memory.ts';
import { DAY_MS } from '../model/time.ts';
import { notesIn, readDocument, type Store } from './store.ts';

export const HANDOFF = 'handoff';
const MAX_SHOWN = 3;
/** `20261201T093005Z-4d5611e5`: when it was written, which a copy or a sync does not change, and by whom. */
const NAME = /^(\d{4})(\d\d)(\d\d)t(\d\d)(\d\d)(\d\d)z-(.+)$/;

export function handoffPath({ directory }: Store, time: number, writer: string): string {
  return join(
    directory,
    HANDOFF,
    `${new Date(time).toISOString().replace(/[-:]|\.\d+/g, '')}-${writer.replace(/\W/g, '')}.md`,
  );
}

/** Newest first. */
export function handoffFiles({ directory }: Store): { path: string; written: number; writer: string | undefined }[] {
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

/** The newest note, and those that other terminals left within a day of it. */
export function currentHandoffs(store: Store, isTrusted: (path: string) => boolean = () => true): Handoff[] {
  const files = handoffFiles(store).filter(({ path }) => isTrusted(path));
  const current = files.filter(({ written }) => written > (files[0]?.written ?? 0) - DAY_MS).slice(0, MAX_SHOWN);
  return current.map(({ path, written }) => {
    const delivered = statSync(tallyOf(store, path), { throwIfNoEntry: false })?.size ?? 0;
    return { path, written, delivered, text: readDocument(path)?.trim() ?? '' };
  });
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
