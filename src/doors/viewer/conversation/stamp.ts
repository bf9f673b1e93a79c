import { createHash } from 'node:crypto';
import { statSync } from 'node:fs';
import { ifReadable } from '../../../core/io/files.ts';
import type { Place } from '../../../features/show/target.ts';
import type { Context } from '../../../session/context.ts';
import { presenceOf } from '../../../session/running.ts';

/** Changes when the conversation grows, or its process starts or ends. It takes no reading of the transcript. */
export function stampOf(context: Context, { session, path }: Place): string {
  const sizes = [session.path, path].map((file) => ifReadable(() => statSync(file).size));
  const signs = [sizes, session.lastActive, presenceOf(context, session)];
  return createHash('sha256').update(JSON.stringify(signs)).digest('hex').slice(0, 12);
}
