// The names in pi's transcripts, for the doctor. No transcript text leaves here.
import { isObject } from '../../core/io/json-lines.ts';
import type { SessionFile } from '../../core/model/session.ts';
import type { NoteName } from '../client-setup.ts';
import { latestRecords } from '../one-file.ts';
import { blocksOf, readEntry, readMessage } from './records.ts';

export async function noteNames(sessions: SessionFile[], note: NoteName): Promise<void> {
  for await (const record of latestRecords(sessions)) {
    const { type, message } = readEntry(record);
    const { role, content, stopReason } = readMessage(message);
    note('types', role ? `${type}/${role}` : type);
    if (stopReason) note('types', `stop/${stopReason}`);
    for (const block of blocksOf(content)) note('types', `block/${block.type}`);
    if (role === 'toolResult' && isObject(message)) for (const field of Object.keys(message)) note('fields', field);
  }
}
