import { useEffect } from 'react';
import { useStore } from '../ui/store.ts';
import { createDeskStore } from './desk-memory.ts';
import { may } from './role.ts';
import { changeSettings, useSetting } from './settings.ts';
import { useCore } from './use-core.ts';

// Each desk keeps its own match: the setting only says where a new desk opens.
const chosenId = createDeskStore<number | null>('match', null);

export function chooseMatch(matchId: number) {
  chosenId.set(matchId);
  if (may('settings/update')) changeSettings({ openMatchId: matchId });
}

/** The match on this desk, unless there is none or it has been deleted. */
export function useOpenMatchId(): number | undefined {
  const openMatchId = useSetting('openMatchId');
  const id = useStore(chosenId) ?? openMatchId;
  useEffect(() => chosenId.set(id), [id]);
  return useCore('matches', {}).data?.matches.find((stored) => stored.id === id)?.id;
}
