import { useEffect, useEffectEvent, useRef } from 'react';
import type { GroundGoal } from '../../shared/contract/grounds.ts';
import { type ScreenName, openMoment } from '../core/navigation.ts';
import { useOpenMatchId } from '../core/open-match.ts';
import { useCore } from '../core/use-core.ts';
import { useAction } from '../keys/actions.ts';
import { keyCap } from '../keys/key-name.ts';
import { keymap } from '../keys/keymap.ts';
import { momentTitle } from '../text/labels.ts';
import { toast } from '../ui/toast.tsx';

export const openGoal = ({ matchId, moment }: GroundGoal) => openMoment(matchId, moment.id);

export const scoreline = ({ match: { home, away }, score }: Pick<GroundGoal, 'match' | 'score'>) =>
  `${home.shortName} ${score[0]}–${score[1]} ${away.shortName}`;

/** On every screen: tells of each goal at another ground, and opens the latest. Says whether several matches are live. */
export function useGoalElsewhere(screen: ScreenName): boolean {
  const matchId = useOpenMatchId();
  const { data } = useCore('grounds/goal', { matchId }, { keepPrevious: true });
  const isSeveral = data !== undefined && data.matchIds.length > 1;
  const goal = isSeveral ? data.goal : undefined;
  // It acts at once, on the goal that was last shown. While it waited for the core, a key could approve the wrong post.
  useAction(
    'grounds.goal',
    () => (goal ? openGoal(goal) : toast({ message: 'No ground has had a goal yet.' })),
    isSeveral,
  );

  const toldMs = useRef<number>(undefined);
  const [programme, goalKey] = [data?.matchIds.join(), goal && `${goal.matchId} ${goal.moment.id}`];
  const tell = useEffectEvent(() => {
    const [atMs, lastMs] = [goal ? Date.parse(goal.moment.at) : 0, toldMs.current];
    toldMs.current = atMs;
    // When a goal is ruled out, the one before it is the latest again, and is no news.
    const isNews = goal && lastMs !== undefined && atMs > lastMs;
    if (!isNews || screen === 'grounds' || (screen === 'desk' && goal.matchId === matchId)) return;
    const [key] = keymap.get()['grounds.goal'].keys;
    toast({
      message: `${momentTitle(goal.moment, goal.match)}. ${scoreline(goal)}.${key ? ` ${keyCap(key)} opens the latest.` : ''}`,
      action: { label: 'Open', run: () => openGoal(goal) },
    });
  });
  useEffect(() => void (toldMs.current = undefined), [programme]);
  useEffect(() => void (programme !== undefined && tell()), [programme, goalKey]);
  return isSeveral;
}
