// The exact shapes in which the client writes its bulk, told from a line's first bytes and its outline.
import { REPORT_TOOL } from './actions.ts';
import { READ_ATTACHMENTS, READ_TYPES } from './parse.ts';

/** How much is looked at past the record's own fields. */
const HEAD_BYTES = 512;
const OPENING_BRACE = 0x7b;
const CLOSING_BRACE = 0x7d;
const TYPE_FIELD = '"type":"';

export const RESULT = /"role":"user","content":\[\{"tool_use_id":"([\w-]+)","type":"tool_result","content":"/y;
export const RESPONSE = new RegExp(
  String.raw`(?:"model":"[^"<]*",)?"id":"([\w-]+)","type":"message","role":"assistant",(?:"model":"[^"<]*",)?` +
    String.raw`"content":\[\{"type":"(?:(thinking)"|(text)","text":"(?![\\"( ]|No response)|tool_use","id":"([\w-]+)","name":"(\w+)","input":\{)`,
  'y',
);
const ATTACHMENT = /"type":"(\w+)"/y;

const SECOND_RECORD = 1;
const SECOND_BLOCK = 2;
/** The record says more than that a call worked. */
const NOTABLE_MARK = 4;
const NOTABLE_FLAGS = ['"is_error"', '"isApiErrorMessage"', '"toolEndsTurn"'];

export interface Outline {
  /** Where the line's first inner object opens. It lies before the line if there is none. */
  nested: number;
  flags: number;
}

/** Inside a JSON string every quote is escaped, so `{"` opens an object and `":true` is a field's value. */
export function outlineOf(bytes: Buffer, start: number, end: number): Outline {
  const line = bytes.toString('latin1', start, end);
  const nested = line.indexOf('{"', 1);
  let flags = 0;
  for (let at = nested; at > 0; at = line.indexOf('{"', at + 2)) {
    if (line[at - 1] === '}' || line.startsWith('{"parentUuid"', at)) flags |= SECOND_RECORD;
    else if (line.startsWith(',{"t', at - 1)) flags |= SECOND_BLOCK;
    else if (line.endsWith('"answers":', at) || line.endsWith('"bashEditDiff":', at)) flags |= NOTABLE_MARK;
  }
  for (let at = line.indexOf(':true'); at > 0; at = line.indexOf(':true', at + 1)) {
    if (NOTABLE_FLAGS.some((field) => line.endsWith(field, at))) flags |= NOTABLE_MARK;
  }
  return { nested: start + nested, flags };
}

export interface Head {
  /** The line's first bytes as Latin-1. Empty unless the line looks like one whole record. */
  head: string;
  /** Up to here, every field is the record's own. */
  body: number;
  type: string | undefined;
}

const NO_HEAD: Head = { head: '', body: 0, type: undefined };

export function headOf(bytes: Buffer, start: number, end: number, nested: number, flags: number): Head {
  if (flags & SECOND_RECORD || bytes[start] !== OPENING_BRACE || bytes[end - 1] !== CLOSING_BRACE) return NO_HEAD;
  const head = bytes.toString('latin1', start, Math.min(end, Math.max(start, nested) + HEAD_BYTES));
  const body = nested < start ? head.length : nested - start + 1;
  const typeAt = head.lastIndexOf(TYPE_FIELD, body - TYPE_FIELD.length) + TYPE_FIELD.length;
  return { head, body, type: typeAt < TYPE_FIELD.length ? undefined : head.slice(typeAt, head.indexOf('"', typeAt)) };
}

export function isIdleAttachment(head: string, body: number): boolean {
  return (
    head.endsWith('"attachment":{', body) &&
    !READ_ATTACHMENTS.has(matchAt(ATTACHMENT, head, body)?.[1] ?? 'queued_command')
  );
}

/** A message of one block, with no notable mark. */
export function hasPlainMessage(head: string, body: number, flags: number): boolean {
  return !(flags & (SECOND_BLOCK | NOTABLE_MARK)) && head.endsWith('"message":{', body);
}

/** True only for a line that surely holds nothing that anyone said, nor, with `tools`, a call or a result. */
export function isWordless(line: Buffer, tools: boolean): boolean {
  const { nested, flags } = outlineOf(line, 0, line.length);
  const { head, body, type } = headOf(line, 0, line.length, nested, flags);
  if ((type !== undefined && !READ_TYPES.has(type)) || isIdleAttachment(head, body)) return true;
  if (tools || !hasPlainMessage(head, body, flags)) return false;
  if (type === 'user') return matchAt(RESULT, head, body) !== null;
  const response = matchAt(RESPONSE, head, body);
  return response !== null && response[3] === undefined && !REPORT_TOOL.test(response[5] ?? '');
}

export function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}
