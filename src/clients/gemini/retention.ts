import { join } from 'node:path';
import { parse } from 'jsonc-parser';
import { ifReadable, readText } from '../../core/io/files.ts';
import { anything, flag, reader, text } from '../fields.ts';

const HOUR_MS = 3_600_000;
const UNIT_HOURS: Record<string, number> = { h: 1, d: 24, w: 7 * 24, m: 30 * 24 };

const readSettings = reader({ general: anything, sessionRetention: anything, enabled: flag, maxAge: text });

/** How long the user's settings have the client keep a session. Undefined if that is for good. */
export function retentionMs(home: string): number | undefined {
  const { general } = readSettings(parse(ifReadable(() => readText(join(home, 'settings.json'))) ?? ''));
  const { enabled = true, maxAge = '30d' } = readSettings(readSettings(general).sessionRetention);
  const [, amount, unit = ''] = /^(\d+)([hdwm])$/.exec(maxAge) ?? [];
  return (enabled && Number(amount) * (UNIT_HOURS[unit] ?? 0) * HOUR_MS) || undefined;
}
