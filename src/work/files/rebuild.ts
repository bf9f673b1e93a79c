import type { Change } from '../../core/model/event.ts';
import type { FileNote } from '../../core/model/session.ts';
import { applyChange, asRead } from './changes.ts';
import type { ShellEffect } from './file-history.ts';

/** One thing that the record says of a file. */
export type Evidence = { time: number; ref: string } & (
  | { type: 'content'; note: FileNote; isBackup?: boolean }
  | { type: 'edit'; note: FileNote; change: Change; isPatch: boolean }
  | { type: 'cut_off'; change: Change }
  /** A shell command that may have written to it. */
  | { type: 'command'; effect: ShellEffect | undefined }
);

export interface Hole {
  cause: 'clipped' | 'altered' | 'misfit' | 'differs' | 'cut_off' | 'command';
  ref: string;
}

export interface Rebuilt {
  /** Undefined if the record has no whole content to start from. */
  content: string | undefined;
  /** Why the content may differ from the file's last. */
  holes: Hole[];
}

/** Replays the evidence, oldest first. Each whole content starts afresh. */
export function rebuild(evidence: Evidence[]): Rebuilt {
  let content: string | undefined;
  let holes: Hole[] = [];
  const restart = (whole: string | undefined): void => {
    if (whole === undefined) return;
    // A read shows neither a BOM nor CRLF, so a content that has them is the better copy.
    if (content === undefined || asRead(content) !== whole) content = whole;
    holes = [];
  };
  for (const item of evidence) {
    const { ref } = item;
    if (item.type === 'cut_off' || item.type === 'command') {
      holes.push({ cause: item.type, ref });
      continue;
    }
    const { before, after, lines, doubt } = item.note;
    if (item.type === 'content') {
      restart(after);
      if (lines !== undefined && !doubt && !asRead(content ?? lines).includes(asRead(lines)))
        holes.push({ cause: 'differs', ref });
    } else if (after !== undefined || item.change.type === 'write') {
      [content, holes] = [after ?? applyChange(content, item.change), []];
    } else {
      restart(before);
      if (item.change.type === 'delete') continue;
      const edited = applyChange(content, item.change);
      if (edited === undefined) holes.push({ cause: 'misfit', ref });
      content = edited ?? content;
    }
    if (doubt && (after ?? before) !== undefined) holes.push({ cause: doubt, ref });
  }
  return { content, holes };
}
