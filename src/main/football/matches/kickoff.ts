import { HOUR_MS } from '../../../shared/durations.ts';
import { InputError } from '../../base/errors.ts';
import { readWrittenTime } from '../../posts/date-spelling.ts';

/** In a file, brackets after a time only comment on its zone. Typed straight after the clock, they name it. */
const BRACKETED_ZONE = /(?<=:\d\d(?: ?[ap]m)?) ?\((.*)\)\s*$/i;

/** How far a time zone's clocks are ahead of UTC at an instant. No zone means this computer's. */
function offsetMs(timeMs: number, timeZone?: string): number {
  const name = new Intl.DateTimeFormat('en', { timeZone, timeZoneName: 'longOffset' }).format(timeMs);
  const [, sign, hours = 0, minutes = 0] = /GMT([+-])(\d\d):(\d\d)/.exec(name) ?? [];
  return (sign === '-' ? -1 : 1) * (Number(hours) + Number(minutes) / 60) * HOUR_MS;
}

/** People also write a clock as 12.30 or 3pm, which files do not. */
const withColon = (typed: string) =>
  typed.replace(/(?<=[ ,]\d\d?)\.(?=\d\d(?![\d.]))/, ':').replace(/(?<=[ ,]\d\d?)(?= ?[ap]m\b)/i, ':00');

/** A time as people type it, to ISO 8601 in UTC. One that names no zone is read in `timeZone`, or as local time. */
export function parseKickoff(typed: string, timeZone?: string): string {
  const written = readWrittenTime(withColon(typed).replace(BRACKETED_ZONE, ' $1'));
  const [wallMs, ...otherReadings] = new Set(written?.readings.map((reading) => reading.wallMs));
  if (!written?.hasClock || written.unknownZone || wallMs === undefined || otherReadings.length > 0) {
    throw new InputError(
      `The kick-off "${typed.slice(0, 60)}" is not a date and time: write it as 2021-11-27 12:30, or 2021-11-27T12:30:00Z for UTC.`,
    );
  }
  const aheadMs = written.offsetMs ?? offsetMs(wallMs - offsetMs(wallMs, timeZone), timeZone);
  return new Date(wallMs - aheadMs).toISOString();
}
