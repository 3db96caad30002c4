import { Matrix } from '../../ml/nn/matrix.ts';
import { dot } from '../../ml/nn/vectors.ts';

/**
 * The embedding that the encoder serves (the mean at unit length, then the maximum), with its backward
 * pass. `states` is [texts, tokens, width], and each text has its own number of real tokens.
 */
export function pool(states: Float32Array, lengths: number[], width: number) {
  const stride = states.length / lengths.length;
  const embeddings = new Matrix(2 * width).zeros(lengths.length);
  const peaks = new Int32Array(lengths.length * width);
  const halves = ({ data }: Matrix, text: number) =>
    [0, 1].map((half) => data.subarray((2 * text + half) * width, (2 * text + half + 1) * width)) as [
      Float32Array,
      Float32Array,
    ];

  const norms = lengths.map((length, text) => {
    const [mean, most] = halves(embeddings, text);
    most.fill(-Infinity);
    for (let token = 0, i = text * stride; token < length; token++) {
      for (let d = 0; d < width; d++, i++) {
        mean[d]! += states[i]!;
        if (states[i]! <= most[d]!) continue;
        most[d] = states[i]!;
        peaks[text * width + d] = i;
      }
    }
    const norm = Math.sqrt(dot(mean, 0, mean, 0, width));
    for (let d = 0; d < width; d++) mean[d]! /= norm;
    return norm;
  });

  function backward(dEmbeddings: Matrix): Float32Array {
    const dStates = new Float32Array(states.length);
    lengths.forEach((length, text) => {
      const [mean] = halves(embeddings, text);
      const [dMean, dMost] = halves(dEmbeddings, text);
      const along = dot(dMean, 0, mean, 0, width);
      const dSum = dMean.map((gradient, d) => (gradient - along * mean[d]!) / norms[text]!);
      for (let token = 0; token < length; token++) dStates.set(dSum, text * stride + token * width);
      for (let d = 0; d < width; d++) dStates[peaks[text * width + d]!]! += dMost[d]!;
    });
    return dStates;
  }
  return { embeddings, backward };
}
