// A file as the session's own work left it. Unlike `rebuild`, it does not follow the file back to a reverted state.
import type { Doubt } from '../../features/recover/types.ts';
import { asRead, judgeOnDisk } from './changes.ts';
import { inStyleOf, replay } from './exact-edits.ts';
import type { Evidence } from './rebuild.ts';

type Edit = Extract<Evidence, { type: 'edit' }>;
type Sight = Extract<Evidence, { type: 'content' }>;

/** Copies of the file from outside the record. */
export interface Copies {
  onDisk: string | undefined;
  /** What git may have had at that time, the likeliest first. */
  inGit(time: number): Promise<string[]>;
}

export interface Work {
  /** Undefined if there is nothing to start from. */
  content: string | undefined;
  doubts: Doubt[];
  /** Edited versions that were thrown away before the session went on. */
  earlier: string[];
  isFromGit: boolean;
  /** The session ended by deleting it. */
  isRemoved: boolean;
  /** The disk has a version that neither the record nor git knows. */
  replacesOther: boolean;
}

export async function lastWork(evidence: Evidence[], copies: Copies): Promise<Work> {
  const file = new Replay(copies);
  const last = evidence.findLast((item): item is Edit => item.type === 'edit' && item.change.type !== 'delete');
  let isAfterLast = false;
  for (const [index, item] of evidence.entries()) {
    if (item.type === 'edit') await file.edit(item, runFrom(evidence, index));
    else if (item.type !== 'content') file.note(item);
    else if (last && isAfterLast) await file.seeAfter(item, last);
    else await file.see(item);
    isAfterLast ||= item === last;
  }
  return file.result(last?.time ?? 0);
}

/** The edits from `index` on that nothing else comes between, and so must all fit one base. */
function runFrom(evidence: Evidence[], index: number): Edit[] {
  const run: Edit[] = [];
  for (const item of evidence.slice(index)) {
    if (item.type === 'edit' && item.change.type === 'replace' && item.note.before === undefined) run.push(item);
    else if (item.type !== 'content' || item.note.after !== undefined) break;
  }
  return run;
}

class Replay {
  private content: string | undefined;
  private doubts: Doubt[] = [];
  private readonly earlier: string[] = [];
  /** Every state that the file has had, as a read shows it. */
  private readonly states = new Set<string>();
  /** Partial reads from before there was a content to hold them against. */
  private glimpses: Sight[] = [];
  private isEdited = false;
  private isDiscarded = false;
  private isRemoved = false;
  private isFromGit = false;
  private readonly copies: Copies;

  constructor(copies: Copies) {
    this.copies = copies;
  }

  note(item: Exclude<Evidence, Edit | Sight>): void {
    if (item.type === 'cut_off') this.doubt('cut_off', item);
    else if (item.effect === 'discards') this.isDiscarded = true;
    else if (item.effect === 'removes') this.isRemoved = true;
    else if (!this.isDiscarded) this.doubt('command', item);
  }

  async see(item: Sight): Promise<void> {
    const { after, lines, doubt } = item.note;
    if (after !== undefined && (!doubt || this.content === undefined)) {
      this.startFrom(item.isBackup ? after : await this.styled(after, item));
      if (doubt) this.doubt(doubt, item);
    } else if (lines === undefined || doubt) return;
    else if (this.content === undefined || this.isDiscarded) this.glimpses.push(item);
    else if (!asRead(this.content).includes(asRead(lines))) this.doubt('differs', item);
  }

  /** A sight after the last edit counts only if it still shows the work, as after a formatter. */
  async seeAfter(item: Sight, last: Edit): Promise<void> {
    const { after, lines, doubt } = item.note;
    const seen = after ?? lines;
    if (seen === undefined || doubt || this.isDiscarded) return;
    const isOf = (state: string): boolean =>
      after === undefined ? asRead(state).includes(asRead(seen)) : asRead(state).trimEnd() === asRead(seen).trimEnd();
    if (this.content !== undefined && isOf(this.content)) return this.see(item);
    if ([...this.states, ...(await this.copies.inGit(last.time))].some(isOf)) return;
    const hasWork = judgeOnDisk(last.change, seen, undefined) === 'applied';
    const isOwnDoing = last.change.type !== 'replace' && this.doubts.some(({ cause }) => cause === 'command');
    if (after !== undefined && (hasWork || isOwnDoing)) return this.see(item);
    this.doubt('differs', item);
  }

  async edit(item: Edit, run: Edit[]): Promise<void> {
    const { change, note } = item;
    if (note.before !== undefined) this.startFrom(await this.styled(note.before, item));
    this.isRemoved = change.type === 'delete';
    if (this.isRemoved) return;
    if (change.type === 'write') this.startFrom(note.after ?? change.content);
    else if (note.after !== undefined) this.startFrom(await this.styled(note.after, item), true);
    else await this.apply(item, run);
    if (note.doubt && (note.after ?? note.before) !== undefined) this.doubt(note.doubt, item);
    this.isEdited = true;
    this.isDiscarded = false;
    this.glimpses = [];
  }

  async result(time: number): Promise<Work> {
    const { content, earlier, isFromGit, isRemoved } = this;
    const { onDisk, inGit } = this.copies;
    if (content?.includes('\ufffd')) this.doubt('encoding');
    if (content === undefined && this.doubts.every(({ cause }) => cause !== 'cut_off' && cause !== 'opaque'))
      this.doubts = [{ cause: 'no_base', ref: '' }];
    // A formatter that ran and left the same text changed nothing.
    const doubts = this.doubts.filter(({ cause }) => !(cause === 'command' && content === onDisk));
    const isKnown = async (text: string): Promise<boolean> =>
      this.states.has(text) ||
      [...(await inGit(time)), ...(await inGit(Infinity))].some((version) => asRead(version) === text);
    const replacesOther = content !== undefined && onDisk !== undefined && !(await isKnown(asRead(onDisk)));
    return { content: this.isEdited ? content : undefined, doubts, earlier, isFromGit, isRemoved, replacesOther };
  }

  private async apply(item: Edit, run: Edit[]): Promise<void> {
    if (item.change.type === 'opaque') return this.doubt('opaque', item);
    if (this.isDiscarded || !replay(this.content, item)) await this.startFromGit(item, run);
    const edited = replay(this.content, item);
    if (!edited) return this.doubt('misfit', item);
    if (edited.isAmbiguous) this.doubt('ambiguous', item);
    this.set(edited.content);
  }

  private async startFromGit(item: Edit, run: Edit[]): Promise<void> {
    const fits = (base: string): boolean =>
      run.reduce<string | undefined>(
        (text, edit) => (text === undefined ? text : replay(text, edit)?.content),
        base,
      ) !== undefined;
    // A commit that has the first edit already would get it twice.
    const isBefore = (base: string): boolean => judgeOnDisk(item.change, base, undefined) !== 'applied';
    const base =
      run.length > 0 ? (await this.copies.inGit(item.time)).find((each) => fits(each) && isBefore(each)) : undefined;
    if (base === undefined || asRead(base) === asRead(this.content ?? '')) return;
    // Unless the known content was discarded, something that the record lacks has changed the file.
    const doubts = this.isDiscarded ? [] : this.doubts;
    if (this.content !== undefined && !this.isDiscarded) doubts.push({ cause: 'differs', ref: item.ref });
    this.isDiscarded ||= this.content !== undefined;
    this.startFrom(await this.styled(base, item));
    this.doubts = doubts;
    this.isFromGit = true;
    const odd = this.glimpses.find(({ note }) => !asRead(base).includes(asRead(note.lines ?? '')));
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
    this.isDiscarded = this.isFromGit = this.isRemoved = false;
  }

  private set(content: string): void {
    this.content = content;
    this.states.add(asRead(content));
  }

  private async styled(text: string, item: Evidence): Promise<string> {
    const { onDisk, inGit } = this.copies;
    const others = this.content === undefined ? [onDisk, ...(await inGit(item.time))] : [this.content];
    const copies = others.filter((copy) => copy !== undefined);
    // OpenCode's read does not show whether the last line ends.
    const unended =
      item.type === 'content' ? copies.find((copy) => `${asRead(copy)}\n` === text && !copy.endsWith('\n')) : undefined;
    return unended ?? inStyleOf(copies, text);
  }

  private doubt(cause: Doubt['cause'], item?: Evidence): void {
    if (this.doubts.every((doubt) => doubt.cause !== cause)) this.doubts.push({ cause, ref: item?.ref ?? '' });
  }
}
