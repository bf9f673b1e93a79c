// Saving what a session did to the journal.

import { readdirSync, rmSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { stateDirectory } from '../../../core/hook-log.ts';
import { ifReadable, readText } from '../../../core/io/files.ts';
import { writeSafely } from '../../../core/io/write.ts';
import type { Session, SessionFile } from '../../../core/model/session.ts';
import { withoutBriefings } from '../../../core/own-output.ts';
import { parseRef } from '../../../core/ref.ts';
import { cleanerOf } from '../../../core/secrets/cleaner.ts';
import { DAY_MS, localTime } from '../../../core/time.ts';
import { isUnderWay } from '../../../core/words/labels.ts';
import type { Context } from '../../../session/context.ts';
import { recentSessions } from '../../../session/find.ts';
import { projectAt } from '../../../session/project.ts';
import { readTranscript } from '../../../session/read.ts';
import { entriesOf, type Turn } from '../../../session/transcript.ts';
import { unlessRefused } from '../refusals.ts';
import { dayFile, dayText, journalDays, spareDayFile } from '../store/journal.ts';
import { isLink, readDocument, type Store } from '../store/store.ts';
import { storeOf } from '../stores.ts';

const UNHOOKED_SESSIONS = 10;
const MARKED_TURNS = 100;
const MARK_LIFE_MS = 90 * DAY_MS;

/** How far a session is saved: up to which offset of its records, at which size of its file, and when. */
export interface Mark {
  at: number;
  size: number;
  time: number;
  /** The offsets of the last turns that it had then. */
  turns?: number[];
}

function markPath({ host }: Context, id: string): string {
  return join(stateDirectory(host), 'journal', id.replace(/[^\w-]/g, '_').slice(-100));
}

export function markOf(context: Context, id: string): Mark | undefined {
  const text = ifReadable(() => readText(markPath(context, id)));
  const [at = -1, size = 0, time = 0, ...turns] = text?.split(' ').map((number) => Number(number) || 0) ?? [];
  return text ? { at, size, time, turns } : undefined;
}

export function setMark(context: Context, id: string, { at, size, time, turns = [] }: Mark): void {
  writeSafely(markPath(context, id), [at, size, time, ...turns].join(' '), { isPrivate: true, isDisposable: true });
}

/** Marks of sessions whose transcripts are long gone. */
export function dropOldMarks(context: Context): void {
  const folder = dirname(markPath(context, 'any'));
  if (isLink(folder)) return;
  for (const name of ifReadable(() => readdirSync(folder)) ?? []) {
    const modified = statSync(join(folder, name), { throwIfNoEntry: false })?.mtimeMs ?? Infinity;
    if (modified < context.host.now - MARK_LIFE_MS) rmSync(join(folder, name), { force: true });
  }
}

/** Changes whenever the transcript does. */
function sizeOf({ stats, path }: SessionFile): number {
  return stats ? stats.size + stats.modified : statSync(path).size;
}

/** The offset of the last message or result. */
function lastOffset(turns: Turn[]): number {
  const results = entriesOf(turns, 'call').flatMap(({ result }) => result ?? []);
  return [...entriesOf(turns, 'request', 'reply'), ...results].reduce((latest, { at }) => Math.max(latest, at), -1);
}

/** A client that rewinds by deleting records gives their offsets to new ones, which are not saved yet. */
function savedUpTo({ at, turns: saved = [] }: Mark, turns: Turn[]): number {
  const lastKept = turns.findLastIndex((turn) => saved.includes(turn.at));
  return turns[lastKept]?.at === saved.at(-1) ? at : lastOffset(turns.slice(0, lastKept + 1));
}

/** A client without hooks has no start-up at which its sessions would be saved. */
export async function saveUnhooked(context: Context): Promise<void> {
  const recent = context.client.hasData() ? await recentSessions(context, context.project, UNHOOKED_SESSIONS) : [];
  await catchUp(
    context,
    recent.filter((session) => !context.client.hasHooks(session)),
  );
}

/** Saves the stopped sessions that no hook saved: those seen to start, those of a client without hooks, and the one `cut`. */
export async function catchUp(context: Context, stopped: Session[], cut?: string): Promise<void> {
  if (!context.config.journal.enabled) return;
  for (const session of stopped.toReversed()) {
    const isOurs = session.id === cut || !context.client.hasHooks(session) || markOf(context, session.id);
    if (isOurs && !session.archive) await unlessRefused(context, () => saveSession(context, session, true));
  }
}

/** Adds an entry for what happened since the last one. A session that is still going on is saved only now and then. */
export async function saveSession(context: Context, session: Session, isOver: boolean): Promise<void> {
  const { host, config, redactor, view } = context;
  const mark = markOf(context, session.id);
  const size = sizeOf(session);
  const isCooling = !isOver && host.now - (mark?.time ?? 0) < config.journal.cooldownMinutes * 60_000;
  if (!session.hasRequest || size === mark?.size || isCooling) return;

  const transcript = await readTranscript(context, session);
  const from = mark ? savedUpTo(mark, transcript.turns) : -1;
  const messages = entriesOf(transcript.turns, 'request', 'reply').filter(({ at }) => at > from);
  if (!isOver && messages.length < config.journal.minMessages) return;
  const last = Math.max(from, lastOffset(transcript.turns));
  const { readingOf } = await import('../../../work/facts.ts');
  const { facts, work } = readingOf(transcript);
  // Its ending is not known yet, and an entry is for good.
  if (isOver && isUnderWay(facts.ending)) return;
  // A subagent's offsets are into its own file, and say nothing of what is new.
  const isNew = ({ ref }: { ref: string }): boolean =>
    parseRef(ref)?.agent !== undefined || (parseRef(ref)?.at ?? 0) > from;
  const news = {
    session: facts.session,
    openTasks: facts.openTasks,
    ending: isOver ? facts.ending : undefined,
    topic:
      facts.session.title ??
      facts.requests.find(({ resumes, mark }) => !resumes && !mark)?.text ??
      facts.requests.find(({ mark }) => mark !== 'doubtful')?.text ??
      '',
    requests: facts.requests.filter(isNew),
    replies: facts.replies.filter(isNew),
    effects: facts.effects.filter(isNew),
    changed: work.files.changedSince(from),
  };
  const done = { at: last, size, time: host.now, turns: transcript.turns.slice(-MARKED_TURNS).map(({ at }) => at) };
  if (last === from) return setMark(context, session.id, done);

  // The journal may be synced or condensed, so it is redacted whatever the settings say.
  const { renderEntry } = await import('./entry-text.ts');
  const entry = await cleanerOf(redactor).shown(news, withoutBriefings, (fit) => renderEntry(fit, view));
  const { changing, writeWhole } = await import('../store/writes.ts');
  const date = localTime(session.lastActive).slice(0, 10);
  const addTo =
    (fileOf: typeof dayFile) =>
    (store: Store): void => {
      // Another hook may have saved it while this one read.
      if ((markOf(context, session.id)?.at ?? -1) !== (mark?.at ?? -1)) return;
      // So may one that was stopped before it could set the mark.
      const isSaved = journalDays(store).some((day) => day.date === date && dayText(day).includes(entry));
      const path = fileOf(store, session.lastActive);
      if (!isSaved) writeWhole(store.directory, path, `${readDocument(path) ?? `# ${date}\n`}\n${entry}`);
      setMark(context, session.id, done);
    };
  // A hook must not wait for another writer, so its entry then gets a file of its own.
  await changing(
    storeOf(context, projectAt(host, session.startCwd || session.cwd)),
    addTo(dayFile),
    addTo(spareDayFile),
  );
}
