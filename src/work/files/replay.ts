// Replays a file's records into its content. That is exact only if nothing that could write the file ran since it was
// last known whole, or if the disk or git confirms it.
import { asRead, holdsEdit } from './changes.ts';
import { applyExactly, inStyleOf } from './exact-edits.ts';
import type { Effect } from './history.ts';
import type { FileRecord } from './records.ts';

type Edit = Extract<FileRecord, { type: 'edit' }>;
type Sight = Extract<FileRecord, { type: 'content' }>;

/** Why a content may be off, or why there is none. */
export interface Doubt {
  cause:
    | 'clipped'
    | 'altered'
    | 'misfit'
    | 'differs'
    | 'cut_off'
    | 'command'
    | 'ambiguous'
    | 'opaque'
    | 'encoding'
    | 'no_base';
  /** Empty if no one record is the cause. */
  ref: string;
}

/** Copies of the file from outside the record. */
export interface Copies {
  onDisk: string | undefined;
  /** What git may have had at that time, the likeliest first. */
  inGit(time: number): Promise<string[]>;
}

export interface Replayed {
  /** Undefined if there is nothing to start from. */
  content: string | undefined;
  doubts: Doubt[];
  /** Edited versions that were thrown away before the session went on. */
  earlier: string[];
  /** False if the content was only read. */
  isEdited: boolean;
  isFromGit: boolean;
  /** The session ended by deleting or moving it. */
  isRemoved: boolean;
  /** The same, or a command may have taken it away with other files. */
  mayBeGone: boolean;
  /** Git may have put back another version since. */
  mayBeUndone: boolean;
  /** The disk has a version that neither the record nor git knows. */
  replacesOther: boolean;
}

/**
 * The file as the last edit left it: it is not followed back to a reverted state. `followsReads` takes a later read
 * of a version that nobody had seen before, even if it no longer shows that edit.
 */
export async function replay(records: FileRecord[], copies: Copies, { followsReads = false } = {}): Promise<Replayed> {
  const file = new Replay(copies, followsReads);
  const last = records.findLast((item): item is Edit => item.type === 'edit');
  let isAfterLast = false;
  for (const [index, item] of records.entries()) {
    if (item.type === 'edit') await file.edit(item, () => runFrom(records, index));
    else if (item.type === 'cut_off') file.doubt('cut_off', item);
    else if (item.type === 'command') await file.command(item.effect, item);
    else if (last && isAfterLast) await file.seeAfter(item, last);
    else await file.see(item);
    isAfterLast ||= item === last;
  }
  return file.result(last?.time ?? 0);
}

/** The edits from `index` on that nothing else comes between, and so must all fit one base. */
function runFrom(records: FileRecord[], index: number): Edit[] {
  const run: Edit[] = [];
  for (const item of records.slice(index)) {
    const isPartial = item.type === 'edit' && (item.change.type === 'replace' || item.change.type === 'append');
    if (isPartial && item.note.before === undefined) run.push(item);
    else if (item.type !== 'content' || item.note.after !== undefined) break;
  }
  return run;
}

/** Whether a read may be of this content. One that was clipped can only be held against it line by line. */
function shows({ note: { lines = '', doubt } }: Sight, content: string): boolean {
  const text = asRead(content);
  return (doubt ? asRead(lines).split('\n') : [asRead(lines)]).every((part) => text.includes(part));
}

/** Whether the file has the lines that the edit's own diff shows, where it shows them. Diffs widen tabs. */
function agrees(content: string, { note: { hunks = [] } }: Edit): boolean {
  const bare = (text: string): string => text.replace(/\s+/g, '');
  const lines = hunks.length > 0 ? asRead(content).split('\n') : [];
  return hunks.every(({ line = 1, after }) => {
    const count = after.replace(/\n$/, '').split('\n').length;
    return bare(lines.slice(line - 1, line - 1 + count).join('')) === bare(after);
  });
}

class Replay {
  private content: string | undefined;
  private doubts: Doubt[] = [];
  private readonly earlier: string[] = [];
  /** Every state that the file has had, as a read shows it. */
  private readonly states = new Set<string>();
  /** Partial reads from before there was a content to hold them against. */
  private glimpses: Sight[] = [];
  /** The last command that could have written the file. After a discard, it bears only on git's version. */
  private lastRisk: FileRecord | undefined;
  /** Commands that may have put the content aside. It stands as the last work, but is no sure base for more. */
  private setAside: { effect: Effect; item: FileRecord }[] = [];
  private isEdited = false;
  private isDiscarded = false;
  private isRemoved = false;
  private isFromGit = false;
  private readonly copies: Copies;
  private readonly followsReads: boolean;

  constructor(copies: Copies, followsReads: boolean) {
    this.copies = copies;
    this.followsReads = followsReads;
  }

  async command(effect: Effect, item: FileRecord): Promise<void> {
    if (effect === 'removes') this.isRemoved = true;
    else if (effect === 'discards') await this.discard(item);
    else if (effect === 'commits') await this.commit(item);
    else if (effect === 'changes') this.risk(item);
    else if (effect !== 'unstashes') this.setAside.push({ effect, item });
    else if (this.setAside.at(-1)?.effect === 'stashes') this.setAside.pop();
    else this.risk(item);
  }

  async see(item: Sight): Promise<void> {
    const { after, lines, doubt } = item.note;
    if (after !== undefined && (!doubt || this.content === undefined)) {
      this.startFrom(item.isBackup ? after : await this.styled(after, item));
      if (doubt) this.doubt(doubt, item);
    } else if (lines === undefined) return;
    else if (this.content === undefined || this.isDiscarded) this.glimpses.push(item);
    else if (!shows(item, this.content)) this.doubt('differs', item);
  }

  /** A sight after the last edit counts only if it still shows the work, as after a formatter. */
  async seeAfter(item: Sight, last: Edit): Promise<void> {
    const { after, lines, doubt } = item.note;
    const seen = after ?? lines;
    if (doubt && !this.isDiscarded && this.content !== undefined) return this.see(item);
    if (seen === undefined || doubt || (this.isDiscarded && !(this.followsReads && after !== undefined))) return;
    const isOf = (state: string): boolean =>
      after === undefined ? asRead(state).includes(asRead(seen)) : asRead(state).trimEnd() === asRead(seen).trimEnd();
    if (this.content !== undefined && isOf(this.content)) return this.see(item);
    if ([...this.states, ...(await this.copies.inGit(last.time))].some(isOf)) return;
    const { change } = last;
    const hasWork = holdsEdit(seen, change);
    const isOwnDoing = change.type !== 'replace' && this.doubts.some(({ cause }) => cause === 'command');
    const isWanted = this.followsReads || hasWork || isOwnDoing;
    if (after !== undefined && isWanted) return this.see(item);
    this.doubt('differs', item);
  }

  async edit(item: Edit, run: () => Edit[]): Promise<void> {
    const { change, note } = item;
    if (note.before !== undefined) this.startFrom(await this.styled(note.before, item));
    if (change.type === 'write') this.startFrom(note.after ?? change.content);
    else if (note.after !== undefined) this.startFrom(await this.styled(note.after, item), true);
    else if (change.type === 'append' && this.isRemoved) this.startFrom(change.content);
    else await this.apply(item, run);
    if (note.doubt && (note.doubt === 'altered' || (note.after ?? note.before) !== undefined))
      this.doubt(note.doubt, item);
    this.isEdited = true;
    this.isDiscarded = this.isRemoved = false;
    this.glimpses = [];
    this.setAside = [];
  }

  async result(time: number): Promise<Replayed> {
    const { content, earlier, isEdited, isFromGit, isRemoved } = this;
    const { onDisk, inGit } = this.copies;
    if (content?.includes('\ufffd')) this.doubt('encoding');
    if (content === undefined && this.doubts.every(({ cause }) => cause !== 'cut_off' && cause !== 'opaque'))
      this.doubts = [{ cause: 'no_base', ref: '' }];
    // After git has put a version back, the disk says nothing of what was there before.
    const mayBeUndone = this.isDiscarded || this.setAside.some(({ effect }) => effect !== 'sweeps');
    const isOnDisk = content === onDisk && !mayBeUndone;
    if (isOnDisk || (await this.isCommittedSinceRisk(Infinity))) this.clearRisks();
    const isKnown = async (text: string): Promise<boolean> =>
      this.states.has(text) ||
      [...(await inGit(time)), ...(await inGit(Infinity))].some((version) => asRead(version) === text);
    const replacesOther = content !== undefined && onDisk !== undefined && !(await isKnown(asRead(onDisk)));
    const mayBeGone = isRemoved || this.setAside.some(({ effect }) => effect === 'sweeps');
    return {
      content,
      doubts: this.doubts,
      earlier,
      isEdited,
      isFromGit,
      isRemoved,
      mayBeGone,
      mayBeUndone,
      replacesOther,
    };
  }

  doubt(cause: Doubt['cause'], item?: FileRecord): void {
    if (this.doubts.every((doubt) => doubt.cause !== cause)) this.doubts.push({ cause, ref: item?.ref ?? '' });
  }

  private risk(item: FileRecord): void {
    this.lastRisk = item;
    if (!this.isDiscarded) this.doubt('command', item);
  }

  private clearRisks(): void {
    this.doubts = this.doubts.filter(({ cause }) => cause !== 'command');
  }

  /** Git leaves alone a file that it does not track, and one whose work is committed. */
  private async discard(item: FileRecord): Promise<void> {
    const versions = await this.copies.inGit(item.time);
    if (versions.length === 0 || versions.some((version) => version === this.content))
      this.setAside.push({ effect: 'resets', item });
    else [this.isDiscarded, this.lastRisk] = [true, undefined];
  }

  /** A hook may have rewritten the file, unless the commit has it as it was. */
  private async commit(item: FileRecord): Promise<void> {
    if (!(await this.isInGit(item.time))) this.risk(item);
    else if (await this.isCommittedSinceRisk(item.time)) this.clearRisks();
  }

  private async isCommittedSinceRisk(time: number): Promise<boolean> {
    const { lastRisk } = this;
    return lastRisk !== undefined && (await this.isInGit(time)) && !(await this.isInGit(lastRisk.time));
  }

  private async isInGit(time: number): Promise<boolean> {
    return this.content !== undefined && (await this.copies.inGit(time)).includes(this.content);
  }

  private async apply(item: Edit, run: () => Edit[]): Promise<void> {
    if (item.change.type === 'opaque') return this.doubt(item.by === 'diff' ? 'command' : 'opaque', item);
    // An edit that finds its text shows that the file is still there. An append shows nothing.
    const unsure = this.setAside.find(({ effect }) => effect !== 'sweeps' || item.change.type === 'append');
    if (this.isDiscarded || !applyExactly(this.content, item)) await this.startFromGit(item, run());
    if (unsure) this.risk(unsure.item);
    if (this.isDiscarded || this.isRemoved) this.doubt('differs', item);
    const edited = applyExactly(this.content, item);
    if (!edited) return this.doubt('misfit', item);
    if (edited.isAmbiguous) this.doubt('ambiguous', item);
    if (!agrees(edited.content, item)) this.doubt('differs', item);
    this.set(edited.content);
  }

  private async startFromGit(item: Edit, run: Edit[]): Promise<void> {
    const fits = (base: string): boolean =>
      run.reduce<string | undefined>(
        (text, edit) => (text === undefined ? text : applyExactly(text, edit)?.content),
        base,
      ) !== undefined;
    // A commit that has the first edit already would get it twice.
    const isBefore = (base: string): boolean => !holdsEdit(base, item.change);
    const base =
      run.length > 0 ? (await this.copies.inGit(item.time)).find((each) => fits(each) && isBefore(each)) : undefined;
    if (base === undefined) return;
    const { lastRisk } = this;
    // Unless the known content was discarded, something that the record lacks has changed the file.
    const doubts = this.isDiscarded ? [] : this.doubts;
    if (this.content !== undefined && !this.isDiscarded) doubts.push({ cause: 'differs', ref: item.ref });
    this.isDiscarded ||= this.content !== undefined;
    this.startFrom(await this.styled(base, item));
    this.doubts = doubts;
    this.isFromGit = true;
    if (lastRisk) this.risk(lastRisk);
    const odd = this.glimpses.find((glimpse) => !shows(glimpse, base));
    if (odd) this.doubt('differs', odd);
  }

  /** `isNext`: the whole content is what an edit made of the known one. */
  private startFrom(whole: string, isNext = false): void {
    const { content } = this;
    const isOther = content !== undefined && asRead(content) !== asRead(whole);
    const wentBack = !isNext && (this.isDiscarded || this.states.has(asRead(whole)));
    if (isOther && wentBack && this.isEdited && !this.earlier.includes(content)) {
      this.earlier.push(content);
      this.isEdited = false;
    }
    this.set(whole);
    this.doubts = [];
    this.setAside = [];
    this.lastRisk = undefined;
    this.isDiscarded = this.isFromGit = this.isRemoved = false;
  }

  private set(content: string): void {
    this.content = content;
    this.states.add(asRead(content));
  }

  private async styled(text: string, item: FileRecord): Promise<string> {
    const { onDisk, inGit } = this.copies;
    // A command may have changed the line breaks, and the disk is the only witness of that.
    const twin = this.lastRisk && onDisk !== undefined && asRead(onDisk) === text ? onDisk : undefined;
    const others = this.content === undefined ? [onDisk, ...(await inGit(item.time))] : [twin, this.content];
    const copies = others.filter((copy) => copy !== undefined);
    // OpenCode's read does not show whether the last line ends.
    const unended =
      item.type === 'content' ? copies.find((copy) => `${asRead(copy)}\n` === text && !copy.endsWith('\n')) : undefined;
    return unended ?? inStyleOf(copies, text);
  }
}
