import type { GroundGoal } from '../../../shared/contract/grounds.ts';
import type { StoredMatch } from '../../../shared/contract/matches.ts';
import type { Replay } from '../../../shared/contract/sources.ts';
import { HOUR_MS } from '../../../shared/durations.ts';
import { matchClock, periodsOf } from '../../../shared/match-clock.ts';
import { type Moment, matchTitle, scoreFrom, standingGoals } from '../../../shared/match.ts';
import type { Services } from '../../live/services.ts';

/** A match is live from the team news until the talk after the whistle. */
const AROUND_MS = HOUR_MS;
/** No match is still live this long after its kick-off, so its moments need not be read. */
const LONGEST_MS = 5 * HOUR_MS;

export type LiveMatch = StoredMatch & { moments: Moment[] };

/** Matches that are on together: the real ones, or those of a replay. A rehearsal's goal is never offered as real. */
export interface Programme {
  nowMs: number;
  matches: LiveMatch[];
}

const kickoffMsOf = ({ match }: StoredMatch) => Date.parse(match.kickoff ?? '');

function programmeOf({ moments }: Services, stored: StoredMatch[], nowMs: number): Programme {
  const matches = stored
    .toSorted((a, b) => kickoffMsOf(a) - kickoffMsOf(b) || matchTitle(a.match).localeCompare(matchTitle(b.match)))
    .map((each) => ({ ...each, moments: moments.list(each.id) }));
  return { nowMs, matches };
}

export function liveProgramme(services: Services): Programme {
  const nowMs = Date.now();
  const near = services.matches.list().filter((stored) => {
    const playedMs = nowMs - kickoffMsOf(stored);
    const isNear = playedMs >= -AROUND_MS && playedMs < LONGEST_MS;
    return isNear && stored.kind === 'real' && !services.matches.doomed.has(stored.id);
  });
  const isLive = (each: LiveMatch) =>
    nowMs < periodsOf(kickoffMsOf(each), each.match.events, each.moments).fullTimeMs + AROUND_MS;
  return { nowMs, matches: programmeOf(services, near, nowMs).matches.filter(isLive) };
}

export function replayProgramme(services: Services, { matches, positionMs }: Replay): Programme {
  const stored = matches.map(({ matchId }) => services.matches.get(matchId));
  return programmeOf(services, stored, positionMs);
}

export function standingOf({ id: matchId, kind, match, moments }: LiveMatch, atMs: number) {
  return { matchId, kind, match, score: scoreFrom(moments), clock: matchClock(match, moments, atMs) };
}

/** A feed's goal can be placed ahead of the clock. It has no posts until then, and would hide those scored meanwhile. */
export function latestGoalIn({ matches, nowMs }: Programme): GroundGoal | undefined {
  const goals = matches.flatMap((live) =>
    standingGoals(live.moments).map((moment) => ({ live, moment, atMs: Date.parse(moment.at) })),
  );
  const latest = goals.toSorted((a, b) => a.atMs - b.atMs).findLast(({ atMs }) => atMs <= nowMs);
  return latest && { ...standingOf(latest.live, latest.atMs), moment: latest.moment };
}
