import { expect, test } from 'vitest';
import { seededRandom } from '../../../../src/main/base/random.ts';
import { crossEntropy } from '../../../../src/main/learning/training/cross-entropy.ts';
import { Head, NgramModel } from '../../../../src/main/stages/classifier/network.ts';
import { hasKind, read } from '../../../../src/main/stages/classifier/text-features.ts';

const random = seededRandom(1);
const rows = [
  { text: 'what a lovely goal', classes: [0], weight: 1 },
  { text: 'not good, you clown 🤡', classes: [1, 2], weight: 2 },
].map((row) => ({
  ...row,
  features: read(row.text),
  ngramLogits: [random(), random(), random()],
  embedding: Float32Array.from({ length: 4 }, random),
}));

test.each([
  ['n-gram model', new NgramModel(), rows.map(({ features }) => features)],
  ['head', new Head(4, 8, 0, random), rows],
])("the %s's gradients agree with finite differences, for full and partial labels", (_, model, inputs) => {
  const logits = model.forward(inputs);
  crossEntropy(logits, rows);
  model.backward(logits);
  for (const { kind, data, gradient } of Object.values(model.parameters)) {
    if (kind === 'statistic') continue;
    const moved = [...gradient.keys()].filter((i) => gradient[i] !== 0).slice(0, 20);
    expect(moved.length).toBeGreaterThan(0);
    for (const i of moved) {
      const lossAt = (value) => ((data[i] = value), crossEntropy(model.forward(inputs), rows));
      const value = data[i];
      expect((lossAt(value + 1e-3) - lossAt(value - 1e-3)) / 2e-3).toBeCloseTo(gradient[i], 2);
      data[i] = value;
    }
  }
});

test('letter case, accents, links and who is mentioned do not change a features', () => {
  expect(read('@anna ØDEGAARD scores https://t.co/abc')).toEqual(read('@bob odegaard scores'));
});

test.each(['what an id1ot', 'an i d i o t', '#RefIsAnIdiot', 'іdіot'])('%s is read as an insult', (text) => {
  expect(hasKind(read(text), 'insult')).toBe(true);
});

test('a phrase outranks its words', () => {
  expect(hasKind(read('he is a cheat'), 'insult')).toBe(true);
  expect(hasKind(read('he is a cheat code'), 'insult')).toBe(false);
});
