import { useCore } from '../core/use-core.ts';

/** What a match's own like counts are called. Those of the demo, replayed or not, are made up. */
export function useLikesWord(matchId: number) {
  const replayed = useCore('replay', {}).data?.replay?.matches.find((each) => each.matchId === matchId);
  const stored = useCore('matches', {}).data?.matches.find(({ id }) => id === (replayed?.originalId ?? matchId));
  return stored?.kind === 'sample' ? 'Invented' : 'Real';
}
