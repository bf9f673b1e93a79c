export const DAY_MS = 86_400_000;

/** What a typed time names: a month, a day, a minute or an instant. `to` is the first millisecond after it. */
export interface Period {
  from: number;
  to: number;
}

export type TimeProblem = 'unreadable' | 'no_such_day' | 'day_or_month' | 'minutes_or_months' | 'short_year';

const UNITS: [RegExp, number][] = [
  [/^(?:min(?:ute)?s?|分)$/, 60_000],
  [/^(?:h|hours?|時間)$/, 3_600_000],
  [/^(?:d|days?|日)$/, DAY_MS],
  [/^(?:w|weeks?|週間?)$/, 7 * DAY_MS],
  [/^(?:mo|months?|[かヶケカヵ]月)$/, 30 * DAY_MS],
];
const DAYS_AGO = [
  /^(?:today|今日|きょう|本日)$/,
  /^(?:yesterday|昨日|きのう)$/,
  /^(?:(?:the )?day before yesterday|一昨日|おと[とつ]い)$/,
];
/** With the hours between which each lies. A night runs into the next day. */
const PARTS_OF_DAY: [RegExp, number, number][] = [
  [/(?: morning|の?朝|の?午前中?)$/, 0, 12],
  [/(?: afternoon|の?午後)$/, 12, 18],
  [/(?: evening|の?夕方)$/, 16, 24],
  [/(?: night|の?[夜晩])$/, 18, 30],
];
const NUMBERS = 'a|an|one|一 two|二 three|三 four|四 five|五 six|六 seven|七 eight|八 nine|九 ten|十'.split(' ');
/** From Monday, on which a week begins. */
const WEEKDAYS = [
  /^(?:mon(?:day)?|月曜日?)$/,
  /^(?:tue(?:s|sday)?|火曜日?)$/,
  /^(?:wed(?:nesday)?|水曜日?)$/,
  /^(?:thu(?:rs?|rsday)?|木曜日?)$/,
  /^(?:fri(?:day)?|金曜日?)$/,
  /^(?:sat(?:urday)?|土曜日?)$/,
  /^(?:sun(?:day)?|日曜日?)$/,
];
const WEEKS_AGO = [/^(?:this[ _-]?week|今週|こんしゅう)$/, /^(?:last[ _-]?week|先週|せんしゅう)$/, /^先[々先]週$/];
const MONTHS_AGO = [/^(?:this[ _-]?month|今月)$/, /^(?:last[ _-]?month|先月)$/, /^先[々先]月$/];
const MONTHS = 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ');
const CLOCK =
  /(?:^|(?<=\d)[t_@]|[ ,]{1,9}|(?<=[日)]))(午前|午後)?(\d{1,2})(?::(\d\d)(?::(\d\d)(?:\.(\d+))?)?|時(?:(\d{1,2})分(?:(\d{1,2})秒)?)?) ?(am|pm)? ?(z|utc|gmt|jst|[+-]\d\d(?::?\d\d)?)?$/;

/** Local time unless a zone is given. A time of day alone is taken on the day of `now`. */
export function parseTime(typed: string, now: number): Period | TimeProblem {
  const text = typed.normalize('NFKC').trim().toLowerCase();
  const [, amount, unit = ''] = /^(\d{1,5}) ?(\D+?)(?: ago|前)?$/.exec(text) ?? [];
  if (amount && unit === 'm') return 'minutes_or_months';
  const step = UNITS.find(([pattern]) => pattern.test(unit))?.[1];
  if (step) return { from: now - Number(amount) * step, to: now - Number(amount) * step + 1 };

  const named = weekOrMonth(text, now) ?? partOfDay(text, now);
  if (named) return named;

  const clock = CLOCK.exec(text);
  const date = dateIn(
    text
      .slice(0, clock?.index)
      .replace(/\([月火水木金土日]\)/, '')
      .trim() || (clock ? 'today' : ''),
    now,
  );
  if (typeof date === 'string') return date;
  const [year, month, day] = date;
  const start = new Date(year, month - 1, day ?? 1);
  if (start.getMonth() !== month - 1) return 'no_such_day';
  if (!clock)
    return { from: +start, to: +(day === undefined ? new Date(year, month) : new Date(year, month - 1, day + 1)) };

  const [, japaneseHalf, hours, minute = clock[6], second = clock[7], fraction = '0', , , half = japaneseHalf, zone] =
    clock;
  const hour = half ? (Number(hours) % 12) + (/pm|午後/.test(half) ? 12 : 0) : Number(hours);
  if (hour > 23 || Number(minute) > 59 || Number(second) > 59) return 'no_such_day';
  const parts = [
    year,
    month - 1,
    day ?? 1,
    hour,
    Number(minute ?? 0),
    Number(second ?? 0),
    Number(`0.${fraction}`) * 1000,
  ] as const;
  const from = zone ? Date.UTC(...parts) - offsetOf(zone) : +new Date(...parts);
  return { from, to: from + (second ? 1000 : minute ? 60_000 : 3_600_000) };
}

/** A time as it is meant in a sentence: "two days ago" is that whole day, and not an instant of it. */
export function parseSpan(typed: string, now: number): Period | undefined {
  const text = typed.normalize('NFKC').trim().toLowerCase();
  const [, count = '', unit = ''] = /^(\d+|[a-z]+(?= )|.) ?(\D+?)(?: ago|前)$/.exec(text) ?? [];
  const amount = /^\d/.test(count) ? Number(count) : NUMBERS.findIndex((names) => names.split('|').includes(count)) + 1;
  const step = UNITS.find(([pattern]) => pattern.test(unit))?.[1];
  if (step === undefined) {
    // On a Monday, people call that day today, and "Monday" is the one before.
    const period = parseTime(isWeekday(text) ? `last ${text}` : text, now);
    return typeof period === 'string' ? undefined : period;
  }
  if (step < DAY_MS) return { from: now - (amount + 1) * step, to: now - (amount - 1) * step };
  if (step === DAY_MS) return { from: startOfDay(now, -amount), to: startOfDay(now, 1 - amount) };
  return step === 7 * DAY_MS ? weekBefore(now, amount) : monthBefore(now, amount);
}

function partOfDay(typed: string, now: number): Period | undefined {
  const text = typed
    .replace(/^けさ$/, '今朝')
    .replace(/^ゆうべ$/, '昨夜')
    .replace(/^tonight$/, 'this night');
  const part = PARTS_OF_DAY.find(([pattern]) => pattern.test(text));
  if (!part) return undefined;
  const [pattern, first, last] = part;
  const day = text
    .replace(pattern, '')
    .replace(/^(?:this|今)$/, 'today')
    .replace(/^(?:last|昨)$/, 'yesterday');
  const period = parseTime(day, now);
  if (typeof period === 'string') return undefined;
  return { from: new Date(period.from).setHours(first), to: new Date(period.from).setHours(last) };
}

function weekOrMonth(text: string, now: number): Period | undefined {
  const weeks = indexIn(WEEKS_AGO, text);
  if (weeks !== undefined) return weekBefore(now, weeks);
  if (/^(?:(?:last|the) weekend|先?週末)$/.test(text)) {
    const monday = weekBefore(now, 0).from;
    return { from: startOfDay(monday, -2), to: monday };
  }
  const month = Number(/^(1[0-2]|0?[1-9])月$/.exec(text)?.[1]);
  const months = month ? (new Date(now).getMonth() + 13 - month) % 12 : indexIn(MONTHS_AGO, text);
  return months === undefined ? undefined : monthBefore(now, months);
}

function weekBefore(now: number, weeks: number): Period {
  const from = startOfDay(now, -weekdayOf(now) - 7 * weeks);
  return { from, to: startOfDay(from, 7) };
}

function monthBefore(now: number, months: number): Period {
  const [year, month] = [new Date(now).getFullYear(), new Date(now).getMonth() - months];
  return { from: +new Date(year, month), to: +new Date(year, month + 1) };
}

/** A weekday alone is the latest such day, and `last friday` the latest before today. `先週の金曜` lies in that week. */
function daysSinceWeekday(text: string, now: number): number | undefined {
  const ordered = text.replace(/^(\w+) (\w+ week)$/, '$2 $1');
  const [, lead = '', name = ''] =
    /^(?:((?:last|this)(?: week)?|[今先々]{1,2}週)[ の_-]?)?(.*?)\.?$/.exec(ordered) ?? [];
  const weekday = indexIn(WEEKDAYS, name);
  if (weekday === undefined) return undefined;
  const inThisWeek = weekdayOf(now) - weekday;
  const weeks = lead === 'this' ? 0 : indexIn(WEEKS_AGO, lead);
  if (weeks !== undefined) return inThisWeek + 7 * weeks;
  const latest = (inThisWeek + 7) % 7;
  return lead === 'last' ? latest || 7 : latest;
}

export function isWeekday(typed: string): boolean {
  return indexIn(WEEKDAYS, typed.normalize('NFKC').trim().toLowerCase()) !== undefined;
}

function indexIn(patterns: RegExp[], text: string): number | undefined {
  const index = patterns.findIndex((pattern) => pattern.test(text));
  return index < 0 ? undefined : index;
}

/** 0 for Monday. */
export function weekdayOf(time: number): number {
  return (new Date(time).getDay() + 6) % 7;
}

/** Local midnight, `days` later. It counts by the calendar, since a day on which the clocks change is not 24 hours. */
export function startOfDay(time: number, days = 0): number {
  const date = new Date(time);
  return +new Date(date.getFullYear(), date.getMonth(), date.getDate() + days);
}

function dateIn(text: string, now: number): [year: number, month: number, day?: number] | TimeProblem {
  const today = new Date(now);
  const daysAgo = indexIn(DAYS_AGO, text) ?? daysSinceWeekday(text, now);
  if (daysAgo !== undefined) {
    today.setDate(today.getDate() - daysAgo);
    return [today.getFullYear(), today.getMonth() + 1, today.getDate()];
  }
  const numbers = (/^(\d{4})(\d\d)(\d\d)$/.exec(text)?.slice(1) ?? text.match(/\d+/g) ?? []).map(Number);
  const [a = 0, b = 0, c] = numbers;
  if (/^(?:\d{8}|\d{4} ?[-/.年] ?\d{1,2}(?:月|(?: ?[-/.月] ?\d{1,2}日?))?)$/.test(text)) return [a, b, c];
  const latest = (month: number, day: number): [number, number, number] => {
    const year = today.getFullYear();
    return [+new Date(year, month - 1, day) > now ? year - 1 : year, month, day];
  };
  if (/^\d{1,2}月 ?\d{1,2}日$/.test(text)) return latest(a, b);
  const named =
    MONTHS.indexOf(/^(?:\d{1,2}\w* )?([a-z]{3})[a-z]*\.?(?: \d{1,2}\w{0,2})?(?:,? \d{4})?$/.exec(text)?.[1] ?? '') + 1;
  if (named > 0 && numbers.length > 0) return a > 999 ? [a, named] : b > 0 ? [b, named, a] : latest(named, a);
  if (/^\d\d?[-/.]\d\d?[-/.]\d\d?$/.test(text)) return 'short_year';
  if (!/^\d\d?[-/.]\d\d?(?:[-/.]\d{4})?$/.test(text)) return 'unreadable';
  if (a <= 12 && b <= 12 && a !== b) return 'day_or_month';
  const [month, day] = a > 12 ? [b, a] : [a, b];
  return c === undefined ? latest(month, day) : [c, month, day];
}

function offsetOf(zone: string): number {
  const [, sign = '+', hours = zone === 'jst' ? 9 : 0, minutes = 0] = /([+-])(\d\d):?(\d\d)?/.exec(zone) ?? [];
  return (sign === '-' ? -1 : 1) * (Number(hours) * 60 + Number(minutes)) * 60_000;
}

/** `2026-12-01T09:30:05+09:00`: local, and the same instant on any machine. */
export function zonedTime(time: number): string {
  const [, clock, hours, minutes] = /^(\S+) GMT([+-]\d\d)(\d\d)/.exec(new Date(time).toTimeString()) ?? [];
  return `${localTime(time).slice(0, 10)}T${clock}${hours}:${minutes}`;
}

/** `2026-12-01 09:30`, in local time. */
export function localTime(time: number): string {
  const shifted = new Date(time - new Date(time).getTimezoneOffset() * 60_000);
  return shifted.toISOString().slice(0, 16).replace('T', ' ');
}

/** `2026-12-01`, in local time. */
export function localDay(time: number): string {
  return localTime(time).slice(0, 10);
}
