import { createStore } from '../ui/store.ts';
import { chooseMatch } from './open-match.ts';

export type ScreenName =
  'matches' | 'desk' | 'grounds' | 'crowd' | 'referred' | 'sources' | 'lab' | 'audience' | 'as-run' | 'settings';

/** Undefined until the user goes somewhere: the console starts on the desk if a match is open. */
export const chosenScreen = createStore<ScreenName | undefined>(undefined);

export const goTo = (screen: ScreenName) => chosenScreen.set(screen);

export function openDesk(matchId: number) {
  chooseMatch(matchId);
  goTo('desk');
}

/** A moment that the desk is to open as soon as it shows that match. The desk takes it from here. */
export const wantedMoment = createStore<{ matchId: number; momentId: string } | undefined>(undefined);

export function openMoment(matchId: number, momentId: string) {
  wantedMoment.set({ matchId, momentId });
  openDesk(matchId);
}
