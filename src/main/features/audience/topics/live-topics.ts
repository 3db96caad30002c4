import { evenSample } from '../../../base/even-sample.ts';
import { giveWay, mapPaced } from '../../../base/pacing.ts';
import type { Services } from '../../../live/services.ts';
import { runJob } from '../run-job.ts';
import { updateCounts } from './gsdmm.ts';
import { DEFAULT_MOST_TOPICS, TopicModel } from './topic-model.ts';
import { Vocabulary, type Words } from './vocabulary.ts';

const FEWEST_POSTS = 5;
/** New posts are clustered once they add this share to the settled ones, and this many. */
const GROWTH = { share: 0.25, posts: 40 };
const MOST_AT_ONCE = 10_000;
const MOST_SETTLED = 60_000;
const ROWS_AT_ONCE = 500;

/** The limit on topics grows with the posts, so that pre-match talk cannot use them all up. */
const topicsFor = (posts: number) => Math.min(DEFAULT_MOST_TOPICS, Math.max(4, Math.round(Math.sqrt(posts) / 3)));

/**
 * One match's topics. A new post joins a topic at once. Every so often the new posts are clustered around the settled
 * ones, which never move: so new topics can form, and a topic keeps its id.
 */
export class LiveTopics {
  model?: TopicModel;
  /** The posts that the model counts, by key. */
  readonly settled = new Map<number, { words: Words; topic: number }>();
  readonly #joined = new Map<number, number>();
  readonly #vocabulary = new Vocabulary();
  readonly #services: Services;
  readonly #matchId: number;
  #lastKey = 0;
  #loaded?: Promise<void>;
  #running?: Promise<void>;

  constructor(services: Services, matchId: number) {
    this.#services = services;
    this.#matchId = matchId;
  }

  topicOf(key: number): number | undefined {
    return this.settled.get(key)?.topic ?? this.#joined.get(key);
  }

  /** As `topicOf`, but a post that has no topic yet joins one now. */
  assign(key: number): number | undefined {
    if (this.topicOf(key) === undefined && this.model) this.#joined.set(key, this.model.topicOf(this.#textOf(key)));
    return this.topicOf(key);
  }

  /** For a post that is erased or edited. */
  forget(key: number) {
    const post = this.settled.get(key);
    if (post && this.model) updateCounts(this.model.counts, post.words, post.topic, -1);
    this.settled.delete(key);
    this.#joined.delete(key);
  }

  /** Resolves once every post that the match has now is in a topic. */
  catchUp(): Promise<void> {
    return (this.#running ??= this.#catchUp().finally(() => (this.#running = undefined)));
  }

  /** Clusters posts that a viewers' log names. They may be held, and so have had no part in the topics. */
  async include(keys: number[]) {
    while (this.#running) await this.#running;
    const fresh = keys.filter((key) => this.topicOf(key) === undefined);
    if (this.#isWorthClustering(fresh.length))
      await (this.#running = this.#settle(fresh).finally(() => (this.#running = undefined)));
  }

  #isWorthClustering(posts: number) {
    const { size } = this.settled;
    return size < MOST_SETTLED && posts >= (size === 0 ? FEWEST_POSTS : Math.max(GROWTH.posts, GROWTH.share * size));
  }

  async #catchUp() {
    const { open, queues, importer } = this.#services;
    const index = await open.get(this.#matchId);
    await index.whole;
    await (this.#loaded ??= this.#load());
    // Spam, abuse and copies would make topics of their own.
    const { placeOf } = queues.standing(this.#matchId);
    const fresh = await index.keysWhere((entry) => entry.key > this.#lastKey && placeOf(entry) === 'queue');
    const byGroup = new Map<number | undefined, number>();
    await mapPaced(evenSample(fresh, 4 * MOST_AT_ONCE), (key) => byGroup.set(index.get(key)?.duplicateGroup, key));
    if (this.#isWorthClustering(byGroup.size) && !importer.progress) await this.#settle([...byGroup.values()]);
    const unplaced = this.model
      ? await index.keysWhere((entry) => placeOf(entry) === 'queue' && this.topicOf(entry.key) === undefined)
      : [];
    await mapPaced(unplaced, (key) => this.assign(key));
  }

  async #load() {
    const { db } = this.#services;
    const keys = db.column<number>('SELECT key FROM post_topics WHERE match = ? ORDER BY key', this.#matchId);
    await mapPaced(keys, (key) => {
      const [topic] = db.column<number>(
        'SELECT topic FROM post_topics WHERE match = ? AND key = ?',
        this.#matchId,
        key,
      );
      if (topic !== undefined) this.settled.set(key, { words: this.#vocabulary.learn(this.#textOf(key)), topic });
    });
    this.#lastKey = keys.at(-1) ?? 0;
    if (this.settled.size > 0) this.model = this.#count(0);
  }

  async #settle(all: number[]) {
    const { db, background } = this.#services;
    const keys = evenSample(
      all.toSorted((a, b) => a - b),
      MOST_AT_ONCE,
    );
    const posts = await mapPaced(keys, (key) => this.#vocabulary.learn(this.#textOf(key)));
    const { counts } = this.#count(topicsFor(this.settled.size + keys.length));
    const labels = await runJob('cluster', { counts, posts, seed: this.settled.size }, background.signal);

    const model = (this.model = this.#count(counts.topics));
    for (const key of this.#joined.keys()) if (key > this.#lastKey) this.#joined.delete(key);
    // The post or the match may have gone in the meantime.
    const sql = 'INSERT OR IGNORE INTO post_topics VALUES (?, ?, ?)';
    const save = (d: number) =>
      this.#services.matches.idsWith(keys[d]!).includes(this.#matchId) &&
      db.run(sql, this.#matchId, keys[d], labels[d]).changes;
    for (let from = 0; from < keys.length; from += ROWS_AT_ONCE) {
      const chunk = [...keys.keys()].slice(from, from + ROWS_AT_ONCE);
      const stored = db.transaction(() => chunk.filter(save));
      for (const d of stored) {
        this.settled.set(keys[d]!, { words: posts[d]!, topic: labels[d]! });
        updateCounts(model.counts, posts[d]!, labels[d]!);
      }
      this.#lastKey = Math.max(this.#lastKey, keys[chunk.at(-1)!]!);
      await giveWay();
    }
  }

  #count(leastTopics: number): TopicModel {
    const topics = this.settled.values().reduce((most, { topic }) => Math.max(most, topic + 1), leastTopics);
    const model = new TopicModel(this.#vocabulary, topics);
    for (const { words, topic } of this.settled.values()) updateCounts(model.counts, words, topic);
    return model;
  }

  #textOf(key: number) {
    return this.#services.posts.byKey(key)?.post.text ?? '';
  }
}
