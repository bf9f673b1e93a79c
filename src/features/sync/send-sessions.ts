// Keeps the exports in the memory up to date, so that a sync carries the latest session and unfinished work. It needs no hook to have run.

import { createHash } from 'node:crypto';
import { mkdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { TsuzukiError } from '../../core/errors.ts';
import { isGitError } from '../../core/git/git.ts';
import { findRepository } from '../../core/git/repository.ts';
import { stateDirectory } from '../../core/hook-log.ts';
import { ifReadable, isDirectory, readText } from '../../core/io/files.ts';
import { moveSafely, removeSafely, writeSafely } from '../../core/io/write.ts';
import { EXPORT_ENDING, LEFT_OUT_REASONS, type LeftOut } from '../../core/model/export.ts';
import type { Session } from '../../core/model/session.ts';
import { DAY_MS } from '../../core/time.ts';
import type { Context } from '../../session/context.ts';
import { candidateFiles, probeIn, recentSessions, withCaller } from '../../session/find.ts';
import { latestSessions } from '../../session/latest.ts';
import { isUnfinished, listingOf } from '../../session/listing.ts';
import { checkoutOf, homeOf, recordedRoot } from '../../session/project.ts';
import { readTranscript } from '../../session/read.ts';
import { linksOf } from '../../session/transcript.ts';
import { withChain } from '../../work/chain.ts';
import { readingOf } from '../../work/facts.ts';
import { buildExport, exportsFolder, exportsIn, exportWords, retiredFolder, sendableChanges } from '../export/index.ts';
import type { Store } from '../memory/index.ts';
import { changing, refuseLinks, storeOf, unlessRefused } from '../memory/index.ts';

const NAMED_FILES = 10;
const KEPT = 3;
const KEPT_RETIRED = 10;
const LOOK_BACK = 6;
const RECENT_MS = 7 * DAY_MS;
/** Git keeps every version for good, and hosts refuse large files. */
const MAX_SYNCED_BYTES = 20e6;

/** An export that is new in the store. */
interface Sent {
  shortId: string;
  name: string;
}

/** For this project and each that was worked on lately, if `isSynced` says that its store travels. */
export async function sendExports(context: Context, isSynced: (store: Store) => boolean): Promise<Sent[]> {
  const sent: Sent[] = [];
  const projects = [...(await activeProjects(withCaller(context)))];
  for (const [index, project] of projects.entries()) {
    context.progress(index, projects.length);
    const send = async (own: Context): Promise<Sent[] | undefined> =>
      unlessRefused(own, async () => (isSynced(storeOf(own)) ? sendProject(withCaller(own)) : []));
    sent.push(...((await context.reopen({ ...context.settings, project }, send)) ?? []));
  }
  return sent;
}

async function activeProjects(context: Context): Promise<Set<string>> {
  const { host, client, project } = context;
  const roots = new Set<string>();
  for (const file of client.hasData() ? candidateFiles(context, undefined) : []) {
    if (file.modified < host.now - RECENT_MS) break;
    const session = file.archive ? undefined : await probeIn(context, file, undefined);
    if (session) roots.add(recordedRoot(host, homeOf(session)));
  }
  if (client.hasData()) roots.add(recordedRoot(host, project.directory));
  // Another machine knows a project by its repository. Any other directory would take in all the projects below it.
  return new Set([...roots].filter((root) => root !== host.home && isDirectory(root) && findRepository(root)));
}

async function sendProject(context: Context): Promise<Sent[]> {
  const { latest: work, unanswered } = await latestSessions({
    ...context,
    settings: { ...context.settings, all: false },
  });
  const isPassedOver = ({ id }: Session): boolean => unanswered.some(({ session }) => session.id === id);
  const met = await recentSessions(
    context,
    context.project,
    LOOK_BACK + unanswered.length,
    (one) => !one.machineStarted,
  );
  // Sessions with no answer must not crowd out the work behind them. The newest travel too, for their messages.
  const passedOver = unanswered.map(({ session }) => session);
  const [messages, surplus] = [passedOver.slice(0, KEPT - 1), passedOver.slice(KEPT - 1)];
  const rest = met.filter((one) => !isPassedOver(one) && !one.continuedIn);
  const recent = work && messages.length > 0 ? [work, ...messages, ...rest.filter(({ id }) => id !== work.id)] : rest;
  const own = recent.filter(({ exported, archive }) => !exported && !archive);
  const hasOwn = own.some(({ machineStarted }) => !machineStarted);
  const latest = own.find(({ machineStarted }) => !(hasOwn && machineStarted));
  const over = [...surplus, ...met.filter(({ continuedIn }) => continuedIn)];
  const open: Session[] = [];
  for (const session of recent.filter((one) => !(hasOwn && one.machineStarted) && !one.archive).slice(0, LOOK_BACK)) {
    if (over.some(({ id }) => id === session.id)) continue;
    const transcript = await context.attempt(() => readTranscript(context, session));
    if (!transcript) continue;
    // A day usually ends on a reply, so each machine's latest session travels however it ended.
    const travels = session === latest || session.exported || isUnfinished(listingOf(transcript));
    (travels ? open : over).push(session);
    if (linksOf(transcript).length === 0 || isPassedOver(session)) continue;
    // What a session continues is finished with it, or travels in its export.
    await withChain(context, readingOf(transcript), (earlier) => {
      if (earlier.lastActive <= session.lastActive) over.push(earlier);
    });
  }
  const sent: Sent[] = [];
  for (const [index, session] of open.slice(0, KEPT).entries()) {
    if (session.lastActive < context.host.now - RECENT_MS) continue;
    const name = session.exported ? undefined : await send(context, session, index === 0);
    if (name) sent.push({ shortId: session.shortId, name });
  }
  await retire(context, over);
  return sent;
}

/** Gives the new file's name, if it wrote one. The tree's changes go only with the latest session, as they would be the same for each. */
async function send(context: Context, session: Session, isLatest: boolean): Promise<string | undefined> {
  const { config, host, view, warn } = context;
  const mark = join(stateDirectory(host), 'exports', keyOf(session));
  const earlier = exportsIn(exportsFolder(storeOf(context))).filter((file) => isOf(file, session));
  // It was sent as it is, and then retired, here or on another machine.
  if (earlier.length === 0 && ifReadable(() => readText(mark)) === String(session.lastActive)) return undefined;
  const root = isLatest && config.memory.syncSessions === 'with-changes' && checkoutOf(context, session);
  try {
    const changes = root ? await sendableChanges(root, true, { context, session }) : undefined;
    const digest = createHash('sha256');
    for (const { patch } of changes?.files ?? []) digest.update(patch);
    // A file is only ever added or removed, so two machines never change the same one.
    const name = `${stampOf(session.lastActive)}.${keyOf(session)}.${digest.digest('hex').slice(0, 8)}${EXPORT_ENDING}`;
    if (earlier.some((file) => basename(file) === name)) return undefined;
    const { bytes, changes: packed } = await buildExport(context, session, { redacts: true, changes });
    if (bytes.length > MAX_SYNCED_BYTES) warn(exportWords[view.lang].tooLargeToSync(session.shortId));
    else await changing(storeOf(context), (store) => replace(store, session, name, bytes));
    writeSafely(mark, String(session.lastActive), { isPrivate: true });
    warnOfLeftOut(context, packed?.leftOut ?? []);
    return bytes.length <= MAX_SYNCED_BYTES ? name : undefined;
  } catch (error) {
    // The memory must still be synced.
    if (!(error instanceof TsuzukiError || isGitError(error))) throw error;
    warn(error.message);
    return undefined;
  }
}

function replace(store: Store, session: Session, name: string, bytes: Buffer): void {
  const path = join(exportsFolder(store), name);
  refuseLinks(store.directory, path);
  writeSafely(path, bytes, { isPrivate: true });
  for (const file of exportsIn(exportsFolder(store))) if (file !== path && isOf(file, session)) removeSafely(file);
}

async function retire(context: Context, over: Session[]): Promise<void> {
  const spent = (store: Store): string[] => {
    const files = exportsIn(exportsFolder(store));
    // Another machine may have gone on in a copy of the same session.
    const isOver = (file: string): boolean =>
      over.some((session) => isOf(file, session) && basename(file) < `${stampOf(session.lastActive)}~`);
    return [...files.filter(isOver), ...files.filter((file) => !isOver(file)).slice(KEPT)];
  };
  if (spent(storeOf(context)).length === 0) return;
  await changing(storeOf(context), (store) => {
    const retired = retiredFolder(store);
    refuseLinks(store.directory, retired);
    mkdirSync(retired, { recursive: true, mode: 0o700 });
    for (const file of spent(store)) moveSafely(file, join(retired, basename(file)));
    for (const file of exportsIn(retired).slice(KEPT_RETIRED)) removeSafely(file);
  });
}

function keyOf({ id }: Session): string {
  return id.replace(/[^\w-]/g, '_').slice(-100);
}

function isOf(file: string, session: Session): boolean {
  return basename(file).split('.')[1] === keyOf(session);
}

function stampOf(time: number): string {
  return new Date(time).toISOString().replace(/[-:.]/g, '');
}

function warnOfLeftOut({ view: { lang, say }, warn }: Context, leftOut: LeftOut[]): void {
  for (const reason of LEFT_OUT_REASONS) {
    const paths = leftOut.filter(({ why }) => why === reason).map(({ path }) => path);
    const more = paths.length > NAMED_FILES ? say.andMore(paths.length - NAMED_FILES) : '';
    if (paths.length > 0) warn(exportWords[lang].leftOut[reason] + paths.slice(0, NAMED_FILES).join(say.comma) + more);
  }
}
