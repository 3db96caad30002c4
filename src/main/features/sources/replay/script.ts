import type { Replay } from '../../../../shared/contract/sources.ts';
import { MINUTE_MS } from '../../../../shared/durations.ts';
import { matchClock } from '../../../../shared/match-clock.ts';
import { type Match, type MatchEvent, type Moment, WHISTLES, matchTitle } from '../../../../shared/match.ts';
import { RefusedError } from '../../../base/errors.ts';
import type { Services } from '../../../live/services.ts';
import { momentOfEvent } from '../event-moment.ts';

/** Around kick-off. Earlier posts go in at the start, and a stray from next week does not stretch the bar. */
const SPAN = { beforeMs: 60 * MINUTE_MS, afterMs: 240 * MINUTE_MS };
const CUED: Moment['kind'][] = ['goal', 'penalty', 'red-card', 'var', ...WHISTLES, 'other'];

/** What a replay needs of a stored match, apart from its posts. */
export interface Script {
  originalId: number;
  match: Match;
  moments: Moment[];
  fromMs: number;
  toMs: number;
  /** Where it begins: just before kick-off. */
  startMs: number;
  /** The feed's events and the editor's marks, each with the time when it became known. In time order. */
  reports: ({ atMs: number } & ({ event: MatchEvent } | { mark: Moment }))[];
  cues: (Replay['cues'][number] & { atMs: number })[];
}

export function scriptOf({ matches, moments: momentStore }: Services, originalId: number): Script {
  const { match } = matches.get(originalId);
  const { firstMs, lastMs } = matches.spanOf(originalId);
  if (firstMs === undefined || lastMs === undefined)
    throw new RefusedError(`${matchTitle(match)} has no dated posts to replay.`);
  const kickoffMs = match.kickoff ? Date.parse(match.kickoff) : firstMs;
  const within = (timeMs: number) => Math.min(Math.max(timeMs, firstMs), lastMs);
  const [fromMs, toMs] = [within(kickoffMs - SPAN.beforeMs), within(kickoffMs + SPAN.afterMs)];

  const moments = momentStore.list(originalId);
  const knownMs = ({ at, detectedAt }: Moment) => Math.max(Date.parse(at), Date.parse(detectedAt));
  // When a goal was ruled out is not kept, so it is left to the crowd, who cheer it and then hear of it.
  const events = match.events.flatMap((event) => {
    const moment = momentOfEvent(match, moments, event);
    return moment && !moment.status ? { atMs: knownMs(moment), event } : [];
  });
  const marks = moments.flatMap((mark) =>
    mark.source === 'editor' && !mark.status ? { atMs: knownMs(mark), mark } : [],
  );
  const cues = moments
    .filter(
      ({ kind, status, at }) =>
        CUED.includes(kind) && status !== 'dismissed' && Date.parse(at) >= fromMs && Date.parse(at) <= toMs,
    )
    .map(({ id, kind, at }) => ({
      originalId,
      momentId: id,
      kind,
      atMs: Date.parse(at),
      clock: matchClock(match, moments, Date.parse(at)),
    }));
  const reports = [...events, ...marks].sort((a, b) => a.atMs - b.atMs);
  return { originalId, match, moments, fromMs, toMs, startMs: within(kickoffMs - MINUTE_MS), reports, cues };
}
