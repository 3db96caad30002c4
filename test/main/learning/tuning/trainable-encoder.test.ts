import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { seededRandom } from '../../../../src/main/base/random.ts';
import { ownWords } from '../../../../src/main/base/text/entities.ts';
import { openBase } from '../../../../src/main/learning/tuning/open-encoder.ts';
import { rowOf, TrainableEncoder } from '../../../../src/main/learning/tuning/trainable-encoder.ts';
import { emptyAdapter, mergeInto } from '../../../../src/main/ml/bert/adapter.ts';
import { exportEncoder } from '../../../../src/main/ml/bert/export-encoder.ts';
import { openTokenizer } from '../../../../src/main/ml/bert/tokenizer.ts';
import { DEFAULT_ENCODER, meanHalf } from '../../../../src/main/ml/encoder/encoder.ts';
import { loadOnnxEncoder } from '../../../../src/main/ml/encoder/onnx-encoder.ts';
import { Matrix } from '../../../../src/main/ml/nn/matrix.ts';
import { readAllPosts } from '../../../../src/main/posts/read-posts.ts';
import { noSoftwareGpu, SOFTWARE_GPU } from '../../../support/electron.ts';
import { dataPath, hasData, tempFolder } from '../../../support/files.ts';
import { cosine, smallBert } from './small-bert.ts';

const TEXTS = ['What a goal!', 'How has he missed that from there', 'Never a penalty, never in a million years', ''];

async function open(source, extent, precision = 'fp32', spread = 0.1, provider = 'cpu') {
  const base = await openBase(source, {});
  const random = seededRandom(3);
  const adapter = emptyAdapter(base.bert, extent);
  for (const parameter of Object.values(adapter)) parameter.randomise(spread, random);
  const encoder = await TrainableEncoder.create(base.bert, adapter, { provider, precision, threads: 1 });
  onTestFinished(() => encoder.close());
  const tokenize = openTokenizer(base, 240);
  return { base, adapter, read: (texts) => encoder.forward(texts.map(tokenize)) };
}

function pullOn({ rows, columns }) {
  const random = seededRandom(5);
  const pull = new Matrix(columns).resize(rows);
  pull.data.forEach((_, i) => (pull.data[i] = random() - 0.5));
  return pull;
}

const served = async (source, precision, texts) =>
  (await loadOnnxEncoder({ source, provider: 'cpu', precision }, () => {}))(texts);

describe('before any training, the forward pass agrees with the hub’s own graph', () => {
  async function leastAgreement(texts) {
    const { read } = await open(DEFAULT_ENCODER, { layers: 1, rank: 2 }, 'fp32', 0);
    const [{ embeddings }, expected] = [await read(texts), await served(DEFAULT_ENCODER, 'q8', texts)];
    return Math.min(...expected.map((embedding, row) => cosine(meanHalf(embedding), meanHalf(rowOf(embeddings, row)))));
  }

  // The hub's graph rounds its activations to int8.
  test('on a few texts', async () => expect(await leastAgreement(TEXTS)).toBeGreaterThan(0.98));

  test.skipIf(!hasData)('on real posts', async () => {
    const posts = await readAllPosts([dataPath('matches', '2017-09-23-burnley-v-huddersfield-town.jsonl.gz')]);
    expect(await leastAgreement(posts.slice(0, 40).map(({ text }) => ownWords(text)))).toBeGreaterThan(0.98);
  });
});

test('a text’s embedding does not depend on the texts beside it', async () => {
  const { read } = await open(await smallBert(), { rank: 2 });
  const { embeddings } = await read(TEXTS);
  for (const [row, text] of TEXTS.entries()) {
    expect(cosine(rowOf(embeddings, row), (await read([text])).embeddings.data)).toBeCloseTo(1, 6);
  }
});

test.each([2, 'full'])('every gradient of a rank %s adapter matches the slope of the loss', async (rank) => {
  const { read, adapter } = await open(await smallBert(), { rank });
  const pass = await read(TEXTS);
  const pull = pullOn(pass.embeddings);
  await pass.backward(pull);
  const loss = async () => (await read(TEXTS)).embeddings.data.reduce((sum, value, i) => sum + value * pull.data[i], 0);
  const random = seededRandom(9);
  for (const [name, { data, gradient }] of Object.entries(adapter)) {
    // Along the gradient with half its entries turned off, so that its parts are checked and not only their sum.
    const size = Math.hypot(...gradient);
    const direction = gradient.map((value) => (random() < 0.5 ? value / size : 0));
    const start = data.slice();
    const lossAt = (step) => (data.set(start.map((value, i) => value + step * direction[i])), loss());
    const slope = ((await lossAt(0.002)) - (await lossAt(-0.002))) / 0.004;
    data.set(start);
    const expected = direction.reduce((sum, value, i) => sum + value * gradient[i], 0);
    expect({ name, ratio: slope / expected }).toEqual({ name, ratio: expect.closeTo(1, 1) });
  }
});

async function gradientsOn(precision, provider) {
  const { read, adapter } = await open(await smallBert(), { rank: 2 }, precision, 0.1, provider);
  const pass = await read(TEXTS);
  await pass.backward(pullOn(pass.embeddings));
  return Object.values(adapter).flatMap(({ gradient }) => [...gradient]);
}

test('gradients through int8 matrices point the same way as exact ones', async () => {
  expect(cosine(await gradientsOn('q8'), await gradientsOn('fp32'))).toBeGreaterThan(0.9);
});

test.skipIf(noSoftwareGpu)('WebGPU gives the CPU’s gradients', async () => {
  vi.stubEnv('VK_ICD_FILENAMES', SOFTWARE_GPU);
  expect(cosine(await gradientsOn('fp32', 'webgpu'), await gradientsOn('fp32'))).toBeGreaterThan(0.999);
});

test('only the chosen top layers learn', async () => {
  const { adapter, base } = await open(await smallBert(), { layers: 1, rank: 2 });
  expect(new Set(Object.keys(adapter).map((name) => name.split('.')[1]))).toEqual(new Set(['1']));
  expect(() => emptyAdapter(base.bert, { layers: 3, rank: 2 })).toThrow('the encoder has 2');
});

test.each([
  { precision: 'fp32', rank: 2, least: 0.999_99 },
  { precision: 'fp32', rank: 'full', least: 0.999_99 },
  { precision: 'q8', rank: 2, least: 0.995 },
])(
  'the $precision export of a rank $rank adapter agrees with the trained model',
  async ({ precision, rank, least }) => {
    const { read, base, adapter } = await open(await smallBert(), { rank }, 'fp32', 0.3);
    const { embeddings } = await read(TEXTS);
    const agreement = async (folder) => {
      await exportEncoder(base, precision, folder);
      return (await served(folder, precision, TEXTS)).map((embedding, row) =>
        cosine(embedding, rowOf(embeddings, row)),
      );
    };
    expect(Math.max(...(await agreement(join(tempFolder(), 'untuned'))))).toBeLessThan(least);
    mergeInto(base.bert, adapter);
    expect(Math.min(...(await agreement(join(tempFolder(), 'tuned'))))).toBeGreaterThan(least);
  },
);
