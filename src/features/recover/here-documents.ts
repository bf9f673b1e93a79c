// A file that the shell wrote from a here-document is on record in full.

import { baseName, samePath } from '../../core/paths.ts';
import { readShell, type ShellCommand } from '../../core/shell/commands.ts';
import { intentsOf } from '../../work/files/file-commands.ts';
import type { FileStep } from '../../work/files/file-history.ts';
import type { Checkouts } from '../../work/paths/checkouts.ts';
import { Deeds } from '../why/index.ts';

export interface HereDocument {
  content: string;
  /** Nothing else in the line can have changed the file. */
  isFinal: boolean;
}

const HARMLESS = /^(?:cd|mkdir|chmod|ls|wc|cat|tee|echo)$/;

/** Undefined unless the step wrote the whole file once, and the shell left the text as it stands. */
export function hereDocumentOf({ result }: FileStep, path: string, checkouts: Checkouts): HereDocument | undefined {
  const action = result?.call.action;
  if (!result || action?.type !== 'command' || !action.command.includes('<<')) return undefined;
  const deeds = new Deeds(checkouts);
  deeds.take(result);
  const [deed, another] = deeds.all.filter((each) => samePath(each.path, path));
  const change = deed?.type === 'edit' && !another ? deed.change() : undefined;
  if (change?.type !== 'write') return undefined;

  const { content } = change;
  const commands = readShell(action.command);
  const redirections = commands.flatMap((command) => command.redirections);
  const sources = redirections.filter(({ body }) => body === content);
  if (sources.length === 0 || !sources.every(({ isVerbatim }) => isVerbatim)) return undefined;
  const targets = commands.flatMap(intentsOf).flatMap(({ paths }) => paths);
  const writes = targets.filter(({ text, expands, glob }) => expands || glob || baseName(text) === baseName(path));
  return { content, isFinal: writes.length === 1 && commands.every(isHarmless) };
}

/** Of two redirections of one kind, only the last counts. */
function isHarmless({ program, redirections }: ShellCommand): boolean {
  return HARMLESS.test(program) && new Set(redirections.map(({ operator }) => operator)).size === redirections.length;
}
