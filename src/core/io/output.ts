import { fstatSync, writeSync } from 'node:fs';
import { isSystemError } from '../errors.ts';
import type { TerminalSize } from '../host.ts';

/** Descriptors that have gone over to their stream. They stay with it, to keep the output in order. */
const streams = new Set<number>();

// Writing to the descriptor spares the several milliseconds that `process.stdout` takes to set up.
export function writeTo(fd: 1 | 2, text: string): void {
  const bytes = Buffer.from(text);
  let written = 0;
  try {
    // A Windows console shows Japanese properly only through the stream.
    while (process.platform !== 'win32' && !streams.has(fd) && written < bytes.length)
      written += writeSync(fd, bytes, written);
  } catch (error) {
    if (!isSystemError(error) || (error.code !== 'EAGAIN' && error.code !== 'EPIPE')) throw error;
    if (error.code === 'EPIPE') return;
  }
  if (written === bytes.length) return;
  const stream = fd === 1 ? process.stdout : process.stderr;
  // A reader that has gone, such as `head`, is no failure.
  if (!streams.has(fd)) stream.on('error', () => {});
  streams.add(fd);
  stream.write(bytes.subarray(written));
}

export function terminalAt(fd: 0 | 1 | 2): TerminalSize | undefined {
  // A pipe is told by its type, which spares setting up the stream.
  if (process.platform !== 'win32' && !fstatSync(fd).isCharacterDevice()) return undefined;
  if (fd === 0) return process.stdin.isTTY ? { columns: 80 } : undefined;
  const { isTTY, columns, rows } = fd === 1 ? process.stdout : process.stderr;
  return isTTY ? { columns: columns || 80, rows } : undefined;
}
