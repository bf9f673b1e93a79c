// What a call's output says of the commands behind it. A script prints their results in any way that the model likes.
import { parseJson } from '../../core/io/files.ts';
import { isObject } from '../../core/io/json-lines.ts';
import { anything, count, reader, text } from '../fields.ts';
import { textsOf } from './records.ts';

/** A stretch of one command's output, with its exit status or, while it runs, its process number. */
export interface Chunk {
  text: string;
  exitCode?: number | undefined;
  process?: string | undefined;
}

export interface Output {
  /** The client's lines about the call, or the whole output if it has no body. */
  header: string;
  /** A block for each thing that a script printed. */
  blocks: string[];
  seconds: number | undefined;
}

/** What a script's source shows of how it prints. */
export interface Printing {
  printsStatus: boolean;
  /** Then a command of which it prints no number has ended. */
  printsProcess: boolean;
}

const readResult = reader({ output: text, exit_code: count, session_id: count, metadata: anything });

const HEADER = /^(?:Script |Chunk ID: |Wall time|Exit code: |Process )/;
const CUT_NOTICE = /^(?:(?:Warning: truncated output \(original token count: \d+\)\n)?Total output lines: \d+\n\n)+/;
/** A line such as `SESSION_ID=4711` or `exit: 1`. */
const STATUS_LINE =
  /^\W{0,4}(?:(session)(?:[_ ]?id)?|exit(?:[_ ]?(?:code|status))?)\W{1,4}?(-?\d+|undefined|null)\W{0,4}$/i;
const MAX_DEPTH = 4;

export function outputOf(content: unknown): Output {
  const [first = '', ...blocks] = textsOf(content);
  const end = HEADER.test(first) ? /^Output:(?:\n|$)/m.exec(first) : null;
  const header = end ? first.slice(0, end.index) : first;
  const body = end ? first.slice(end.index + end[0].length) : first;
  const seconds = /^Wall time:? ([\d.]+)/m.exec(header)?.[1];
  return {
    header,
    blocks: body ? [body, ...blocks] : blocks,
    seconds: seconds === undefined ? undefined : Number(seconds),
  };
}

/** The result of a direct call. Before 0.117 some are JSON. */
export function directChunk({ header, blocks }: Output): Chunk {
  const { output, metadata } = readResult(header.startsWith('{') ? parseJson(header) : undefined);
  if (output !== undefined) return { text: output, exitCode: readResult(metadata).exit_code };
  const stated = /^(?:Process exited with code|Exit code:) (-?\d+)/m.exec(header)?.[1];
  const process = /^Process running with session ID (\d+)/m.exec(header)?.[1];
  return { text: blocks.join('\n'), exitCode: stated === undefined ? undefined : Number(stated), process };
}

/**
 * A chunk for each of a script's commands, in their order. Undefined if it does not show which of them printed what.
 * `isCommand` has an entry for each tool that it called.
 */
export function scriptChunks(printed: string[], isCommand: boolean[], script: Printing): Chunk[] | undefined {
  const commands = isCommand.filter(Boolean).length;
  const blocks = printed.map((block) => block.replace(CUT_NOTICE, ''));
  const results = blocks.flatMap(resultsIn);
  if (results.length > 0 && commands === 1) return [merged(results)];
  if (results.length > 0) return results.length === commands ? results : undefined;
  const chunkOf = (text: string): Chunk => (script.printsStatus ? withStatus(text) : { text });
  const texts: string[] = [];
  for (const block of blocks) {
    if (texts.length > 0 && script.printsStatus && STATUS_LINE.test(block.trim()))
      texts.push(`${texts.pop()}\n${block}`);
    else texts.push(block);
  }
  if (commands === 1) return [chunkOf(texts.join('\n'))];
  const parts = dealtOut(texts, isCommand.length)?.filter((_, index) => isCommand[index]) ?? dealtOut(texts, commands);
  return parts?.map(chunkOf);
}

/** All that a script printed as one chunk. The script runs while any of its commands does, and else fails if any did. */
export function wholeChunk(printed: string[]): Chunk {
  const chunks = printed.flatMap((block): Chunk[] => {
    const text = block.replace(CUT_NOTICE, '');
    const results = resultsIn(text);
    return results.length > 0 ? results : [{ text }];
  });
  const process = chunks.find((chunk) => chunk.process)?.process;
  const exitCode = process ? undefined : chunks.find((chunk) => chunk.exitCode)?.exitCode;
  return { text: chunks.map(({ text }) => text).join('\n'), process, exitCode };
}

/** A loop prints the same number of blocks for each tool. */
function dealtOut(blocks: string[], tools: number): string[] | undefined {
  const each = blocks.length / tools;
  if (!Number.isInteger(each)) return undefined;
  return Array.from({ length: tools }, (_, index) => blocks.slice(index * each, (index + 1) * each).join('\n'));
}

/** The results in a block that is JSON, or has JSON on its lines after any label. */
function resultsIn(block: string): Chunk[] {
  if (!block.includes('"output"')) return [];
  const whole = parseJson(block);
  if (whole !== undefined) return resultsUnder(whole, 0);
  return block.split('\n').flatMap((line) => {
    const json = line.includes('"output"') ? line.slice(Math.max(0, line.search(/\{|\[\{/))) : '';
    const value = json && parseJson(json);
    return value ? resultsUnder(value, 0) : tornResult(json);
  });
}

function resultsUnder(value: unknown, depth: number): Chunk[] {
  if (typeof value !== 'object' || !value || depth > MAX_DEPTH) return [];
  const { output, exit_code, session_id } = readResult(value);
  if (output !== undefined && (exit_code ?? session_id) !== undefined)
    return [{ text: output, exitCode: exit_code, process: session_id?.toString() }];
  return (isObject(value) ? Object.values(value) : [value].flat()).flatMap((inner) => resultsUnder(inner, depth + 1));
}

/** The client cuts the middle out of a long output, even in the middle of an escape. */
function tornResult(line: string): Chunk[] {
  const start = line.startsWith('{"chunk_id"') ? line.indexOf(',"output":"') : -1;
  if (start < 0) return [];
  const { exit_code, session_id } = readResult(parseJson(`${line.slice(0, start)}}`));
  const text = line
    .slice(start + ',"output":"'.length)
    .replace(/"\}$/, '')
    .replace(/\\(?:u[0-9a-f]{4}|["\\nrt])/g, (escaped) => String(parseJson(`"${escaped}"`)));
  return [{ text, exitCode: exit_code, process: session_id?.toString() }];
}

/** A script that polls its own command prints several results for it. */
function merged(results: Chunk[]): Chunk {
  return { ...results.at(-1), text: results.map(({ text }) => text).join('') };
}

/** A script prints a status on a line of its own, before or after the output. */
function withStatus(text: string): Chunk {
  const chunk: Chunk = { text };
  const lines = text.trimEnd().split('\n');
  const kept = lines.filter((line, index) => {
    const [, session, number] = (index < 2 || index >= lines.length - 2 ? STATUS_LINE.exec(line) : null) ?? [];
    if (number === undefined || Number.isNaN(Number(number))) return number === undefined;
    if (session) chunk.process = number;
    else chunk.exitCode = Number(number);
    return false;
  });
  return kept.length === lines.length ? chunk : { ...chunk, text: `${kept.join('\n').trimEnd()}\n` };
}
