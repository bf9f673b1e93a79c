import { closeSync, openSync, readSync } from 'node:fs';
import { readBytes } from './files.ts';
import { Kernel } from './kernel.ts';
import { CHUNK_BYTES, type Chunk, endOfLine, MAX_LINE_BYTES, NEWLINE, readChunks, startOfLine } from './lines.ts';
import module from './sieve.wat';

/** What a line must hold to be worth parsing: these bytes in either ASCII case, or one of these characters. */
export interface Needle {
  /** At most `MAX_NEEDLE_BYTES`. */
  bytes: Uint8Array;
  /** The places of its three rarest bytes, in rising order. */
  probes: [number, number, number];
  /** Found when they are escaped, and when their first byte is `lead` or more. */
  codePoints: number[];
  lead: number;
}

export const MAX_NEEDLE_BYTES = 32;

// The kernel's memory.
const LAST_MARK = 0x2ffff;
const NEEDLE = 0x30000;
const TEXT = NEEDLE + 4096;
/** Each read has this much more than it searches at either end, so that nothing is missed across an edge. */
const OVERLAP = 64;

interface Functions {
  aim(length: number, first: number, second: number, third: number, lead: number): void;
  find(from: number, to: number): number;
}

/** Picks the few lines of a file that may hold a needle, without looking at the others as lines. */
export class Sieve {
  private readonly kernel: Kernel<Functions> | undefined;

  /** With no needle, it lets every line through. */
  constructor(needle?: Needle) {
    if (!needle) return;
    const { bytes, probes, codePoints, lead } = needle;
    this.kernel = Kernel.load<Functions>(module);
    const memory = this.kernel?.bytes(TEXT + 2 * CHUNK_BYTES);
    if (!memory) return;
    for (const point of codePoints) memory[Math.min(point, LAST_MARK)] = 1;
    memory.set(
      bytes.map((byte) => byte | 0x20),
      NEEDLE,
    );
    this.kernel?.run.aim(bytes.length, ...probes, lead);
  }

  /** One chunk for each such line or, where WebAssembly cannot run, all of the file. */
  lines(path: string): Iterable<Chunk> | AsyncIterable<Chunk> {
    return this.kernel ? sift(this.kernel, path) : readChunks(path, {});
  }
}

function* sift(kernel: Kernel<Functions>, path: string): Generator<Chunk> {
  const memory = kernel.bytes(0);
  const fd = openSync(path, 'r');
  try {
    // `next` is the offset in the file from which nothing has been searched.
    for (let next = 0, isLast = false; !isLast; ) {
      const base = Math.max(0, next - OVERLAP);
      const got = readSync(fd, memory, TEXT, CHUNK_BYTES, base);
      isLast = got < CHUNK_BYTES;
      const end = isLast ? got : got - OVERLAP;
      while (next < base + end) {
        const place = kernel.run.find(TEXT + next - base, TEXT + end) - TEXT;
        if (place < 0) break;
        const line = lineAround(fd, memory.subarray(TEXT, TEXT + got), base, place);
        next = Math.max(base + place + 1, line.bytes ? line.at + line.bytes.length : line.end);
        yield line;
      }
      next = Math.max(next, base + end);
    }
  } finally {
    closeSync(fd);
  }
}

function lineAround(fd: number, block: Buffer, base: number, place: number): Chunk {
  const before = place > 0 ? block.lastIndexOf(NEWLINE, place - 1) : -1;
  const after = block.indexOf(NEWLINE, place);
  if (after >= 0 && (before >= 0 || base === 0))
    return { at: base + before + 1, bytes: block.subarray(before + 1, after + 1) };
  const at = before >= 0 ? base + before + 1 : startOfLine(fd, base);
  const end = after >= 0 ? base + after + 1 : endOfLine(fd, base + block.length, Buffer.allocUnsafe(CHUNK_BYTES / 4));
  return end - at > MAX_LINE_BYTES ? { at, fd, end } : { at, bytes: readBytes(fd, at, end - at) };
}
