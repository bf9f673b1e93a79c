import { readSync } from 'node:fs';
import { StringDecoder } from 'node:string_decoder';
import { Assembler } from 'stream-json/core/assembler.js';
import { jsonParser, type Token } from 'stream-json/core/parser.js';

const STEP_BYTES = 16 * 1024;
/** Characters kept at each end of a string. */
const STRING_END = 32 * 1024;
/** Once this much is kept, only the record's own scalar fields are still taken. */
const KEPT_LIMIT = 4 * 1024 * 1024;
const TOKEN_COST = 32;
const WORD_CHARS = 2000;

/** The values on a line too long to hold, with long strings clipped. A last `undefined` marks damage. */
export function parseHugeLine(fd: number, from: number, to: number): unknown[] {
  const records: unknown[] = [];
  const assembler = new Assembler();
  const take = clipping(assembler, (value) => records.push(value));
  const tokenize = jsonParser({ packValues: false, jsonStreaming: true });
  const decoder = new StringDecoder();
  const buffer = Buffer.allocUnsafe(STEP_BYTES);
  let damaged = false;
  for (let at = from; at < to; at += STEP_BYTES) {
    const read = readSync(fd, buffer, 0, Math.min(STEP_BYTES, to - at), at);
    const text = decoder.write(buffer.subarray(0, read));
    const clean = text.replace(/\0+|^\ufeff/g, '');
    damaged ||= text.includes('\0');
    try {
      // Text that completes no token gives a symbol, which has no `values`.
      const { values = [] } = tokenize(clean) as { values?: Token[] };
      for (const token of values) take(token);
    } catch {
      return [...records, undefined];
    }
  }
  return damaged || !assembler.done ? [...records, undefined] : records;
}

function clipping(assembler: Assembler, onValue: (value: unknown) => void): (token: Token) => void {
  let head = '';
  let tail = '';
  let clipped = false;
  let key: string | undefined;
  let kept = 0;
  let skippedDepth = 0;

  const finishText = (): string => {
    const text = clipped ? joinedEnds(head, tail.slice(-STRING_END)) : head + tail;
    [head, tail, clipped] = ['', '', false];
    return text;
  };
  const consume = (token: Token): void => {
    assembler.consume(token);
    if (assembler.done) onValue(assembler.current);
  };
  const keep = (token: Token, size = 0): void => {
    if (key !== undefined) assembler.keyValue(key);
    consume(token);
    kept += TOKEN_COST + size + (key?.length ?? 0);
    key = undefined;
  };
  const scalar = (token: Token, size?: number): void => {
    if (skippedDepth === 0 && kept < KEPT_LIMIT * (assembler.depth <= 1 ? 2 : 1)) keep(token, size);
    key = undefined;
  };

  return (token) => {
    switch (token.name) {
      case 'stringChunk':
      case 'numberChunk':
        if (head.length < STRING_END) head += token.value;
        else tail += token.value;
        if (tail.length > 2 * STRING_END) [tail, clipped] = [tail.slice(-STRING_END), true];
        return;
      case 'endKey':
        key = finishText();
        return;
      case 'endString':
      case 'endNumber': {
        // A copy, because a slice would keep the whole chunk that it came from alive.
        const value = Buffer.from(finishText()).toString();
        scalar({ name: token.name === 'endString' ? 'stringValue' : 'numberValue', value }, value.length);
        return;
      }
      case 'nullValue':
      case 'trueValue':
      case 'falseValue':
        scalar(token);
        return;
      case 'startObject':
      case 'startArray':
        if (skippedDepth > 0 || kept >= KEPT_LIMIT) skippedDepth++;
        else keep(token);
        return;
      case 'endObject':
      case 'endArray':
        if (skippedDepth > 0) skippedDepth--;
        else consume(token);
        key = undefined;
        return;
    }
  };
}

/** A word that the cut halves is dropped, since half of a secret would not be known for one. */
function joinedEnds(head: string, tail: string): string {
  const kept = head.slice(0, -WORD_CHARS) + head.slice(-WORD_CHARS).replace(/(?<=\s)\S+$/, '');
  return `${kept} […] ${tail.replace(new RegExp(`^\\S{1,${WORD_CHARS}}(?=\\s)`), '')}`;
}
