import { HOUR_MS, MINUTE_MS } from '../../shared/durations.ts';
import { periodsOf } from '../../shared/match-clock.ts';
import { type Match, type Moment, standingGoals } from '../../shared/match.ts';
import type { Adjustment } from '../../shared/merit.ts';
import type { Gist } from '../football/gist.ts';

/** A post is fresh for some minutes, and then loses merit by the minute, down to a limit. */
const AGE = { freshMinutes: 10, aMinute: 0.01, most: 0.4 };
const PRE_MATCH = 0.6;
const OLD_SCORE = 0.8;
/** The order moves in steps, so that the clock alone seldom offers the editor a new one. */
const STEP_MS = 5 * MINUTE_MS;

/** Where a match stands while it is being played. */
export interface Present {
  nowMs: number;
  kickoffMs: number;
  /** When each goal that stands was scored. */
  goalsMs: number[];
}

/**
 * Absent once a match has been over for an hour: its posts are then a record, and none is stale. A replay's clock
 * is the time of its newest post.
 */
export function presentOf(match: Match, moments: Moment[], clockMs: number): Present | undefined {
  const kickoffMs = Date.parse(match.kickoff ?? '');
  const { fullTimeMs } = periodsOf(kickoffMs, match.events, moments);
  if (!(clockMs >= kickoffMs && clockMs < fullTimeMs + HOUR_MS)) return undefined;
  const goalsMs = standingGoals(moments).map(({ at }) => Date.parse(at));
  return {
    nowMs: clockMs - ((clockMs - kickoffMs) % STEP_MS),
    kickoffMs,
    goalsMs: goalsMs.filter((ms) => ms <= clockMs),
  };
}

const isPreMatch = (timeMs: number, { nowMs, kickoffMs }: Present) => timeMs < kickoffMs && nowMs > kickoffMs;

/** What a post loses by its time alone. */
export function ageing(timeMs: number, present: Present): Adjustment[] {
  if (isPreMatch(timeMs, present)) return [{ reason: 'pre-match', amount: -PRE_MATCH }];
  const minutes = Math.floor((present.nowMs - timeMs) / MINUTE_MS) - AGE.freshMinutes;
  return minutes > 0 ? [{ reason: 'old', amount: -Math.min(AGE.most, AGE.aMinute * minutes) }] : [];
}

/** What a post loses by giving a score that a later goal has changed. */
export function outscoring(timeMs: number, { goals }: Gist, { goalsMs }: Present): Adjustment[] {
  const isOld = goals !== undefined && goals < goalsMs.length && goalsMs.some((ms) => ms > timeMs);
  return isOld ? [{ reason: 'old-score', amount: -OLD_SCORE }] : [];
}

/** The match has moved on from what the post says. Age alone does not do that. */
export const isOutOfDate = (timeMs: number, gist: Gist, present: Present) =>
  isPreMatch(timeMs, present) || outscoring(timeMs, gist, present).length > 0;
