import { z } from 'zod';
import type { Appraisal } from './worth.ts';

/** What a tenfold gain in predicted likes adds to merit, in grades of worth. */
export const LIKES_WEIGHT = 0.1;

export type Merits = Pick<Appraisal, 'worth' | 'engagement'>;

/** What orders Best, before any adjustment. */
export const meritOf = ({ worth, engagement }: Merits) => worth + LIKES_WEIGHT * engagement;

/** Something besides its merit that moved a post in Best. */
export const Adjustment = z.object({
  reason: z.enum(['pre-match', 'old', 'old-score', 'reply', 'off-topic', 'repeat', 'one-sided']),
  /** Added to its merit. Always below zero. */
  amount: z.number(),
});
export type Adjustment = z.infer<typeof Adjustment>;

export const ADJUSTMENT_LABELS: Record<Adjustment['reason'], string> = {
  'pre-match': 'Written before kick-off',
  old: 'The match has moved on',
  'old-score': 'The score has changed',
  reply: 'Reads as a reply',
  'off-topic': 'May not be about the match',
  repeat: 'Like a post above',
  'one-sided': 'The other side’s turn',
};

export const sumOf = (adjustments: readonly Adjustment[]) => adjustments.reduce((sum, { amount }) => sum + amount, 0);
