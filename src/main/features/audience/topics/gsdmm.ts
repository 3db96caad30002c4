// J. Yin and J. Wang, "A Dirichlet multinomial mixture model-based approach for short text clustering", KDD 2014.
import { seededRandom } from '../../../base/random.ts';
import type { Words } from './vocabulary.ts';

const ALPHA = 0.1;
const BETA = 0.1;
const SWEEPS = 30;

/** The model's whole state. Plain data, so that it can be sent to another process. */
export interface Counts {
  topics: number;
  /** m_z */
  posts: Int32Array;
  /** n_z */
  words: Int32Array;
  /** n_zw, at w × topics + z. */
  uses: Int32Array;
}

export const emptyCounts = (topics: number, vocabularySize: number): Counts => ({
  topics,
  posts: new Int32Array(topics),
  words: new Int32Array(topics),
  uses: new Int32Array(topics * vocabularySize),
});

/** Puts a post in a topic or, with −1, takes it out. */
export function updateCounts({ topics, posts, words, uses }: Counts, post: Words, topic: number, by: 1 | -1 = 1) {
  posts[topic]! += by;
  words[topic]! += by * post.length;
  for (const word of post) uses[word * topics + topic]! += by;
}

/** weights[z] = (m_z + α) · ∏_w ∏_j (n_zw + β + j − 1) / ∏_i (n_z + Vβ + i − 1), for a post that is in no topic. */
function weigh({ topics, posts, words, uses }: Counts, post: Words, weights: Float64Array) {
  const prior = Math.max(1, uses.length / topics) * BETA;
  for (let z = 0; z < topics; z++) {
    let below = 1;
    for (let i = 0, first = words[z]! + prior; i < post.length; i++) below *= first + i;
    weights[z] = (posts[z]! + ALPHA) / below;
  }
  for (let i = 0, repeats = 0; i < post.length; i++) {
    repeats = i > 0 && post[i] === post[i - 1] ? repeats + 1 : 0;
    const [row, added] = [post[i]! * topics, BETA + repeats];
    for (let z = 0; z < topics; z++) weights[z]! *= uses[row + z]! + added;
  }
}

function draw(weights: Float64Array, share: number): number {
  let total = 0;
  for (let z = 0; z < weights.length; z++) total += weights[z]!;
  let z = 0;
  for (let left = share * total - weights[0]!; left > 0 && z < weights.length - 1; left -= weights[z]!) z++;
  return z;
}

/** The likeliest topic for a new post, of those that have posts. Nothing is refitted. */
export function join(counts: Counts, post: Words, weights = new Float64Array(counts.topics)): number {
  weigh(counts, post, weights);
  let best = 0;
  for (let z = 1; z < counts.topics; z++) {
    if (counts.posts[z]! > 0 && (counts.posts[best] === 0 || weights[z]! > weights[best]!)) best = z;
  }
  return best;
}

/** Collapsed Gibbs sampling, which adds the posts to `counts` and returns their topics. Posts already counted stay put. */
export function cluster(counts: Counts, posts: readonly Words[], seed: number): number[] {
  const random = seededRandom(seed);
  const weights = new Float64Array(counts.topics);
  const labels = posts.map(() => Math.floor(random() * counts.topics));
  posts.forEach((post, d) => updateCounts(counts, post, labels[d]!));
  for (let sweep = 1; sweep <= SWEEPS; sweep++) {
    for (let d = 0; d < posts.length; d++) {
      updateCounts(counts, posts[d]!, labels[d]!, -1);
      // The last sweep takes each post's likeliest topic, so that the result holds no sampling noise.
      if (sweep === SWEEPS) labels[d] = join(counts, posts[d]!, weights);
      else {
        weigh(counts, posts[d]!, weights);
        labels[d] = draw(weights, random());
      }
      updateCounts(counts, posts[d]!, labels[d]!);
    }
  }
  return labels;
}
