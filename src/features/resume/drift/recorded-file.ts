// What drift asks of the file ledger.
import type { Change } from '../../../core/model/event.ts';
import type { Context } from '../../../session/context.ts';
import type { Ledger } from '../../../work/files/ledger.ts';
import { type FileRecord, recordsOf } from '../../../work/files/records.ts';
import { type Copies, replay } from '../../../work/files/replay.ts';

export type RecordsOf = (path: string) => Promise<FileRecord[]>;

export interface RecordedFile {
  /** Before the first edit. */
  original: string | undefined;
  /** As it was last seen or edited. */
  content: string | undefined;
  /** Nothing casts doubt on `content`. */
  isExact: boolean;
  lastEdit: Change | undefined;
}

/** The disk is what the record is held against, so it may not fill the record's gaps. */
const NO_COPIES: Copies = { onDisk: undefined, inGit: async () => [] };

/** Without the client's backups: finding them takes a pass over the whole transcript. */
export function recordsIn(context: Context, ledger: Ledger): RecordsOf {
  const quick = { ...context, client: { ...context.client, backups: async () => [] } };
  return async (path) => (await context.attempt(() => recordsOf(quick, ledger, path)))?.records ?? [];
}

export async function recordedFile(records: FileRecord[]): Promise<RecordedFile> {
  const first = records.findIndex(({ type }) => type === 'edit');
  const edits = records.filter((record) => record.type === 'edit');
  const original = edits[0] && (edits[0].note.before ?? (await latestOf(records.slice(0, first))).content);
  const { content, doubts } = await latestOf(records);
  const change = edits.at(-1)?.change;
  return { original, content, isExact: doubts.length === 0, lastEdit: change?.type === 'append' ? undefined : change };
}

/** A replay would pass over a read that shows the work undone, so it begins at the last whole read. */
export function latestOf(records: FileRecord[]): ReturnType<typeof replay> {
  const start = records.findLastIndex(
    (each) => each.type === 'content' && each.note.after !== undefined && !each.note.doubt,
  );
  return replay(records.slice(Math.max(start, 0)), NO_COPIES);
}
