import type { Parameters } from '../../../ml/nn/parameter.ts';
import type { History } from '../log/history.ts';

/** A set of topics put before a viewer. */
export interface Offer {
  history: History;
  /** R */
  shown: readonly number[];
  /** How many posts each topic published, where that stands in for impressions. Otherwise one each. */
  volumes?: readonly number[];
}

export interface Example extends Offer {
  engaged: readonly number[];
}

/** All that a slate needs of a model. */
export interface ChoiceModel {
  /** The chance of an engagement with each shown topic, for one offer after another. */
  chances(offers: readonly Offer[]): Float32Array;
}

export interface TrainableModel extends ChoiceModel {
  readonly parameters: Parameters;
  /** Call it after the parameters change. */
  refresh(): void;
  /** Adds to the gradients, and returns the summed loss. */
  learn(batch: readonly Example[]): number;
}

export const crossEntropy = (chance: number, engaged: boolean) =>
  -Math.log(Math.max(1e-7, engaged ? chance : 1 - chance));
