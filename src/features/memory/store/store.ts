// Where a project's memory lives. Reading here creates no store, and changes none.

import { isUtf8 } from 'node:buffer';
import { existsSync, lstatSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { isSystemError } from '../../../core/errors.ts';
import { findRepository, originOf, type Repository, realPath } from '../../../core/git/repository.ts';
import { ifPresent, ifReadable, isDirectory, listEntries, listNames, readText } from '../../../core/io/files.ts';
import { keepHeapLean } from '../../../core/io/v8-flags.ts';
import { MemoryError } from '../../../core/model/memory.ts';
import { baseName, pathKey, relativeTo, samePath } from '../../../core/paths.ts';
import { fold } from '../../../core/text/fold.ts';
import { ancestryOf, fingerprintOf, heldCommits } from './ancestry.ts';
import {
  type Description,
  descriptionText,
  parseDescription,
  remotesOf,
  STORE_VERSION,
  withSighting,
} from './description.ts';
import { noteOwner, type Owners, ownersOf, withHistory } from './owners.ts';

export { STORE_VERSION };
export const STORE_FILE = 'store.json';
const STORED = /\.md$|^(?:store\.json|journal|handoff)$/i;
const MAX_DOCUMENT_BYTES = 1024 * 1024;
const MAX_DOCUMENT_LINES = 50_000;
export const CONVENTIONAL = ['context', 'spec', 'decisions', 'notes'];

export interface Store {
  /** The project's root directory. */
  project: string;
  /** The name of its folder in the home store, which also names it in refs. */
  key: string;
  /** Where its files are now. */
  directory: string;
  /** Where they belong. It differs until a write has moved them into the project. */
  target: string;
  /** Its folder in the home store, which always keeps `store.json`. */
  homeDirectory: string;
  tsuzukiHome: string;
  remote: string | undefined;
  /** The key that the project's path gives. It differs if the store began under another path, or was given another name. */
  ownKey?: string;
  repository?: Repository | undefined;
}

/** A project in search of its store. */
interface Seeker {
  project: string;
  repository: Repository | undefined;
  fingerprint: string | undefined;
  remote: string | undefined;
  ownKey: string;
}

/** What is known of whom a store belongs to. */
interface Candidate extends Owners {
  key: string;
  project: string | undefined;
  remote: string | undefined;
  /** Every origin that it has had. */
  remotes: string[];
  otherKeys: string[];
}

export interface Homes {
  user: string;
  tsuzuki: string;
  location: 'home' | 'project';
}

/** Is told of a file that was passed over. */
export type Report = (path: string, error: Error) => void;

export function memoryRoot(tsuzukiHome: string): string {
  return join(tsuzukiHome, 'memory');
}

/** A project is known by its path or its origin. Its history tells it from another that was at the same path. */
export function openStore(homes: Homes, project: string): Store {
  const seeker = seekerAt(homes, project);
  const { repository, remote, ownKey } = seeker;
  const found = findStore(homes, seeker);
  if (found && repository) {
    const commits = found.commits.length > 0 ? found.commits : withHistory([], repository);
    noteOwner(homes.tsuzuki, found.key, { ...found, commits }, repository);
  }
  const key = found?.key ?? newKey(homes, seeker);
  return checked({ ...storeAt(homes, key, project, remote), ownKey, repository });
}

function seekerAt(homes: Homes, project: string): Seeker {
  const found = findRepository(project);
  const repository = found?.mainCheckout === project ? found : undefined;
  return {
    project,
    repository,
    fingerprint: repository && fingerprintOf(repository),
    remote: repository && originOf(repository),
    ownKey: keyOf(homes.user, project),
  };
}

function hasOpened({ fingerprint }: Seeker, store: Candidate): boolean {
  return !!fingerprint && store.fingerprints.includes(fingerprint);
}

function sharesOrigin({ remote }: Seeker, store: Candidate): boolean {
  return !!remote && store.remotes.includes(remote);
}

/** Of the stores of its path, the one that is the project's own. Git runs only as the last resort. */
function belongingTo(seeker: Seeker, stores: Candidate[]): Candidate | undefined {
  return (
    stores.find((store) => hasOpened(seeker, store)) ??
    stores.find((store) => sharesOrigin(seeker, store)) ??
    sharingHistory(seeker.repository, stores)
  );
}

function findStore(homes: Homes, seeker: Seeker): Candidate | undefined {
  const { project, repository, remote, ownKey } = seeker;
  const root = memoryRoot(homes.tsuzuki);
  const own = isInUse(join(root, ownKey)) ? [candidateAt(homes, ownKey)] : [];
  const usual = own.find((store) => hasOpened(seeker, store) || sharesOrigin(seeker, store));
  if (usual) return usual;

  const others = listNames(root)
    .filter((key) => key !== ownKey)
    .sort()
    .map((key) => candidateAt(homes, key))
    .filter((store) => store.project !== undefined || (hasOpened(seeker, store) && isInUse(join(root, store.key))));
  const begunHere = [...own, ...others.filter((store) => isBegunAt(homes, store, ownKey))];
  const usedHere = [...begunHere, ...others.filter((store) => store.otherKeys.includes(ownKey))];
  // A path with nothing at it holds no other project to keep the memory from.
  const isOpen = (store: Candidate): boolean => store.commits.length === 0 || !existsSync(project);
  return (
    belongingTo(seeker, usedHere) ??
    begunHere.find(isOpen) ??
    others.find((store) => remote && store.remote === remote) ??
    others.find((store) => hasOpened(seeker, store)) ??
    usedHere.find(isOpen) ??
    others.find((store) => sharesOrigin(seeker, store)) ??
    (remote ? undefined : leftBehind(homes, repository, others))
  );
}

function candidateAt({ tsuzuki }: Homes, key: string): Candidate {
  const description = ifReadable(() => describe(join(memoryRoot(tsuzuki), key)));
  return {
    key,
    project: description?.project,
    remote: description?.remote,
    remotes: description ? remotesOf(description) : [],
    otherKeys: description?.otherKeys ?? [],
    ...ownersOf(tsuzuki, key, description?.commits),
  };
}

/** A folder with only old versions in it is what git leaves of a store that another machine joined to its twin. */
function isInUse(folder: string): boolean {
  return isLink(folder) || listNames(folder).some((name) => STORED.test(name));
}

function isBegunAt(homes: Homes, { project }: Candidate, ownKey: string): boolean {
  return !!project && keyOf(homes.user, project) === ownKey;
}

function sharingHistory(repository: Repository | undefined, stores: Candidate[]): Candidate | undefined {
  const commits = stores.flatMap((store) => store.commits);
  const held = repository ? heldCommits(repository, commits) : [];
  return stores.find((store) => store.commits.some((commit) => held.includes(commit)));
}

/**
 * For a project with no origin that was copied or cloned to a new path. Projects made from one template also share a history,
 * so the store must have had no origin either, and its own project must be gone.
 */
function leftBehind(homes: Homes, repository: Repository | undefined, stores: Candidate[]): Candidate | undefined {
  const withNoOrigin = stores.filter((store) => store.remotes.length === 0);
  const store = sharingHistory(repository, withNoOrigin);
  return store?.project && !belongingTo(seekerAt(homes, store.project), [store]) ? store : undefined;
}

/** The path's own key, unless another project has it, or may be taking it on a machine that syncs with this one. */
function newKey(homes: Homes, { project, repository, remote, ownKey }: Seeker): string {
  const root = memoryRoot(homes.tsuzuki);
  const isTaken =
    isInUse(join(root, ownKey)) ||
    listNames(root).some((key) => ifReadable(() => describe(join(root, key)))?.otherKeys.includes(ownKey));
  const isSynced = [root, homes.tsuzuki].some((folder) => existsSync(join(folder, '.git')));
  if (!isTaken && !isSynced) return ownKey;
  const mark = remote ?? (repository && ancestryOf(repository).roots.at(-1)) ?? '';
  if (!isTaken && !mark) return ownKey;
  for (let number = 1; ; number++) {
    const key = keyOf(homes.user, project, `\0${mark}\0${number}`);
    // A store whose description is gone or cannot be read is still the one that this name was made for.
    if (!ifReadable(() => describe(join(root, key)))) return key;
  }
}

/** What the `store.json` in this folder of the store must become, or undefined if it is up to date. */
export function newDescription(store: Store, directory: string): string | undefined {
  const { project, remote, key, ownKey } = store;
  const old = describe(directory);
  const known = old ?? { version: STORE_VERSION, project, remote, otherRemotes: [], otherKeys: [], commits: [] };
  const commits = claimHistory(store, known.commits);
  const text = descriptionText(withSighting({ ...known, commits }, remote, ownKey === key ? undefined : ownKey));
  return old && descriptionText(old) === text ? undefined : text;
}

/** The commits to record in the store. Its repository is noted as an owner, since a new store has none yet. */
function claimHistory({ tsuzukiHome, key, homeDirectory, repository }: Store, recorded: string[]): string[] {
  // The owners of a store that was removed by hand have no right to a new one under its name.
  const owners = isInUse(homeDirectory)
    ? ownersOf(tsuzukiHome, key, recorded)
    : { fingerprints: [], commits: recorded };
  if (!repository) return owners.commits;
  const commits = withHistory(owners.commits, repository);
  noteOwner(tsuzukiHome, key, { ...owners, commits }, repository);
  return commits;
}

/** A store that is refused costs only itself. */
export function allStores(homes: Homes, report?: Report): Store[] {
  const root = memoryRoot(homes.tsuzuki);
  return listNames(root).flatMap((key) => {
    const open = (): Store | undefined => {
      const described = describe(join(root, key));
      if (!described) return undefined;
      if (isDisplaced(homes, key, described.project)) return storeInFolder(homes, join(root, key));
      return checked(storeAt(homes, key, described.project, described.remote));
    };
    return orReported(join(root, key, STORE_FILE), open, report) ?? [];
  });
}

/** Something else stands where the store's project was. */
function isDisplaced(homes: Homes, key: string, project: string): boolean {
  const store = candidateAt(homes, key);
  if (store.commits.length === 0 || !existsSync(project)) return false;
  return !belongingTo(seekerAt(homes, project), [store]);
}

/** A store that has lost its project's path goes by its own folder. Undefined for any other folder. */
export function storeInFolder(homes: Homes, folder: string): Store | undefined {
  const described = samePath(dirname(folder), memoryRoot(homes.tsuzuki)) ? describe(folder) : undefined;
  return described && checked(storeAt({ ...homes, location: 'home' }, basename(folder), folder, described.remote));
}

/** The stores whose project is on this machine, with the origin that it has now. One that is refused is passed over. */
export function storesAtHand(homes: Homes): Store[] {
  const root = memoryRoot(homes.tsuzuki);
  const projects = listNames(root).flatMap((key) => {
    const { project, otherKeys = [] } = ifReadable(() => describe(join(root, key))) ?? {};
    return project && existsSync(project) && [key, ...otherKeys].includes(keyOf(homes.user, project)) ? [project] : [];
  });
  return [...new Set(projects)].flatMap((project) => {
    try {
      return [openStore(homes, project)];
    } catch (error) {
      if (error instanceof MemoryError) return [];
      throw error;
    }
  });
}

function storeAt({ tsuzuki, location }: Homes, key: string, project: string, remote: string | undefined): Store {
  const folder = join(memoryRoot(tsuzuki), key);
  // A link in the user's own home is the user's choice. Its files stay where it leads.
  const isLinked = isLink(folder);
  if (isLinked && !isDirectory(folder)) throw new MemoryError({ type: 'link', path: folder });
  const homeDirectory = isLinked ? realPath(folder) : folder;
  const inProject = location === 'project' && existsSync(project) && join(realPath(project), '.tsuzuki', 'memory');
  const target = inProject && (!isLinked || existsSync(inProject)) ? inProject : homeDirectory;
  // A repository could ship a link there, to have files read from or written to anywhere.
  const link = target === homeDirectory ? undefined : [join(target, '..'), target].find(isLink);
  if (link) throw new MemoryError({ type: 'link', path: link });
  return {
    project,
    key,
    directory: existsSync(target) ? target : homeDirectory,
    target,
    homeDirectory,
    tsuzukiHome: tsuzuki,
    remote,
  };
}

function checked(store: Store): Store {
  // A description that cannot be read stops writes, which read it again, and no reader.
  const version = ifReadable(() => describe(store.directory))?.version ?? STORE_VERSION;
  if (version > STORE_VERSION) throw new MemoryError({ type: 'newer', path: store.directory, version });
  return store;
}

export function describe(directory: string): Description | undefined {
  return parseDescription(readText(join(directory, STORE_FILE)) ?? '');
}

// Part of the stored format: the folder's name, and FNV-1a of its path as seen from the home directory.
// `mark` sets apart the projects that have had one path.
function keyOf(home: string, project: string, mark = ''): string {
  const isInHome = `${pathKey(project)}/`.startsWith(`${pathKey(home)}/`);
  const path = pathKey(isInHome ? `~/${relativeTo(home, project)}` : project);
  const hash = Buffer.from(path + mark).reduce((sum, byte) => Math.imul(sum ^ byte, 0x01000193) >>> 0, 0x811c9dc5);
  const name = fold(baseName(project))
    .replace(/[^\p{L}\p{N}]+/gu, '-')
    .replace(/^-|-$/g, '');
  return `${[...name].slice(0, 40).join('') || 'project'}-${hash.toString(16).padStart(8, '0')}`;
}

export function isLink(path: string): boolean {
  return ifPresent(() => lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) ?? false;
}

export function nameOfFile(file: string): string {
  return fold(file).trim().replace(/\.md$/, '').replace(/\s+/g, '-');
}

/** A typed name as the store spells it. It cannot leave the store. */
export function documentName(typed: string): string {
  const name = nameOfFile(typed);
  const isSafe =
    /^[\p{L}\p{N}][\p{L}\p{N}\p{M}_.-]*$/u.test(name) && !/\.\.|^(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$)/.test(name);
  if (!isSafe || Buffer.byteLength(name) > 200) throw new MemoryError({ type: 'name', name: typed });
  return name;
}

/** The Markdown files in a folder, by name. Links are left out. */
export function notesIn(directory: string): Map<string, string> {
  const files = (isLink(directory) ? [] : listEntries(directory)).filter(
    (entry) => entry.isFile() && /^[^.].*\.md$/i.test(entry.name),
  );
  return new Map(
    files
      .map(({ name }) => name)
      .sort()
      .map((file) => [nameOfFile(file), join(directory, file)]),
  );
}

/** The text with its BOM, if it has one, so that an edit keeps every other byte. */
export function readDocument(path: string): string | undefined {
  const stats = ifPresent(() => lstatSync(path, { throwIfNoEntry: false }));
  if (!stats) return undefined;
  if (!stats.isFile()) throw new MemoryError({ type: 'link', path });
  if (stats.size > MAX_DOCUMENT_BYTES) throw new MemoryError({ type: 'size', path });
  keepHeapLean();
  const bytes = readFileSync(path);
  if (!isUtf8(bytes)) throw new MemoryError({ type: 'encoding', path });
  return withinLimits(path, bytes.toString());
}

/** Like `readDocument`, for one file among many. */
export function readIfAble(path: string, report?: Report): string | undefined {
  return orReported(path, () => readDocument(path), report);
}

export function orReported<T>(path: string, read: () => T, report?: Report): T | undefined {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof MemoryError || isSystemError(error))) throw error;
    report?.(path, error);
    return undefined;
  }
}

export function withinLimits(path: string, text: string): string {
  const isOver =
    Buffer.byteLength(text) > MAX_DOCUMENT_BYTES ||
    text.split(/\r\n?|\n/, MAX_DOCUMENT_LINES + 1).length > MAX_DOCUMENT_LINES;
  if (isOver) throw new MemoryError({ type: 'size', path });
  return text;
}
