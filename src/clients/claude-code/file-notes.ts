// What the client records of a file's content: in a tool's result, and in its backups.

import { basename, join } from 'node:path';
import { readText } from '../../core/io/files.ts';
import { isObject, type Located, parseChunk, recordAtOffset } from '../../core/io/json-lines.ts';
import { readChunks } from '../../core/io/lines.ts';
import type { Replacement } from '../../core/model/event.ts';
import type { Backup, FileNote, Session } from '../../core/model/session.ts';
import { pathKey } from '../../core/paths.ts';
import { anything, count, flag, reader, text } from '../fields.ts';
import { replacementsOf } from './edit-diffs.ts';
import { blocksOf, readMessage, textOf, timeOf } from './records.ts';

/** A read cuts a line at this many characters, and gives no more lines than this. */
const READ_LIMIT = 2000;
/** What the reader of huge lines leaves in the middle of a string. */
const CLIP_MARK = ' […] ';

/** When each backup was made, by its file's name. */
type BackupTimes = Map<string, number>;

const readDetails = reader({
  file: anything,
  content: text,
  originalFile: text,
  originalFileContents: text,
  original_file: text,
  updated_file: text,
  userModified: flag,
  structuredPatch: anything,
});
const readExtent = reader({ content: text, startLine: count, numLines: count, totalLines: count });
const readBackupRecord = reader({ trackingPath: text, backup: anything, snapshot: anything });
const readSnapshot = reader({ trackedFileBackups: anything });
const readBackup = reader({ backupFileName: text, backupTime: text });

export async function fileNote(transcript: string, at: number, callId: string): Promise<FileNote> {
  const record = await recordAtOffset(transcript, at);
  const time = timeOf(record);
  const results = blocksOf(readMessage(record?.message).content).filter(({ type }) => type === 'tool_result');
  // A record has one set of details, however many results it holds. Newer subagents record none.
  const details = readDetails(results.length === 1 ? record?.toolUseResult : undefined);
  const { content = '', startLine = 1, numLines, totalLines } = readExtent(details.file);
  if (totalLines !== undefined) {
    const isWhole = startLine <= 1 && numLines === totalLines;
    return { time, lines: content, after: isWhole ? content : undefined, doubt: doubtOfRead(content) };
  }
  const before = details.originalFile ?? details.originalFileContents ?? details.original_file;
  const after = details.updated_file ?? details.content;
  const patch = (): Replacement[] => replacementsOf(details.structuredPatch);
  if (details.userModified && after === undefined) return { time, before, patch, doubt: 'altered' };
  if (before !== undefined || after !== undefined) {
    return { time, before, after, patch, doubt: isClipped(after ?? before ?? '') ? 'clipped' : undefined };
  }
  if (details.structuredPatch) return { time, hunks: patch() };
  const lines = unnumbered(textOf(results.find(({ tool_use_id }) => tool_use_id === callId)?.content));
  return { time, lines, bare: true, doubt: lines === undefined ? undefined : doubtOfRead(lines) };
}

function unnumbered(output: string): string | undefined {
  const lines = output.split('\n').flatMap((line) => /^ *\d+[\t→](.*)$/s.exec(line)?.[1] ?? []);
  return /^ *\d+[\t→]/.test(output) ? lines.join('\n') : undefined;
}

function doubtOfRead(content: string): FileNote['doubt'] {
  const lines = content.split('\n');
  const isCut = lines.length === READ_LIMIT || lines.some(({ length }) => length === READ_LIMIT);
  return isCut || isClipped(content) ? 'clipped' : undefined;
}

function isClipped(content: string): boolean {
  return content.length > 60_000 && content.includes(CLIP_MARK);
}

/** Goes through a transcript once, however many of its files are asked about. */
export function backupsReader(root: string): (session: Session, path: string) => Promise<Backup[]> {
  const lists = new Map<string, Promise<Map<string, BackupTimes>>>();
  return async (session, path) => {
    const list = lists.get(session.path) ?? listBackups(session);
    lists.set(session.path, list);
    return [...((await list).get(pathKey(path)) ?? [])].flatMap(([name, time]) => {
      const content = readText(join(root, 'file-history', session.id, basename(name)), { ignoreBOM: true });
      return content === undefined ? [] : [{ time, content }];
    });
  };
}

/** By the key of each path that a tracked name may mean. */
async function listBackups(session: Session): Promise<Map<string, BackupTimes>> {
  const byName = new Map<string, BackupTimes>();
  const take = ({ value }: Located): void => {
    const { trackingPath = '', backup, snapshot } = readBackupRecord(value);
    const tracked = readSnapshot(snapshot).trackedFileBackups;
    for (const [name, entry] of Object.entries(isObject(tracked) ? tracked : { [trackingPath]: backup })) {
      const { backupFileName, backupTime = '' } = readBackup(entry);
      if (!backupFileName) continue;
      byName.set(name, (byName.get(name) ?? new Map()).set(backupFileName, Date.parse(backupTime) || 0));
    }
  };
  for await (const chunk of readChunks(session.path, {})) {
    if (chunk.bytes?.includes('"backupFileName":"')) await parseChunk(chunk, take);
  }
  const byPath = new Map<string, BackupTimes>();
  for (const [name, times] of byName) {
    // A file below the start directory is named from there.
    for (const key of [name, `${session.startCwd}/${name}`, `${session.cwd}/${name}`].map(pathKey))
      byPath.set(key, new Map([...(byPath.get(key) ?? []), ...times]));
  }
  return byPath;
}
