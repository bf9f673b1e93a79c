import { closeSync, openSync, readSync } from 'node:fs';
import { readBytes } from './files.ts';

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

let spare: Buffer | undefined;

/** Reads a file in runs of whole lines. A chunk's bytes are valid only until the next one is asked for. */
export function* readChunks(path: string, { from = 0, to = Infinity }: Range, step = CHUNK_BYTES): Generator<Chunk> {
  const fd = openSync(path, 'r');
  // Untouched pages cost nothing, so one buffer of the largest size is cheaper than growing a small one.
  const buffer = spare ?? Buffer.allocUnsafeSlow(MAX_LINE_BYTES);
  spare = undefined;
  try {
    for (let at = from, held = 0; ; ) {
      const wanted = Math.min(Math.max(step, held), buffer.length - held, to - at - held);
      const read = wanted > 0 ? readSync(fd, buffer, held, wanted, at + held) : 0;
      held += read;
      const whole = read === 0 ? held : buffer.lastIndexOf(NEWLINE, held - 1) + 1;
      if (whole > 0) {
        yield { at, bytes: buffer.subarray(0, whole) };
        buffer.copyWithin(0, whole, held);
        at += whole;
        held -= whole;
      } else if (held === buffer.length) {
        const end = endOfLine(fd, at + held, buffer.subarray(0, CHUNK_BYTES));
        yield { at, fd, end };
        at = end;
        held = 0;
      }
      if (read === 0) return;
    }
  } finally {
    spare = buffer;
    closeSync(fd);
  }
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
