// tsuzuki's own copies of transcripts: `<directory of the work>/<client>.<id>/`, with `session.json` and gzipped parts.
import { createWriteStream, mkdirSync, statSync, utimesSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { filesUnder, ifPresent, readSideFile } from '../core/io/files.ts';
import { isObject } from '../core/io/json-lines.ts';
import { writeSafely } from '../core/io/write.ts';
import { MemoryError } from '../core/model/memory.ts';
import type { Session } from '../core/model/session.ts';
import { type Content, compare, copyContent, fileContent, hasEveryRecord, saveCopy } from './archive-copies.ts';
import { ARCHIVE_VERSION, archiveFolder, MANIFEST, type Manifest, readManifest } from './archive-index.ts';
import type { Part } from './client.ts';

/** Holds the versions of a part that the copy does not go on from. */
const OTHER_VERSIONS = 'other-versions';

export interface Packed {
  isNew: boolean;
  /** Where versions that had parted from each other were put. */
  setAside: string[];
}

interface PartCopy {
  /** Of the copy. */
  size: number;
  /** The copy is the part as it is now, rather than a longer one from before. */
  isCurrent: boolean;
  isNew: boolean;
  setAside?: string | undefined;
}

/** Copies what is new or has changed. Nothing that was copied before is lost. */
export async function pack(
  archive: string,
  session: Session,
  { stats, title }: Pick<Manifest, 'stats' | 'title'>,
  parts: Part[],
): Promise<Packed> {
  const folder = archiveFolder(archive, session);
  const known = readManifest(folder);
  if (!known) refuseNewer(folder);
  const [sizes, stamps] = [{ ...known?.sizes }, { ...known?.stamps }];
  const main = parts[0]?.name.replaceAll('\\', '/') ?? '';
  const copies = new Map<string, PartCopy>();
  for (const part of parts) {
    const name = part.name.replaceAll('\\', '/');
    const file = 'path' in part ? ifPresent(() => statSync(part.path)) : undefined;
    if ('path' in part && !file) continue;
    const stamp = (): string | undefined =>
      file &&
      [file.size, file.mtimeMs, file.ctimeMs, ifPresent(() => statSync(join(folder, `${name}.gz`)).size)].join();
    if (file && stamps[name] === stamp()) continue;
    const copy = await copyPart(folder, name, part, file?.size ?? 0);
    copies.set(name, copy);
    sizes[name] = copy.size;
    stamps[name] = stamp();
  }
  if (copies.size === 0 || (!known && !copies.has(main))) return { isNew: false, setAside: [] };
  const own = copies.get(main);
  // The manifest describes the transcript that is kept, which may not be the client's.
  const described =
    known && !own?.isCurrent && known.main === main
      ? known
      : { session, title, stats: own?.isCurrent ? stats : { ...stats, size: sizes[main] ?? 0 }, main };
  const manifest: Manifest = { version: ARCHIVE_VERSION, ...described, sizes, stamps };
  if (JSON.stringify(manifest) !== JSON.stringify(known))
    writeSafely(join(folder, MANIFEST), JSON.stringify(manifest), { isPrivate: true });
  return {
    isNew: !known || [...copies.values()].some(({ isNew }) => isNew),
    setAside: [...copies.values()].flatMap(({ setAside }) => setAside ?? []),
  };
}

async function copyPart(folder: string, name: string, part: Part, fileSize: number): Promise<PartCopy> {
  const path = join(folder, `${name}.gz`);
  const size = 'path' in part ? fileSize : Buffer.byteLength(part.content);
  const content = 'path' in part ? fileContent(part.path, size) : () => Readable.from([Buffer.from(part.content)]);
  const { relation, copied } = await compare(content, path);
  if (relation === 'same' || relation === 'shorter')
    return { size: copied, isCurrent: relation === 'same', isNew: false };
  const goesOn = relation === 'longer' || ('content' in part && (await hasEveryRecord(part.content, path)));
  // Of two transcripts, the longer is the one to read: a client's clean-up can leave a stub of the same name.
  if (!goesOn && name.endsWith('.jsonl') && size < copied) {
    const setAside = await keepAside(content, folder, name);
    return { size: copied, isCurrent: false, isNew: setAside !== undefined, setAside };
  }
  const setAside = goesOn ? undefined : await keepAside(copyContent(path), folder, name);
  await saveCopy(content, path);
  return { size, isCurrent: true, isNew: true, setAside };
}

/** Gives the path, or undefined if a version there holds it already. */
async function keepAside(content: Content, folder: string, name: string): Promise<string | undefined> {
  for (let number = 1; ; number++) {
    const path = join(folder, OTHER_VERSIONS, String(number), `${name}.gz`);
    const { relation } = await compare(content, path);
    if (relation === 'other') continue;
    if (relation !== 'longer') return undefined;
    await saveCopy(content, path);
    return path;
  }
}

function refuseNewer(folder: string): void {
  const manifest = readSideFile(join(folder, MANIFEST));
  const version = isObject(manifest) ? Number(manifest.version) : 0;
  if (version > ARCHIVE_VERSION) throw new MemoryError({ type: 'newer', path: folder, version });
}

/** Lays a session's parts out below `root` as its client had them. */
export async function unpack(folder: string, root: string, modified: number): Promise<void> {
  for (const path of filesUnder(folder).filter((name) => name.endsWith('.gz'))) {
    const name = relative(folder, path).slice(0, -'.gz'.length);
    if (name.startsWith(OTHER_VERSIONS)) continue;
    const plain = join(root, name);
    mkdirSync(dirname(plain), { recursive: true });
    await pipeline(copyContent(path)(), createWriteStream(plain));
    utimesSync(plain, modified / 1000, modified / 1000);
  }
}
