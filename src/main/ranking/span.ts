import { z } from 'zod';
import { periodsOf } from '../../shared/match-clock.ts';
import type { Match, Moment } from '../../shared/match.ts';
import { InputError } from '../base/errors.ts';

/** Each end is an ISO 8601 time, or `kick-off`, `half-time`, `second-half` or `full-time`. */
export interface Span {
  from?: string;
  to?: string;
}

const IsoTime = z.union([z.iso.datetime({ offset: true }), z.iso.datetime({ offset: true, precision: -1 })]);

/** A test of whether a time is in the span, ends included, unless it has none. A post with no time is in no span. */
export function resolveSpan({ from, to }: Span, match: Match, moments: Moment[]) {
  if (from === undefined && to === undefined) return undefined;
  const fromMs = from === undefined ? -Infinity : timeFrom('from', from, match, moments);
  const toMs = to === undefined ? Infinity : timeFrom('to', to, match, moments);
  if (fromMs > toMs) throw new InputError(`from: "${from}" is later than "${to}".`);
  return (timeMs: number | undefined) => timeMs !== undefined && timeMs >= fromMs && timeMs <= toMs;
}

function timeFrom(field: string, given: string, match: Match, moments: Moment[]): number {
  const text = given.trim().toUpperCase().replace(' ', 'T');
  const iso = [text, `${text}Z`, `${text}T00:00Z`].find((candidate) => IsoTime.safeParse(candidate).success);
  const timeMs = iso ? Date.parse(iso) : landmarksOf(match, moments).get(given.replace(/[\s-]/g, '').toLowerCase());
  if (timeMs !== undefined && !Number.isNaN(timeMs)) return timeMs;
  throw new InputError(
    `${field}: "${given}" is not a time. Give one like 2021-11-27T13:45:00Z or, for a match with a kick-off, ` +
      'kick-off, half-time, second-half or full-time.',
  );
}

function landmarksOf(match: Match, moments: Moment[]) {
  const kickoffMs = Date.parse(match.kickoff ?? '');
  const { halfTimeMs, restartMs, fullTimeMs } = periodsOf(kickoffMs, match.events, moments);
  return new Map([
    ['kickoff', kickoffMs],
    ['halftime', halfTimeMs],
    ['secondhalf', restartMs],
    ['fulltime', fullTimeMs],
  ]);
}
