// The patch format that GPT models edit with, in Codex and in OpenCode.
import { posix, win32 } from 'node:path';
import type { Action, Change, Replacement } from '../core/model/event.ts';
import { isWindowsPath } from '../core/paths.ts';

type Edit = Extract<Action, { type: 'edit' }>;

export function absolutePath(cwd: string, path: string): string {
  return (isWindowsPath(cwd) ? win32 : posix).resolve(cwd || '/', path);
}

/** One edit for each file. */
export function patchEdits(patch: string, cwd: string): Edit[] {
  const edit = (path: string, change: () => Change): Edit => ({
    type: 'edit',
    path: absolutePath(cwd, path.trim()),
    change,
  });
  const files = patch
    .replaceAll('\r\n', '\n')
    .replace(/\n?^\*\*\* End Patch[\s\S]*/m, '')
    .split(/\n(?=\*\*\* (?:Add|Delete|Update) File: )/);
  return files.flatMap((file) => {
    const [, kind, path = '', movedTo, body = ''] =
      /^\*\*\* (\w+) File: (.+)(?:\n\*\*\* Move to: (.+))?\n?([\s\S]*)/.exec(file) ?? [];
    if (kind === 'Add')
      return [edit(path, () => ({ type: 'write', content: body && `${body.replace(/^\+/gm, '')}\n` }))];
    if (movedTo) return moveEdits(absolutePath(cwd, path.trim()), absolutePath(cwd, movedTo.trim()), body);
    if (kind === 'Update') return [edit(path, () => hunksOf(body))];
    return kind ? [edit(path, () => ({ type: 'delete' }))] : [];
  });
}

/** A move deletes one file, and makes another by applying its hunks to the first. */
export function moveEdits(from: string, to: string, diff: string): [Edit, Edit] {
  const change = (): Change => (/^[+-]/m.test(diff) ? hunksOf(diff) : { type: 'opaque' });
  return [
    { type: 'edit', path: from, change: () => ({ type: 'delete' }) },
    { type: 'edit', path: to, change, movedFrom: from },
  ];
}

export function hunksOf(diff: string): Change {
  const replacements: Replacement[] = [];
  for (const hunk of diff
    .replace(/\n$/, '')
    .split(/(?:^|\n)@@.*\n?/)
    .filter(Boolean)) {
    const lines = hunk.split('\n').filter((line) => !/^(?:\*\*\* |\\)/.test(line));
    const without = (sign: string): string[] =>
      lines.filter((line) => !line.startsWith(sign)).map((line) => line.slice(1));
    const [before, after] = [without('+').join('\n'), without('-')];
    // With no line to find, the place of an addition is not known.
    if (!before.trim()) return { type: 'opaque' };
    replacements.push({ before, after: after.join('\n'), all: false, takesLineBreak: after.length === 0 });
  }
  return { type: 'replace', replacements };
}
