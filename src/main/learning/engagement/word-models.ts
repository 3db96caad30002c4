import { authorKey, type Post } from '../../../shared/post.ts';
import { withoutLinks } from '../../base/text/entities.ts';
import { SparseMatrix } from '../../ml/nn/matrix.ts';
import { predictLinear } from '../../ml/nn/ridge.ts';
import { COUNT_COLUMNS, writeWords, writeWordsInForm } from '../../stages/engagement/match-prior.ts';
import { TextScanner } from '../../stages/engagement/text-scan.ts';
import { labelOf, meanOf } from './levels.ts';
import type { Sample } from './samples.ts';
import { fitWeightedRidge } from './weighted-ridge.ts';

/** An n-gram's mean is shrunk as if it were in so many more posts. One that tells nothing keeps the `least` freedom. */
const FREEDOM = { usualPosts: 3, least: 0.3 };
const LIFT = { penalty: 2, prominentWeight: 0.6 };
const VOICE = { weight: 0.2, penalty: 3, fewestPosts: 1000 };

/** Fits to the match posts that are known, and gives the weights and a score for every match post. */
export type WordModel = (isKnown: readonly boolean[]) => { weights: Float32Array; scores: number[] };

export interface Teachers {
  matches: readonly Sample[];
  /** Posts of much-liked accounts, from outside the matches. */
  prominent: readonly Sample[];
  bits: number;
}

const postsOf = (samples: readonly Sample[]) => samples.map(({ post }) => post);

function scanned(posts: readonly Pick<Post, 'text' | 'media'>[], bits: number, inForm = false) {
  const [nGrams, x] = [new SparseMatrix(), new SparseMatrix()];
  const scanner = new TextScanner(nGrams, bits);
  const counts = posts.map(({ text, media }) => {
    nGrams.clear();
    const counted = scanner.scan(text, Boolean(media?.length));
    writeWords(x, nGrams, counted);
    if (inForm) writeWordsInForm(x, nGrams, counted, bits);
    x.endRow();
    return counted;
  });
  return { x, counts };
}

/** A post's log likes, whoever wrote it. `lean` is added to the weights. */
export function wordingModel({ matches, bits }: Teachers, start: Float32Array, penalty: number, lean?: Float32Array) {
  const { x, counts } = scanned(postsOf(matches), bits, true);
  const fit: WordModel = (isKnown) => {
    const targets = steadied(matches, isKnown);
    const freedom = freedomOf(x, targets, isKnown, start.length);
    const penaltyOf = (column: number) => penalty / freedom[column]! ** 2;
    const weights = fitWeightedRidge({ x, targets, rowWeights: isKnown.map(Number), start, penaltyOf });
    lean?.forEach((weight, column) => (weights[column]! += weight));
    return { weights, scores: predictLinear(x, weights) };
  };
  return { fit, counts };
}

/** A post's likes are partly luck, so each known post's are moved halfway to the mean of its author's known posts. */
function steadied(matches: readonly Sample[], isKnown: readonly boolean[]): number[] {
  const targets = matches.map(labelOf);
  const named = [...matches.keys()].filter((row) => isKnown[row] && authorKey(matches[row]!.post) !== undefined);
  for (const rows of Map.groupBy(named, (row) => authorKey(matches[row]!.post)).values()) {
    const usual = meanOf(rows.map((row) => targets[row]!));
    for (const row of rows) targets[row] = (targets[row]! + usual) / 2;
  }
  return targets;
}

/**
 * How far each n-gram's weight may go: the further its posts are from the usual level, the further. A few n-grams mark
 * the best posts, and one penalty for all would spread their credit over the many that do not. After NBSVM (Wang and
 * Manning, 2012).
 */
function freedomOf(x: SparseMatrix, targets: readonly number[], isKnown: readonly boolean[], columns: number) {
  const usual = meanOf(targets.filter((_, row) => isKnown[row]));
  const [posts, totals] = [new Float32Array(columns), new Float32Array(columns)];
  targets.forEach((target, row) => {
    if (!isKnown[row]) return;
    for (let e = x.starts[row]!; e < x.starts[row + 1]!; e++) {
      posts[x.indices[e]!]!++;
      totals[x.indices[e]!]! += usual > 0 ? target / usual : 1;
    }
  });
  const { usualPosts, least } = FREEDOM;
  return totals
    .map((total, column) => least + Math.abs(Math.log2((total + usualPosts) / (posts[column]! + usualPosts))))
    .fill(1, 0, COUNT_COLUMNS);
}

/** How far a post's log likes are above its author's usual: a goal, against the same account's preview. */
export function liftModel({ matches, prominent, bits }: Teachers, start: Float32Array): WordModel {
  const samples = [...matches, ...prominent];
  const { x } = scanned(postsOf(samples), bits);
  return (isKnown) => {
    const lifts = liftsOf([...matches.filter((_, row) => isKnown[row]), ...prominent]);
    const targets = samples.map((sample) => lifts.get(sample)?.lift ?? 0);
    const rowWeights = samples.map(
      (sample, row) => (lifts.get(sample)?.weight ?? 0) * (row < matches.length ? 1 : LIFT.prominentWeight),
    );
    const weights = fitWeightedRidge({ x, targets, rowWeights, start, penaltyOf: () => LIFT.penalty });
    return { weights, scores: predictLinear(x, weights) };
  };
}

/** Each post against its author's others in the same file. It tells more, the more of those there are and the better liked. */
function liftsOf(samples: readonly Sample[]) {
  const lifts = new Map<Sample, { lift: number; weight: number }>();
  const named = samples.filter(({ post }) => authorKey(post) !== undefined);
  for (const own of Map.groupBy(named, ({ file, post }) => `${file} ${authorKey(post)}`).values()) {
    if (own.length === 1) continue;
    const total = own.length * meanOf(own.map(labelOf));
    for (const sample of own) {
      const usual = (total - labelOf(sample)) / (own.length - 1);
      const lift = Math.max(-1, Math.min(1, labelOf(sample) - usual));
      lifts.set(sample, { lift, weight: Math.min(usual, 1) * (1 - 1 / own.length) });
    }
  }
  return lifts;
}

/**
 * Weights that tell the posts of much-liked accounts from match posts at large, with a mean of zero on the latter. A
 * club's own account is among the most liked in its match, and appears in no other.
 */
export function prominentVoice({ matches, prominent, bits }: Teachers): Float32Array | undefined {
  if (prominent.length < VOICE.fewestPosts) return undefined;
  // Links, emoji and names would tell the collections apart, and not the voices.
  const plain = ({ post }: Sample) => ({
    text: withoutLinks(post.text)
      .replace(/[^ -\u2100]/g, ' ')
      .replace(/([#@])\w+/g, '$1a'),
  });
  const targets = [...matches.map(() => 0), ...prominent.map(() => VOICE.weight)];
  const weights = fitWeightedRidge({
    x: scanned([...matches, ...prominent].map(plain), bits).x,
    targets,
    rowWeights: targets.map(() => 1),
    start: new Float32Array(COUNT_COLUMNS + 2 ** bits),
    penaltyOf: () => VOICE.penalty,
  });
  weights[0]! -= meanOf(predictLinear(scanned(postsOf(matches), bits).x, weights));
  return weights;
}
