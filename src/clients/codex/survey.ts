// The names in Codex's rollouts, for the doctor. No transcript text leaves here.
import { isObject, type JsonObject, recordsFromEnd } from '../../core/io/json-lines.ts';
import type { SessionFile } from '../../core/model/session.ts';
import type { NoteName } from '../client-setup.ts';
import { PlainCopies } from './compressed.ts';
import { type Payload, readItem, readLine, readPayload } from './records.ts';
import { toolCallsIn } from './script.ts';

const SURVEYED_BYTES = 1024 * 1024;
/** The records that say what became of a call or a turn. */
const RESULT =
  /_call_output$|^(?:exec_command_end|patch_apply_end|CommandExecution|FileChange|task_complete|turn_aborted)$/;

export async function noteNames(sessions: SessionFile[], note: NoteName): Promise<void> {
  const plain = new PlainCopies();
  try {
    for (const { path } of sessions)
      for await (const record of recordsFromEnd(plain.of(path), SURVEYED_BYTES)) noteRecord(record, note);
  } finally {
    plain.close();
  }
}

function noteRecord(record: JsonObject, note: NoteName): void {
  const { type, payload: raw } = readLine(record);
  const payload = readPayload(raw);
  const [parent, inner] = payload.type === 'item_completed' ? ['item', payload.item] : [type, raw];
  const { type: kind } = readItem(inner);
  note('types', kind ? `${parent}/${kind}` : type);
  if (kind && RESULT.test(kind) && isObject(inner)) for (const field of Object.keys(inner)) note('fields', field, kind);
  // A server's tools have its name and two underscores before their own.
  for (const tool of toolsIn(payload)) if (!tool.includes('__')) note('tools', tool);
}

/** Any namespace but that of the team's tools is a server's or an app's. */
function toolsIn({ type, name, namespace = 'collaboration', input = '' }: Payload): string[] {
  if (!name || !type?.endsWith('_call') || namespace !== 'collaboration') return [];
  return name === 'exec' ? toolCallsIn(input).map(({ tool }) => tool) : [name];
}
