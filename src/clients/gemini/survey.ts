// The names in Gemini CLI's records, for the doctor. No transcript text leaves here.
import type { SessionFile } from '../../core/model/session.ts';
import type { NoteName } from '../client-setup.ts';
import { latestRecords } from '../one-file.ts';
import { callsIn, isDocument, readMessage, responseOf } from './records.ts';

/** The tools of MCP servers and of the project's own discovery command. */
const ADDED_TOOL = /^mcp_|^discovered_tool_|__/;

export async function noteNames(sessions: SessionFile[], note: NoteName): Promise<void> {
  for await (const record of latestRecords(sessions.filter(({ path }) => !isDocument(path)))) {
    const message = readMessage(record);
    note('types', message.type ?? Object.keys(record)[0]);
    for (const call of callsIn(message)) {
      note('types', `status/${call.status}`);
      if (ADDED_TOOL.test(call.name ?? '')) continue;
      note('tools', call.name);
      for (const field of Object.keys(responseOf(call))) note('fields', field, call.name);
    }
  }
}
