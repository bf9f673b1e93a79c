// Which of a checkout's untracked files a session's work made. The others are the user's own business.
import { lstatSync } from 'node:fs';
import { join } from 'node:path';
import { realPath } from '../../core/git/repository.ts';
import { ifPresent } from '../../core/io/files.ts';
import type { Facts } from '../../core/model/briefing.ts';
import type { Call } from '../../core/model/event.ts';
import type { Session } from '../../core/model/session.ts';
import { localSpelling, pathKey, relativeTo } from '../../core/paths.ts';
import type { Context } from '../../session/context.ts';
import { readTranscript } from '../../session/read.ts';
import { conversationsOf, entriesOf } from '../../session/transcript.ts';
import { withChain } from '../../work/chain.ts';
import { readFacts } from '../../work/facts.ts';
import { patchIn } from './open.ts';
import { splitPatch } from './patch.ts';

/** A file's times come from a coarser clock than a record's. */
const CLOCK_SLACK_MS = 50;
/** How long a command whose end is not on record is taken to have run. */
const CUT_OFF_MS = 120_000;

interface Period {
  start: number;
  end: number;
}

/** The session and those that it continues, with the facts of them all. */
export async function workOf(context: Context, session: Session): Promise<{ sessions: Session[]; facts: Facts }> {
  const sessions = [session];
  const facts = await withChain(context, await readFacts(context, session), (earlier) => {
    if (!earlier.gone) sessions.push(earlier);
  });
  return { sessions, facts };
}

/** Of `paths` below `root`, those that the work wrote, or that appeared while one of its commands ran. */
export async function ownAmong(context: Context, session: Session, root: string, paths: string[]): Promise<string[]> {
  if (paths.length === 0) return [];
  const { sessions, facts } = await workOf(context, session);
  const written = new Set([...writtenNames(facts, sessions, root), ...receivedNames(context, sessions)].map(pathKey));
  if (paths.every((path) => written.has(pathKey(path)))) return paths;
  const periods: Period[][] = [];
  // An exported session's commands ran on another machine.
  for (const local of sessions.filter(({ exported }) => !exported)) periods.push(await commandPeriods(context, local));
  const ran = periods.flat();
  const isInCommand = (time: number): boolean =>
    ran.some(({ start, end }) => time >= start - CLOCK_SLACK_MS && time <= end + CLOCK_SLACK_MS);
  return paths.filter((path) => written.has(pathKey(path)) || appearanceTimes(join(root, path)).some(isInCommand));
}

function writtenNames({ files, agents, openCalls, earlierCalls }: Facts, sessions: Session[], root: string): string[] {
  // A write that was cut off may have reached the disk.
  const cutOff = [...openCalls, ...earlierCalls, ...agents.flatMap((agent) => agent.openCalls)]
    .filter(({ type, outcome }) => type === 'edit' && outcome !== 'refused')
    .map(({ subject }) => subject);
  const removed = new Set(files.removed);
  const otherTops = sessions.flatMap(({ exported }) => exported?.recordedCheckout ?? []);
  return [...files.changed, ...files.changedEarlier, ...cutOff]
    .filter((path) => !removed.has(path))
    .flatMap((path) => [
      relativeTo(root, realPath(localSpelling(path))),
      ...otherTops.map((top) => relativeTo(top, path)),
    ]);
}

/** What came in an export of this work is still the work's when it is handed on. */
function receivedNames({ view }: Context, sessions: Session[]): string[] {
  return sessions.flatMap(({ exported }) => {
    const patch = exported?.changes && patchIn(exported.file, view.lang);
    return patch ? splitPatch(patch).map(({ path }) => path) : [];
  });
}

/** The time of the last change counts only if it is older than the file, as in a copy, or if no birth is recorded. */
function appearanceTimes(path: string): number[] {
  const stats = ifPresent(() => lstatSync(path));
  if (!stats) return [];
  const { birthtimeMs, mtimeMs } = stats;
  return birthtimeMs > 0 && birthtimeMs <= mtimeMs ? [birthtimeMs] : [birthtimeMs, mtimeMs];
}

async function commandPeriods(context: Context, session: Session): Promise<Period[]> {
  const { client } = context;
  const periods: Period[] = [];
  for (const { turns, path } of conversationsOf(await readTranscript(context, session))) {
    for (const call of entriesOf(turns, 'call')) {
      if (call.action.type !== 'command' || call.byUser || call.result?.outcome === 'refused') continue;
      const start = await client.timeAt(session, path, call.at);
      if (start === undefined) continue;
      const to = endOf(call);
      const end = to === undefined ? start + CUT_OFF_MS : await client.timeAt(session, path, to);
      periods.push({ start, end: end ?? start });
    }
  }
  return periods;
}

/** A job that had to be stopped is a server or a watcher, beside which the user went on working. */
function endOf({ job, result }: Call): number | undefined {
  if (job?.end && job.end.status !== 'stopped') return job.end.at;
  return result?.outcome === 'lost' ? undefined : result?.at;
}
