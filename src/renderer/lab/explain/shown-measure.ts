import type { Measure } from '../../../shared/lab.ts';
import { createStore, useStore } from '../../ui/store.ts';
import type { NetworkScore } from '../figures.ts';

/** The score that the Lab's explanations are about. */
export const shownMeasure = createStore<Measure>('worth');

/** Toxicity and mood have no weights. The sentence on likes speaks of them too, so likes stand in. */
export const useShownScore = (): NetworkScore => (useStore(shownMeasure) === 'worth' ? 'worth' : 'engagement');
