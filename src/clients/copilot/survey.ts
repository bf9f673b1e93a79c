// The names in Copilot CLI's records, for the doctor. No transcript text leaves here.
import { isObject } from '../../core/io/json-lines.ts';
import type { SessionFile } from '../../core/model/session.ts';
import type { NoteName } from '../client-setup.ts';
import { listOf, reader, text } from '../fields.ts';
import { latestRecords } from '../one-file.ts';
import { readData, readLine } from './records.ts';

const readRequest = reader({ name: text, mcpServerName: text });

export async function noteNames(sessions: SessionFile[], note: NoteName): Promise<void> {
  for await (const record of latestRecords(sessions)) {
    const { type, data } = readLine(record);
    note('types', type);
    if (type === 'tool.execution_complete' && isObject(data))
      for (const field of Object.keys(data)) note('fields', field);
    // A server's tools have its name and a hyphen before their own.
    for (const { name, mcpServerName } of listOf(readData(data).toolRequests).map(readRequest))
      if (!mcpServerName && !name?.includes('-')) note('tools', name);
  }
}
