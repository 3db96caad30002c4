import { DAY_MS, HOUR_MS } from '../../shared/durations.ts';
import { InputError } from '../base/errors.ts';
import { readWrittenTime, type DateOrder, type WrittenTime } from './date-spelling.ts';
import { excerpt } from './values.ts';

/** What is known of a file's times beyond their own text. */
export interface TimeRules {
  dateOrder?: DateOrder;
  /** The user's zone: turns a clock's time into the real one. */
  fromZone?(wallMs: number): number;
  onWarning?(message: string): void;
}

export class AmbiguousDateError extends InputError {}

const X_EPOCH_MS = 1_288_834_974_657;
const CANONICAL =
  /^20\d\d-(?!02-29|02-3|0[469]-31|11-31)(?:0[1-9]|1[0-2])-(?:0[1-9]|[12]\d|3[01])T(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d\.\d{3}Z$/;
const X_V1_TIME = /^\w{3} \w{3} (?!29|3)\d\d \d\d:\d\d:\d\d \+0000 20\d\d$/;

/** Programs write a missing date as the start of 1900, 1970, 2000 or 2001, and no network is that old. */
const EARLIEST_POST_MS = Date.UTC(2002, 0);

/** Whether a post can have been written at this time. A day's grace allows for a wrong zone. */
export function isPossibleTime(time: string | undefined) {
  const ms = Date.parse(time ?? '');
  return ms >= EARLIEST_POST_MS && ms <= Date.now() + DAY_MS;
}

export async function zoneRule(name: string) {
  const { DateTime, Info } = await import('luxon');
  const zone = Info.normalizeZone(name.trim().replace(/^(?=[+-]\d)/, 'UTC'));
  if (!zone.isValid) throw new InputError(`${excerpt(name)} is not a time zone: write it as Europe/London or +01:00`);
  return (wallMs: number) =>
    DateTime.fromMillis(wallMs, { zone: 'utc' }).setZone(zone, { keepLocalTime: true }).toMillis();
}

/** The time inside an X or Mastodon id, if the written time bears it out in some zone. */
export function timeInId(id: string | undefined, { readings, hasClock }: WrittenTime) {
  if (!id || !/^\d{15,20}$/.test(id)) return undefined;
  const agrees = (ms: number) =>
    readings.some(({ wallMs }) => ms >= wallMs - 14.1 * HOUR_MS && ms <= wallMs + (hasClock ? 12.1 : 36) * HOUR_MS);
  const x = Number(BigInt(id) >> 22n) + X_EPOCH_MS;
  const mastodon = Number(BigInt(id) >> 16n);
  if (agrees(x)) return { ms: x, network: 'x' as const };
  return agrees(mastodon) ? { ms: mastodon, network: 'mastodon' as const } : undefined;
}

function settle(text: string, field: string, id: string | undefined, rules: TimeRules) {
  const written = readWrittenTime(text);
  if (!written) throw new InputError(`"${field}" is not a time: ${excerpt(text)}`);
  const { readings, offsetMs, unknownZone, hasClock } = written;
  const chosen = readings.filter(({ order }) => !order || !rules.dateOrder || order === rules.dateOrder);
  const wallMs = chosen[0]?.wallMs;
  const isClear = wallMs !== undefined && chosen.every((reading) => reading.wallMs === wallMs);
  if (isClear && offsetMs !== undefined) return wallMs - offsetMs;
  if (isClear && hasClock && rules.fromZone) return rules.fromZone(wallMs);

  const inId = timeInId(id, written);
  if (inId) return inId.ms;
  if (wallMs === undefined) throw new InputError(`"${field}" is not a ${rules.dateOrder} date: ${excerpt(text)}`);
  if (!isClear) {
    const fix = 'choose the date order, or write dates as 2024-12-31';
    throw new AmbiguousDateError(`the date ${excerpt(text)} is ambiguous between day first and month first: ${fix}`);
  }
  if (rules.fromZone) return rules.fromZone(wallMs);
  if (unknownZone)
    throw new InputError(
      `the time zone of ${excerpt(text)} is unknown: choose the time zone, or write an offset such as +01:00`,
    );
  rules.onWarning?.(`the times in "${field}" name no time zone, so they were read as UTC`);
  return wallMs;
}

/** A time in the form that `Post` keeps. One with no zone comes from the post's id where it can, else is UTC. */
export function postTime(value: unknown, field: string, id?: string, rules: TimeRules = {}) {
  if (value == null || value === '') return undefined;
  if (typeof value !== 'string' && typeof value !== 'number') {
    throw new InputError(`"${field}" is not a time: ${excerpt(value)}`);
  }
  const text = String(value);
  // The two spellings of X's APIs skip the general reader, except on days that some months lack.
  if (CANONICAL.test(text)) return text;
  const ms = X_V1_TIME.test(text) ? Date.parse(text) : NaN;
  return new Date(ms || settle(text, field, id, rules)).toISOString();
}

/** For a time that a post can do without, such as its author's. */
export function optionalTime(value: unknown, rules?: TimeRules) {
  try {
    return postTime(value, '', undefined, { ...rules, onWarning: undefined });
  } catch {
    return undefined;
  }
}
