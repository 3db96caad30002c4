import { expect, it } from 'vitest';
import { seededRandom } from '../../../../src/main/base/random.ts';
import { ARCHITECTURES, PublishedNetwork } from '../../../../src/main/learning/published/network.ts';
import { Matrix } from '../../../../src/main/ml/nn/matrix.ts';
import { VERDICTS } from '../../../../src/main/stages/engagement/grades.ts';
import { Network } from '../../../../src/main/stages/engagement/network.ts';
import { EngagementSettings } from '../../../../src/main/stages/engagement/settings.ts';

const STEP = 2e-3;

function examplesFrom(random) {
  const embedding = () => Float32Array.from({ length: 12 }, () => 8 * (random() - 0.5));
  return Array.from({ length: 9 }, (_, i) => ({
    post: {
      id: `${i}`,
      text: ['GOAL! 1-0 #ARSNEW', 'what a save @keeper', 'no words 😂'][i % 3],
      createdAt: `2021-11-27T1${i}:00:00.000Z`,
      author: { followers: i > 1 ? 7 ** i : undefined, verified: i % 2 === 0, bio: `fan of ${'x'.repeat(i)}` },
    },
    record: i % 2 ? { posts: i, meanLogLikes: i / 4, mediaPosts: 0, mediaSurplus: 0 } : undefined,
    embeddings: { text: embedding(), bio: embedding() },
    wording: random(),
  }));
}

/** The parameters that learn, moved away from where they start, since many start at zero. */
function shaken(parameters, random) {
  const learnt = Object.entries(parameters).filter(([, { kind }]) => kind !== 'statistic');
  for (const [, { data }] of learnt) data.forEach((_, i) => (data[i] += 0.4 * (random() - 0.5)));
  return learnt;
}

function expectFiniteDifferences(learnt, loss) {
  for (const [name, { data, gradient }] of learnt) {
    const steepest = [...gradient.keys()].toSorted((a, b) => Math.abs(gradient[b]) - Math.abs(gradient[a])).slice(0, 5);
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
}

const weighted = (values, pulls) => pulls.reduce((sum, pull, row) => sum + pull * values[row], 0);
const isVerdict = ([name]) => name.startsWith('text.verdict.');

function smallNetwork() {
  const random = seededRandom(3);
  const network = new Network(EngagementSettings.parse({ hashBits: 10, width: 16 }), 12, random);
  return { network, random, learnt: shaken(network.parameters, random), examples: examplesFrom(random) };
}

it('has gradients of both scores that agree with finite differences', () => {
  const { network, random, learnt, examples } = smallNetwork();
  const pulls = { worth: examples.map(() => random() - 0.5), likes: examples.map(() => random() - 0.5) };
  function loss() {
    // The same seed drops the same n-grams each time.
    const { worth, likes } = network.forward(examples, seededRandom(5));
    return weighted(worth, pulls.worth) + weighted(likes, pulls.likes);
  }
  loss();
  network.backward(pulls, 0);
  expectFiniteDifferences(
    learnt.filter((entry) => !isVerdict(entry)),
    loss,
  );
  expect(learnt.filter(isVerdict).every(([, { gradient }]) => gradient.every((value) => value === 0))).toBe(true);
});

it('has gradients of the verdicts that agree with finite differences', () => {
  const { network, learnt, examples } = smallNetwork();
  function loss() {
    network.forward(examples);
    return examples.reduce((sum, _, row) => sum - Math.log(network.text.verdicts.row(row)[row]), 0);
  }
  loss();
  const dLogits = new Matrix(VERDICTS.length).resize(examples.length);
  examples.forEach((_, row) =>
    dLogits.setRow(
      row,
      network.text.verdicts.row(row).map((p, k) => p - Number(k === row)),
    ),
  );
  network.text.teach(dLogits);
  expectFiniteDifferences(learnt.filter(isVerdict), loss);
});

it.each(ARCHITECTURES.filter((name) => name !== 'text'))('has true gradients in the published %s model', (model) => {
  const random = seededRandom(3);
  const network = new PublishedNetwork(model, 0.2, random);
  const learnt = shaken(network.parameters, random);
  const posts = examplesFrom(random).map(({ post }) => post);
  const pulls = new Matrix(1).resize(posts.length);
  pulls.data.set(posts.map(() => random() - 0.5));
  function loss() {
    const text = new Matrix(network.width).resize(posts.length);
    text.data.set(Float32Array.from(text.data, seededRandom(7)));
    return weighted(network.forward(text, posts, seededRandom(5)).data, [...pulls.data]);
  }
  loss();
  network.backward(pulls);
  expectFiniteDifferences(learnt, loss);
});
