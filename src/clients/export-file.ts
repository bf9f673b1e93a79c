// The stored format of an export: one gzip stream. Its first line describes the sessions, and each part then follows a line that names it.
// Anyone may have made the file, so nothing in it is used before it is checked.

import { fstatSync, mkdirSync, readFileSync, utimesSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { constants, gunzipSync, gzipSync } from 'node:zlib';
import * as z from 'zod/mini';
import { parseJson, readBytes, withFile } from '../core/io/files.ts';
import { isObject } from '../core/io/json-lines.ts';
import { type ExportProblem, LEFT_OUT_REASONS, MAX_EXPORT_BYTES } from '../core/model/export.ts';
import { CLIENT_NAMES } from '../core/model/session.ts';
import { CLIENTS } from './registry.ts';

const FORMAT = 'tsuzuki-export';
const VERSION = 1;
/** The first line lies within this much of the file. */
const HEADER_BYTES = 32 * 1024;
const MAX_PARTS = 20_000;
const MAX_NAME_LENGTH = 900;
const MAX_PIECE_LENGTH = 255;
const NEWLINE = 0x0a;
export const CHANGES_PART = 'changes.patch';

export const UNSAFE_IN_NAME = /[\\:*?"<>|\p{Cc}]/gu;

const word = z.string().check(z.regex(/^\w[\w-]{0,199}$/));
const time = z.number().check(z.gte(0), z.lte(8e15));
const size = z.int().check(z.gte(0));

const memberSchema = z.object({
  client: z.enum(CLIENT_NAMES),
  id: word,
  shortId: word,
  cwd: z.string(),
  startCwd: z.string(),
  lastCwd: z.string(),
  renamedFrom: z.optional(z.string()),
  branch: z.optional(z.string()),
  started: z.optional(time),
  lastActive: time,
  machineStarted: z.boolean(),
  title: z.optional(z.string()),
  /** The top of the checkout that held `cwd`. */
  checkout: z.optional(z.string()),
  /** The part that is its own transcript. */
  main: z.string(),
  /** It had reached the sender in an export too. This can only take trust away. */
  isImported: z.optional(z.boolean()),
  isRedacted: z.boolean(),
});

const changesSchema = z.object({
  count: size,
  base: z.optional(z.string().check(z.regex(/^[0-9a-f]{7,64}$/))),
  leftOut: z._default(z.array(z.object({ path: z.string(), why: z.enum(LEFT_OUT_REASONS) })), []),
  unnamed: z.optional(size),
});

const headerSchema = z.object({
  /** Of all that follows this line. */
  bytes: size,
  /** The exported session, and then those that it continues. */
  sessions: z.array(memberSchema).check(z.minLength(1), z.maxLength(200)),
  changes: z.optional(changesSchema),
});

const labelSchema = z.object({ session: z.optional(size), name: z.string(), bytes: size });

export type Member = z.output<typeof memberSchema>;
export type Header = z.output<typeof headerSchema>;

export interface ExportPart {
  /** Its session's place in the header. The diff has none. */
  session?: number | undefined;
  name: string;
  content: Buffer;
}

export class ExportRefused extends Error {
  readonly problem: ExportProblem;

  constructor(problem: ExportProblem) {
    super(problem.type);
    this.problem = problem;
  }
}

export function exportBytes(described: Omit<Header, 'bytes'>, parts: ExportPart[]): Buffer {
  const body = parts.flatMap(({ session, name, content }) => [
    Buffer.from(`${JSON.stringify({ session, name, bytes: content.length })}\n`),
    content,
    Buffer.from('\n'),
  ]);
  const bytes = body.reduce((sum, { length }) => sum + length, 0);
  if (bytes > MAX_EXPORT_BYTES || parts.length > MAX_PARTS) throw new ExportRefused({ type: 'size' });
  const header = JSON.stringify({ format: FORMAT, version: VERSION, bytes, ...described });
  return gzipSync(Buffer.concat([Buffer.from(`${header}\n`), ...body]));
}

/** Reads only the start of the file. `length` is that of the line. */
export function readHeader(path: string): { header: Header; length: number } {
  const [fileSize, start] = withFile(path, (fd) => [fstatSync(fd).size, readBytes(fd, 0, HEADER_BYTES)] as const);
  const text = inflated(start, { finishFlush: constants.Z_SYNC_FLUSH });
  const length = text.indexOf(NEWLINE) + 1;
  const line = parseJson(text.toString('utf8', 0, length));
  if (!isObject(line) || line.format !== FORMAT) throw damaged();
  if (typeof line.version === 'number' && line.version > VERSION)
    throw new ExportRefused({ type: 'newer', version: line.version });
  const header = headerSchema.safeParse(line).data;
  if (!header || line.version !== VERSION) throw damaged();
  if (Math.max(header.bytes, fileSize) > MAX_EXPORT_BYTES) throw new ExportRefused({ type: 'size' });
  return { header, length };
}

/** Inflates no more than the header declares. */
export function readParts(path: string): ExportPart[] {
  const { header, length } = readHeader(path);
  const whole = inflated(readFileSync(path), { maxOutputLength: length + header.bytes });
  const parts: ExportPart[] = [];
  for (let at = length; at < length + header.bytes; ) {
    const start = whole.indexOf(NEWLINE, at) + 1;
    const label = labelSchema.safeParse(parseJson(whole.toString('utf8', at, start))).data;
    if (!label || whole[start + label.bytes] !== NEWLINE || parts.length === MAX_PARTS) throw damaged();
    const { session, name, bytes } = label;
    if (session === undefined ? name !== CHANGES_PART : !isPartName(header.sessions[session], name)) throw damaged();
    parts.push({ session, name, content: whole.subarray(start, start + bytes) });
    at = start + bytes + 1;
  }
  const hasMain = ({ main }: Member, index: number): boolean =>
    parts.some(({ session, name }) => session === index && name === main);
  if (!header.sessions.every(hasMain) || isAnyAlsoAFolder(parts)) throw damaged();
  return parts;
}

/** Lays one session's parts out below `root` as its client had them. */
export function layOut(parts: ExportPart[], root: string, modified: number): void {
  for (const { name, content } of parts) {
    const path = join(root, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content);
    utimesSync(path, modified / 1000, modified / 1000);
  }
}

function isAnyAlsoAFolder(parts: ExportPart[]): boolean {
  const paths = new Set(parts.map(({ session, name }) => `${session}/${name}`));
  return [...paths].some((path) => [...path.matchAll(/\//g)].some(({ index }) => paths.has(path.slice(0, index))));
}

function isPartName(member: Member | undefined, name: string): boolean {
  // Windows drops the dots and spaces at the end of a name, and opens a device for some names.
  const isPlain = (piece: string): boolean =>
    piece.length <= MAX_PIECE_LENGTH &&
    !/^[. ]*$|^(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$)/i.test(piece) &&
    piece.search(UNSAFE_IN_NAME) < 0;
  if (!member || name.length > MAX_NAME_LENGTH) return false;
  return CLIENTS[member.client].partNames.test(name) && name.split('/').every(isPlain);
}

function inflated(bytes: Buffer, options: Parameters<typeof gunzipSync>[1]): Buffer {
  try {
    return gunzipSync(bytes, options);
  } catch {
    throw damaged();
  }
}

function damaged(): ExportRefused {
  return new ExportRefused({ type: 'damaged' });
}
