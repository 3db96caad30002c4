import { createStore } from '../ui/store.ts';
import { chooseMatch } from './open-match.ts';

export type ScreenName = 'matches' | 'desk' | 'sources' | 'lab' | 'audience' | 'as-run' | 'settings';

/** Undefined until the user goes somewhere: the console starts on the desk if a match is open. */
export const chosenScreen = createStore<ScreenName | undefined>(undefined);

export const goTo = (screen: ScreenName) => chosenScreen.set(screen);

export function openDesk(matchId: number) {
  chooseMatch(matchId);
  goTo('desk');
}
