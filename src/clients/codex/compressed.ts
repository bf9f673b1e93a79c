// Rollouts that Codex has compressed with Zstandard. Refs are offsets in the plain text, so a read goes through a plain copy.
import { appendFileSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { isSystemError } from '../../core/errors.ts';
import { readBytes, withFile } from '../../core/io/files.ts';
import { removeScratch, scratchDirectory } from '../../core/io/scratch.ts';

const STEP_BYTES = 8 * 1024;
/** A search reads every rollout, so the copies that were used longest ago make room. */
const MAX_COPIED_BYTES = 256 * 1024 * 1024;

export function isCompressed(path: string): boolean {
  return path.endsWith('.zst');
}

/** At least the first line. */
export function compressedHead(path: string): Buffer {
  const blocks: Uint8Array[] = [];
  decompress(
    path,
    (block) => blocks.push(block),
    () => blocks.some((block) => block.includes(0x0a)),
  );
  return Buffer.concat(blocks);
}

/** A file that is cut short gives the blocks that are whole, as a torn plain one gives its lines. */
function decompress(path: string, take: (block: Uint8Array) => void, hasEnough = (): boolean => false): void {
  // Listing is synchronous, and only those who have such a file should pay for loading the decoder.
  const { Decompress }: typeof import('fzstd') = require('fzstd');
  const decoder = new Decompress(take);
  try {
    withFile(path, (fd) => {
      for (let at = 0; !hasEnough(); at += STEP_BYTES) {
        const bytes = readBytes(fd, at, STEP_BYTES);
        if (bytes.length === 0) return;
        decoder.push(bytes);
      }
    });
  } catch (error) {
    if (isSystemError(error)) throw error;
    // As a system error, it is passed over wherever an unreadable file is.
    throw Object.assign(new Error(`${path} is not valid Zstandard data`), { code: 'EILSEQ', syscall: 'read' });
  }
}

interface Copy {
  path: string;
  size: number;
}

export class PlainCopies {
  private folder: string | undefined;
  private made = 0;
  /** By the compressed file's path, the latest used last. */
  private readonly passing = new Map<string, Copy>();
  private passingBytes = 0;
  private readonly kept = new Map<string, string>();

  /** Compressed, with no plain copy yet. */
  isPacked(path: string): boolean {
    return isCompressed(path) && !this.kept.has(path) && !this.passing.has(path);
  }

  /** Where a rollout's plain text is. Read it at once. */
  of(path: string): string {
    if (!isCompressed(path)) return path;
    const kept = this.kept.get(path);
    if (kept) return kept;
    const copy = this.withdraw(path) ?? this.unpack(path);
    for (const [other, old] of this.passing) {
      if (this.passingBytes + copy.size <= MAX_COPIED_BYTES) break;
      this.withdraw(other);
      rmSync(old.path);
    }
    this.passing.set(path, copy);
    this.passingBytes += copy.size;
    return copy.path;
  }

  /** The same, but it stays until `close`. */
  keep(path: string): string {
    const plain = this.of(path);
    if (this.withdraw(path)) this.kept.set(path, plain);
    return plain;
  }

  close(): void {
    if (this.folder) removeScratch([this.folder]);
  }

  private withdraw(path: string): Copy | undefined {
    const copy = this.passing.get(path);
    this.passing.delete(path);
    this.passingBytes -= copy?.size ?? 0;
    return copy;
  }

  private unpack(path: string): Copy {
    this.folder ??= scratchDirectory();
    const plain = join(this.folder, `${this.made++}.jsonl`);
    const { atime, mtime } = statSync(path);
    writeFileSync(plain, '');
    decompress(path, (block) => appendFileSync(plain, block));
    utimesSync(plain, atime, mtime);
    return { path: plain, size: statSync(plain).size };
  }
}
