import { Cause } from '../../../shared/worth.ts';

/** What an editor may think of a text: a cause, or one of the two grades that need none. Weights depend on the order. */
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

/** Of a harmless, dull post. Worth's base starts here. */
export const USUAL_GRADE = 1;

const IN_ORDER = VERDICTS.map((verdict) => GRADES[verdict]);

/** From the probabilities of `VERDICTS`, which begin at `from`. */
export const expectedGrade = (probabilities: ArrayLike<number>, from = 0) =>
  IN_ORDER.reduce((sum, grade, index) => sum + grade * probabilities[from + index]!, 0);
