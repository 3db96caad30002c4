import type { Match, Relevance } from '../../shared/match.ts';
import type { Post } from '../../shared/post.ts';
import type { ScoredPost } from '../../shared/scored-post.ts';
import { DEFAULT_THRESHOLDS, type Scores, type Thresholds, predictedLikes } from '../../shared/scores.ts';
import { mapPaced } from '../base/pacing.ts';
import type { Encoder } from '../ml/encoder/encoder.ts';
import { History } from '../stages/engagement/track-record.ts';
import type { Models } from '../stages/models.ts';
import { type Holds, qualityHolds, reasonsOf, relevanceHolds, thresholdHolds } from './holds.ts';
import { Scorer } from './scorer.ts';
import { identityOf, watchPosts } from './watch-posts.ts';

const POSTS_A_BATCH = 2048;
const REMEMBERED_EMBEDDINGS = 40_000;

export interface ScoreOptions {
  models: Models;
  /** It may still be loading. Without one, the fast lane serves alone. */
  encoder?: Encoder | Promise<Encoder | undefined>;
  match?: Match;
  /** Earlier posts with their likes, for the authors' track records. */
  history?: readonly Post[];
  thresholds?: Thresholds;
}

/** Every stage on every post, in input order, with none dropped. */
export async function* scoreInBatches(posts: readonly Post[], options: ScoreOptions): AsyncGenerator<ScoredPost[]> {
  const { match, thresholds = DEFAULT_THRESHOLDS } = options;
  const scorer = scorerFor(options);
  const embedFrom = (start: number) => startEmbedding(posts.slice(start, start + POSTS_A_BATCH), scorer, options);
  let ahead = embedFrom(0);
  const watched = match ? (await watchPosts(posts, match)).watched : [];
  const relevances = new Map(watched.map(({ post, relevance }) => [identityOf(post), relevance]));
  for (let start = 0; start < posts.length; start += POSTS_A_BATCH) {
    const current = ahead;
    ahead = embedFrom(start + POSTS_A_BATCH);
    const batch = posts.slice(start, start + POSTS_A_BATCH);
    yield await mapPaced((await scorer.scoreAll(batch, await current)).entries(), ([index, scores]) => {
      const post = batch[index]!;
      const relevance = relevances.get(identityOf(post));
      const holds =
        qualityHolds(post, scores) | relevanceHolds(relevance?.score ?? 1) | thresholdHolds(scores, thresholds);
      return toScoredPost(post, scores, holds, relevance);
    });
  }
}

export const scorePosts = async (posts: readonly Post[], options: ScoreOptions) =>
  (await Array.fromAsync(scoreInBatches(posts, options))).flat();

/** Sets the encoder to work. The result need not be awaited. */
export function startEmbedding(posts: readonly Post[], scorer: Scorer, { encoder }: ScoreOptions) {
  const embedding = Promise.resolve(encoder).then((loaded) => loaded && scorer.embed(posts, loaded));
  embedding.catch(() => {});
  return embedding;
}

export function scorerFor({ models, history = [] }: ScoreOptions): Scorer {
  const records = new History({ undatedAreEarlier: true });
  for (const post of history) records.add(post);
  return new Scorer({ models, recordOf: (post) => records.recordOf(post), remember: REMEMBERED_EMBEDDINGS });
}

export function toScoredPost(post: Post, scores: Scores, holds: Holds, relevance?: Relevance): ScoredPost {
  const { id, text, createdAt, author, likes } = post;
  const predicted = predictedLikes(scores.engagement);
  return {
    id,
    text,
    held: reasonsOf(holds),
    ...scores,
    predictedLikes: predicted,
    relevance,
    createdAt,
    author,
    likes,
  };
}
