import type { Grounds } from '../../shared/contract/grounds.ts';
import { KeyHint } from '../keys/key-hint.tsx';
import { age } from '../text/format.ts';
import { Button } from '../ui/button.tsx';
import { Football } from '../ui/football.tsx';
import { BestPost } from './best-post.tsx';
import { openGoal, scoreline } from './goal-elsewhere.ts';

/** It keeps its height before the first goal, so that the matches under it never move. */
export function LatestGoal({ goal, nowMs }: Pick<Grounds, 'goal' | 'nowMs'>) {
  if (!goal) {
    return (
      <section className="latest-goal" aria-label="Latest goal" data-empty>
        <Football />
        <p>
          No goals yet. The latest will be here, and <KeyHint action="grounds.goal" /> will open it from any screen.
        </p>
      </section>
    );
  }
  const { match, moment, clock, best } = goal;
  const scorer = moment.player ?? (moment.side && match[moment.side].shortName);
  return (
    <section className="latest-goal" aria-label="Latest goal">
      <Football />
      <div>
        <p className="eyebrow">Latest goal</p>
        <h2 className="clip figure">{scoreline(goal)}</h2>
        <p className="clip figure">
          {scorer} {clock} <span className="note">· {age(nowMs - Date.parse(moment.at))} ago</span>
        </p>
      </div>
      <BestPost post={best} nowMs={nowMs} />
      <Button tone="primary" onClick={() => openGoal(goal)}>
        Open its queue <KeyHint action="grounds.goal" />
      </Button>
    </section>
  );
}
