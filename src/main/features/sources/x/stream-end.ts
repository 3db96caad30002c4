import { HOUR_MS } from '../../../../shared/durations.ts';
import type { Match } from '../../../../shared/match.ts';
import type { Services } from '../../../live/services.ts';
import type { Assignment } from '../source.ts';
import type { Switchboard } from '../switchboard.ts';

/** Extra time, penalties and the talk afterwards. A stream left on for longer would only run up a bill. */
const STREAM_MS = 4 * HOUR_MS;

export const streamEndMs = ({ kickoff }: Match, startedMs: number) =>
  Math.max(kickoff ? Date.parse(kickoff) : 0, startedMs) + STREAM_MS;

export const isStreamed = ({ untilMs = Infinity }: Assignment) => Date.now() < untilMs;

/** Moves the end of each match on X's stream with its kick-off, and reopens a stream that has ended too soon. */
export function followKickoff({ events, matches, background }: Services, switchboard: Switchboard) {
  const follow = background.job('Following the kick-off', async () => {
    for (const assignment of switchboard.assignmentsOf('x')) {
      // An end of zero is a collection, which has no stream.
      if (!assignment.untilMs || !matches.has(assignment.matchId)) continue;
      const { startedMs = Math.min(Date.now(), assignment.untilMs - STREAM_MS) } = assignment;
      const untilMs = streamEndMs(matches.get(assignment.matchId).match, startedMs);
      if (untilMs === assignment.untilMs) continue;
      await switchboard.add('x', { ...assignment, startedMs, untilMs });
      return true;
    }
    return false;
  });
  events.on('change', (topic) => topic === 'matches' && switchboard.assignmentsOf('x').length > 0 && void follow());
}
