import type { Matrix } from '../../ml/nn/matrix.ts';
import { Optimiser } from '../../ml/nn/optimiser.ts';
import type { Blend } from '../../stages/classifier/blend.ts';
import { CLASSES } from '../../stages/classifier/network.ts';
import { crossEntropy } from '../training/cross-entropy.ts';
import type { Weighted } from './example.ts';

const STEPS = 300;
const RATE = 0.05;

/** Fits the blend to the two heads' logits, and returns the rows' summed loss. */
export function fitBlend(
  blend: Blend,
  full: Matrix,
  fast: Matrix,
  rows: readonly Pick<Weighted, 'classes' | 'weight'>[],
): number {
  const optimiser = new Optimiser(blend.parameters, { learningRate: RATE });
  const [dShares, dOffsets] = [blend.parameters.shares.gradient, blend.parameters.offsets.gradient];
  for (let step = 0; step < STEPS; step++) {
    const logits = blend.forward(full, fast);
    crossEntropy(logits, rows);
    const { data, size } = logits;
    for (let i = 0; i < size; i++) {
      dShares[0]! += data[i]! * full.data[i]!;
      dShares[1]! += data[i]! * fast.data[i]!;
      dOffsets[i % CLASSES]! += data[i]!;
    }
    optimiser.step(1 - step / STEPS);
  }
  return crossEntropy(blend.forward(full, fast), rows);
}
