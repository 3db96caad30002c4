import { type Grounds, PULSE_MINUTES } from '../../../shared/contract/grounds.ts';
import type { TimelineMinute } from '../../../shared/contract/matches.ts';
import { MINUTE_MS } from '../../../shared/durations.ts';
import { matchClock } from '../../../shared/match-clock.ts';
import { standingGoals } from '../../../shared/match.ts';
import { mapPaced } from '../../base/pacing.ts';
import type { Heads } from './heads.ts';
import { type LiveMatch, type Programme, latestGoalIn, standingOf } from './programme.ts';

/** A timeline's minutes count from the kick-off, and leave out the quiet ones at each end. */
function pulseOf({ match }: LiveMatch, minutes: TimelineMinute[], nowMs: number): TimelineMinute[] {
  const kickoffMs = match.kickoff ? Date.parse(match.kickoff) : 0;
  const lastMs = kickoffMs + Math.floor((nowMs - kickoffMs) / MINUTE_MS) * MINUTE_MS;
  return Array.from({ length: PULSE_MINUTES }, (_, index) => {
    const atMs = lastMs - (PULSE_MINUTES - 1 - index) * MINUTE_MS;
    return minutes.find((minute) => minute.atMs === atMs) ?? { atMs, posts: 0, mood: 0 };
  });
}

export async function groundsView(programme: Programme, heads: Heads): Promise<Grounds> {
  const { nowMs, matches } = programme;
  const grounds = await mapPaced(matches, async (live) => {
    const { best, minutes } = await heads.of({ matchId: live.id });
    const goals = standingGoals(live.moments).map((moment) => ({
      moment,
      clock: matchClock(live.match, live.moments, Date.parse(moment.at)),
    }));
    return { ...standingOf(live, nowMs), goals, pulse: pulseOf(live, minutes, nowMs), best };
  });
  const goal = latestGoalIn(programme);
  if (!goal) return { nowMs, grounds };
  const { best } = await heads.of({ matchId: goal.matchId, momentId: goal.moment.id });
  return { nowMs, grounds, goal: { ...goal, best } };
}
