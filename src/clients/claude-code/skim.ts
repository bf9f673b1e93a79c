// Passes over noise and bulk by their first bytes. A line is passed over only if it has exactly a shape that
// the client writes; any other is parsed. So the skim gives the events of a full parse, with the bulk left lazy.
import { parseJson } from '../../io/files.ts';
import { type JsonObject, type Located, parseHugeChunk, parseLine, rereadLine } from '../../io/json-lines.ts';
import { lineEnd, readChunks } from '../../io/lines.ts';
import type { Action, Lazy, Reply } from '../../model/event.ts';
import { fileAction, otherAction } from './actions.ts';
import { assistantParts } from './assistant.ts';
import { type Block, blocksOf, readMessage, textOf } from './records.ts';
import { NOTABLE_OPENING, opensAsCreation } from './results.ts';
import { READ_ATTACHMENTS, READ_TYPES, type Thread } from './thread.ts';

const HEAD_BYTES = 1024;
const CLOSING_BRACE = 0x7d;

const FIELDS = String.raw`(?:"\w+":(?:"[^"]*"|\w+),)`;
const STRING = String.raw`"[^"\\]*(?:\\.[^"\\]*)*"`;
const OPENING = new RegExp(
  String.raw`^\{(?:"parentUuid":(?:null|"[^"]*"),"isSidechain":(true|false),)?${FIELDS}*?` +
    String.raw`(?:"type":"([\w-]+)",${FIELDS}*)?"(\w+)":\{`,
);
const RESULT = /"role":"user","content":\[\{"tool_use_id":"([\w-]+)","type":"tool_result","content":"/y;
const RESPONSE = new RegExp(
  String.raw`(?:"model":"[^"<]*",)?"id":"([\w-]+)","type":"message","role":"assistant",(?:"model":"[^"<]*",)?` +
    String.raw`"content":\[\{"type":"(?:(thinking)"|(text)","text":"(?![\\"( ]|No response)|tool_use","id":"([\w-]+)","name":"(\w+)","input":\{)`,
  'y',
);
const PATH = new RegExp(`(?:"replace_all":\\w+,)?"file_path":(${STRING})`, 'y');
const COMMAND = new RegExp(`"command":(${STRING})`, 'y');
const ATTACHMENT = /"type":"(\w+)"/y;
const SEARCH_TOOL = /^(?:Grep|Glob|LS|WebFetch|WebSearch)$/;
const FILE_TOOL = /^(?:Read|Edit|MultiEdit|Write)$/;

// These cannot occur inside a JSON string, where every quote is escaped. Each begins with a rare byte, for speed.
const RECORD_START = Buffer.from('Uuid":');
const NEXT_BLOCK = Buffer.from('},{"t');
const ERROR_FLAG = Buffer.from('_error"');

/** Reads bytes 0 to `to` of a transcript. Lines that it cannot pass over go to `take`, parsed. */
export async function skim(path: string, to: number, thread: Thread, take: (record: Located) => void): Promise<void> {
  const skimmer = new Skimmer(path, thread);
  for (const chunk of readChunks(path, { to })) {
    const { bytes, at } = chunk;
    if (!bytes) {
      (await parseHugeChunk(chunk)).forEach(take);
      continue;
    }
    for (let start = 0; start < bytes.length; ) {
      const end = lineEnd(bytes, start);
      if (!skimmer.passOver(bytes.subarray(start, end), at + start)) parseLine(bytes, start, end, at).forEach(take);
      start = end + 1;
    }
  }
}

class Skimmer {
  private readonly path: string;
  private readonly thread: Thread;

  constructor(path: string, thread: Thread) {
    this.path = path;
    this.thread = thread;
  }

  /** Emits the line's event, if it has one, and returns true; or returns false and leaves the line alone. */
  passOver(line: Buffer, at: number): boolean {
    if (line[line.length - 1] !== CLOSING_BRACE) return false;
    const head = line.toString('latin1', 0, HEAD_BYTES);
    const opening = OPENING.exec(head);
    if (!opening || holdsSecondRecord(line)) return false;
    const [{ length: body }, sidechain, type, field] = opening;
    if (type !== undefined && !READ_TYPES.has(type)) return true;
    if (sidechain !== String(this.thread.isAgent)) return false;
    if (field === 'attachment') return !READ_ATTACHMENTS.has(matchAt(ATTACHMENT, head, body)?.[1] ?? 'queued_command');
    if (field !== 'message' || line.includes(NEXT_BLOCK, body)) return false;
    return type === 'user' ? this.result(line, at, head, body) : this.response(line, at, head, body);
  }

  private result(line: Buffer, at: number, head: string, body: number): boolean {
    const id = matchAt(RESULT, head, body)?.[1];
    const pending = id === undefined ? undefined : this.thread.pending.get(id);
    if (!id || !pending) return false;
    const { call } = pending;
    const opening = head.slice(RESULT.lastIndex);
    const isPlain = call.action.type === 'command' || FILE_TOOL.test(call.name) || SEARCH_TOOL.test(call.name);
    if (!isPlain || opening.length < 32 || NOTABLE_OPENING.test(opening) || mayBeError(line)) return false;
    const block = this.firstBlock(at, line.length);
    const created = call.action.type === 'edit' && opensAsCreation(opening);
    this.thread.pending.delete(id);
    this.thread.emit({ kind: 'result', at, call, outcome: 'ok', output: () => textOf(block()?.content), created });
    return true;
  }

  private response(line: Buffer, at: number, head: string, body: number): boolean {
    const match = matchAt(RESPONSE, head, body);
    if (!match) return false;
    const [, response, thinking, text, id, name] = match;
    if (thinking) this.thread.emit({ kind: 'thinking', at, response });
    else if (text) this.thread.emit({ kind: 'reply', at, response, body: this.replyBody(at, line.length) });
    else {
      const block = this.firstBlock(at, line.length);
      const action = name && actionIn(name, head, RESPONSE.lastIndex, () => block()?.input);
      if (!id || !action) return false;
      this.thread.open({ call: { kind: 'call', at, id, name, action, response } });
    }
    return true;
  }

  private reread(at: number, length: number): JsonObject | undefined {
    const record = rereadLine(this.path, at, length);
    if (!record) this.thread.emit({ kind: 'damage', at });
    return record;
  }

  private firstBlock(at: number, length: number): Lazy<Block | undefined> {
    return () => blocksOf(readMessage(this.reread(at, length)?.message).content)[0];
  }

  private replyBody(at: number, length: number): Reply['body'] {
    let body: ReturnType<Reply['body']> | undefined;
    return () => {
      if (!body) {
        const [part] = assistantParts(this.reread(at, length), at, this.thread.isAgent);
        body = part && 'body' in part ? part.body() : { text: '', final: false };
      }
      return body;
    };
  }
}

function actionIn(name: string, head: string, from: number, input: Lazy<unknown>): Action | undefined {
  if (SEARCH_TOOL.test(name)) return otherAction(input);
  const pattern = name === 'Bash' ? COMMAND : FILE_TOOL.test(name) ? PATH : undefined;
  const literal = pattern && matchAt(pattern, head, from)?.[1];
  const value = literal && parseJson(/[\x80-\xff]/.test(literal) ? Buffer.from(literal, 'latin1').toString() : literal);
  if (!value || typeof value !== 'string') return undefined;
  return name === 'Bash' ? { type: 'command', command: value } : fileAction(name, value, input);
}

function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

/** A torn line that the next record continues. Its own `{"parentUuid":` lies before byte 12. */
function holdsSecondRecord(line: Buffer): boolean {
  return line.includes(RECORD_START, 12);
}

function mayBeError(line: Buffer): boolean {
  const flag = line.indexOf(ERROR_FLAG);
  return flag >= 0 && line.toString('latin1', flag - 3, flag + 13) !== '"is_error":false';
}
