import type { Host } from '../../core/host.ts';
import { stateOfFiles } from '../../core/io/files.ts';
import { firstRecord, type JsonObject, readRecords, recordAtOffset } from '../../core/io/json-lines.ts';
import type { SessionFile } from '../../core/model/session.ts';
import { isWithin } from '../../core/paths.ts';
import type { Client } from '../client.ts';
import { lastActivity, oneFileReader, someRecord } from '../one-file.ts';
import { headerOf, idInName, listSessions, partName, sessionFileAt } from './files.ts';
import { EntryParser } from './parse.ts';
import { readEntry, readMessage, timeOf, usageOf, viewOf } from './records.ts';
import { fileNoteOf } from './tools.ts';
import { abandonedIn } from './tree.ts';

const HOME_FOLDER = /^(?:\/root|(?:\/home|\/Users|[A-Za-z]:\\Users)[\\/][^\\/]+)(?=$|[\\/])/;

export function pi(host: Host, dataDirectory: string, warn: (error: Error) => void): Client {
  const lastModels = new WeakMap<SessionFile, string>();
  let counted: { state: string; offsets: number[] } | undefined;

  async function recordAt(path: string, at: number): Promise<JsonObject | undefined> {
    if (!isCounted(path)) return recordAtOffset(path, at);
    const state = stateOfFiles([path]);
    const offsets = counted?.state === state ? counted.offsets : await offsetsIn(path);
    counted = { state, offsets };
    const offset = offsets[at];
    return offset === undefined ? undefined : recordAtOffset(path, offset);
  }

  return {
    ...oneFileReader({
      viewOf,
      partName,
      fileNoteOf,
      recordAt,
      usageOf(record, session) {
        const usage = usageOf(record);
        if (usage?.model) lastModels.set(session, usage.model);
        return usage && { ...usage, model: lastModels.get(session) ?? '' };
      },
    }),
    listFiles: (directories) => listSessions(host, dataDirectory, directories, warn),
    fileAt: sessionFileAt,
    async probe(file) {
      const { cwd = '' } = headerOf(file.path);
      return {
        ...file,
        cwd,
        startCwd: cwd,
        lastCwd: cwd,
        branch: undefined,
        started: timeOf(await firstRecord(file.path)),
        lastActive: await lastActivity(file.path, viewOf),
        hasRequest: await someRecord(file.path, (record) => readMessage(readEntry(record).message).role === 'user'),
        machineStarted: false,
      };
    },
    async read({ path, cwd }, { main }) {
      const { parentSession, branchedFrom } = headerOf(path);
      const source = idInName(parentSession ?? branchedFrom ?? '');
      if (source) main({ kind: 'link', at: 0, id: source, via: 'fork' });
      // The session may have come from another machine.
      const home = (!isWithin(cwd, host.home) && HOME_FOLDER.exec(cwd)?.[0]) || host.home;
      const parser = new EntryParser(main, { cwd, home }, await abandonedIn(path));
      const counts = isCounted(path);
      let number = 0;
      await readRecords(path, {}, ({ value, at: offset }) => {
        const at = counts ? number : offset;
        if (!value) return main({ kind: 'damage', at });
        parser.take(value, at);
        number++;
      });
      parser.flush();
    },
  };
}

/**
 * Whether the file's refs count its records, and not its bytes. When pi opens a file of version 1, it rewrites every
 * line longer. The header then still names a model, as no later version's does.
 */
function isCounted(path: string): boolean {
  const { id, version, modelId } = headerOf(path);
  return id !== undefined && (version === undefined || modelId !== undefined);
}

async function offsetsIn(path: string): Promise<number[]> {
  const offsets: number[] = [];
  await readRecords(path, {}, ({ value, at }) => value && offsets.push(at));
  return offsets;
}
