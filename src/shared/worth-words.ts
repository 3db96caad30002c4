import { type Appraisal, type Cause, likeliestCause } from './worth.ts';

/** Worth is an expected grade, so even the best posts stay well below 3. */
const GRADE_WORDS = [
  [2, 'Strong'],
  [1.75, 'Good'],
  [1.4, 'Fair'],
  [0.75, 'Dull'],
  [-Infinity, 'Poor'],
] as const;

export const gradeWordOf = (worth: number) => GRADE_WORDS.find(([least]) => worth >= least)?.[1] ?? 'Poor';

/** Why a post is dull or poor. A better one has no cause. */
export const causeOf = ({ worth, causes }: Pick<Appraisal, 'worth' | 'causes'>): Cause | undefined =>
  ['Dull', 'Poor'].includes(gradeWordOf(worth)) ? likeliestCause(causes) : undefined;

/** `phrase` follows "it looks like". */
export const CAUSE_WORDS: Record<Cause, { label: string; phrase: string }> = {
  unfit: { label: 'Unfit', phrase: 'something unfit to air' },
  foreign: { label: 'Foreign', phrase: 'another language' },
  promo: { label: 'Promotion', phrase: 'a promotion' },
  elsewhere: { label: 'Off topic', phrase: 'another match or subject' },
  update: { label: 'Update', phrase: 'an update with no view of its own' },
  context: { label: 'Needs context', phrase: 'a post that needs its picture, link or thread' },
  bare: { label: 'Says little', phrase: 'a bare cheer or groan' },
};
