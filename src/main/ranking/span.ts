import { z } from 'zod';
import { MINUTE_MS } from '../../shared/durations.ts';
import type { Match, Moment } from '../../shared/match.ts';
import { InputError } from '../base/errors.ts';

/** Minutes from kick-off at which each break usually falls, for a match that has no moment to say. */
const USUAL = { halfTime: 47, secondHalf: 62, fullTime: 112 };
const BREAK_MINUTES = USUAL.secondHalf - USUAL.halfTime;

/** Each end is an ISO 8601 time, or `kick-off`, `half-time`, `second-half` or `full-time`. */
export interface Span {
  from?: string;
  to?: string;
}

const IsoTime = z.union([z.iso.datetime({ offset: true }), z.iso.datetime({ offset: true, precision: -1 })]);

/** A test of whether a time is in the span, ends included. A post with no time is in no span that has an end. */
export function resolveSpan({ from, to }: Span, match: Match, moments: Moment[]) {
  if (from === undefined && to === undefined) return () => true;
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
  const kickoff = Date.parse(match.kickoff ?? '');
  const timeOfKind = (kind: Moment['kind'], usualMinutes: number) => {
    const moment = moments.find((candidate) => candidate.kind === kind && !candidate.status);
    return moment ? Date.parse(moment.at) : kickoff + usualMinutes * MINUTE_MS;
  };
  const halfTime = timeOfKind('half-time', USUAL.halfTime);
  return new Map([
    ['kickoff', kickoff],
    ['halftime', halfTime],
    ['secondhalf', halfTime + BREAK_MINUTES * MINUTE_MS],
    ['fulltime', timeOfKind('full-time', USUAL.fullTime)],
  ]);
}
