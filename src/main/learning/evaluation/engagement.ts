import { join } from 'node:path';
import type { Post } from '../../../shared/post.ts';
import { readAllPosts } from '../../posts/read-posts.ts';
import { scorePosts } from '../../ranking/score-posts.ts';
import { EngagementSettings } from '../../stages/engagement/settings.ts';
import { logCount } from '../../stages/engagement/track-record.ts';
import { cleanRows } from '../engagement/clean-rows.ts';
import { embedded } from '../engagement/samples.ts';
import { splitOf, splitRows } from '../training/split.ts';
import { regressionFigures } from './engagement-measures.ts';
import { withTraining } from './engagement-training.ts';
import type { Evaluation, Figure } from './figure.ts';
import { trainPublishedModels } from '../published/train-published.ts';

const COLLECTION = 'covid-2021';
const FLOOR = 0.53;

/** The active model on the test split, and the five published models trained beside it on the same split. */
export const evaluateEngagement: Evaluation = (evaluation) =>
  withTraining(evaluation, async (contextFor) => {
    const { data, models } = evaluation;
    const posts = await readAllPosts([join(data, 'engagement', `${COLLECTION}.jsonl.gz`)]);
    const sides = splitRows(posts, ({ id }) => splitOf(id));
    const truth = sides.test.map(({ likes }) => logCount(likes!));
    const figures: Figure[] = [];
    function report(model: string, { r2, mse }: ReturnType<typeof regressionFigures>, floor?: number) {
      figures.push({ area: 'Engagement', name: `R², ${COLLECTION}: ${model}`, value: r2, floor });
      figures.push({ area: 'Engagement', name: `MSE, ${COLLECTION}: ${model}`, value: mse });
    }

    const shared = contextFor(EngagementSettings.parse({}));
    async function served(options: { encoder?: typeof shared.encoder; history?: Post[] }) {
      const scored = await scorePosts(sides.test, { models, ...options });
      return regressionFigures(
        truth,
        scored.map(({ engagement }) => engagement),
      );
    }
    await shared.progress('scoring the test split');
    report('active model', await served({ encoder: shared.encoder }), FLOOR);
    report('active model, fast lane', await served({}));
    report(
      'active model, with the training split as history',
      await served({ encoder: shared.encoder, history: sides.train }),
    );

    const rows = cleanRows(
      posts.map((post) => ({ post, collection: COLLECTION, file: COLLECTION })),
      shared,
    );
    const samples = splitRows(await embedded(rows, shared), ({ post }) => splitOf(post.id));
    for (const model of await trainPublishedModels(samples, shared)) report(`${model.name}, as published`, model);
    return figures;
  });
