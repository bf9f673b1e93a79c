// tsuzuki's own copies of transcripts: `<directory of the work>/<client>.<id>/`, with `session.json` and gzipped parts.
import {
  createReadStream,
  createWriteStream,
  mkdirSync,
  renameSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { createGunzip, createGzip } from 'node:zlib';
import { filesUnder } from '../io/files.ts';
import type { Session } from '../model/session.ts';
import { ARCHIVE_VERSION, archiveFolder, MANIFEST, type Manifest, readManifest } from './archive-index.ts';
import type { Part } from './client.ts';

/** Copies what is new or has grown. False if all of it was there already. */
export async function pack(
  archive: string,
  session: Session,
  { stats, title }: Pick<Manifest, 'stats' | 'title'>,
  parts: Part[],
): Promise<boolean> {
  const folder = archiveFolder(archive, session);
  const known = readManifest(folder);
  const sizes = { ...known?.sizes };
  let isNew = false;
  for (const part of parts) {
    const name = part.name.replaceAll('\\', '/');
    const size = 'path' in part ? statSync(part.path).size : Buffer.byteLength(part.content);
    // A transcript only grows, so a shorter one is damaged and the copy is the better of the two.
    if (size === sizes[name] || (name.endsWith('.jsonl') && size < (sizes[name] ?? 0))) continue;
    const source = 'path' in part ? createReadStream(part.path) : Readable.from([part.content]);
    await replace(join(folder, `${name}.gz`), (draft) =>
      pipeline(source, createGzip(), createWriteStream(draft, { mode: 0o600, flush: true })),
    );
    sizes[name] = size;
    isNew = true;
  }
  if (!isNew) return false;
  const manifest: Manifest = {
    version: ARCHIVE_VERSION,
    session,
    title,
    stats,
    main: parts[0]?.name.replaceAll('\\', '/') ?? '',
    sizes,
  };
  await replace(join(folder, MANIFEST), async (draft) =>
    writeFileSync(draft, JSON.stringify(manifest), { mode: 0o600, flush: true }),
  );
  return true;
}

async function replace(path: string, write: (draft: string) => Promise<void>): Promise<void> {
  const draft = `${path}.${process.pid}.tmp`;
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  try {
    await write(draft);
    renameSync(draft, path);
  } finally {
    rmSync(draft, { force: true });
  }
}

/** Lays a session's parts out below `root` as its client had them. */
export async function unpack(folder: string, root: string, modified: number): Promise<void> {
  for (const path of filesUnder(folder).filter((name) => name.endsWith('.gz'))) {
    const plain = join(root, relative(folder, path).slice(0, -'.gz'.length));
    mkdirSync(dirname(plain), { recursive: true });
    // What could be inflated of a damaged copy is still read.
    await pipeline(createReadStream(path), createGunzip(), createWriteStream(plain)).catch(
      (error: NodeJS.ErrnoException) => {
        if (!error.code?.startsWith('Z_')) throw error;
      },
    );
    utimesSync(plain, modified / 1000, modified / 1000);
  }
}
