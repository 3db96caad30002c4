import { Cause } from '../../../shared/worth.ts';

/** The classes of a text: a cause for not airing it, `airable` or `lead`. Trained weights depend on this order. */
export const VERDICTS = [...Cause.options, 'airable', 'lead'] as const;
export type Verdict = (typeof VERDICTS)[number];

export const GRADES: Record<Verdict, number> = {
  unfit: 0,
  foreign: 0,
  promo: 0,
  elsewhere: 0,
  update: 1,
  context: 1,
  bare: 1,
  airable: 2,
  lead: 3,
};

/** The grade of a harmless, dull post, and the initial base of the worth score. */
export const USUAL_GRADE = 1;

const IN_ORDER = VERDICTS.map((verdict) => GRADES[verdict]);

/** From the probabilities of `VERDICTS`, which begin at `from`. */
export const expectedGrade = (probabilities: ArrayLike<number>, from = 0) =>
  IN_ORDER.reduce((sum, grade, index) => sum + grade * probabilities[from + index]!, 0);
