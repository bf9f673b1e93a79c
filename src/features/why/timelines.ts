// The past of each of a project's files, from its sessions and its commits together.
import { posix } from 'node:path';
import type { Version } from '../../core/git/history.ts';
import type { FileNote } from '../../core/model/session.ts';
import { pathKey, relativeTo } from '../../core/paths.ts';
import type { Context } from '../../session/context.ts';
import type { Conversation, Transcript, Turn } from '../../session/transcript.ts';
import { cached } from './cached.ts';
import type { Checkout } from './checkout.ts';
import { isTelling, keyOf, Lines, linesOf } from './lines.ts';
import { COMMITTED, type Edit, type FileRecord, type Revision, revisionsOf } from './revisions.ts';
import type { Author, ProjectSessions } from './sessions.ts';
import { shownBefore, type Touch, touchesIn } from './touches.ts';

export interface Timeline {
  /** Oldest first. */
  revisions: Revision[];
  /** The file today. It has no lines if it is gone. */
  present: Lines;
  /** The keys that some revision has more than once. */
  repeated: Set<string>;
}

/** A place among a file's revisions. */
export interface Moment {
  timeline: Timeline;
  position: number;
}

/** What a session and its subagents edited in one turn. */
interface TurnEdits {
  /** The path that each of its calls edited. */
  paths: Map<Author, string>;
  /** The files that it rewrote or deleted, which may have lost any line. */
  rewritten: Set<string>;
  /** By a line's key, the files in which it replaced text that held the line. */
  replaced: Map<string, Set<string>>;
  moments: Map<string, Promise<Moment[]>>;
}

/** What a file was called, until when. */
interface Name {
  path: string;
  until: number;
}

const MAX_NAMES = 20;
/** Git writes these subjects in English whatever the locale. */
const REVERT = /^(?:Revert|Reapply) "/;
const CUT = /truncated|persisted-output/i;

export class Timelines {
  private readonly context: Context;
  private readonly checkout: Checkout;
  private readonly sessions: ProjectSessions;
  /** Each touch's place among all. */
  private readonly order = new Map<Touch, number>();
  private readonly byPath = new Map<string, Touch[]>();
  private readonly bySession = new Map<Transcript, Touch[]>();
  private readonly timelines = new Map<string, Promise<Timeline>>();
  private readonly turns = new Map<Transcript, Promise<Map<Turn | undefined, TurnEdits>>>();
  private readonly removals = new Map<Edit, Promise<Moment[]>>();
  private writtenIn: Map<string, Set<string>> | undefined;

  constructor(context: Context, checkout: Checkout, sessions: ProjectSessions) {
    this.context = context;
    this.checkout = checkout;
    this.sessions = sessions;
    for (const ledger of sessions.ledgers) {
      const touches = touchesIn(ledger, checkout);
      this.bySession.set(ledger.transcript, touches);
      for (const touch of touches) {
        this.order.set(touch, this.order.size);
        cached(this.byPath, pathKey(touch.path), () => []).push(touch);
      }
    }
  }

  /** `path` is relative to the checkout. */
  of(path: string): Promise<Timeline> {
    return cached(this.timelines, pathKey(path), () => this.build(path));
  }

  /** The edits of the same turn, in any file, that may have taken out what this one put in. */
  removalsBeside(edit: Edit): Promise<Moment[]> {
    return cached(this.removals, edit, async () => {
      const { author, added } = edit;
      const turns = await cached(this.turns, author.transcript, () => this.editsByTurn(author.transcript));
      const turn = turns.get(await this.sessions.turnOf(author)) as TurnEdits;
      const replaced = [...added].flatMap((key) => [...(turn.replaced.get(key) ?? [])]);
      const moments = [];
      for (const path of new Set([turn.paths.get(author) as string, ...turn.rewritten, ...replaced]))
        moments.push(await cached(turn.moments, path, () => this.removalsIn(path, turn)));
      return moments.flat();
    });
  }

  /** The files in which a session wrote one of these lines. */
  async whereWritten(keys: string[]): Promise<Timeline[]> {
    if (!this.writtenIn) {
      this.writtenIn = new Map();
      for (const touch of this.order.keys())
        for (const key of keysWrittenBy(touch)) cached(this.writtenIn, key, () => new Set()).add(touch.path);
    }
    const timelines = [];
    for (const path of new Set(keys.flatMap((key) => [...(this.writtenIn?.get(key) ?? [])])))
      timelines.push(await this.of(path));
    return timelines;
  }

  private async removalsIn(path: string, { paths }: TurnEdits): Promise<Moment[]> {
    const timeline = await this.of(path);
    return timeline.revisions.flatMap(({ edit }, position) =>
      edit && edit.takenOut.size > 0 && paths.has(edit.author) ? [{ timeline, position }] : [],
    );
  }

  private async editsByTurn(transcript: Transcript): Promise<Map<Turn | undefined, TurnEdits>> {
    const turns = new Map<Turn | undefined, TurnEdits>();
    const empty = (): TurnEdits => ({
      paths: new Map(),
      rewritten: new Set(),
      replaced: new Map(),
      moments: new Map(),
    });
    for (const touch of this.bySession.get(transcript) ?? []) {
      if (touch.type !== 'edit') continue;
      const { author, path, created } = touch;
      const turn = cached(turns, await this.sessions.turnOf(author), empty);
      const change = touch.change();
      turn.paths.set(author, path);
      if (change.type === 'delete' || (change.type === 'write' && !created)) turn.rewritten.add(path);
      if (change.type !== 'replace') continue;
      for (const key of change.replacements.flatMap(({ before }) => tellingKeys(before)))
        cached(turn.replaced, key, () => new Set()).add(path);
    }
    return turns;
  }

  private async build(path: string): Promise<Timeline> {
    const versions = await this.checkout.versionsOf(path);
    const commits = versions.toReversed().map(({ commit, text }): FileRecord => {
      const { id, authored, committed: time, subject } = commit;
      return { type: 'whole', time, copy: COMMITTED, commit: { id, authored, reverts: REVERT.test(subject) }, text };
    });
    const records = [...commits, ...(await this.sessionRecordsOf(await this.namesOf(path, versions)))];
    const present = Lines.of(this.checkout.textOf(path) ?? '');
    const revisions = revisionsOf(records.sort((a, b) => a.time - b.time));
    return { revisions, present, repeated: repeatedIn(revisions) };
  }

  private async sessionRecordsOf(names: Name[]): Promise<FileRecord[]> {
    const deadlines = new Map<Touch, number>();
    for (const { path, until } of names)
      for (const touch of this.byPath.get(pathKey(path)) ?? [])
        if (touch.type !== 'move') deadlines.set(touch, Math.max(until, deadlines.get(touch) ?? until));
    const touches = [...deadlines].sort(([a], [b]) => (this.order.get(a) ?? 0) - (this.order.get(b) ?? 0));

    const records: FileRecord[] = [];
    const times = new Map<Conversation, number>();
    const owners = new Map<string, Conversation>();
    for (const [touch, until] of touches) {
      const { conversation, transcript } = touch.author;
      const note = await this.noteOf(touch);
      // Timestamps are not always in file order, and within one conversation the file's order is the true one.
      const latest = times.get(conversation);
      const time = Math.max(latest ?? 0, note.time ?? latest ?? transcript.session.lastActive);
      times.set(conversation, time);
      const firstSeenIn = signaturesOf(touch, time).map((signature) => cached(owners, signature, () => conversation));
      if (time <= until && firstSeenIn.every((owner) => owner === conversation))
        records.push(...recordsOf(touch, note, time));
    }
    return records;
  }

  /** The file's name, and those that it had before git or a session renamed it or a folder above it. */
  private async namesOf(path: string, versions: Version[]): Promise<Name[]> {
    const renames = versions.flatMap(({ renamedFrom, commit }) =>
      renamedFrom ? [{ path: renamedFrom, until: commit.committed }] : [],
    );
    const names = [{ path, until: Infinity }, ...renames];
    for (const name of names) {
      const places = name.path.split('/').map((_, depth, parts) => parts.slice(0, depth + 1).join('/'));
      for (const touch of places.flatMap((place) => this.byPath.get(pathKey(place)) ?? [])) {
        if (touch.type !== 'move' || names.length > MAX_NAMES) continue;
        const until = (await this.noteOf(touch)).time ?? touch.author.transcript.session.lastActive;
        if (until < name.until) names.push({ path: posix.join(touch.from, relativeTo(touch.path, name.path)), until });
      }
    }
    return names;
  }

  private async noteOf({ author: { transcript, conversation }, result, path }: Touch): Promise<FileNote> {
    const { action, id } = result.call;
    const recorded = 'path' in action ? (action.path ?? path) : path;
    const note = await this.context.client.fileNote(transcript.session, conversation.path, result.at, id, recorded);
    return action.type === 'command' ? { time: note.time } : note;
  }
}

function repeatedIn(revisions: Revision[]): Set<string> {
  const repeated = new Set<string>();
  const lastSeenIn = new Map<string, Lines>();
  for (const lines of new Set(revisions.map((revision) => revision.lines))) {
    for (const key of lines.keys) {
      if (lastSeenIn.get(key) === lines) repeated.add(key);
      else lastSeenIn.set(key, lines);
    }
  }
  return repeated;
}

/** A fork repeats its source's calls. Some clients keep their times, and some their ids. */
function signaturesOf(touch: Touch, time: number): string[] {
  const change = touch.type === 'edit' ? touch.change() : touch.type;
  return [time, touch.result.call.id].map((sign) => JSON.stringify([sign, change]));
}

function recordsOf(touch: Touch, note: FileNote, time: number): FileRecord[] {
  const { author, copy, result } = touch;
  const { action } = result.call;
  if (touch.type === 'edit') {
    // A shell does not say whether the file was there. Unless it was shown, its lines cannot have been repeated.
    const isNew = touch.created || action.type === 'command';
    return [{ type: 'edit', time, copy, author, change: touch.change(), note, isNew, shown: () => shownBefore(touch) }];
  }
  if (touch.type === 'print') {
    const text = result.output();
    return CUT.test(text) ? [] : [{ type: 'printed', time, copy, text }];
  }
  const isWhole = note.bare && action.type === 'read' && action.whole();
  const whole = note.doubt ? undefined : (note.after ?? (isWhole ? note.lines : undefined));
  if (whole !== undefined) return [{ type: 'whole', time, copy, text: whole }];
  return note.lines === undefined ? [] : [{ type: 'part', time, copy, text: note.lines }];
}

function keysWrittenBy(touch: Touch): string[] {
  const change = touch.type === 'edit' ? touch.change() : undefined;
  if (change?.type === 'replace') return change.replacements.flatMap(({ after }) => tellingKeys(after));
  return change && 'content' in change ? tellingKeys(change.content) : [];
}

function tellingKeys(text: string): string[] {
  return linesOf(text).map(keyOf).filter(isTelling);
}
