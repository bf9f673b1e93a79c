// Passes over noise and bulk by their first bytes. A line is passed over only if it has exactly a shape that
// the client writes; any other is parsed. So the skim gives the events of a full parse, with the bulk left lazy.

import { parseJson } from '../../core/io/files.ts';
import { type JsonObject, type Located, parseChunk, parseLine, rereadLine } from '../../core/io/json-lines.ts';
import { lineEnd, readChunks } from '../../core/io/lines.ts';
import type { Action, Lazy, Reply } from '../../core/model/event.ts';
import { changeIn } from '../../core/model/event.ts';
import { otherAction } from '../tools.ts';
import { FILE_SEARCH, fileAction } from './actions.ts';
import { assistantParts } from './assistant.ts';
import type { OnDisk } from './on-disk.ts';
import { READ_TYPES, type RecordParser } from './parse.ts';
import { type Block, blocksOf, readMessage, readPlace, textOf } from './records.ts';
import { mayPrintBriefing, NOTABLE_OPENING, opensAsCreation } from './results.ts';
import { hasPlainMessage, headOf, isIdleAttachment, matchAt, outlineOf, RESPONSE, RESULT } from './shapes.ts';

const STRING = String.raw`"[^"\\]*(?:\\.[^"\\]*)*"`;
const MAIN_LINE = /^\{"parentUuid":(?:null|"[\w-]*"),"isSidechain":false,/;
const AGENT_LINE = /^\{"parentUuid":(?:null|"[\w-]*"),"isSidechain":true,/;
const PATH = new RegExp(`(?:"replace_all":\\w+,)?"file_path":(${STRING})`, 'y');
const COMMAND = new RegExp(`"command":(${STRING})`, 'y');
const REWIND_MARK = '"explicit":true';
const UUID_FIELD = '"uuid":"';
const TAIL_BYTES = 768;
/** A parsed line is let go, and read again if it is asked for, from this size on. */
const BULK_BYTES = 2048;
const KEPT_RECORDS = 8;
const SEARCH_TOOL = /^(?:Grep|Glob|LS|WebFetch|WebSearch)$/;
const FILE_TOOL = /^(?:Read|Edit|MultiEdit|Write)$/;

type Place = ReturnType<typeof readPlace>;

/** `onDisk` reads the record again, so that what is made of it need not keep its bulk. */
export type Take = (record: Located, onDisk?: OnDisk) => void;

/** Reads bytes 0 to `to` of a transcript. Lines that it cannot pass over go to `take`, parsed. */
export async function skim(path: string, to: number, parser: RecordParser, take: Take): Promise<void> {
  const pass = new LightPass(path, parser);
  for await (const chunk of readChunks(path, { to })) {
    const { bytes, at } = chunk;
    if (!bytes) await parseChunk(chunk, (record) => void take(record));
    for (let start = 0, end = 0; bytes && start < bytes.length; start = end + 1) {
      end = lineEnd(bytes, start);
      if (pass.passOver(bytes, at, start, end)) continue;
      const records = parseLine(bytes, start, end, at);
      const isBulk = records.length === 1 && end - start >= BULK_BYTES;
      for (const record of records) take(record, isBulk ? pass.onDisk(at + start, end - start) : undefined);
    }
  }
}

class LightPass {
  private readonly path: string;
  private readonly parser: RecordParser;
  private readonly ownLine: RegExp;
  /** By offset. Several folds ask about the same call and its result. */
  private readonly recent = new Map<number, JsonObject | undefined>();

  constructor(path: string, parser: RecordParser) {
    this.path = path;
    this.parser = parser;
    this.ownLine = parser.isAgent ? AGENT_LINE : MAIN_LINE;
  }

  /** Emits the line's event, if it has one, and returns true; or returns false and leaves the line alone. */
  passOver(bytes: Buffer, base: number, start: number, end: number): boolean {
    const { nested, flags } = outlineOf(bytes, start, end);
    const { head, body, type } = headOf(bytes, start, end, nested, flags);
    if (type !== undefined && !READ_TYPES.has(type)) return type !== 'last-prompt' || !head.includes(REWIND_MARK);
    if (!this.ownLine.test(head)) return false;
    if (isIdleAttachment(head, body)) return true;
    if (!hasPlainMessage(head, body, flags)) return false;
    if (type !== 'user') return this.response(base + start, end - start, head, body, uuidIn(bytes, start, end));
    return this.result(base + start, end - start, head, body);
  }

  private result(at: number, length: number, head: string, body: number): boolean {
    const id = matchAt(RESULT, head, body)?.[1];
    const pending = id === undefined ? undefined : this.parser.pending.get(id);
    if (!id || !pending) return false;
    const { call } = pending;
    const opening = head.slice(RESULT.lastIndex);
    const isPlain = call.action.type === 'command' || FILE_TOOL.test(call.name) || SEARCH_TOOL.test(call.name);
    if (!isPlain || opening.length < 32 || NOTABLE_OPENING.test(opening) || mayPrintBriefing(call)) return false;
    const output = (): string => textOf(this.firstBlock(at, length)?.content);
    const created = !!changeIn(call.action) && opensAsCreation(opening);
    this.parser.follow(() => parentIn(head));
    this.parser.pending.delete(id);
    this.parser.emit({ kind: 'result', at, call, outcome: 'ok', output, created });
    return true;
  }

  private response(at: number, length: number, head: string, body: number, uuid: string | undefined): boolean {
    const match = matchAt(RESPONSE, head, body);
    if (!match || !uuid) return false;
    const { 2: thinking, 3: text, 4: id, 5: name } = match;
    const response = detached(match[1]);
    const input = (): unknown => this.firstBlock(at, length)?.input;
    const place = (): Place => readPlace(this.reread(at, length));
    const action = name ? actionIn(name, head, RESPONSE.lastIndex, input, place) : undefined;
    if (name && !action) return false;
    if (!this.parser.isNew(uuid, at)) return true;
    this.parser.follow(() => parentIn(head));
    if (thinking) this.parser.emit({ kind: 'thinking', at, response });
    if (text) this.parser.emit({ kind: 'reply', at, response, body: this.replyBody(at, length) });
    if (id && name && action)
      this.parser.open({ call: { kind: 'call', at, id: detached(id), name, action, response } });
    return true;
  }

  onDisk(at: number, length: number): OnDisk {
    return () => this.reread(at, length);
  }

  private reread(at: number, length: number): JsonObject | undefined {
    const record = this.recent.get(at) ?? rereadLine(this.path, at, length);
    if (!record) this.parser.emit({ kind: 'damage', at });
    if (this.recent.size >= KEPT_RECORDS) this.recent.clear();
    this.recent.set(at, record);
    return record;
  }

  private firstBlock(at: number, length: number): Block | undefined {
    return blocksOf(readMessage(this.reread(at, length)?.message).content)[0];
  }

  private replyBody(at: number, length: number): Reply['body'] {
    let body: ReturnType<Reply['body']> | undefined;
    return () => {
      if (!body) {
        const [part] = assistantParts(this.reread(at, length), at, this.parser.isAgent);
        body = part && 'body' in part ? part.body() : { text: '', final: false };
      }
      return body;
    };
  }
}

function actionIn(
  name: string,
  head: string,
  from: number,
  input: Lazy<unknown>,
  place: Lazy<Place>,
): Action | undefined {
  if (SEARCH_TOOL.test(name)) return otherAction(input, FILE_SEARCH.test(name));
  const pattern = name === 'Bash' ? COMMAND : FILE_TOOL.test(name) ? PATH : undefined;
  const literal = pattern && matchAt(pattern, head, from)?.[1];
  const value = literal && parseJson(/[\x80-\xff]/.test(literal) ? Buffer.from(literal, 'latin1').toString() : literal);
  // Only the whole record shows whether a Markdown file is the session's plan.
  if (!value || typeof value !== 'string' || value.endsWith('.md')) return undefined;
  if (name !== 'Bash') return fileAction(name, value, input);
  return { type: 'command', command: value, directory: () => place().cwd, branch: () => place().gitBranch };
}

function parentIn(head: string): string | undefined {
  return /^\{"parentUuid":"([\w-]+)/.exec(head)?.[1];
}

/** A response's own id follows its message, so it is the last on the line. */
function uuidIn(bytes: Buffer, start: number, end: number): string | undefined {
  const tail = bytes.toString('latin1', Math.max(start, end - TAIL_BYTES), end);
  const at = tail.lastIndexOf(UUID_FIELD) + UUID_FIELD.length;
  return at < UUID_FIELD.length ? undefined : detached(tail.slice(at, tail.indexOf('"', at)));
}

/** For what is kept for long: a slice of a line's head would keep all of the head alive. */
function detached(slice = ''): string {
  return Buffer.from(slice).toString();
}
