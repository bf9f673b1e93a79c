// Plays a session's steps on a model of the working tree, git's index and its head.
import { posix } from 'node:path';
import type { Lazy } from '../../core/model/event.ts';
import { pathKey } from '../../core/paths.ts';
import { type Checkouts, withSlashes } from '../paths/checkouts.ts';
import { type FileStep, matcherOf, type Target, type Writing } from './steps.ts';

export type TreeStep = FileStep & { bySubagent?: boolean };

/** A state that the session put a file in. No version at all is the file as the session found it. */
export interface Version {
  at: number;
  /** `moved`: it lives on under another name. */
  gone?: 'removed' | 'moved' | undefined;
  /** When the session first wrote it, unless it is known to be older. */
  bornAt?: number | undefined;
  move?: { from: TreeFile; at: number } | undefined;
  /** After a move with no edit since: the version that the file had under its first name. */
  unedited?: { version: Version | undefined };
}

export interface TreeFile {
  path: string;
  key: string;
  work?: Version | undefined;
  index?: Version | undefined;
  head?: Version | undefined;
  beforeStash?: Pick<TreeFile, 'index' | 'head'> | undefined;
  history: { at: number; version: Version | undefined }[];
  /** It is the project's, or a file tool changed it outside the temporary folders. */
  counts: boolean;
  /** A file tool or git said that it was new. */
  isNew?: boolean;
  isSeen?: boolean;
  readAt?: number;
  /** The last edit whose text is on record. */
  lastEdit?: Lazy<Writing>;
  root?: string;
}

type Step<Type extends FileStep['type']> = TreeStep & { type: Type };

/** What builds and tools leave behind. The shell's work on these is no change to the project. */
const GENERATED =
  /\/(?:\.git|node_modules|dist|_?build|target|coverage|\.?te?mp|\.cache|\.next|\.?venv|__pycache__)(?:\/|$)|\.(?:log|out|te?mp|bak|orig|pid|pyc|tsbuildinfo|DS_Store)$/;
const HAS_EXTENSION = /[^/]\.\w+$|\/(?:[A-Z]\w*file|LICENSE|\.\w*(?:rc|ignore))$/;

export class FileTree {
  readonly files = new Map<string, TreeFile>();
  /** The files and folders that the shell removed or moved, and where it moved folders to. */
  readonly swept = new Map<string, TreeStep>();
  private readonly directories = new Set<string>();
  private readonly checkouts: Checkouts;

  constructor(checkouts: Checkouts) {
    this.checkouts = checkouts;
  }

  play(step: TreeStep): void {
    if (step.type === 'read') this.read(step);
    else if (step.type === 'edit' || step.type === 'delete' || step.type === 'changed') this.edit(step);
    else if (step.type === 'write' || step.type === 'rewrite') this.writeAll(step);
    else if (step.type === 'makeDirectory') this.directories.add(pathKey(step.target.path));
    else if (step.type === 'remove') this.removeAll(step);
    else if (step.type === 'move' || step.type === 'copy') this.transfer(step);
    else if (step.type === 'restore') this.restore(step);
    else if (step.type === 'commit') this.commit(step);
    else if (step.type === 'stash' || step.type === 'unstash') this.stash(step);
    else if (step.type === 'stage' || step.type === 'unstage') {
      for (const file of this.inCheckout(step.root, step.target))
        file.index = step.type === 'stage' ? file.work : file.head;
    }
  }

  private read(step: Step<'read'>): void {
    const file = this.fileAt(step.path);
    file.path = step.path;
    file.isSeen = true;
    if (!step.bySubagent) file.readAt = step.at;
  }

  private edit(step: Step<'edit' | 'delete' | 'changed'>): void {
    const file = this.fileAt(step.path);
    const by = step.type === 'changed' ? 'tool' : step.by;
    if (by === 'tool') Object.assign(file, { path: step.path, counts: !this.checkouts.isScratch(step.path) });
    const created = step.type === 'edit' && step.created;
    if (created && !file.work) file.isNew = true;
    if (step.type === 'delete') this.remove(file, step);
    else this.write(file, step, created || (by === 'shell' && !file.isSeen));
    if (step.type === 'edit' && step.isVerbatim) file.lastEdit = step.change;
    file.isSeen = true;
  }

  private writeAll(step: Step<'write' | 'rewrite'>): void {
    const known = this.covered(step.target).filter(exists);
    // Git rewrites only some of a folder's files.
    const isOne = !step.target.glob && known.every(({ key }) => key === pathKey(step.target.path));
    if (isOne && (step.type === 'write' || known.length > 0 || HAS_EXTENSION.test(step.target.path))) {
      const file = this.fileAt(step.target.path);
      this.write(file, step, step.type === 'write' && !file.isSeen);
    } else if (step.target.glob) for (const file of known) this.write(file, step, false);
  }

  private write(file: TreeFile, step: TreeStep, mayBeNew: boolean): void {
    const { work } = file;
    const bornAt = work ? work.bornAt : mayBeNew ? step.at : undefined;
    this.set(file, { at: step.at, bornAt, move: work?.gone ? undefined : work?.move }, step);
  }

  private removeAll(step: Step<'remove'>): void {
    const { target, proves, byGit } = step;
    const covered = this.covered(target).filter(({ work, isSeen }) => work || isSeen);
    // Of a file that was never seen, only its name and place tell whether git tracks it.
    const isNamed = covered.length === 0 && proves && !target.glob && (byGit || HAS_EXTENSION.test(target.path));
    for (const file of isNamed ? [this.fileAt(target.path)] : covered.filter(exists)) {
      file.counts ||= byGit && this.checkouts.holds(target.path);
      this.remove(file, step);
      if (byGit) file.index = file.work;
    }
    if (!target.glob) this.swept.set(target.path, step);
  }

  private remove(file: TreeFile, step: TreeStep): void {
    const { move, bornAt } = file.work ?? {};
    const isCommitted = file.head !== undefined && !file.head.gone;
    // Git knows a moved file by its old name until the move is committed.
    const origin = !isCommitted && move?.from.work?.gone === 'moved' ? move.from : undefined;
    if (origin) this.remove(origin, step);
    this.set(file, { at: step.at, gone: origin ? 'moved' : 'removed', bornAt: isCommitted ? undefined : bornAt }, step);
  }

  private transfer(step: Step<'move' | 'copy'>): void {
    const { target, to } = step;
    const key = pathKey(target.path);
    const covered = this.covered(target).filter(exists);
    const isFolder = target.glob || covered.some((file) => file.key !== key);
    const looksLikeFolder = HAS_EXTENSION.test(target.path) && !HAS_EXTENSION.test(to) && !/\/\.[^/]*$/.test(to);
    const goesInto =
      step.intoDirectory || target.glob || this.isDirectory(to) || (looksLikeFolder && !this.files.has(pathKey(to)));
    const base = goesInto ? posix.dirname(target.path) : target.path;
    if (/[*?]/.test(base) && target.glob) return;
    const destinationOf = (path: string): string =>
      to + withSlashes(path).normalize('NFC').slice(base.normalize('NFC').length);
    for (const file of isFolder ? covered : [this.fileAt(target.path)]) {
      const destination = this.fileAt(destinationOf(file.path));
      if (destination === file) continue;
      if (step.type === 'move') this.move(file, destination, step);
      else this.write(destination, step, !destination.isSeen);
      if (step.byGit) [file.index, destination.index] = [file.work, destination.work];
    }
    if (step.type === 'move' && !target.glob) this.swept.set(target.path, step).set(destinationOf(target.path), step);
  }

  private move(source: TreeFile, destination: TreeFile, step: Step<'move' | 'copy'>): void {
    const { work } = source;
    const { at } = step;
    const from = work?.move?.from ?? source;
    this.judge(source);
    this.judge(destination);
    destination.counts ||=
      (step.byGit && this.checkouts.holds(destination.path)) || (source.counts && !this.checkouts.holds(source.path));
    if (from === destination && work?.unedited) this.set(destination, work.unedited.version, step);
    else if (from === destination || !from.counts || (work?.bornAt !== undefined && exists(destination)))
      this.write(destination, step, from !== destination && !destination.isSeen);
    else {
      const unedited = work?.move ? work.unedited : { version: work };
      if (source.isNew) destination.isNew = true;
      this.set(destination, { at, bornAt: work?.bornAt, move: { from, at }, ...(unedited && { unedited }) }, step);
    }
    const leavesProject = source.counts && !destination.counts;
    this.set(source, { at, gone: leavesProject ? 'removed' : 'moved', bornAt: work?.bornAt }, step);
  }

  private restore(step: Step<'restore'>): void {
    for (const file of this.inCheckout(step.root, step.target)) {
      const { work, index } = file;
      // Git leaves alone a file that it does not track, and fails if one is named.
      const mayBeUntracked = work && !work.gone && (work.bornAt !== undefined || work.move) && !index;
      if (mayBeUntracked && file.key !== pathKey(step.target.path)) continue;
      if (step.source === 'head') file.index = file.head;
      if (work === file.index) continue;
      this.set(file, file.index, step);
    }
  }

  // What is stashed comes back, so until then no restore may take it for lost.
  private stash({ type, root }: Step<'stash' | 'unstash'>): void {
    for (const file of this.inCheckout(root)) {
      const { index, head, work, beforeStash } = file;
      if (type === 'unstash') Object.assign(file, beforeStash, { beforeStash: undefined });
      else Object.assign(file, { index: work, head: work, beforeStash: beforeStash ?? { index, head } });
    }
  }

  private commit({ root, all, created, deleted }: Step<'commit'>): void {
    const files = this.inCheckout(root);
    // If nothing is known to be staged, something unseen staged it.
    const takesAll = all || files.every(({ index, head }) => index === head);
    for (const file of files) {
      if (takesAll) file.index = file.work;
      if (file.head !== file.index) file.beforeStash = undefined;
      file.head = file.index;
    }
    for (const path of created) {
      const file = this.files.get(pathKey(path));
      if (file) file.isNew = true;
    }
    for (const path of deleted) {
      const sweep = this.files.get(pathKey(path))?.work ? undefined : this.sweepOver(path);
      if (sweep?.type !== 'remove') continue;
      const file = this.fileAt(path);
      this.remove(file, sweep);
      file.head = file.index = file.work;
    }
  }

  private sweepOver(path: string): TreeStep | undefined {
    const parent = posix.dirname(path);
    return this.swept.get(path) ?? (parent === path ? undefined : this.sweepOver(parent));
  }

  private set(file: TreeFile, version: Version | undefined, step: TreeStep): void {
    this.judge(file);
    file.work = version;
    file.history.push({ at: step.at, version });
  }

  private fileAt(path: string): TreeFile {
    const key = pathKey(path);
    const file = this.files.get(key) ?? { path: this.checkouts.spell(path), key, history: [], counts: false };
    this.files.set(key, file);
    return file;
  }

  private judge(file: TreeFile): void {
    if (file.counts || !this.checkouts.holds(file.path)) return;
    file.counts = !GENERATED.test(withSlashes(file.path).slice(this.checkouts.rootOf(file.path).length));
  }

  private isDirectory(path: string): boolean {
    const key = pathKey(path);
    return (
      this.directories.has(key) || this.covered({ path, glob: false }).some((file) => file.key !== key && exists(file))
    );
  }

  /** The known files that a path names or holds. */
  private covered(target: Target): TreeFile[] {
    const matches = matcherOf(target);
    const files: TreeFile[] = [];
    for (const file of this.files.values()) if (matches(file.key)) files.push(file);
    return files;
  }

  /** The changed ones among them, without those of a worktree inside the checkout. */
  private inCheckout(root: string, target: Target = { path: root, glob: false }): TreeFile[] {
    const key = pathKey(root);
    return this.covered(target).filter((file) => {
      if (file.history.length === 0) return false;
      file.root ??= pathKey(this.checkouts.rootOf(file.path));
      return file.root === key || file.root === file.key;
    });
  }
}

function exists({ work, isSeen }: TreeFile): boolean {
  return work ? !work.gone : isSeen === true;
}
