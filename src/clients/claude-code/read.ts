import { fstatSync } from 'node:fs';
import { withFile } from '../../core/io/files.ts';
import { type JsonObject, type Located, readRecords } from '../../core/io/json-lines.ts';
import type { Visit } from '../../core/model/event.ts';
import type { Session } from '../../core/model/session.ts';
import type { Audience } from '../client.ts';
import { strandedReplies } from './agents.ts';
import { RecordParser } from './parse.ts';
import { readEnvelope } from './records.ts';
import { skim, type Take } from './skim.ts';
import { parentsFirst, windowStart } from './window.ts';

export async function readSession(session: Session, audience: Audience): Promise<void> {
  const { path } = session;
  const main = new RecordParser(audience.main, false);
  const inline = inlineParsers(audience);
  const take: Take = ({ value, at }, onDisk) => {
    if (!value) main.emit({ kind: 'damage', at });
    else (value.isSidechain === true ? inline(value, at) : main).take(value, at, onDisk);
  };
  const [from, to] = withFile(path, (fd) => {
    const { size } = fstatSync(fd);
    return [windowStart(fd, size), size] as const;
  });
  await skim(path, from, main, take);
  const window: Located[] = [];
  await readRecords(path, { from, to }, (record) => window.push(record));
  const ordered = parentsFirst(window);
  const last = ordered.findLastIndex(({ value }) => value?.type === 'assistant' && !value.isSidechain);
  const stranded = await strandedReplies(
    session,
    new Set(ordered.slice(Math.max(0, last)).map(({ value }) => value?.uuid)),
  );
  for (const record of ordered) {
    take(record);
    for (const reply of stranded.get(record.value?.uuid) ?? []) main.emit(reply);
  }
  for (const { value, at } of window) {
    const text = typeof value?.uuid === 'string' && main.leafTitles.get(value.uuid);
    if (text) main.emit({ kind: 'title', at, text, byUser: false });
  }
  main.finish();
}

export async function readAgent(path: string, visit: Visit): Promise<void> {
  const parser = new RecordParser(visit, true);
  await skim(path, Infinity, parser, ({ value, at }, onDisk) =>
    value ? parser.take(value, at, onDisk) : visit({ kind: 'damage', at }),
  );
  parser.finish();
}

// 1.0 writes subagents into the session's file. Only the parent chain tells one from another.
function inlineParsers(audience: Audience): (record: JsonObject, at: number) => RecordParser {
  const byRecord = new Map<string, RecordParser>();
  let latest: RecordParser | undefined;
  return (record, at) => {
    const { uuid = String(at), parentUuid } = readEnvelope(record);
    latest = (parentUuid && (byRecord.get(parentUuid) ?? latest)) || new RecordParser(audience.inlineAgent(uuid), true);
    byRecord.set(uuid, latest);
    return latest;
  };
}
