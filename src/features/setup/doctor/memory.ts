// Whether memory opens, and whether the background work on it succeeded.

import { hookRecord } from '../../../core/hook-log.ts';
import { MemoryError } from '../../../core/model/memory.ts';
import { localTime } from '../../../core/time.ts';
import type { Context } from '../../../session/context.ts';
import { storeOf, storeWords } from '../../memory/index.ts';
import { reportWords } from '../words/reports.ts';
import type { Finding } from './types.ts';

export function choreFindings({ host, view }: Context, chores: string[]): Finding[] {
  return chores.flatMap((name) => {
    const { ran, failed } = hookRecord(host, name);
    if (!failed || failed.time !== ran) return [];
    return [{ id: name, ...storeWords[view.lang].choreFailed(name, localTime(failed.time), failed.message) }];
  });
}

export function memoryFindings(context: Context): Finding[] {
  const { lang } = context.view;
  try {
    storeOf(context);
    return [];
  } catch (error) {
    if (!(error instanceof MemoryError)) throw error;
    const { message, hint = reportWords[lang].doctor.editConfig } = storeWords[lang].refusal(error.refusal);
    return [{ id: 'memory', message, fix: hint }];
  }
}
