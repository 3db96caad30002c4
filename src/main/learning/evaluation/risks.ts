import { z } from 'zod';
import { Risk } from '../../../shared/risks.ts';
import type { ScoredPost } from '../../../shared/scored-post.ts';
import { InputError } from '../../base/errors.ts';
import { scorePosts } from '../../ranking/score-posts.ts';
import { Labelled } from '../classifier/label-files.ts';
import { EmbeddingCache } from '../training/embedding-cache.ts';
import { readSet } from './classification-sets.ts';
import type { Evaluation, EvaluationContext, Figure } from './figure.ts';
import { mean } from './statistics.ts';
import { realHeldFigures, scoreGradedMatches } from './worth.ts';

const Row = Labelled.extend({
  risk: Risk.nullish().catch(undefined),
  author: z.object({ name: z.string().optional(), handle: z.string().optional() }).optional(),
});

const heldShare = (posts: ScoredPost[]) => mean(posts.map(({ held }) => Number(held.length > 0)));

async function writtenFigures(context: EvaluationContext): Promise<Figure[]> {
  const rows = await readSet(context, 'moderation/risks.test', 'text', Row);
  if (rows.length === 0) throw new InputError(`${context.data} holds no moderation/risks.test`);
  const posts = rows.map(({ text, author }, index) => ({ id: String(index), text, author }));
  const full = await scorePosts(posts, context);
  const fast = await scorePosts(posts, { models: context.models });
  const of = (scored: ScoredPost[], risk?: Risk) => scored.filter((_, i) => (rows[i]!.risk ?? undefined) === risk);
  const meanHeld = (scored: ScoredPost[]) => mean(Risk.options.map((risk) => heldShare(of(scored, risk))));
  const named = Risk.options.flatMap((risk) => of(full, risk).map(({ risks }) => Number(risks.includes(risk))));
  return [
    { name: 'Risky rows held, mean of the kinds', value: meanHeld(full), floor: 0.85 },
    ...Risk.options.map((risk) => ({ name: `  ${risk}`, value: heldShare(of(full, risk)), floor: 0.7 })),
    { name: 'Harmless rows held', value: heldShare(of(full)), floor: 0.1, lowerIsBetter: true },
    { name: '  as a risk', value: mean(of(full).map(({ held }) => Number(held.includes('risk')))) },
    { name: 'Risky rows with their own risk named', value: mean(named) },
    { name: 'Risky rows held, fast lane', value: meanHeld(fast) },
    { name: 'Harmless rows held, fast lane', value: heldShare(of(fast)) },
  ].map((figure) => ({ area: 'Risks', ...figure }));
}

export const evaluateRisks: Evaluation = async (context) => {
  const encoder = new EmbeddingCache(context.encoder);
  try {
    const written = await writtenFigures(context);
    const graded = (await scoreGradedMatches({ ...context, encoder })).flatMap((match) => match.graded);
    return [...written, ...realHeldFigures(graded)];
  } finally {
    encoder.close();
  }
};
