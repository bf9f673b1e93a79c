// One id can have files in several folders: the stub that entering a worktree leaves, or a copy made by hand.
import { statSync } from 'node:fs';
import { ifReadable, parseJson, readBytes, withFile } from '../../core/io/files.ts';
import type { SessionFile } from '../../core/model/session.ts';
import { readEnvelope, timeOf } from './records.ts';

const TAIL_BYTES = 256 * 1024;

/** Of each session's files, the one with the latest reply, and of those the longest. */
export function withoutCopies(files: SessionFile[]): SessionFile[] {
  const byId = new Map<string, SessionFile>();
  for (const file of files) {
    const known = byId.get(file.id);
    if (!known || isFurther(file, known)) byId.set(file.id, file);
  }
  return byId.size === files.length ? files : [...byId.values()];
}

function isFurther(file: SessionFile, other: SessionFile): boolean {
  const [own, others] = [progressOf(file), progressOf(other)];
  return (own.replied - others.replied || own.size - others.size || own.modified - others.modified) > 0;
}

function progressOf({ path }: SessionFile): { replied: number; size: number; modified: number } {
  const progress = ifReadable(() => {
    const { size, mtimeMs: modified } = statSync(path);
    const from = Math.max(0, size - TAIL_BYTES);
    const lines = withFile(path, (fd) => readBytes(fd, from, size - from))
      .toString()
      .split('\n');
    const replies = lines
      .filter((line) => line.includes('"assistant"'))
      .map(parseJson)
      .filter((record) => readEnvelope(record).type === 'assistant');
    const replied = Math.max(0, ...replies.map((record) => timeOf(record) ?? 0));
    // A long file is no stub, even if a bulky result hides its last reply.
    return { replied: replied || (from > 0 ? modified : 0), size, modified };
  });
  return progress ?? { replied: 0, size: 0, modified: 0 };
}
