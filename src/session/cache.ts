// Keeps what was derived from a session until one of its files changes. It only saves time: the answer is the same without it.

import { readFileSync, rmSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { unescape as decoded } from 'node:querystring';
import { tsuzukiHome } from '../core/config/load.ts';
import type { Host } from '../core/host.ts';
import { ifReadable, listNames, readText } from '../core/io/files.ts';
import { DRAFT_ENDING, writeSafely } from '../core/io/write.ts';
import type { Session, SessionFile } from '../core/model/session.ts';
import { Redactor } from '../core/secrets/redactor.ts';
import { type Gapped, withoutSecrets, withSecrets } from './cache-secrets.ts';
import type { Context } from './context.ts';

/** The build puts a hash of the program here. */
const BUILD = 'TSUZUKI_BUILD_HASH';
/** In each folder of the cache, it names the folder of transcripts that the entries are about. */
const ORIGIN = 'origin';

/** The data, and what else a reading leaves behind. */
interface Derived<Data> {
  data: Data;
  lessons: Redactor['lessons'];
  studied: string[];
  branch: string | undefined;
}

interface Keeping {
  /** What the data depends on besides the session. */
  alsoOn?: unknown;
  /** Most of its texts will be redacted in this call. */
  isPrinted?: boolean;
}

export function cacheDirectory(host: Host): string {
  return join(tsuzukiHome(host), 'cache');
}

/**
 * What `derive` gives, from the cache if the session is unchanged. Either way the redactor learns what reading teaches.
 * `derive` must read the session anew with the context that it is given, in which no session is running, and use
 * nothing else but `alsoOn`: not the clock, zone, language or disk. It returns raw data that JSON can hold.
 * `kind` is one word.
 */
export async function kept<Data>(
  context: Context,
  kind: string,
  session: SessionFile & Partial<Session>,
  derive: (context: Context) => Promise<Data>,
  { alsoOn, isPrinted }: Keeping = {},
): Promise<Data> {
  const { client, host, settings, redactor } = context;
  const isKeepable = settings.redact && !session.gone && !session.exported;
  // Taken before the reading, so that a change during it makes the entry stale.
  const state = isKeepable ? await client.stateOf(session).catch(() => undefined) : undefined;
  const { path, cwd, startCwd, renamedFrom, continuedIn, lastActive } = session;
  const key = JSON.stringify([
    [BUILD, kind, state, state && client.indexedTitle(session), alsoOn],
    [path, cwd, startCwd, renamedFrom, continuedIn, lastActive],
  ]);
  const folder = join(cacheDirectory(host), digest(dirname(path)));
  const entry = join(folder, `${encodeURIComponent(basename(path))}.${kind}`);

  let derived = state === undefined ? undefined : load<Data>(entry, key, isPrinted ? redactor : undefined);
  if (!derived) {
    let isWhole = true;
    const own: Context = {
      ...context,
      settings: { ...settings, exclude: [session.id] },
      redactor: new Redactor(),
      studied: new Set(),
      attempt: async (read) => {
        const outcome = await context.attempt(async () => ({ value: await read() }));
        isWhole &&= outcome !== undefined;
        return outcome?.value;
      },
    };
    const data = await derive(own);
    derived = { data, lessons: own.redactor.lessons, studied: [...own.studied], branch: session.branch };
    if (state !== undefined && isWhole) {
      const files = session.archive ? [] : [...new Set([path, ...own.studied])];
      const gapped = withoutSecrets(derived, own.redactor, redactor, files);
      if (gapped) save(entry, key, gapped, dirname(path));
    }
  }
  for (const id of [session.id, session.shortId]) redactor.spare(id);
  redactor.relearn(derived.lessons);
  for (const file of derived.studied) context.studied.add(file);
  session.branch = derived.branch;
  return derived.data;
}

/** Removes the entries of transcripts that are gone, and drafts. To a draft's writer that costs only the entry. */
export function forgetGone({ host, client }: Context): void {
  const root = cacheDirectory(host);
  // A session in a database or in the archive has no file at its path.
  let listed: Set<string> | undefined;
  const isListed = (path: string): boolean => {
    listed ??= new Set(client.listFiles(undefined, true).map((file) => file.path));
    return listed.has(path);
  };
  const sweep = (folder: string): void => {
    const origin = readText(join(folder, ORIGIN)) ?? '';
    const isNamed = digest(origin) === basename(folder);
    const present = new Set(isNamed ? listNames(origin).map(encodeURIComponent) : []);
    const names = listNames(folder).filter((name) => name !== ORIGIN);
    const gone = names.filter((name) => {
      const file = name.replace(/\.[^.]*$/, '');
      return DRAFT_ENDING.test(name) || (!present.has(file) && !isListed(join(origin, decoded(file))));
    });
    const doomed = gone.length === names.length ? [folder] : gone.map((name) => join(folder, name));
    for (const path of doomed) rmSync(path, { recursive: true, force: true });
  };
  for (const name of ifReadable(() => listNames(root)) ?? []) ifReadable(() => sweep(join(root, name)));
}

/** An entry is three lines. The first is a hash of the key and the rest, so a stale entry and a damaged one fail alike. */
function load<Data>(entry: string, key: string, redactor: Redactor | undefined): Derived<Data> | undefined {
  const bytes = ifReadable(() => readFileSync(entry));
  if (!bytes) return undefined;
  const rest = bytes.subarray(bytes.indexOf('\n') + 1);
  if (bytes.toString('latin1', 0, bytes.length - rest.length).trim() !== digest(key, rest)) return undefined;
  const end = rest.indexOf('\n');
  return withSecrets(
    { places: JSON.parse(rest.toString('utf8', 0, end)), json: rest.toString('utf8', end + 1) },
    redactor,
  );
}

function save(entry: string, key: string, { places, json }: Gapped, origin: string): void {
  const rest = `${JSON.stringify(places)}\n${json}`;
  const options = { isPrivate: true, isDisposable: true, leavesDrafts: true };
  const originFile = join(dirname(entry), ORIGIN);
  ifReadable(() => {
    if (readText(originFile) !== origin) writeSafely(originFile, origin, options);
    // Some file systems wait for the disk before they let a file replace another.
    rmSync(entry, { force: true });
    writeSafely(entry, `${digest(key, rest)}\n${rest}`, options);
  });
}

function digest(text: string, more: string | Buffer = ''): string {
  // Loading it takes milliseconds, and most briefings never come here.
  const { createHash }: typeof import('node:crypto') = require('node:crypto');
  return createHash('sha256').update(text).update(more).digest('hex').slice(0, 32);
}
