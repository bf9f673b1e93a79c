import { readSync } from 'node:fs';
import { EXIT, isSystemError, TsuzukiError } from '../model/errors.ts';

const MAX_INPUT_BYTES = 32 * 1024 * 1024;
const RETRY_MS = 5;

// Reading the descriptor spares the several milliseconds that `process.stdin` takes to set up.
export async function readInput(): Promise<string> {
  const chunks: Buffer[] = [];
  for (let size = 0; size <= MAX_INPUT_BYTES; ) {
    const chunk = Buffer.allocUnsafe(64 * 1024);
    try {
      const got = readSync(0, chunk);
      if (got === 0) return new TextDecoder().decode(Buffer.concat(chunks));
      chunks.push(chunk.subarray(0, got));
      size += got;
    } catch (error) {
      if (!isSystemError(error)) throw error;
      if (error.code === 'EOF') return new TextDecoder().decode(Buffer.concat(chunks));
      if (error.code !== 'EAGAIN') throw error;
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
  throw new TsuzukiError(EXIT.wrongCall, { message: `the input is over ${MAX_INPUT_BYTES / 1024 / 1024} MB` });
}
