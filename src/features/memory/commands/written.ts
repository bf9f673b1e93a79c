// What a command that writes to the memory answers. A secret is mentioned in the answer itself, as MCP shows no warnings.

import type { View } from '../../../core/words/view.ts';
import { renderChanged } from '../text.ts';
import { storeWords } from '../words/store.ts';

export interface Written {
  path: string;
  proposed?: number;
  hasSecret: boolean;
}

export function writtenText(written: Written, view: View): string {
  return renderChanged(written, view) + (written.hasSecret ? `${storeWords[view.lang].secretWritten}\n` : '');
}

export function writtenJson({ path, hasSecret }: Written): object {
  return hasSecret ? { path, hasSecret } : { path };
}
