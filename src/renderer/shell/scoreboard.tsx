import { matchClock } from '../../shared/match-clock.ts';
import { useCore } from '../core/use-core.ts';
import { KindBadge } from '../matches/kind-badge.tsx';
import { dayOf } from '../text/format.ts';

export function Scoreboard({ matchId }: { matchId: number }) {
  const overview = useCore('match', { matchId }).data;
  const moments = useCore('moments', { matchId }).data?.moments ?? [];
  if (!overview) return null;
  const { match, score, kind, nowMs, isKickoffGuessed } = overview;
  const clock = matchClock(match, moments, nowMs);
  return (
    <>
      <p className="scoreboard">
        <span className="clip" title={match.home.name}>
          {match.home.shortName}
        </span>
        <b className="figure" title="Counted from the goals on the timeline">
          {score[0]}–{score[1]}
        </b>
        <span className="clip" title={match.away.name}>
          {match.away.shortName}
        </span>
        {clock && <span className="scoreboard-clock figure">{clock}</span>}
      </p>
      {match.kickoff && (
        <span className="match-day note clip">
          {dayOf(match.kickoff)}
          {isKickoffGuessed && ', kick-off guessed'}
        </span>
      )}
      <KindBadge kind={kind} match={match} />
    </>
  );
}
