import { describe, expect, it } from 'vitest';
import { seededRandom } from '../../../../src/main/base/random.ts';
import { Matrix } from '../../../../src/main/ml/nn/matrix.ts';
import { MatchPrior } from '../../../../src/main/stages/engagement/match-prior.ts';
import { Network } from '../../../../src/main/stages/engagement/network.ts';
import { Architecture, EngagementSettings } from '../../../../src/main/stages/engagement/settings.ts';

const STEP = 1e-3;
const BALANCE = 0.1;

function examplesFrom(random) {
  const embedding = () => Float32Array.from({ length: 12 }, () => random() - 0.5);
  return Array.from({ length: 9 }, (_, i) => ({
    post: {
      id: `${i}`,
      text: ['GOAL! 1-0 #ARSNEW', 'what a save @keeper', 'no words 😂'][i % 3],
      createdAt: `2021-11-27T1${i}:00:00.000Z`,
      author: { followers: 7 ** i, verified: i % 2 === 0, bio: i % 4 ? `fan of ${'x'.repeat(i)}` : undefined },
    },
    record: i % 2 ? { posts: i, meanLogLikes: i / 4, mediaPosts: 0, mediaSurplus: 0 } : undefined,
    embeddings: { text: embedding(), bio: embedding() },
    gains: [undefined, { words: 0, embeddings: 2.5 }, { words: 1.5, embeddings: 0 }][Math.floor(i / 3)],
  }));
}

describe.each(Architecture.options)('%s', (model) => {
  it.each(['training', 'serving'])('has gradients that agree with finite differences, in %s', (mode) => {
    const random = seededRandom(3);
    const settings = EngagementSettings.parse({
      model,
      hashBits: 10,
      width: 16,
      embeddingRank: 5,
      dropout: 0.2,
      attentionBalance: BALANCE,
    });
    const network = new Network(settings, new MatchPrior(10), 12, random);
    const learnt = Object.entries(network.parameters).filter(([, { kind }]) => kind !== 'statistic');
    for (const [, { data }] of learnt) data.forEach((_, i) => (data[i] += 0.4 * (random() - 0.5)));
    const examples = examplesFrom(random);
    const pulls = new Matrix(1).resize(examples.length);
    pulls.data.set(examples.map(() => random() - 0.5));

    function loss() {
      // The same seed drops the same units each time.
      const { data } = network.forward(examples, mode === 'training' ? seededRandom(5) : undefined);
      const logWeights = (row) =>
        Object.values(network.attentionOf(row)).reduce((sum, weight) => sum + Math.log(weight), 0);
      return examples.reduce(
        (sum, _, row) => sum + data[row] * pulls.data[row] - (model === 'attention' ? BALANCE * logWeights(row) : 0),
        0,
      );
    }
    loss();
    network.backward(pulls);

    for (const [name, { data, gradient }] of learnt) {
      const steepest = [...gradient.keys()]
        .toSorted((a, b) => Math.abs(gradient[b]) - Math.abs(gradient[a]))
        .slice(0, 5);
      const errors = steepest.map((i) => {
        const value = data[i];
        const [above, below] = [STEP, -STEP].map((step) => ((data[i] = value + step), loss()));
        data[i] = value;
        return Math.abs((above - below) / (2 * STEP) - gradient[i]) / (0.1 + Math.abs(gradient[i]));
      });
      // The median, as a step may cross a ReLU's corner.
      expect.soft(errors.toSorted((a, b) => a - b)[errors.length >> 1], name).toBeLessThan(0.02);
      // Batch normalisation cancels a bias, but every weight must matter.
      expect.soft(name.endsWith('bias') || Math.abs(gradient[steepest[0]]) > 1e-4, name).toBe(true);
    }
  });
});
