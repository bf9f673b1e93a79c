// What the user is told when the memory store or the system refuses.

import { EXIT, isSystemError, TsuzukiError } from '../../core/errors.ts';
import { MemoryError } from '../../core/model/memory.ts';
import { printable } from '../../core/text/text.ts';
import type { Context } from '../../session/context.ts';
import { storeWords } from './words/store.ts';

/** Reads memory that is only an addition: if the store refuses, that is reported and the rest goes on. */
export async function unlessRefused<T>(context: Context, read: () => Promise<T>): Promise<T | undefined> {
  return context.attempt(read).catch((error: unknown) => {
    if (!(error instanceof MemoryError)) throw error;
    context.host.err(`tsuzuki: ${printable(storeWords[context.view.lang].refusal(error.refusal).message)}\n`);
    return undefined;
  });
}

/** The error as the user should see it. */
export function worded({ view }: Context, error: unknown): unknown {
  if (isSystemError(error)) {
    const hint = view.say.systemHints[error.code ?? ''];
    return hint && !error.syscall?.startsWith('spawn')
      ? new TsuzukiError(EXIT.wrongCall, { message: error.message, hint })
      : error;
  }
  if (!(error instanceof MemoryError)) return error;
  const isAbsent = ['missing', 'no_section', 'no_versions'].includes(error.refusal.type);
  return new TsuzukiError(isAbsent ? EXIT.notFound : EXIT.wrongCall, storeWords[view.lang].refusal(error.refusal));
}
