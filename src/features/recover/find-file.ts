// Finds the file that a typed name means, and its records in whichever sessions knew it.
import { existsSync } from 'node:fs';
import { isAbsolute, resolve } from 'node:path';
import { EXIT, TsuzukiError } from '../../core/errors.ts';
import { realPath } from '../../core/git/repository.ts';
import type { Session } from '../../core/model/session.ts';
import { baseName, isWindowsPath, isWithin, pathKey, samePath } from '../../core/paths.ts';
import type { Context } from '../../session/context.ts';
import type { Ledger } from '../../work/files/ledger.ts';
import { byTime, type FileRecord, type Records, recordsOf } from '../../work/files/records.ts';
import { workOf } from '../../work/work.ts';
import { oneFileWords } from './one-file-words.ts';
import { cutOffPaths, readLedger, sessionsToSearch } from './sources.ts';

export interface FoundFile extends Records {
  path: string;
  /** False if only the end of its path is what was typed. */
  isExact: boolean;
  /** Of the sessions that name it, the latest first. */
  ledgers: [Ledger, ...Ledger[]];
}

interface Candidate {
  ledger: Ledger;
  /** Its paths that have the typed file's name. */
  paths: string[];
}

export async function findFile(context: Context, typed: string, sessionName: string | undefined): Promise<FoundFile> {
  const meant = pathsMeant(context, typed);
  const candidates: Candidate[] = [];
  const sessions: Session[] = [];
  let found: FoundFile | undefined;
  for await (const [session, modified] of sessionsToSearch(context, sessionName)) {
    // Older sessions cannot hold anything newer than a whole content that is already found.
    if (found?.records.some((record) => record.time > modified && isWhole(record))) break;
    sessions.push(session);
    const ledger = await readLedger(context, session);
    const paths = ledger ? pathsNamed(ledger, baseName(typed.replaceAll('\\', '/'))) : [];
    if (!ledger || paths.length === 0) continue;
    const path = paths.find((recorded) => (found ? [found.path] : meant).some((each) => samePath(each, recorded)));
    if (path) found = await withSession(context, found, ledger, path);
    else if (!found) candidates.push({ ledger, paths });
  }
  found ??= await byEnding(context, typed, candidates);
  const named = new Set(found.ledgers.map(({ transcript }) => transcript.session));
  const later = await laterCommands(
    context,
    found,
    sessions.filter((session) => !named.has(session)),
  );
  return { ...found, records: [...found.records, ...later].sort(byTime) };
}

/** A relative path starts from the current directory, or from `--project` if that is elsewhere. */
function pathsMeant({ host, project }: Context, typed: string): string[] {
  const isElsewhere = !project.roots.some((root) => isWithin(host.cwd, root) || isWithin(realPath(host.cwd), root));
  const starts = [host.cwd, realPath(host.cwd)].map((directory) => resolve(directory, typed));
  return [typed, ...starts, ...(isElsewhere ? [`${project.directory}/${relativeOf(typed)}`] : [])];
}

function pathsNamed(ledger: Ledger, name: string): string[] {
  const steps = ledger.accounts.flatMap((account) => account.steps);
  const paths = new Set([...cutOffPaths(ledger), ...steps.flatMap((step) => ('path' in step ? step.path : []))]);
  // The briefing's lists know where the shell moved files to, and which it wrote without spelling them out.
  if (steps.some((step) => 'target' in step))
    for (const path of workOf(ledger.transcript, ledger).files.changedSince()) paths.add(path);
  return [...paths].filter((path) => baseName(path).toLowerCase() === name.toLowerCase());
}

/** No file is recorded at the very path, so it is the one at a session's top, or else the only one that ends so. */
async function byEnding(context: Context, typed: string, candidates: Candidate[]): Promise<FoundFile> {
  const { host, settings, view, client } = context;
  const words = oneFileWords[view.lang];
  const relative = relativeOf(typed);
  const isNamed = settings.all || settings.session !== undefined;
  const atTop = candidates.flatMap(({ ledger, paths }) =>
    paths.filter((path) => isNamed && samePath(path, `${ledger.transcript.session.cwd}/${relative}`)),
  );
  // A path that names a place here means that place, and no other file that ends the same.
  const isHere = isAbsolute(typed) || /^\.\.?[\\/]/.test(typed) || existsSync(resolve(host.cwd, typed));
  const endings = candidates.flatMap(({ paths }) => paths.filter((path) => endsWith(path, relative)));
  const alike = [
    ...new Map(
      (atTop.length > 0 ? atTop : isHere && !isNamed ? [] : endings).map((path) => [pathKey(path), path]),
    ).values(),
  ];
  if (alike.length > 1) throw new TsuzukiError(EXIT.wrongCall, words.ambiguous(typed, alike));
  let found: FoundFile | undefined;
  for (const { ledger, paths } of candidates) {
    const path = paths.find((each) => alike.some((other) => samePath(each, other)));
    if (path) found = await withSession(context, found, ledger, path);
  }
  if (!found) throw new TsuzukiError(EXIT.notFound, words.notRecorded(typed, client.dataDirectory));
  // A bare name is a search.
  return { ...found, isExact: atTop.length > 0 || relative === baseName(typed) };
}

async function withSession(
  context: Context,
  found: FoundFile | undefined,
  ledger: Ledger,
  path: string,
): Promise<FoundFile> {
  const { records, names } = await recordsOf(context, ledger, path);
  if (!found) return { path, isExact: true, ledgers: [ledger], records, names };
  return { ...found, ledgers: [...found.ledgers, ledger], records: [...records, ...found.records].sort(byTime) };
}

/** A session that never names the file may still have run something that wrote it. One such command is enough. */
async function laterCommands(
  context: Context,
  { path, records }: FoundFile,
  sessions: Session[],
): Promise<FileRecord[]> {
  const known = records.findLast(isWhole)?.time ?? 0;
  const later: FileRecord[] = [];
  for (const session of sessions.filter(({ lastActive }) => lastActive > known)) {
    const ledger = await readLedger(context, session);
    if (!ledger?.checkouts.holds(path)) continue;
    later.push(...(await recordsOf(context, ledger, path)).records.filter(({ time }) => time > known));
    if (later.some((record) => record.type === 'command' && record.effect === 'changes')) break;
  }
  return later;
}

function isWhole(record: FileRecord): boolean {
  if (record.type !== 'content' && record.type !== 'edit') return false;
  return (
    (record.note.after ?? record.note.before) !== undefined ||
    (record.type === 'edit' && record.change.type === 'write')
  );
}

function relativeOf(typed: string): string {
  return typed.replaceAll('\\', '/').replace(/^(?:\.\/)+/, '');
}

function endsWith(path: string, relative: string): boolean {
  return pathKey(path).endsWith(pathKey(`/${isWindowsPath(path) ? relative.toLowerCase() : relative}`));
}
