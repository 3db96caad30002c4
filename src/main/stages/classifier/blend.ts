import { Matrix } from '../../ml/nn/matrix.ts';
import { Parameter } from '../../ml/nn/parameter.ts';
import { CLASSES } from './network.ts';

/**
 * The full lane's logits: a share of each head's, plus an offset. A tuned encoder has learnt the training rows, so a
 * head above it is too sure of the embedding and makes too little of the n-grams. This is fitted on other rows.
 */
export class Blend {
  readonly parameters = { shares: new Parameter('bias', [2]), offsets: new Parameter('bias', [CLASSES]) };
  readonly #logits = new Matrix(CLASSES);

  constructor() {
    this.parameters.shares.data[0] = 1;
  }

  forward(full: Matrix, fast: Matrix): Matrix {
    const [shares, offsets] = [this.parameters.shares.data, this.parameters.offsets.data];
    const { data, size } = this.#logits.resize(full.rows);
    for (let i = 0; i < size; i++) {
      data[i] = shares[0]! * full.data[i]! + shares[1]! * fast.data[i]! + offsets[i % CLASSES]!;
    }
    return this.#logits;
  }
}
