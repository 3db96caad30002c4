const sumOf = (values: readonly number[]) => values.reduce((sum, value) => sum + value, 0);

export function regressionFigures(truth: readonly number[], predicted: readonly number[]) {
  const mean = sumOf(truth) / truth.length;
  const error = sumOf(truth.map((value, i) => (value - predicted[i]!) ** 2));
  return { r2: 1 - error / sumOf(truth.map((value) => (value - mean) ** 2)), mse: error / truth.length };
}

/** Of the first `top` gains, in the order given. */
export const discountedGain = (gains: readonly number[], top: number) =>
  sumOf(gains.slice(0, top).map((gain, place) => gain / Math.log2(place + 2)));

/** Normalised discounted cumulative gain of the `top` posts with the highest scores. */
export function ndcg(gains: readonly number[], scores: readonly number[], top = 20): number {
  const gainInOrderOf = (values: readonly number[]) => {
    const order = [...values.keys()].toSorted((a, b) => values[b]! - values[a]!);
    return discountedGain(
      order.map((index) => gains[index]!),
      top,
    );
  };
  return gainInOrderOf(scores) / gainInOrderOf(gains);
}
