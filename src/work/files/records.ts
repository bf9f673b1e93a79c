// A file's history with its times and contents, which are read from the transcript only now.
import type { FileNote, Session } from '../../core/model/session.ts';
import type { Context } from '../../session/context.ts';
import { byPosition, type Effect, type FileEvent, historyOf } from './history.ts';
import type { Account, Ledger } from './ledger.ts';
import type { Editor, Writing } from './steps.ts';

/** One thing that the transcript says of a file. */
export type FileRecord = { time: number; ref: string } & (
  | { type: 'content'; note: FileNote; isBackup?: boolean }
  /** A patch's hunks are whole lines, found in order. */
  | { type: 'edit'; by: Editor; note: FileNote; change: Writing; isPatch: boolean }
  | { type: 'cut_off'; change: Writing }
  | { type: 'command'; effect: Effect }
);

export interface Records {
  /** Oldest first. Those of a file that was moved or copied begin with its source's. */
  records: FileRecord[];
  /** The names that it had, oldest first. */
  names: string[];
}

interface Timed {
  account: Account;
  event: FileEvent;
  time: number;
  note: FileNote;
}

const MAX_MOVES = 20;
/** A command is in the history of many files, and its record tells them only its time. */
const commandTimes = new WeakMap<Account, Map<number, Promise<FileNote>>>();

export function recordsOf(context: Context, ledger: Ledger, path: string): Promise<Records> {
  return recordsBefore(context, ledger, path, []);
}

/** `moves` are those that were followed back to reach this name, the earliest last. */
async function recordsBefore(context: Context, ledger: Ledger, path: string, moves: Timed[]): Promise<Records> {
  const end = moves.at(-1);
  const events = (await timedEvents(context, ledger, path)).filter((timed) => !end || isBefore(timed, end));
  const backups = (await context.client.backups(ledger.transcript.session, path))
    .filter(({ time }) => !end || time < end.time)
    .map(
      ({ time, content }): FileRecord => ({
        type: 'content',
        time,
        ref: '',
        isBackup: true,
        note: { time, after: content },
      }),
    );

  for (const [index, arrival] of [...events.entries()].reverse()) {
    const { event } = arrival;
    if (event.type !== 'arrival' || moves.length >= MAX_MOVES) continue;
    const source = await recordsBefore(context, ledger, event.from, [...moves, arrival]);
    // A folder that already held the file was moved into, and not renamed.
    const wasThere = events.slice(0, index).some((timed) => timed.event.type !== 'command');
    if (event.isGuess && (wasThere || source.records.every(({ type }) => type === 'command'))) continue;
    const own = [...backups.filter(({ time }) => time > arrival.time), ...events.slice(index + 1).flatMap(recordOf)];
    return { records: [...source.records, ...own.sort(byTime)], names: [...source.names, path] };
  }
  return { records: [...backups, ...events.flatMap(recordOf)].sort(byTime), names: [path] };
}

export function byTime(a: { time: number }, b: { time: number }): number {
  return a.time - b.time;
}

function isBefore(timed: Timed, move: Timed): boolean {
  if (timed.account !== move.account) return timed.time < move.time;
  // A patch's move is two calls of one record.
  const isSamePatch = move.event.call.action.type === 'edit' && timed.event.call.at === move.event.call.at;
  return !isSamePatch && byPosition(timed.event, move.event) < 0;
}

async function timedEvents(context: Context, ledger: Ledger, path: string): Promise<Timed[]> {
  const { session } = ledger.transcript;
  const timed: Timed[] = [];
  for (const account of ledger.accounts) {
    let time = 0;
    for (const event of historyOf(ledger, account, path)) {
      const note = await noteOf(context, session, account, event, path);
      // Timestamps are not always in file order, and within one conversation the file's order is the true one.
      time = Math.max(time, note.time ?? (time || session.lastActive));
      timed.push({ account, event, time, note });
    }
  }
  return timed.sort(byTime);
}

function noteOf(
  { client }: Context,
  session: Session,
  account: Account,
  { at, call }: FileEvent,
  path: string,
): FileNote | Promise<FileNote> {
  if (!Number.isFinite(at)) return { time: session.lastActive };
  const read = (): Promise<FileNote> => client.fileNote(session, account.conversation.path, at, call.id, path);
  if (call.action.type === 'read' || call.action.type === 'edit') return read();
  const times = commandTimes.get(account) ?? new Map<number, Promise<FileNote>>();
  const note = times.get(at) ?? read().then(({ time }) => ({ time }));
  commandTimes.set(account, times.set(at, note));
  return note;
}

function recordOf({ account, event, time, note }: Timed): FileRecord[] {
  const { action, at, name } = event.call;
  const place = { time, ref: account.conversation.ref(at) };
  switch (event.type) {
    case 'read': {
      const isWhole = note.bare && action.type === 'read' && action.whole();
      return [
        { ...place, type: 'content', note: { ...note, after: note.after ?? (isWhole ? note.lines : undefined) } },
      ];
    }
    case 'edit': {
      const { by, change } = event;
      const isPatch = by === 'tool' && /patch/i.test(name);
      return [{ ...place, type: 'edit', by, note: by === 'tool' ? note : { time }, change: change(), isPatch }];
    }
    case 'cut_off':
      return [{ ...place, type: 'cut_off', change: event.change() }];
    case 'command': {
      const command: FileRecord = { ...place, type: 'command', effect: event.effect };
      // The record of a patch may hold the file that it deleted.
      const deleted = action.type === 'edit' ? note.before : undefined;
      if (deleted === undefined) return [command];
      return [{ ...place, type: 'content', note: { time, after: deleted, doubt: note.doubt } }, command];
    }
    case 'arrival':
      return event.isGuess ? [] : [{ ...place, type: 'command', effect: 'changes' }];
  }
}
