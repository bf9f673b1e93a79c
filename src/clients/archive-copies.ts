// One gzipped copy of one file, and whether another file holds all that it does.
import { createHash } from 'node:crypto';
import { createReadStream, existsSync } from 'node:fs';
import { pipeline, Readable } from 'node:stream';
import { text as readAll } from 'node:stream/consumers';
import { createGunzip, createGzip } from 'node:zlib';
import { streamSafely } from '../core/io/write.ts';

/** Bytes that can be read more than once. */
export type Content = () => Readable;

/** How a file stands to its copy. It is `longer` or `shorter` only if the one is the start of the other. */
export type Relation = 'same' | 'longer' | 'shorter' | 'other';

/** A file's first `size` bytes, as it may be growing. */
export function fileContent(path: string, size: number): Content {
  return () => (size > 0 ? createReadStream(path, { end: size - 1 }) : Readable.from([]));
}

/** What can be inflated of a copy, even a damaged one. */
export function copyContent(path: string): Content {
  async function* inflate(): AsyncGenerator<Buffer> {
    try {
      yield* pipeline(createReadStream(path), createGunzip(), () => {});
    } catch (error) {
      if (!(error as NodeJS.ErrnoException).code?.startsWith('Z_')) throw error;
    }
  }
  return () => Readable.from(inflate());
}

/** `copied` is the size of what the copy holds. */
export async function compare(content: Content, copy: string): Promise<{ relation: Relation; copied: number }> {
  if (!existsSync(copy)) return { relation: 'longer', copied: 0 };
  const old = await digestOf(copyContent(copy), Infinity);
  const start = await digestOf(content, old.size);
  const shared = start.size < old.size ? await digestOf(copyContent(copy), start.size) : old;
  if (start.hash !== shared.hash) return { relation: 'other', copied: old.size };
  return { relation: start.size < old.size ? 'shorter' : start.hasMore ? 'longer' : 'same', copied: old.size };
}

/** An export from a database is written anew each time, so it goes on from its copy if no record has left it. */
export async function hasEveryRecord(exported: string, copy: string): Promise<boolean> {
  const idsIn = (json: string): string[] => json.match(/"id":"[^"]*"/g) ?? [];
  const present = new Set(idsIn(exported));
  return idsIn(await readAll(copyContent(copy)())).every((id) => present.has(id));
}

export function saveCopy(content: Content, copy: string): Promise<void> {
  async function* deflate(): AsyncGenerator<Buffer> {
    yield* pipeline(content(), createGzip(), () => {});
  }
  return streamSafely(copy, deflate(), { isPrivate: true });
}

async function digestOf(content: Content, limit: number): Promise<{ hash: string; size: number; hasMore: boolean }> {
  const hash = createHash('sha256');
  let seen = 0;
  for await (const chunk of content() as AsyncIterable<Buffer>) {
    hash.update(chunk.subarray(0, Math.min(chunk.length, limit - seen)));
    seen += chunk.length;
    if (seen > limit) break;
  }
  return { hash: hash.digest('hex'), size: Math.min(seen, limit), hasMore: seen > limit };
}
