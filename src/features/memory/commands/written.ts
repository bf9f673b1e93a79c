// What a command that writes to the memory answers. A secret is mentioned in the answer itself, as MCP shows no warnings.

import type { View } from '../../../core/words/view.ts';
import { renderChanged } from '../text.ts';
import { storeWords } from '../words/store.ts';

export interface Written {
  path: string;
  /** How many of the document's decisions still wait for the user. */
  proposed?: number;
  /** The commands that confirm some of those. */
  confirmations?: string[];
  hasSecret: boolean;
}

export function writtenText(written: Written, view: View): string {
  const { proposed = 0, confirmations = [], hasSecret } = written;
  const say = storeWords[view.lang];
  const commands = confirmations.length > 0 ? confirmations.map(view.command) : [say.confirmInViewer];
  const waiting = proposed > 0 ? [say.stillProposed(proposed), ...commands.map((line) => `  ${line}`)] : [];
  const notes = [...waiting, ...(hasSecret ? [say.secretWritten] : [])];
  return renderChanged(written, view) + notes.map((line) => `${line}\n`).join('');
}

export function writtenJson({ path, hasSecret }: Written): object {
  return hasSecret ? { path, hasSecret } : { path };
}
