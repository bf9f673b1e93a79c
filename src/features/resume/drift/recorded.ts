import type { Sighting } from '../../../core/model/briefing.ts';
import type { Change } from '../../../core/model/event.ts';
import type { FileNote } from '../../../core/model/session.ts';
import type { Context } from '../../../session/context.ts';
import type { Reading } from '../../../work/facts.ts';
import { applyChange } from '../../../work/files/changes.ts';

/** What the record tells of a file. */
export interface FileRecord {
  original: string | undefined;
  content: string | undefined;
  lastChange: Change | undefined;
  time: number;
}

export type RecordOf = (path: string) => Promise<FileRecord>;

export async function recordedOf(context: Context, { session, trails }: Reading, path: string): Promise<FileRecord> {
  const { firstEdit, last } = trails.get(path) ?? {};
  const noteAt = async (seen: Sighting | undefined): Promise<FileNote | undefined> =>
    seen &&
    context.attempt(() =>
      context.client.fileNote(session, seen.transcript ?? session.path, seen.at, seen.callId, seen.path),
    );
  const note = await noteAt(last);
  const lastChange = last?.change?.();
  const content = note?.doubt ? undefined : (note?.after ?? (lastChange && applyChange(note?.before, lastChange)));
  return { original: (await noteAt(firstEdit))?.before, content, lastChange, time: note?.time ?? 0 };
}
