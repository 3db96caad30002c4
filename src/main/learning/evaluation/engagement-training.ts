import { seededRandom } from '../../base/random.ts';
import type { EngagementSettings } from '../../stages/engagement/settings.ts';
import { EmbeddingCache } from '../training/embedding-cache.ts';
import { DEFAULT_SEED } from '../training/run-steps.ts';
import type { StepContext } from '../training/task.ts';
import type { EvaluationContext } from './figure.ts';

/** For figures that need models trained on the spot: gives `work` what the steps of `train` get. */
export async function withTraining<Result>(
  { data, encoder: uncached, onProgress }: EvaluationContext,
  work: (contextFor: (settings: EngagementSettings) => StepContext<EngagementSettings>) => Promise<Result>,
): Promise<Result> {
  const encoder = new EmbeddingCache(uncached);
  let told: string | undefined;
  async function progress(message: string) {
    const [subject] = message.split(', epoch');
    if (subject !== told) onProgress(`Engagement: ${(told = subject)}`);
  }
  try {
    return await work((settings) => ({
      data,
      settings,
      encoder,
      progress,
      random: seededRandom(DEFAULT_SEED),
      count() {},
    }));
  } finally {
    encoder.close();
  }
}
