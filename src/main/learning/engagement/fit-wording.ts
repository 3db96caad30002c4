import { authorKey } from '../../../shared/post.ts';
import { asDrawn } from '../../base/text/drawn.ts';
import { hashText } from '../../base/text/hashing.ts';
import { SparseMatrix } from '../../ml/nn/matrix.ts';
import { predictLinear } from '../../ml/nn/ridge.ts';
import type { EngagementSettings } from '../../stages/engagement/settings.ts';
import { TextScanner } from '../../stages/engagement/text-scan.ts';
import { History } from '../../stages/engagement/track-record.ts';
import { COUNT_COLUMNS, type Wording } from '../../stages/engagement/wording.ts';
import { mean } from '../evaluation/statistics.ts';
import { logLikesOf } from './levels.ts';
import type { Sample } from './samples.ts';
import { fitWeightedRidge } from './weighted-ridge.ts';

const FOLDS = 6;
/** Each n-gram's mean is smoothed with `usualPosts` average posts. `least` is the lowest result of `freedomOf`. */
const FREEDOM = { usualPosts: 3, least: 0.3 };

/**
 * Fits the wording regression to match posts with likes. It returns them with out-of-fold predictions and track
 * records, so that the network learns how far to trust those on a match that it has not seen.
 */
export function fitWording(wording: Wording, matches: readonly Sample[], settings: EngagementSettings): Sample[] {
  const start = wording.parameters.weights.data;
  const [nGrams, x] = [new SparseMatrix(), new SparseMatrix()];
  const scanner = new TextScanner(nGrams, settings.hashBits);
  for (const { post } of matches) {
    nGrams.clear();
    wording.write(x, nGrams, scanner.scan(asDrawn(post.text), Boolean(post.media?.length)));
    x.endRow();
  }
  function weightsFrom(isKnown: boolean[]) {
    const targets = shrunkTargets(matches, isKnown);
    const freedom = freedomOf(x, targets, isKnown, start.length);
    const penaltyOf = (column: number) => settings.wordingPenalty / freedom[column]! ** 2;
    return fitWeightedRidge({ x, targets, rowWeights: isKnown.map(Number), start, penaltyOf });
  }

  const files = [...new Set(matches.map(({ file }) => file))];
  const folds = matches.map(({ file, post }) => (files.length > 1 ? files.indexOf(file) : hashText(post.id)) % FOLDS);
  const unseen = [...new Set(folds)].flatMap((held) => {
    const isKnown = folds.map((fold) => fold !== held);
    const history = new History();
    for (const { post } of matches.filter((_, row) => isKnown[row])) history.add(post);
    const wordings = predictLinear(x, weightsFrom(isKnown));
    return matches.flatMap((sample, row) =>
      isKnown[row] ? [] : { ...sample, wording: wordings[row]!, record: history.recordOf(sample.post) },
    );
  });
  start.set(weightsFrom(matches.map(() => true)));
  return unseen;
}

/** Like counts are noisy, so each training post's log likes are shrunk halfway to its author's mean. */
function shrunkTargets(matches: readonly Sample[], isKnown: readonly boolean[]): number[] {
  const targets = matches.map(logLikesOf);
  const named = [...matches.keys()].filter((row) => isKnown[row] && authorKey(matches[row]!.post) !== undefined);
  for (const rows of Map.groupBy(named, (row) => authorKey(matches[row]!.post)).values()) {
    const usual = mean(rows.map((row) => targets[row]!));
    for (const row of rows) targets[row] = (targets[row]! + usual) / 2;
  }
  return targets;
}

/**
 * The scale of each n-gram's prior: the more its posts' likes differ from the mean, the weaker its penalty. A few
 * n-grams mark the best posts, and a uniform penalty would spread their weight over the rest. After NBSVM (Wang and
 * Manning, 2012).
 */
function freedomOf(x: SparseMatrix, targets: readonly number[], isKnown: readonly boolean[], columns: number) {
  const usual = mean(targets.filter((_, row) => isKnown[row]));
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
