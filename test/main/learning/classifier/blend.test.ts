import { expect, test } from 'vitest';
import { seededRandom } from '../../../../src/main/base/random.ts';
import { fitBlend } from '../../../../src/main/learning/classifier/fit-blend.ts';
import { Matrix } from '../../../../src/main/ml/nn/matrix.ts';
import { Blend } from '../../../../src/main/stages/classifier/blend.ts';

test('the blend finds the shares that the labels were drawn with', () => {
  const random = seededRandom(1);
  const [full, fast] = [0, 1].map(() => new Matrix(3).resize(3000));
  for (const { data } of [full, fast]) data.forEach((_, i) => (data[i] = 8 * (random() - 0.5)));
  const truth = new Blend();
  truth.parameters.shares.data.set([0.3, 0.7]);
  const chances = truth.forward(full, fast).softmax();
  const rows = Array.from({ length: full.rows }, (_, row) => {
    const [[first, second], draw] = [chances.row(row), random()];
    return { classes: [Number(draw > first) + Number(draw > first + second)], weight: 1 };
  });

  const blend = new Blend();
  fitBlend(blend, full, fast, rows);
  expect([...blend.parameters.shares.data]).toEqual([expect.closeTo(0.3, 1), expect.closeTo(0.7, 1)]);
});
