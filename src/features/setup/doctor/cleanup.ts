import type { ClientSetup } from '../../../clients/client-setup.ts';
import { ifReadable } from '../../../core/io/files.ts';
import type { Context } from '../../../session/context.ts';
import { reportWords } from '../words/reports.ts';
import type { Finding } from './types.ts';

const SHORT_CLEANUP_DAYS = 7;

/** How soon the client deletes its transcripts. */
export function cleanupFindings({ view }: Context, { folders }: ClientSetup): Finding[] {
  const retention = ifReadable(() => folders?.retention());
  if (!retention) return [];
  const { days, desktopDays } = retention;
  const { cleanup, cleanupMistyped, keepLonger } = reportWords[view.lang].doctor;
  if (days === undefined) return [{ id: 'cleanup', ...cleanupMistyped }];
  return [
    { id: 'cleanup', message: cleanup(days, desktopDays), fix: days < SHORT_CLEANUP_DAYS ? keepLonger : undefined },
  ];
}
