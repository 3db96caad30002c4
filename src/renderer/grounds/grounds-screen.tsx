import './grounds.css';
import { FlaskConical, LayoutGrid } from 'lucide-react';
import { useOpenMatchId } from '../core/open-match.ts';
import { useCore } from '../core/use-core.ts';
import { plural } from '../text/format.ts';
import { Badge } from '../ui/badge.tsx';
import { Empty, Unanswered } from '../ui/placeholder.tsx';
import { GroundTile } from './ground-tile.tsx';
import { LatestGoal } from './latest-goal.tsx';
import { rateOf } from './pulse.tsx';

/** Up to ten fill a laptop's screen, and more scroll. */
const tileSize = (count: number) => (count > 6 ? 'small' : count === 2 || count === 4 ? 'large' : 'medium');

export function GroundsScreen() {
  const openId = useOpenMatchId();
  const query = useCore('grounds', { matchId: openId }, { keepPrevious: true });
  if (!query.data) return <Unanswered query={query} what="the grounds" />;
  const { grounds, goal, nowMs } = query.data;
  if (grounds.length < 2) {
    return (
      <Empty icon={LayoutGrid} title={grounds.length === 0 ? 'No match is live' : 'Only one match is live'}>
        Matches show here together, from an hour before kick-off until an hour after the whistle.
      </Empty>
    );
  }
  const lastMinute = grounds.reduce((sum, ground) => sum + rateOf(ground), 0);
  return (
    <div className="grounds">
      <div className="grounds-head row">
        <h1>Around the grounds</h1>
        {grounds.some(({ match }) => match.isInvented) && (
          <Badge tone="warning" icon={FlaskConical}>
            Demo: clubs, goals and posts are all invented
          </Badge>
        )}
        <p className="note figure push">
          {grounds.length} matches · {plural(lastMinute, 'post')} a minute
        </p>
      </div>
      <LatestGoal goal={goal} nowMs={nowMs} />
      <ul aria-label="Matches" data-size={tileSize(grounds.length)}>
        {grounds.map((ground) => (
          <GroundTile
            key={ground.matchId}
            ground={ground}
            nowMs={nowMs}
            isOpen={ground.matchId === openId}
            hasLatestGoal={ground.matchId === goal?.matchId}
          />
        ))}
      </ul>
    </div>
  );
}
