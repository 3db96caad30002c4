import { type Counts, cluster, emptyCounts, join, updateCounts } from './gsdmm.ts';
import { Vocabulary, type Words } from './vocabulary.ts';

const TOP_WORDS = 6;

export const DEFAULT_MOST_TOPICS = 50;

/** Topics over some posts, with the means to describe them and to place a new post. */
export class TopicModel {
  readonly vocabulary: Vocabulary;
  readonly counts: Counts;

  /** It has room for the words that the vocabulary has learnt so far. */
  constructor(vocabulary: Vocabulary, topics: number) {
    this.vocabulary = vocabulary;
    this.counts = emptyCounts(topics, vocabulary.size);
  }

  topicOf(text: string): number {
    const known = this.counts.uses.length / this.counts.topics;
    return join(
      this.counts,
      this.vocabulary.read(text).filter((word) => word < known),
    );
  }

  /** The words that are both common in a topic and rare outside it. */
  topWords(topic: number): string[] {
    const { topics, posts, words, uses } = this.counts;
    const allPosts = posts.reduce((sum, count) => sum + count, 0);
    const share = words[topic]! / words.reduce((sum, count) => sum + count, 0);
    const scored: { word: number; score: number }[] = [];
    for (let word = 0; word < uses.length / topics; word++) {
      const inside = uses[word * topics + topic]!;
      if (inside === 0) continue;
      let everywhere = 0;
      for (let z = 0; z < topics; z++) everywhere += uses[word * topics + z]!;
      // Such as the match's own tag.
      if (everywhere > allPosts / 2 && inside < 0.9 * everywhere) continue;
      scored.push({ word, score: inside * Math.log(1 + inside / everywhere / share) * (inside / everywhere) ** 0.5 });
    }
    const best = scored.toSorted((a, b) => b.score - a.score).slice(0, TOP_WORDS);
    return best.map(({ word }) => this.vocabulary.spellings[word]!);
  }

  /** The cosine of a post's words with its topic's log counts, up to a factor that is the same for the whole topic. */
  typicality(post: Words, topic: number): number {
    const { topics, uses } = this.counts;
    let sum = 0;
    for (let i = 0; i < post.length; i++)
      if (post[i] !== post[i - 1]) sum += Math.log1p(uses[post[i]! * topics + topic]!);
    return sum / Math.sqrt(post.length || 1);
  }
}

/** A model of posts whose topics are known. */
export function modelOf(vocabulary: Vocabulary, posts: readonly Words[], labels: readonly number[]): TopicModel {
  const model = new TopicModel(vocabulary, labels.reduce((most, label) => Math.max(most, label), 0) + 1);
  posts.forEach((post, d) => updateCounts(model.counts, post, labels[d]!));
  return model;
}

/** Fits topics to texts. Empty topics fall away, and the rest are numbered from 0, largest first. */
export function findTopics(texts: readonly string[], mostTopics: number, seed: number) {
  const vocabulary = new Vocabulary();
  const posts = texts.map((text) => vocabulary.learn(text));
  const counts = emptyCounts(mostTopics, vocabulary.size);
  const found = cluster(counts, posts, seed);
  const bySize = [...counts.posts.keys()].toSorted((a, b) => counts.posts[b]! - counts.posts[a]!);
  const labels = found.map((topic) => bySize.indexOf(topic));
  return { labels, posts, model: modelOf(vocabulary, posts, labels) };
}
