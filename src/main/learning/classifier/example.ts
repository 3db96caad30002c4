import type { Matrix } from '../../ml/nn/matrix.ts';
import { CLASSES, softmax } from '../../stages/classifier/network.ts';

/** A labelled text. */
export interface Example {
  text: string;
  /** The classes that it may belong to. A row marked only as toxic is either offensive or hateful. */
  classes: number[];
  /** The name of its file, up to the first dot. */
  source: string;
  /** What splits and folds go by: a post's id, a written example's template, or else the text. */
  key: string;
}

export interface Weighted extends Example {
  weight: number;
}

/** The weighted sum of −log P(one of the row's classes). It overwrites each logit with its gradient. */
export function crossEntropy(logits: Matrix, examples: readonly Pick<Weighted, 'classes' | 'weight'>[]): number {
  let loss = 0;
  examples.forEach(({ classes, weight }, row) => {
    const chances = softmax(logits, row);
    const right = classes.reduce((sum, label) => sum + chances[label]!, 0);
    loss -= weight * Math.log(right);
    for (let label = 0; label < CLASSES; label++) {
      const wanted = classes.includes(label) ? chances[label]! / right : 0;
      logits.data[row * CLASSES + label] = weight * (chances[label]! - wanted);
    }
  });
  return loss;
}
