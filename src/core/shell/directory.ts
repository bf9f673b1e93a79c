// Where a shell stands, as far as the text of a line tells.
import { posix } from 'node:path';
import { isWindowsPath } from '../paths.ts';
import type { Word } from './syntax.ts';

export interface Directory {
  /** Absolute, from `~`, or relative to where the line began, which is `.`. It has forward slashes. */
  path: string;
  /** False if a variable or a substitution is part of it. `path` then holds that as it was written. */
  known: boolean;
}

export const LINE_START: Directory = { path: '.', known: true };
export const UNKNOWN: Directory = { path: '$OLDPWD', known: false };
/** No real path is longer, and the limit keeps a line of endless `cd`s linear. */
const MAX_PATH = 1024;

/** Where `cd target` leads from `from`. `variables` are those that the line has set. */
export function moveTo(from: Directory, target: Word, variables: Map<string, Word>): Directory {
  const { text, expands, glob } = withVariable(target, variables);
  if (text.length + from.path.length > MAX_PATH) return UNKNOWN;
  const path = text.replaceAll('\\', '/');
  const known = !expands && !glob;
  if (isRooted(path) || (expands && /^[$`]/.test(path))) return { path: known ? tidy(path) : path, known };
  const joined = `${from.path}/${path}`;
  return known && from.known ? { path: tidy(joined), known } : { path: joined, known: false };
}

export function isRooted(path: string): boolean {
  return /^(?:\/|~(?:\/|$))/.test(path) || isWindowsPath(path);
}

function withVariable(word: Word, variables: Map<string, Word>): Word {
  const [written, name = ''] = (word.expands && /^\$\{?(\w+)\}?(?=\/|$)/.exec(word.text)) || [];
  const value = variables.get(name) ?? (name === 'HOME' ? { text: '~', expands: false } : undefined);
  if (!written || !value) return word;
  const rest = word.text.slice(written.length);
  return { ...word, text: value.text + rest, expands: value.expands || /[$`{]/.test(rest) };
}

function tidy(path: string): string {
  return posix.normalize(path).replace(/(?<=.)\/$/, '');
}
