import type { Ground } from '../../shared/contract/grounds.ts';
import { Side, matchTitle } from '../../shared/match.ts';
import { openDesk } from '../core/navigation.ts';
import { timeOfDay } from '../text/format.ts';
import { BestPost } from './best-post.tsx';
import { Pulse } from './pulse.tsx';

interface GroundTileProps {
  ground: Ground;
  nowMs: number;
  isOpen: boolean;
  hasLatestGoal: boolean;
}

export function GroundTile({ ground, nowMs, isOpen, hasLatestGoal }: GroundTileProps) {
  const { matchId, match, score, clock, goals, best } = ground;
  const scorersOf = (side: Side) =>
    goals
      .filter(({ moment }) => moment.side === side)
      .map((goal) => `${goal.moment.player?.split(' ').at(-1) ?? ''} ${goal.clock ?? ''}`.trim())
      .join(', ');
  return (
    <li className="ground" data-latest={hasLatestGoal} aria-label={matchTitle(match)}>
      <button type="button" className="ground-head" title="Open it on the desk" onClick={() => openDesk(matchId)}>
        <span className="ground-clock figure">
          {clock === 'Pre-match' && match.kickoff ? timeOfDay(match.kickoff) : clock}
          {isOpen && <small>On desk</small>}
        </span>
        {Side.options.map((side, index) => (
          <span key={side} className="ground-side">
            <strong className="clip">{match[side].shortName}</strong>
            <span className="note clip figure">{scorersOf(side)}</span>
            <b className="figure">{score[index]}</b>
          </span>
        ))}
      </button>
      <Pulse ground={ground} />
      <BestPost post={best} nowMs={nowMs} />
    </li>
  );
}
