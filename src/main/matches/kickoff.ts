import { HOUR_MS } from '../../shared/durations.ts';
import type { Match } from '../../shared/match.ts';
import { InputError } from '../errors.ts';

const TIME =
  /^(\d{4})[-/](\d\d?)[-/](\d\d?)[T ,]+(\d\d?)(?:[:.](\d\d))?(?::(\d\d)(?:\.\d+)?)? ?(am|pm)? ?(Z|UTC|GMT|BST|[+-]\d\d(?::?\d\d)?)?$/i;
const NAMED_MONTH =
  /^(?:[a-z]+day,? )?(?:(\d\d?)(?:st|nd|rd|th)? )?([a-z]{3})[a-z]*(?: (\d\d?)(?:st|nd|rd|th)?)?,? (\d{4})/i;
const MONTHS = 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ');
const MATCH_MS = 2 * HOUR_MS;

/** How far a time zone's clocks are ahead of UTC at an instant. No zone means this computer's. */
function offsetMs(timeMs: number, timeZone?: string): number {
  const name = new Intl.DateTimeFormat('en', { timeZone, timeZoneName: 'longOffset' }).format(timeMs);
  return statedOffsetMs(name.slice(name.indexOf('GMT') + 3));
}

function statedOffsetMs(zone: string): number {
  if (zone.toUpperCase() === 'BST') return HOUR_MS;
  const [, sign, hours = 0, minutes = 0] = /([+-])(\d\d):?(\d\d)?/.exec(zone) ?? [];
  return (sign === '-' ? -1 : 1) * (Number(hours) + Number(minutes) / 60) * HOUR_MS;
}

/** "27 November 2021" and "Nov 27, 2021" become 2021-11-27. 03/04/2021 is left to be refused: it is two dates. */
function withNumericDate(typed: string): string {
  return typed
    .replace(NAMED_MONTH, (whole, dayBefore, name: string, dayAfter, year) => {
      const month = MONTHS.indexOf(name.toLowerCase()) + 1;
      return month > 0 ? `${year}-${month}-${dayBefore ?? dayAfter}` : whole;
    })
    .replace(' at ', ' ');
}

/** A time as people type it, to ISO 8601 in UTC. One that names no zone is read in `timeZone`, or as local time. */
export function parseKickoff(typed: string, timeZone?: string): string {
  const refusal = new InputError(
    `The kick-off "${typed.slice(0, 60)}" is not a date and time: write it as 2021-11-27 12:30, or 2021-11-27T12:30:00Z for UTC.`,
  );
  const [, year, month, day, hours, minutes, seconds = '0', half, zone] =
    TIME.exec(withNumericDate(typed.trim().slice(0, 100))) ?? [];
  if (!year || !(minutes ?? half) || (half && Number(hours) > 12)) throw refusal;
  const hour = half ? (Number(hours) % 12) + (half.toLowerCase() === 'pm' ? 12 : 0) : hours;
  const two = (part: string | number = 0) => String(part).padStart(2, '0');
  const wallTime = `${year}-${two(month)}-${two(day)}T${two(hour)}:${two(minutes)}:${two(seconds)}.000Z`;
  const wallMs = Date.parse(wallTime);
  // Date.parse rolls 30 February over into March.
  if (Number.isNaN(wallMs) || new Date(wallMs).toISOString() !== wallTime) throw refusal;
  const aheadMs = zone ? statedOffsetMs(zone) : offsetMs(wallMs - offsetMs(wallMs, timeZone), timeZone);
  return new Date(wallMs - aheadMs).toISOString();
}

/** A match with no kick-off is the busiest two hours of its posts. */
export function withKickoff(match: Match, timesMs: number[]): Match {
  if (match.kickoff) return match;
  const times = Float64Array.from(timesMs).filter(Number.isFinite).sort();
  if (times.length === 0) return match;
  let best = { first: 0, posts: 0 };
  for (let first = 0, end = 0; first < times.length; first++) {
    while (end < times.length && times[end]! <= times[first]! + MATCH_MS) end++;
    if (end - first > best.posts) best = { first, posts: end - first };
  }
  return { ...match, kickoff: new Date(times[best.first]!).toISOString() };
}
