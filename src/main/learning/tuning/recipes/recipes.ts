// R. Liu, Real-time Social Media Content Recommendation for Live Sports Events (MIT, 2022).
import { z } from 'zod';
import type { TuningSettings } from '../settings.ts';

export const RecipeName = z.enum(['text', 'concat', 'attention', 'bert-moderator']);
export type RecipeName = z.infer<typeof RecipeName>;

export const PUBLISHED_BASE = 'distilbert/distilbert-base-uncased';

const atRate = (rate: number) =>
  ({ rank: 'full', maxTokens: 240, learningRate: rate, headLearningRate: rate }) as const;

/** The post and the bio each have an encoder of their own. */
const ENGAGEMENT = { ...atRate(3e-5), epochs: 12, dropout: 0.3 };

export const RECIPES: Record<RecipeName, Partial<TuningSettings>> = {
  text: ENGAGEMENT,
  concat: ENGAGEMENT,
  attention: ENGAGEMENT,
  'bert-moderator': { ...atRate(2e-5), epochs: 3, dropout: 0.1 },
};
