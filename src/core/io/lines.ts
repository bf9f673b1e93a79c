import { closeSync, openSync, readSync } from 'node:fs';
import { readBytes } from './files.ts';
import { keepHeapLean } from './v8-flags.ts';

export const NEWLINE = 0x0a;
/** A longer line is never held whole; see `huge-line.ts`. */
export const MAX_LINE_BYTES = 8 * 1024 * 1024;
/** Small enough to stay in the processor's cache. Larger reads, and reads ahead on other threads, measure slower. */
export const CHUNK_BYTES = 128 * 1024;

const LONG_READ_BYTES = 64 * 1024 * 1024;

export interface Range {
  from?: number;
  to?: number;
}

/** Whole lines that start at offset `at`, or the place of one line that is too long to hold. */
export type Chunk = { at: number; bytes: Buffer } | { at: number; bytes?: undefined; fd: number; end: number };

const spares: Buffer[] = [];

function borrow(): Buffer {
  return spares.pop() ?? Buffer.allocUnsafeSlow(2 * CHUNK_BYTES);
}

/** Reads a file in runs of whole lines. A chunk's bytes are valid only until the next one is asked for. */
export async function* readChunks(
  path: string,
  { from = 0, to = Infinity }: Range,
  step = CHUNK_BYTES,
): AsyncGenerator<Chunk> {
  const fd = openSync(path, 'r');
  let buffer = borrow();
  let at = from;
  let held = 0;
  if (to !== Infinity && to - from > LONG_READ_BYTES) keepHeapLean(true);
  try {
    for (let got = -1; got !== 0; ) {
      const wanted = Math.max(
        0,
        Math.min(Math.max(step, Math.min(held, CHUNK_BYTES)), buffer.length - held, to - at - held),
      );
      got = readSync(fd, buffer, held, wanted, at + held);
      const newline = buffer.subarray(held, held + got).lastIndexOf(NEWLINE);
      const whole = got === 0 ? held : newline < 0 ? 0 : held + newline + 1;
      held += got;
      if (whole > 0) {
        yield { at, bytes: buffer.subarray(0, whole) };
        buffer.copyWithin(0, whole, held);
        at += whole;
        held -= whole;
        keepHeapLean();
      } else if (held === MAX_LINE_BYTES) {
        const end = endOfLine(fd, at + held, buffer.subarray(0, CHUNK_BYTES));
        yield { at, fd, end };
        at = end;
        held = 0;
      }
      if (held === buffer.length) buffer = Buffer.concat([buffer], Math.min(held * 4, MAX_LINE_BYTES));
    }
  } finally {
    spares.push(buffer);
    closeSync(fd);
  }
}

/** The offset after the newline that ends the line. */
export function endOfLine(fd: number, from: number, buffer: Buffer): number {
  for (let at = from; ; at += buffer.length) {
    const read = readSync(fd, buffer, 0, buffer.length, at);
    const newline = buffer.subarray(0, read).indexOf(NEWLINE);
    if (newline >= 0) return at + newline + 1;
    if (read < buffer.length) return at + read;
  }
}

/** Where the line that starts at `start` ends, newline left out. */
export function lineEnd(bytes: Buffer, start: number): number {
  const newline = bytes.indexOf(NEWLINE, start);
  return newline < 0 ? bytes.length : newline;
}

/** The offset at which the line that holds byte `at` begins. */
export function startOfLine(fd: number, at: number): number {
  for (let end = at, step = 4096; end > 0; step = Math.min(step * 4, CHUNK_BYTES)) {
    const from = Math.max(0, end - step);
    const newline = readBytes(fd, from, end - from).lastIndexOf(NEWLINE);
    if (newline >= 0) return from + newline + 1;
    end = from;
  }
  return 0;
}
