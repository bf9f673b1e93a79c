// What pi's tools do, and what their results show.
import { parseJson } from '../../core/io/files.ts';
import type { JsonObject } from '../../core/io/json-lines.ts';
import type { Action, Change, Outcome } from '../../core/model/event.ts';
import type { FileNote } from '../../core/model/session.ts';
import { anything, count, reader, text } from '../fields.ts';
import { absolutePath } from '../patch.ts';
import { otherAction } from '../tools.ts';
import { readEntry, readMessage, textOf } from './records.ts';

/** Where the session worked, and what `~` meant there. */
export interface Place {
  cwd: string;
  home: string;
}

const readInput = reader({ command: text, path: text, offset: count, content: text, edits: anything });
const readEdit = reader({ oldText: text, newText: text });

const SEARCHES = ['grep', 'find', 'ls'];
const ABORTED = /(?:^|\n)(?:Command|Operation) aborted$/;
const BLOCKED = /^(?:Tool execution was blocked|Blocked by user)$/;
const CUT_READ = /\n\n(?:\[[^\n]*Use offset=\d+[^\n]*\]|\.\.\. \([^\n]*\))$/;
const NO_TEXT_READ = /^(?:Read image file |\[Line \d+ is )/;

export function actionOf(name: string, input: unknown, { cwd, home }: Place): Action {
  const { command, path: given, offset = 1, content } = readInput(input);
  const path =
    given &&
    absolutePath(
      cwd,
      given.replace(/^~(?=$|[\\/])/, () => home),
    );
  if ((name === 'bash' || name === 'powershell') && command !== undefined)
    return { type: 'command', command, directory: () => cwd };
  if (name === 'read' && path) return { type: 'read', path, whole: () => offset <= 1 };
  if (name === 'edit' && path) return { type: 'edit', path, change: () => changeOf(input) };
  if (name === 'write' && path)
    return {
      type: 'edit',
      path,
      change: () => (content === undefined ? { type: 'opaque' } : { type: 'write', content }),
    };
  return otherAction(() => input, SEARCHES.includes(name));
}

/** pi takes a list of edits, one edit, either of them as JSON text, or `oldText` and `newText` beside the path. */
function changeOf(input: unknown): Change {
  const { edits } = readInput(input);
  const replacements = [typeof edits === 'string' ? parseJson(edits) : edits, input]
    .flat()
    .map(readEdit)
    .flatMap(({ oldText: before, newText: after }) =>
      before === undefined || after === undefined ? [] : [{ before, after, all: false }],
    );
  return replacements.length > 0 ? { type: 'replace', replacements } : { type: 'opaque' };
}

export function outcomeOf(isError: boolean | undefined, output: string): Outcome {
  if (isError === undefined) return 'lost';
  if (!isError) return 'ok';
  if (ABORTED.test(output)) return 'stopped';
  return BLOCKED.test(output) ? 'refused' : 'failed';
}

/** A read gives the file's own text, and then a notice if more follows. */
export function fileNoteOf(record: JsonObject, callId: string): Omit<FileNote, 'time'> {
  const { toolName, toolCallId, content } = readMessage(readEntry(record).message);
  const output = textOf(content);
  if (toolName !== 'read' || toolCallId !== callId || NO_TEXT_READ.test(output)) return {};
  const lines = output.replace(CUT_READ, '');
  const isClipped = output.includes('lines were truncated', lines.length);
  return { lines, bare: lines === output, doubt: isClipped ? 'clipped' : undefined };
}
