// The journal is stored once, as a file of entries for each day. Its layers are condensed from those as they are read,
// so an edit by hand or a sync shows in all of them, and no step can lose an entry.
import { statSync } from 'node:fs';
import { join } from 'node:path';
import type { JournalLayer, Layer } from '../../../core/model/memory.ts';
import { redact } from '../../../core/secrets/redact.ts';
import { fold } from '../../../core/text/fold.ts';
import { clipEnd } from '../../../core/text/text.ts';
import { DAY_MS, localTime } from '../../../core/time.ts';
import { notesIn, type Report, readIfAble, type Store } from './store.ts';

export const JOURNAL = 'journal';
/** A day's file is closed at this size, and the next gets a number. */
const ROTATE_BYTES = 64 * 1024;
const DAY_FILE = /^(\d{4}-\d\d-\d\d)(?:\.(\d+|summary))?$/;
/** `## 09:30 4d5611e5 · title · ending` */
export const ENTRY_HEADING = /^\ufeff?## +(\d\d?[:：]\d\d) +(\S+)(?: · (.*?))?\s*$/;
const WEEK_DAYS = 7;
/** A month's line is made from this many of its days. */
const SAMPLED_DAYS = 4;

export interface Day {
  date: string;
  /** Oldest first. */
  paths: string[];
  summary: string | undefined;
}

export interface Entry {
  time: string;
  session: string;
  label: string;
  lines: string[];
}

/** Newest first. */
export function journalDays({ directory }: Store, isTrusted: (path: string) => boolean = () => true): Day[] {
  const days = new Map<string, Day>();
  const files = [...notesIn(join(directory, JOURNAL))].sort(([a], [b]) => a.length - b.length || (a < b ? -1 : 1));
  for (const [name, path] of files) {
    const [, date, part] = DAY_FILE.exec(name) ?? [];
    if (!date || !isTrusted(path)) continue;
    const day = days.get(date) ?? { date, paths: [], summary: undefined };
    if (part === 'summary') day.summary = path;
    else day.paths.push(path);
    days.set(date, day);
  }
  return [...days.values()].sort((a, b) => (a.date < b.date ? 1 : -1));
}

/** The file that an entry of this time is added to. */
export function dayFile(store: Store, time: number): string {
  const date = localTime(time).slice(0, 10);
  const last = journalDays(store)
    .find((day) => day.date === date)
    ?.paths.at(-1);
  if (last && statSync(last).size < ROTATE_BYTES && readIfAble(last) !== undefined) return last;
  const number = Number(/\.(\d+)\.md$/i.exec(last ?? '')?.[1] ?? 1);
  return join(store.directory, JOURNAL, last ? `${date}.${number + 1}.md` : `${date}.md`);
}

/** A file of that day that no other writer has, and that comes after the others. */
export function spareDayFile({ directory }: Store, time: number): string {
  const number = Date.now() * 1000 + Math.floor(Math.random() * 1000);
  return join(directory, JOURNAL, `${localTime(time).slice(0, 10)}.${number}.md`);
}

/** Without the files that cannot be read. */
export function dayText({ paths }: Day, report?: Report): string {
  return paths.map((path) => readIfAble(path, report) ?? '').join('\n');
}

/** Each layer leaves out what a finer one shows. `skipped` is a session that is told of elsewhere. */
export function journalLayers(
  days: Day[],
  now: number,
  { skipped, report }: { skipped?: string | undefined; report: Report },
): JournalLayer[] {
  const entriesOf = (day: Day): Entry[] => entriesIn(dayText(day, report)).filter(({ session }) => session !== skipped);
  const firstIndex = days.findIndex((day) => entriesOf(day).length > 0);
  const [latest, ...older] = firstIndex < 0 ? [] : days.slice(firstIndex);
  if (!latest) return [];
  const [last, ...earlier] = entriesOf(latest).reverse();
  const weekStart = localTime(now - WEEK_DAYS * DAY_MS).slice(0, 10);
  const months = new Map<string, Day[]>();
  for (const day of older.filter(({ date }) => date < weekStart))
    months.set(day.date.slice(0, 7), [...(months.get(day.date.slice(0, 7)) ?? []), day]);
  const topics = (some: Day[]): string =>
    [...new Set(some.flatMap((day) => entriesOf(day).reverse().map(topicOf)))].join('; ');
  const gistOf = (day: Day): string =>
    (day.summary && readIfAble(day.summary, report)?.replace(/\s+/g, ' ').trim()) || topics([day]);
  const sample = (some: Day[]): Day[] => some.filter((_, index) => index % Math.ceil(some.length / SAMPLED_DAYS) === 0);
  const layers: Record<Layer, string[]> = {
    now: last ? [`${latest.date} ${last.time} ${last.session} · ${last.label}`, ...last.lines] : [],
    day: [...(latest.summary ? [`${latest.date}: ${shortened(gistOf(latest), 500)}`] : []), ...sessionLines(earlier)],
    week: older
      .filter(({ date }) => date >= weekStart)
      .map((day) => `${day.date}: ${shortened(gistOf(day), day.summary ? 500 : 240)}`),
    archive: [...months].map(([month, some]) => `${month} (${some.length}d): ${shortened(topics(sample(some)), 160)}`),
  };
  return Object.entries(layers).flatMap(([layer, lines]) =>
    lines.length > 0 ? [{ layer: layer as Layer, lines }] : [],
  );
}

/** Oldest first. */
export function entriesIn(text: string): Entry[] {
  const entries: Entry[] = [];
  for (const line of text.split(/\r?\n/)) {
    const [, time, session = '', label = ''] = ENTRY_HEADING.exec(line) ?? [];
    if (time) entries.push({ time: fold(time).padStart(5, '0'), session, label, lines: [] });
    else if (line.trim()) entries.at(-1)?.lines.push(line);
  }
  return entries.sort((a, b) => (a.time < b.time ? -1 : Number(a.time > b.time)));
}

/** One line for each session, from its newest entry. */
function sessionLines(entries: Entry[]): string[] {
  const newest = entries.filter(
    (entry, index) => entries.findIndex(({ session }) => session === entry.session) === index,
  );
  return newest.map(({ time, session, label, lines }) =>
    shortened([`${time} ${session}`, label, lines[0]?.replace(/^- /, '')].filter(Boolean).join(' · '), 300),
  );
}

function topicOf({ label }: Entry): string {
  return shortened(label.split(' · ')[0] ?? '', 70);
}

/** Entries are written redacted, but one typed by hand is not, and a cut could halve its secret. */
function shortened(text: string, bytes: number): string {
  return clipEnd(Buffer.byteLength(text) > bytes ? redact(text) : text, bytes);
}
