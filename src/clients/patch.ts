// The patch format that GPT models edit with, in Codex and in OpenCode.
import { posix, win32 } from 'node:path';
import type { Action, Change, Replacement } from '../model/event.ts';
import { isWindowsPath } from '../model/paths.ts';

type Edit = Extract<Action, { type: 'edit' }>;

export function absolutePath(cwd: string, path: string): string {
  return (isWindowsPath(cwd) ? win32 : posix).resolve(cwd || '/', path);
}

/** One edit for each file. A move deletes one file and makes another. */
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
    if (kind === 'Update' && !movedTo) return [edit(path, () => hunksOf(body))];
    return kind
      ? [edit(path, () => ({ type: 'delete' })), ...(movedTo ? [edit(movedTo, () => ({ type: 'opaque' }))] : [])]
      : [];
  });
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
