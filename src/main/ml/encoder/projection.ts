import { InputError } from '../../base/errors.ts';
import type { Tensors } from '../model-files/tensor-file.ts';
import { multiplyInto } from '../nn/multiply.ts';
import { tensorOf } from '../nn/parameter.ts';
import type { Encoded, Projection } from './encoder.ts';

/** Here, unless the encoder has done it already. */
export function project(encoded: Encoded, projection: Projection): Float32Array {
  const [outputs, size] = projection.shape as [number, number];
  if ('row' in encoded) {
    const from = encoded.row * outputs;
    return encoded.products.get(projection)!.subarray(from, from + outputs);
  }
  if (encoded.length !== size)
    throw new InputError(`The model takes ${size} values, but the encoder gives ${encoded.length}`);
  return times(projection, encoded);
}

function times({ shape, data }: Projection, x: Float32Array): Float32Array {
  const y = new Float32Array(shape[0]!);
  multiplyInto(y, 1, y.length, x.length, x, x.length, 1, data, shape[1]!, 1);
  return y;
}

/** The names of a `Standardiser`, and of the `Dense` layers whose first inputs it gives. */
interface Readers {
  standardiser: string;
  layers: string[];
  /** How many of an embedding's values they read. By default, all. */
  reads?: number;
}

/**
 * Nearly all of a model's arithmetic is its first product with the embedding. This takes that product out, as a
 * projection for the encoder to apply to whole batches. The rest is the same network on a much shorter embedding,
 * and gives the same scores:
 *
 *     W ((e − mean) · scale) = I (P e − P mean),  where P = W diag(scale)
 */
export function splitOffProjection(tensors: Tensors, size: number, { standardiser, layers, reads = size }: Readers) {
  const mean = tensorOf(tensors, `${standardiser}.mean`, [reads]).data;
  const scale = tensorOf(tensors, `${standardiser}.scale`, [reads]).data;
  const weights = layers.map((layer) => tensorOf(tensors, `${layer}.weight`));
  const outputs = weights.reduce((sum, { shape }) => sum + shape[0]!, 0);
  const projection: Projection = { shape: [outputs, size], data: new Float32Array(outputs * size) };
  const rest = { ...tensors };

  let output = 0;
  for (const [at, { shape, data }] of weights.entries()) {
    const [rows, columns] = shape as [number, number];
    const restColumns = outputs + columns - reads;
    const restData = new Float32Array(rows * restColumns);
    for (let row = 0; row < rows; row++, output++) {
      const weight = data.subarray(row * columns, (row + 1) * columns);
      for (let i = 0; i < reads; i++) projection.data[output * size + i] = weight[i]! * scale[i]!;
      restData[row * restColumns + output] = 1;
      restData.set(weight.subarray(reads), row * restColumns + outputs);
    }
    rest[`${layers[at]}.weight`] = { shape: [rows, restColumns], data: restData };
  }
  rest[`${standardiser}.mean`] = { shape: [outputs], data: times(projection, mean) };
  rest[`${standardiser}.scale`] = { shape: [outputs], data: new Float32Array(outputs).fill(1) };
  return { projection, rest, restSize: outputs };
}
