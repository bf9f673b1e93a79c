// OpenCode's sessions as plain objects, whichever way they are stored.
import { join } from 'node:path';
import { filesUnder, listNames, readSideFile } from '../../core/io/files.ts';
import { isObject, type JsonObject } from '../../core/io/json-lines.ts';
import { anything, count, listOf, reader, text } from '../fields.ts';

export interface Info {
  id: string;
  parent: string | undefined;
  directory: string;
  title: string | undefined;
  created: number | undefined;
  updated: number;
  /** Messages from this one on were undone. */
  undoneFrom: string | undefined;
  /** Set if its messages are version 2's. */
  format?: 2;
  /** `directory` as seen from the top of its checkout. */
  subpath?: string | undefined;
}

export interface Message {
  id: string;
  /** Undefined, as is a part, where the row is damaged. */
  info: unknown;
  parts: unknown[];
  /** Version 2 only. */
  type?: string;
  /** It is still in the session's inbox, and the model has not seen it. */
  isPending?: boolean;
}

export interface Store {
  path: string;
  sessions(): Info[];
  /** Oldest first. */
  messages(session: Info): Message[];
  close?(): void;
}

const readInfo = reader({ id: text, parentID: text, directory: text, title: text, time: anything, revert: anything });
const readTimes = reader({ created: count, updated: count });
export const readRevert = reader({ messageID: text });

/** Up to 1.1, a JSON file for each session, message and part. */
export function fileStore(storage: string): Store {
  const objectsIn = (...folder: string[]): [id: string, value: unknown][] => {
    const names = listNames(join(storage, ...folder)).filter((name) => name.endsWith('.json'));
    return names.sort().map((name) => [name.slice(0, -'.json'.length), readSideFile(join(storage, ...folder, name))]);
  };
  return {
    path: storage,
    sessions: () =>
      filesUnder(join(storage, 'session')).flatMap((path) => {
        const { id, parentID: parent, directory = '', title, time, revert } = readInfo(readSideFile(path));
        const { created, updated = 0 } = readTimes(time);
        return id && /^\w+$/.test(id)
          ? [{ id, parent, directory, title, created, updated, undoneFrom: readRevert(revert).messageID }]
          : [];
      }),
    messages: (session) =>
      objectsIn('message', session.id).map(([id, info]) => ({
        id,
        info,
        parts: objectsIn('part', id).map(([, part]) => part),
      })),
  };
}

/** The archive's copy of a session with its subagents. This is part of the stored format. */
export const EXPORT_FILE = 'export.json';

export function exportOf(family: { info: Info; store: Store }[]): string {
  return JSON.stringify(family.map(({ info, store }) => ({ info, messages: store.messages(info) })));
}

export function exportStore(path: string): Store {
  const sessions = listOf(readSideFile(path)).filter(isObject) as (JsonObject & { info: Info; messages: Message[] })[];
  return {
    path,
    sessions: () => sessions.map(({ info }) => info),
    messages: ({ id }) => sessions.find(({ info }) => info.id === id)?.messages ?? [],
  };
}
