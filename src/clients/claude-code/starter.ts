// Editors and chat apps drive the client through the same SDK as scripts do, so the entrypoint alone cannot say who typed.
import { statSync } from 'node:fs';
import { type JsonObject, parseLine } from '../../core/io/json-lines.ts';
import { lineEnd, readChunks } from '../../core/io/lines.ts';
import { passagesOf } from './passages.ts';
import { readMessage, readPlace, readUser, textOf } from './records.ts';
import { senderOf } from './sender.ts';

const MAX_SCAN_BYTES = 4 * 1024 * 1024;
/** `claude -p`. */
const PRINT_MODE = 'sdk-cli';

/** `first` is the record of the first request, and `latest` that of the latest work. */
export async function isMachineStarted(
  path: string,
  first: JsonObject | undefined,
  latest: JsonObject,
): Promise<boolean> {
  const { entrypoint } = readPlace(latest);
  if (!entrypoint?.startsWith('sdk') || (first && showsPerson(first))) return false;
  if (entrypoint === PRINT_MODE) return true;
  // A script asks once and gets its answer. Anything else is taken for a person, whose session must not be lost.
  const isAnswered = passagesOf(latest).some(({ role }) => role === 'assistant');
  return isAnswered && statSync(path).size <= MAX_SCAN_BYTES && !(await hasDialogue(path));
}

function showsPerson(record: JsonObject): boolean {
  const user = readUser(record);
  return (
    senderOf(user) === 'person' ||
    /^(?:<ide_|\[Request interrupted by user)/.test(textOf(readMessage(user.message).content))
  );
}

async function hasDialogue(path: string): Promise<boolean> {
  const requests = new Set<unknown>();
  for await (const { bytes, at } of readChunks(path, {})) {
    if (!bytes) continue;
    for (let hit = bytes.indexOf('"user"'); hit >= 0; ) {
      const end = lineEnd(bytes, hit);
      for (const { value } of parseLine(bytes, bytes.lastIndexOf('\n', hit) + 1, end, at)) {
        if (value?.type !== 'user' || value.isSidechain === true) continue;
        if (passagesOf(value).some(({ role }) => role === 'user')) requests.add(value.uuid);
        if (requests.size > 1 || showsPerson(value)) return true;
      }
      hit = bytes.indexOf('"user"', end);
    }
  }
  return false;
}
