import type { Encoder } from '../../ml/encoder/encoder.ts';
import type { Models } from '../../stages/models.ts';

/** One measured row of `touchline evaluate`. */
export interface Figure {
  /** Such as "Engagement" or "Hate". */
  area: string;
  name: string;
  value: number;
  /** The least acceptable value, or the greatest where `lowerIsBetter`. Baselines have none. */
  floor?: number;
  lowerIsBetter?: boolean;
}

export interface EvaluationContext {
  /** The folder of labelled data. */
  data: string;
  models: Models;
  encoder: Encoder;
  onProgress(message: string): void;
}

export type Evaluation = (context: EvaluationContext) => Promise<Figure[]>;

export function meetsFloor({ value, floor, lowerIsBetter }: Figure): boolean {
  if (floor === undefined) return true;
  // A mean of fractions can miss an equal floor in its last bit.
  return (lowerIsBetter ? floor - value : value - floor) > -1e-12;
}

/** For `tools/viewers.py` and for the models. Set TOUCHLINE_SEED to try another. */
export const evaluationSeed = () => Number(process.env.TOUCHLINE_SEED ?? 0);
