import type { Post } from '../../shared/post.ts';
import type { Scores } from '../../shared/scores.ts';
import { EmbeddingMemory } from '../ml/encoder/embedding-memory.ts';
import type { Encoded, Encoder } from '../ml/encoder/encoder.ts';
import type { Models, PostEmbeddings, TrackRecord } from '../stages/models.ts';
import { findRisks } from '../stages/risks/find-risks.ts';
import { WatchTopics } from '../stages/risks/watch-topics.ts';
import { TermList } from '../stages/terms/term-list.ts';
import { mapBatches } from './batches.ts';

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

  /** On the fast lane. */
  score(post: Post): Scores {
    return this.scoreBatch([post])[0]!;
  }

  /** One stage at a time, so that its tables stay in the processor's cache. On the fast lane, unless embeddings are given. */
  scoreBatch(posts: readonly Post[], embeddings?: readonly PostEmbeddings[]): Scores[] {
    const { engagement, moderator, sentiment, risks } = this.models;
    const each = <Result>(stage: (post: Post, embedding?: Encoded) => Result) =>
      posts.map((post, at) => stage(post, embeddings?.[at]!.text));
    const screenings = each((post, embedding) => moderator.screen(post, embedding));
    const moods = each((post, embedding) => sentiment.score(post, embedding));
    const findings = each((post, embedding) => findRisks(post, risks, embedding));
    const tiers = each((post) => this.terms.check(post).tier);
    const topics = each((post, embedding) =>
      this.watchTopics.topicOf(post, embedding instanceof Float32Array ? embedding : undefined),
    );
    return engagement
      .predict(posts.map((post, at) => ({ post, record: this.recordOf(post), embeddings: embeddings?.[at] })))
      .map(({ worth, engagement: likes, why, attention, worthAttention, causes }, at) => ({
        toxicity: screenings[at]!.toxicity,
        hate: screenings[at]!.hate,
        tier: tiers[at]!,
        sentiment: moods[at]!,
        ...findings[at]!,
        watched: topics[at],
        worth,
        engagement: likes,
        why,
        attention,
        worthAttention,
        causes,
        lane: embeddings ? 'full' : 'fast',
      }));
  }

  /** Any number of posts, giving way between batches. */
  scoreAll(posts: readonly Post[], embeddings?: readonly PostEmbeddings[]): Promise<Scores[]> {
    return mapBatches(posts, (batch, from) => this.scoreBatch(batch, embeddings?.slice(from, from + batch.length)));
  }

  /** On the full lane where there is an encoder, and on the fast lane where there is none. */
  async scoreBest(posts: readonly Post[], encoder: Encoder | undefined): Promise<Scores[]> {
    return this.scoreAll(posts, encoder && (await this.embed(posts, encoder)));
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
