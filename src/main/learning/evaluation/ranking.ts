import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Post } from '../../../shared/post.ts';
import { InputError } from '../../base/errors.ts';
import { parametersOf, restore, snapshot } from '../../ml/nn/parameter.ts';
import { readAllPosts } from '../../posts/read-posts.ts';
import { scorePosts } from '../../ranking/score-posts.ts';
import { servedModel } from '../../stages/engagement/engagement-model.ts';
import { EngagementSettings } from '../../stages/engagement/settings.ts';
import { logCount } from '../../stages/engagement/track-record.ts';
import { cleanRows } from '../engagement/clean-rows.ts';
import { MATCHES, loadRows, sideOf } from '../engagement/rows.ts';
import { embedded, type Sample } from '../engagement/samples.ts';
import { Trainer } from '../engagement/trainer.ts';
import { splitRows } from '../training/split.ts';
import { ndcg } from './engagement-measures.ts';
import { withTraining } from './engagement-training.ts';
import type { Evaluation, Figure } from './figure.ts';
import { mean } from './statistics.ts';

/** It kicked off first, so it is the history of the others. */
const FIRST_MATCH = '2017-09-23-west-ham-united-v-tottenham-hotspur';
const FLOORS = { anonymous: 0.56, withHistory: 0.83 };

/**
 * The active model has learnt from these matches, so it cannot be measured on them. Its recipe can: the stage that sees
 * no match's likes runs once, and the last stage runs again for each match, with that match's posts left out.
 */
export const evaluateRanking: Evaluation = (evaluation) =>
  withTraining(evaluation, async (contextFor) => {
    const matches = await likedMatches(join(evaluation.data, MATCHES));
    const context = contextFor(EngagementSettings.parse({}));
    const rows = cleanRows(await loadRows(context), context);
    const usable = rows.filter((row) => sideOf(row) !== 'test');
    const data = splitRows(await embedded(usable, context), sideOf);
    const trainer = new Trainer(data, context);
    await trainer.fitGeneral();
    const { network, levels } = trainer;
    const parameters = parametersOf({ network, levels });
    const general = snapshot(parameters);

    const results = { anonymous: new Map<string, number>(), withHistory: new Map<string, number>() };
    for (const [name, posts] of matches) {
      evaluation.onProgress(`Ranking: leaving out ${name}`);
      const ids = new Set(posts.map(({ id }) => id));
      const elsewhere = ({ post }: Pick<Sample, 'post'>) => !ids.has(post.id);
      restore(parameters, general);
      await trainer.fitMatches(elsewhere);
      const engagement = servedModel(network);
      const options = { models: { ...evaluation.models, engagement }, encoder: context.encoder };

      const measure = async (shown: Post[], history?: Post[]) => {
        const scored = await scorePosts(shown, { ...options, history });
        return ndcg(
          posts.map(({ likes }) => logCount(likes!)),
          scored.map((post) => post.engagement),
        );
      };
      results.anonymous.set(name, await measure(posts.map((post) => ({ ...post, author: undefined }))));
      const history =
        name === FIRST_MATCH ? undefined : matches.get(FIRST_MATCH)?.filter((post) => elsewhere({ post }));
      if (history) results.withHistory.set(name, await measure(posts, history));
    }
    return [
      ...figuresOf(results.anonymous, 'each match left out, authors removed', FLOORS.anonymous),
      ...figuresOf(results.withHistory, 'each later match left out, with the first as history', FLOORS.withHistory),
    ];
  });

async function likedMatches(folder: string): Promise<Map<string, Post[]>> {
  const matches = new Map<string, Post[]>();
  for (const file of readdirSync(folder)
    .filter((name) => name.endsWith('.jsonl.gz'))
    .toSorted()) {
    const posts = (await readAllPosts([join(folder, file)])).filter(({ likes }) => likes !== undefined);
    if (posts.length > 0) matches.set(file.split('.')[0]!, posts);
  }
  if (matches.size === 0) throw new InputError(`${folder} holds no match whose posts have likes`);
  return matches;
}

function figuresOf(byMatch: Map<string, number>, method: string, floor: number): Figure[] {
  if (byMatch.size === 0) return [];
  return [
    { area: 'Ranking', name: `NDCG@20, ${method}`, value: mean([...byMatch.values()]), floor },
    ...[...byMatch].map(([name, value]) => ({ area: 'Ranking', name: `  ${name}`, value })),
  ];
}
