import { createRequire } from 'node:module';
import { join } from 'node:path';
import type { Host } from './host.ts';

/** One of the further bundles in dist/, which keep their libraries out of every other start. */
export function loadBundle<Exports>({ packageRoot }: Host, name: 'prompts' | 'screen' | 'servers'): Exports {
  return createRequire(join(packageRoot, 'dist', 'tsuzuki.js'))(`./${name}.cjs`);
}
