import type { Post } from '../../shared/post.ts';
import type { Scores } from '../../shared/scores.ts';
import { mapPaced } from '../base/pacing.ts';
import { EmbeddingMemory } from '../ml/encoder/embedding-memory.ts';
import type { Encoder } from '../ml/encoder/encoder.ts';
import type { Models, PostEmbeddings, TrackRecord } from '../stages/models.ts';
import { findRisks } from '../stages/risks/find-risks.ts';
import { WatchTopics } from '../stages/risks/watch-topics.ts';
import { TermList } from '../stages/terms/term-list.ts';

export interface ScorerParts {
  models: Models;
  terms?: TermList;
  watchTopics?: WatchTopics;
  recordOf?: (post: Post) => TrackRecord | undefined;
  /** How many embeddings to keep, at up to 3 kB each. */
  remember?: number;
}

/** Runs the learnt stages and the term list over posts, on either lane. */
export class Scorer {
  readonly models: Models;
  readonly terms: TermList;
  readonly watchTopics: WatchTopics;
  readonly recordOf: (post: Post) => TrackRecord | undefined;
  readonly #memory: EmbeddingMemory;

  constructor({
    models,
    terms = new TermList(),
    watchTopics = new WatchTopics(),
    recordOf = () => undefined,
    remember = 8000,
  }: ScorerParts) {
    this.models = models;
    this.terms = terms;
    this.watchTopics = watchTopics;
    this.recordOf = recordOf;
    const stages = [models.engagement, models.moderator, models.sentiment, models.risks];
    const projections = stages.flatMap((stage) => stage.projections);
    // Watch topics need whole embeddings.
    this.#memory = new EmbeddingMemory(remember, watchTopics.isEmpty ? projections : undefined);
  }

  /** On the fast lane, unless embeddings are given. */
  score(post: Post, embeddings?: PostEmbeddings): Scores {
    const { engagement, moderator, sentiment, risks } = this.models;
    return {
      ...moderator.screen(post, embeddings?.text),
      tier: this.terms.check(post).tier,
      sentiment: sentiment.score(post, embeddings?.text),
      ...findRisks(post, risks, embeddings?.text),
      watched: this.watchTopics.topicOf(post, embeddings?.text instanceof Float32Array ? embeddings.text : undefined),
      ...engagement.predict(post, this.recordOf(post), embeddings),
      lane: embeddings ? 'full' : 'fast',
    };
  }

  /** On the full lane where there is an encoder, and on the fast lane where there is none. */
  async scoreBest(posts: readonly Post[], encoder: Encoder | undefined): Promise<Scores[]> {
    const embeddings = encoder && (await this.embed(posts, encoder));
    return mapPaced(posts.entries(), ([index, post]) => this.score(post, embeddings?.[index]));
  }

  async embed(posts: readonly Post[], encoder: Encoder): Promise<PostEmbeddings[]> {
    await this.watchTopics.prepare(encoder);
    const bios = posts.flatMap((post) => post.author?.bio ?? []);
    const embedded = await this.#memory.embed([...posts.map((post) => post.text), ...bios], encoder);
    let nextBio = posts.length;
    return posts.map((post, index) => ({
      text: embedded[index]!,
      bio: post.author?.bio === undefined ? undefined : embedded[nextBio++],
    }));
  }
}
