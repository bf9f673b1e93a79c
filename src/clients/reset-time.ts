// When a usage limit ends, from the words of the error that reported it.
import { DAY_MS } from '../core/time.ts';

const INSTANT = /resets (\d{4}-\d\d-\d\dT[\d:.]+Z)/i;
/** `resets 3:30pm (Asia/Tokyo)`, or `resets Feb 4 at 11am (America/New_York)`. */
const CLOCK =
  /\bresets? (?:at )?(?:(?<month>[a-z]{3}) (?<day>\d\d?)(?:,| at)? )?(?<hour>\d\d?)(?::(?<minute>\d\d))?\s?(?<half>[ap])m(?: \((?<zone>[\w/+-]+)\))?/i;
const MONTHS = 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ');
const MINUTE_MS = 60_000;

/** `saidAt` is the error's own time: a clock time means the next such time after it. */
export function resetTimeIn(error: string, saidAt: number): number | undefined {
  const instant = INSTANT.exec(error)?.[1];
  if (instant) return Date.parse(instant) || undefined;
  const { month, day, hour, minute = 0, half, zone } = CLOCK.exec(error)?.groups ?? {};
  const offset = hour === undefined ? undefined : offsetAt(saidAt, zone);
  const monthIndex = month === undefined ? undefined : MONTHS.indexOf(month.toLowerCase());
  if (offset === undefined || monthIndex === -1) return undefined;

  const today = new Date(saidAt + offset);
  const hours = (Number(hour) % 12) + (half?.toLowerCase() === 'p' ? 12 : 0);
  const candidates = [0, 1].map((later) => {
    const year = today.getUTCFullYear();
    const onClock =
      monthIndex === undefined
        ? Date.UTC(year, today.getUTCMonth(), today.getUTCDate() + later, hours, Number(minute))
        : Date.UTC(year + later, monthIndex, Number(day), hours, Number(minute));
    // Summer time may begin or end in between.
    return onClock - (offsetAt(onClock - offset, zone) ?? offset);
  });
  // The message drops the seconds, and may be written just after the time that it names.
  const slack = monthIndex === undefined ? 5 * MINUTE_MS : DAY_MS;
  return candidates.find((time) => time > saidAt - slack);
}

/** How far the zone, or else this machine, is ahead of UTC. Undefined for a name that is no zone's. */
function offsetAt(time: number, timeZone: string | undefined): number | undefined {
  try {
    const named = new Intl.DateTimeFormat('en', { timeZone, timeZoneName: 'longOffset' }).format(time);
    const [, sign = '+', hours = 0, minutes = 0] = /GMT([+-])(\d\d):(\d\d)/.exec(named) ?? [];
    return (sign === '-' ? -1 : 1) * (Number(hours) * 60 + Number(minutes)) * MINUTE_MS;
  } catch (error) {
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}
