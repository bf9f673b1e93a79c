// What a command that writes to the memory answers. A secret is mentioned in the answer itself, as MCP shows no warnings.
import { syncMessages } from '../../locales/sync.ts';
import type { View } from '../../locales/view.ts';
import { renderChanged } from '../../render/memory.ts';

export interface Written {
  path: string;
  proposed?: number;
  hasSecret: boolean;
}

export function writtenText(written: Written, view: View): string {
  return renderChanged(written, view) + (written.hasSecret ? `${syncMessages[view.lang].secretWritten}\n` : '');
}

export function writtenJson({ path, hasSecret }: Written, shapes: typeof import('../../render/json.ts')): object {
  return shapes.memoryJson(hasSecret ? { path, hasSecret } : { path });
}
