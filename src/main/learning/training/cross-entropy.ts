import type { Matrix } from '../../ml/nn/matrix.ts';

/** The classes that a row may belong to. With `shares`, it belongs to each by that much. */
export interface ClassLabel {
  classes: readonly number[];
  shares?: readonly number[];
  weight: number;
}

/** The weighted sum of −log P(the row's label). It overwrites each logit with its gradient. */
export function crossEntropy(logits: Matrix, labels: readonly ClassLabel[]): number {
  const { data, columns } = logits.softmax();
  let loss = 0;
  labels.forEach(({ classes, shares, weight }, row) => {
    const chances = data.subarray(row * columns, (row + 1) * columns);
    const given = classes.map((label) => chances[label]! + 1e-12);
    const right = given.reduce((sum, chance) => sum + chance);
    loss -= weight * (shares?.reduce((sum, share, i) => sum + share * Math.log(given[i]!), 0) ?? Math.log(right));
    classes.forEach((label, i) => (chances[label]! -= shares?.[i] ?? given[i]! / right));
    for (let label = 0; label < columns; label++) chances[label]! *= weight;
  });
  return loss;
}
