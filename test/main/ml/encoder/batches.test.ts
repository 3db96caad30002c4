import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { ownWords } from '../../../../src/main/base/text/entities.ts';
import { demoPosts } from '../../../../src/main/features/demo/demo-match.ts';
import { inBatches } from '../../../../src/main/ml/encoder/batches.ts';
import { similarity } from '../../../../src/main/ml/encoder/encoder.ts';
import { loadOnnxEncoder } from '../../../../src/main/ml/encoder/onnx-encoder.ts';
import { readManifest } from '../../../../src/main/ml/model-files/model-folder.ts';

const lengths = fc.array(fc.oneof(fc.integer({ min: 2, max: 6 }), fc.constant(300)), { maxLength: 300, size: 'max' });

test('each text is in one batch, none is empty, and only a padded one mixes lengths', async () => {
  await fc.assert(
    fc.property(lengths, fc.constantFrom('alone', 'equal', 'padded'), (given, batching) => {
      const rows = given.map((length, index) => ({ index, ids: Array.from({ length }, () => 1) }));
      const batches = inBatches(rows, batching);
      expect(batches.flatMap((batch) => batch.map(({ index }) => index)).sort((a, b) => a - b)).toEqual([
        ...given.keys(),
      ]);
      for (const batch of batches) {
        expect(batch.length).toBeGreaterThan(0);
        expect(batching === 'padded' || batch.every(({ ids }) => ids.length === batch[0].ids.length)).toBe(true);
      }
    }),
    { seed: 1, numRuns: 40 },
  );
});

const { source } = readManifest('models/engagement').encoder;
const shipped = (precision) => loadOnnxEncoder({ source, provider: 'cpu', precision }, () => {});
const texts = [...new Set(demoPosts().map(({ text }) => ownWords(text)))].slice(0, 200);

test('the shipped encoder gives a text the same embedding in a batch as alone', async () => {
  const embed = await shipped('q8');
  const together = await embed(texts);
  for (const [index, text] of texts.entries()) expect(together[index]).toEqual((await embed([text]))[0]);
});

test('its fixed scales suit texts that they were not measured on, however odd', async () => {
  const odd = [
    '',
    '!'.repeat(200),
    'goal '.repeat(300),
    '这场比赛太精彩了',
    '0 1 2 3 4 5 6 7 8 9',
    '[SEP] [CLS] [MASK]',
  ];
  const [rounded, exact] = [
    await (await shipped('q8'))([...texts, ...odd]),
    await (await shipped('fp32'))([...texts, ...odd]),
  ];
  const cosines = rounded.map((embedding, index) => similarity(embedding, exact[index]));
  expect(Math.min(...cosines.slice(0, texts.length))).toBeGreaterThan(0.96);
  expect(Math.min(...cosines)).toBeGreaterThan(0.9);
});
