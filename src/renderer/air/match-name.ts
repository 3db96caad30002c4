import type { RundownItem } from '../../shared/contract/desk.ts';
import { allItems } from '../../shared/rundown.ts';
import { useOpenMatchId } from '../core/open-match.ts';
import { useAir } from './air-state.ts';

/** An item's match, unless that goes without saying: the show has only the one that this desk has open. */
export function useMatchName(item: RundownItem | undefined): string | undefined {
  const openId = useOpenMatchId();
  const air = useAir();
  const isMixed = air && allItems(air).some(({ matchId }) => matchId !== openId);
  return isMixed || item?.graphic.match ? item?.match : undefined;
}
