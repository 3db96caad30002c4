import { evaluateChoice } from '../../features/audience/evaluation/choice.ts';
import { evaluateTopics } from '../../features/audience/evaluation/topics.ts';
import { evaluateEngagement } from '../../learning/evaluation/engagement.ts';
import type { Evaluation } from '../../learning/evaluation/figure.ts';
import { evaluateGoals } from '../../learning/evaluation/goals.ts';
import { evaluateModeration } from '../../learning/evaluation/moderation.ts';
import { evaluateRanking } from '../../learning/evaluation/ranking.ts';
import { evaluateRelevance } from '../../learning/evaluation/relevance.ts';
import { evaluateRisks } from '../../learning/evaluation/risks.ts';
import { evaluateSentiment } from '../../learning/evaluation/sentiment.ts';
import { evaluateModerators } from '../../learning/evaluation/tuning-moderators.ts';
import { evaluateTuning } from '../../learning/evaluation/tuning.ts';
import { evaluateWorth } from '../../learning/evaluation/worth.ts';

/** What `evaluate` runs by default, by the name that `--only` takes. */
export const YARDSTICKS = new Map<string, Evaluation>([
  ['worth', evaluateWorth],
  ['engagement', evaluateEngagement],
  ['ranking', evaluateRanking],
  ['moderation', evaluateModeration],
  ['risks', evaluateRisks],
  ['sentiment', evaluateSentiment],
  ['relevance', evaluateRelevance],
  ['goals', evaluateGoals],
  ['topics', evaluateTopics],
  ['choice', evaluateChoice],
]);

/** The comparisons train further models, so they run only when named. */
export const EVALUATIONS = new Map([...YARDSTICKS, ['tuning', evaluateTuning], ['moderators', evaluateModerators]]);
