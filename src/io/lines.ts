import { closeSync, openSync, read, readSync } from 'node:fs';
import { readBytes } from './files.ts';
import { capYoungHeap } from './young-heap.ts';

export const NEWLINE = 0x0a;
/** A longer line is never held whole; see `huge-line.ts`. */
export const MAX_LINE_BYTES = 8 * 1024 * 1024;
/** Small enough to stay in the processor's cache while it is scanned several times. */
const CHUNK_BYTES = 256 * 1024;

export interface Range {
  from?: number;
  to?: number;
}

/** Whole lines that start at offset `at`, or the place of one line that is too long to hold. */
export type Chunk = { at: number; bytes: Buffer } | { at: number; bytes?: undefined; fd: number; end: number };

/** Past this much of a file, the next chunk is read on another thread while the last is worked on. */
const READ_AHEAD_FROM = 16 * 1024 * 1024;

const READ_AHEAD_BYTES = 1024 * 1024;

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
  let other: Buffer | undefined;
  let ahead: Promise<number> | undefined;
  let at = from;
  let held = 0;
  const wanted = (most: number): number =>
    Math.max(0, Math.min(Math.max(most, held), buffer.length - held, to - at - held));
  try {
    for (let got = -1; got !== 0; ) {
      got = ahead ? await ahead : readSync(fd, buffer, held, wanted(step), at + held);
      ahead = undefined;
      held += got;
      const whole = got === 0 ? held : buffer.lastIndexOf(NEWLINE, held - 1) + 1;
      if (whole > 0) {
        const chunk = { at, bytes: buffer.subarray(0, whole) };
        const rest = buffer.subarray(whole, held);
        at += whole;
        held -= whole;
        if (got > 0 && at - from > READ_AHEAD_FROM) {
          await capYoungHeap();
          [buffer, other] = [
            other && other.length >= Math.max(buffer.length, READ_AHEAD_BYTES)
              ? other
              : Buffer.allocUnsafeSlow(Math.max(buffer.length, READ_AHEAD_BYTES)),
            buffer,
          ];
          ahead = readLater(fd, buffer, held, wanted(READ_AHEAD_BYTES), at + held);
        }
        yield chunk;
        rest.copy(buffer);
      } else if (held === MAX_LINE_BYTES) {
        const end = endOfLine(fd, at + held, buffer.subarray(0, CHUNK_BYTES));
        yield { at, fd, end };
        at = end;
        held = 0;
      }
      if (held === buffer.length) buffer = Buffer.concat([buffer], Math.min(held * 4, MAX_LINE_BYTES));
    }
  } finally {
    await ahead?.catch(() => {});
    spares.push(buffer);
    closeSync(fd);
  }
}

function readLater(fd: number, buffer: Buffer, offset: number, length: number, position: number): Promise<number> {
  return new Promise((resolve, reject) => {
    read(fd, buffer, offset, length, position, (error, got) => (error ? reject(error) : resolve(got)));
  });
}

function endOfLine(fd: number, from: number, buffer: Buffer): number {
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
