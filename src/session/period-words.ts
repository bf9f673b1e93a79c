import { localDay, localTime, type Period, startOfDay } from '../core/time.ts';
import { bilingual, type Language } from '../core/words/language.ts';

export const periodWords = bilingual(
  {
    between: (from: string, to: string): string => `${from} to ${to}`,
    upTo: (to: string): string => `the time up to ${to}`,
    onward: (from: string): string => `${from} onward`,
    reversed: (since: string, from: string, until: string, to: string): string =>
      `--since "${since}" (${from}) lies after --until "${until}" (${to})`,
  },
  {
    between: (from, to) => `${from} 〜 ${to}`,
    upTo: (to) => `${to} まで`,
    onward: (from) => `${from} 以降`,
    reversed: (since, from, until, to) =>
      `--since「${since}」（${from}）が --until「${until}」（${to}）より後になっています`,
  },
);

/** In local time. A period that has begun and has no end is told up to today. */
export function periodText({ from, to }: Period, { lang, now }: { lang: Language; now: number }): string {
  const say = periodWords[lang];
  if (from === -Infinity) return say.upTo(endText(to));
  if (to === Infinity && from > now) return say.onward(startText(from));
  const [start, end] = [startText(from), to === Infinity ? localDay(now) : endText(to)];
  return start === end ? start : say.between(start, end);
}

export function startText(from: number): string {
  return from === startOfDay(from) ? localDay(from) : localTime(from);
}

export function endText(to: number): string {
  return to === startOfDay(to) ? localDay(to - 1) : localTime(to - 1);
}
