import { isUtf8 } from 'node:buffer';
import { readSync } from 'node:fs';
import { EXIT, isSystemError, TsuzukiError } from '../errors.ts';
import { MemoryError } from '../model/memory.ts';

const MAX_INPUT_BYTES = 32 * 1024 * 1024;
const RETRY_MS = 5;

// Reading the descriptor spares the several milliseconds that `process.stdin` takes to set up.
export async function readInput(): Promise<string> {
  const chunks: Buffer[] = [];
  for (let size = 0; size <= MAX_INPUT_BYTES; ) {
    const chunk = Buffer.allocUnsafe(64 * 1024);
    try {
      const got = readSync(0, chunk);
      if (got === 0) return decodeText(Buffer.concat(chunks), 'stdin');
      chunks.push(chunk.subarray(0, got));
      size += got;
    } catch (error) {
      if (!isSystemError(error)) throw error;
      if (error.code === 'EOF') return decodeText(Buffer.concat(chunks), 'stdin');
      if (error.code !== 'EAGAIN') throw error;
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
  throw new TsuzukiError(EXIT.wrongCall, { message: `the input is over ${MAX_INPUT_BYTES / 1024 / 1024} MB` });
}

/** Refuses, by the name of its `source`, what is not UTF-8. */
export function decodeText(bytes: Buffer, source: string): string {
  // UTF-16 and ISO-2022-JP can pass for UTF-8, but for their zero bytes and their shift into kanji.
  if (!isUtf8(bytes) || bytes.includes(0) || bytes.includes('\x1b$B'))
    throw new MemoryError({ type: 'encoding', path: source });
  return new TextDecoder().decode(bytes);
}
