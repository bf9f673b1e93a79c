// The past of a project's files, from its sessions and its commits together.
import { join } from 'node:path';
import type { Version } from '../../core/git/history.ts';
import type { FileNote } from '../../core/model/session.ts';
import { baseName, isWithin, pathKey, relativeTo, samePath } from '../../core/paths.ts';
import { subjectOf } from '../../session/calls.ts';
import type { Context } from '../../session/context.ts';
import type { Deed } from './authorship/deeds.ts';
import { isTelling, keyOf, Lines, linesOf } from './authorship/lines.ts';
import { COMMITTED, type FileRecord, type Revision, revisionsOf } from './authorship/revisions.ts';
import type { Mark, Past, Timeline } from './authorship/trace.ts';
import { cached } from './cached.ts';
import type { Checkout } from './checkout.ts';
import { type Act, mainTurnOf, originalsFirst, type Strand } from './strands.ts';

/** The edit that a line is traced to. */
export type Author = Act;

/** An act, with its path from the top of the checkout that it was done in. */
type Placed = Act & { path: string; copy: string };

/** What a file was called, until when. */
interface Name {
  path: string;
  until: number;
}

const HERE = 'here';
const MAX_NAMES = 20;
/** Git writes these subjects in English whatever the locale. */
const REVERT = /^(?:Revert|Reapply) "/;
const CUT = /truncated|persisted-output/i;

export class ProjectPast implements Past<Author> {
  private readonly context: Context;
  private readonly checkout: Checkout;
  private readonly acts: Placed[];
  private readonly timelines = new Map<string, Promise<Timeline<Author>>>();
  private readonly turns = new Map<Revision<Author>, Promise<Mark<Author>[]>>();
  private writers: Map<string, Set<string>> | undefined;

  constructor(context: Context, checkout: Checkout, strands: Strand[]) {
    this.context = context;
    this.checkout = checkout;
    this.acts = originalsFirst(strands).flatMap((strand) => {
      const deeds = strand.deeds.all;
      const paths = deeds.map(({ path }) => path);
      const nameOf = checkout.namesIn(strand.session, paths);
      return deeds.flatMap((deed) => {
        const named = nameOf(deed.path);
        return named ? [{ strand, deed, copy: HERE, ...named }] : [];
      });
    });
  }

  isHere(copy: string): boolean {
    return copy === HERE;
  }

  /** `path` is relative to the checkout. */
  timelineOf(path: string): Promise<Timeline<Author>> {
    return cached(this.timelines, pathKey(path), () => this.build(path));
  }

  alongside(revision: Revision<Author>): Promise<Mark<Author>[]> {
    return cached(this.turns, revision, async () => {
      const { author } = revision.edit ?? {};
      const acts = author ? await this.turnOf(author) : [];
      const marks: Mark<Author>[] = [];
      const paths = acts.filter(({ deed }) => deed === author?.deed || mayTakeOut(deed, revision.lines));
      for (const path of new Set(paths.map((act) => act.path))) {
        const timeline = await this.timelineOf(path);
        for (const [position, { edit }] of timeline.revisions.entries())
          if (edit && acts.some(({ deed }) => deed === edit.author.deed)) marks.push({ timeline, position });
      }
      return marks;
    });
  }

  async filesWith(keys: string[]): Promise<Timeline<Author>[]> {
    if (!this.writers) {
      this.writers = new Map();
      for (const { deed, path } of this.acts)
        for (const key of writtenBy(deed)) cached(this.writers, key, () => new Set()).add(path);
    }
    const timelines = [];
    for (const path of new Set(keys.flatMap((key) => [...(this.writers?.get(key) ?? [])])))
      timelines.push(await this.timelineOf(path));
    return timelines;
  }

  /** All that the session and its subagents did in the same turn. */
  private async turnOf(act: Act): Promise<Placed[]> {
    const turnOf = ({ strand, deed }: Act): Promise<unknown> => mainTurnOf(this.context, strand, deed.result.call.at);
    const turn = await turnOf(act);
    const acts = [];
    for (const other of this.acts)
      if (other.strand.session === act.strand.session && (await turnOf(other)) === turn) acts.push(other);
    return acts;
  }

  private async build(path: string): Promise<Timeline<Author>> {
    const versions = await this.checkout.versionsOf(path);
    const names = await this.namesOf(path, versions);
    const records = versions.toReversed().map(({ commit, text }): FileRecord<Author> => {
      const { id, authored, committed: time, subject } = commit;
      return { type: 'whole', time, copy: COMMITTED, commit: { id, authored, reverts: REVERT.test(subject) }, text };
    });
    const times = new Map<Strand, number>();
    const owners = new Map<string, Strand>();
    for (const act of this.acts) {
      const { strand, deed } = act;
      const own = names.filter((name) => pathKey(name.path) === pathKey(act.path));
      if (own.length === 0 || deed.type === 'move') continue;
      const note = await this.noteOf(act);
      // Timestamps are not always in file order, and within one conversation the file's order is the true one.
      const time = Math.max(times.get(strand) ?? 0, note.time ?? times.get(strand) ?? strand.session.lastActive);
      times.set(strand, time);
      const isCopy = signaturesOf(deed, time).map((sign) => cached(owners, sign, () => strand) !== strand);
      if (isCopy.includes(true) || own.every(({ until }) => time > until)) continue;
      records.push(...recordsOf(act, note, time));
    }
    const present = Lines.of(this.checkout.textOf(path) ?? '');
    return { revisions: revisionsOf(records.sort((a, b) => a.time - b.time)), present };
  }

  private async namesOf(path: string, versions: Version[]): Promise<Name[]> {
    const renames = versions.flatMap(({ renamedFrom, commit }) =>
      renamedFrom ? [{ path: renamedFrom, until: commit.committed }] : [],
    );
    const names = [{ path, until: Infinity }, ...renames];
    const moves = this.acts.filter(({ deed }) => deed.type === 'move');
    for (const name of names) {
      for (const act of moves) {
        if (act.deed.type !== 'move' || !isWithin(name.path, act.path) || names.length > MAX_NAMES) continue;
        const from = this.checkout.namesIn(act.strand.session, [act.deed.from])(act.deed.from);
        const until = (await this.noteOf(act)).time ?? act.strand.session.lastActive;
        if (from && until < name.until)
          names.push({ path: join(from.path, relativeTo(act.path, name.path)).replaceAll('\\', '/'), until });
      }
    }
    return names;
  }

  private async noteOf({ strand, deed: { result, path } }: Act): Promise<FileNote> {
    const { action, id } = result.call;
    const recorded = 'path' in action ? (action.path ?? path) : path;
    const note = await this.context.client.fileNote(strand.session, strand.transcript, result.at, id, recorded);
    return action.type === 'command' ? { time: note.time } : note;
  }
}

/** A fork repeats its source's calls. Some clients keep their times, and some their ids. */
function signaturesOf(deed: Deed, time: number): string[] {
  const change = deed.type === 'edit' ? deed.change() : deed.type;
  return [time, deed.result.call.id].map((sign) => JSON.stringify([sign, change]));
}

function recordsOf(act: Placed, note: FileNote, time: number): FileRecord<Author>[] {
  const { strand, deed, copy } = act;
  const { call, created } = deed.result;
  if (deed.type === 'edit') {
    // A shell does not say whether the file was there. Unless it was shown, its lines cannot have been repeated.
    const isNew = created === true || call.action.type === 'command';
    const shown = (): string => shownTo(strand, deed);
    return [{ type: 'edit', time, copy, author: act, change: deed.change(), note, isNew, shown }];
  }
  if (deed.type === 'print') {
    const text = deed.result.output();
    return CUT.test(text) ? [] : [{ type: 'printed', time, copy, text }];
  }
  const isWhole = note.bare && call.action.type === 'read' && call.action.whole();
  const whole = note.doubt ? undefined : (note.after ?? (isWhole ? note.lines : undefined));
  if (whole !== undefined) return [{ type: 'whole', time, copy, text: whole }];
  return note.lines === undefined ? [] : [{ type: 'part', time, copy, text: note.lines }];
}

/** What reads, searches and commands had printed of a file before this deed. */
function shownTo({ deeds }: Strand, { path, result }: Deed): string {
  const reads = deeds.all.filter((deed) => deed.type === 'read' && samePath(deed.path, path));
  const looks = deeds.looks.filter(({ call }) => subjectOf(call.action).includes(baseName(path)));
  return [...reads.map((deed) => deed.result), ...looks]
    .filter(({ at }) => at < result.call.at)
    .map(({ output }) => output())
    .join('\n');
}

function mayTakeOut(deed: Deed, lines: Lines): boolean {
  const change = deed.type === 'edit' ? deed.change() : undefined;
  if (change?.type !== 'replace') return change?.type === 'delete' || change?.type === 'write';
  return change.replacements.some(({ before }) => tellingKeys(before).some((key) => lines.placesOf(key).length > 0));
}

function writtenBy(deed: Deed): string[] {
  const change = deed.type === 'edit' ? deed.change() : undefined;
  if (change?.type === 'replace') return change.replacements.flatMap(({ after }) => tellingKeys(after));
  return change && 'content' in change ? tellingKeys(change.content) : [];
}

function tellingKeys(text: string): string[] {
  return linesOf(text).map(keyOf).filter(isTelling);
}
